// The messages of flagfall.proto, which documents them, in their JSON form.
//
// Written by tools/clients/generate. A field that is zero, false or empty is left out, and
// a 64-bit number comes as a string. A newer daemon may send more fields and enum values.

export interface Clock {
  whiteCentis?: number;
  blackCentis?: number;
  elapsedCentis?: number;
  graceCentis?: number;
}

// prettier-ignore
export type Color =
  | "COLOR_WHITE"
  | "COLOR_BLACK";

export interface Game {
  variant?: string;
  fen?: string;
  moves?: string[];
  clock?: Clock;
  drawOfferBy?: Color;
  id?: string;
}

// prettier-ignore
export type Event =
  | "EVENT_FLAG"
  | "EVENT_RESIGN"
  | "EVENT_LEAVE"
  | "EVENT_DRAW_OFFER"
  | "EVENT_MOVE"
  | "EVENT_ILLEGAL_MOVE"
  | "EVENT_BOTH_FLAGS";

// prettier-ignore
export type Rules =
  | "RULES_LICHESS"
  | "RULES_FIDE"
  | "RULES_USCF"
  | "RULES_CHESSCOM"
  | "RULES_LICHESS_EXACT"
  | "RULES_FIDE_ONLINE";

// prettier-ignore
export type Effort =
  | "EFFORT_MATERIAL"
  | "EFFORT_QUICK"
  | "EFFORT_FULL";

export interface Adjudicate {
  event?: Event;
  player?: Color;
  rules?: Rules;
  moveLimit?: number;
  effort?: Effort;
  certificate?: boolean;
  shorten?: boolean;
}

export interface Analyze {
  winner: Color;
  effort?: Effort;
  moveLimit?: number;
  certificate?: boolean;
  shorten?: boolean;
}

export interface Request {
  id?: string;
  game?: Game;
  adjudicate?: Adjudicate;
  analyze?: Analyze;
  info?: Record<string, never>;
  maxNodes?: number;
  deadlineMs?: number;
}

// prettier-ignore
export type Verdict =
  | "VERDICT_WINNABLE"
  | "VERDICT_UNWINNABLE"
  | "VERDICT_UNDETERMINED";

export interface Region {
  king?: string[];
  others?: string[];
}

export interface ForcedLine {
  moves?: string[];
  end?: string;
}

export interface Proof {
  materialRule?: string;
  frozen?: string[];
  whiteRegion?: Region;
  blackRegion?: Region;
  positions?: string;
  abstractStates?: string;
  neededPieces?: string[];
  lines?: ForcedLine[];
  allLines?: boolean;
}

export interface MatingPattern {
  fen: string;
}

export interface Range {
  pawn?: string;
  knight?: string;
  bishop?: string;
  rook?: string;
  queen?: string;
  king?: string;
}

export interface Invariant {
  kept?: string;
  lost?: string;
  frozen?: string;
  ranges?: Range[];
}

export interface Blockade {
  fen?: string;
  invariants?: Invariant[];
}

export interface Swarm {
  piece?: string;
  count?: number;
  region?: string;
}

export interface Cloud {
  swarms?: Swarm[];
  fens?: string[];
}

export interface Certificate {
  flagfallCertificate?: number;
  variant?: string;
  fen?: string;
  winner?: Color;
  moveLimit?: number;
  materialRules?: string[];
  blockades?: Blockade[];
  clouds?: Cloud[];
  positions?: number;
}

export interface Analysis {
  verdict: Verdict;
  reason: string;
  line?: string[];
  proof?: Proof;
  nodes?: string;
  winner: Color;
  explanation: string;
  cutShort?: boolean;
  matingPattern?: MatingPattern;
  certificate?: Certificate;
  noCertificate?: string;
  verified?: boolean;
}

// prettier-ignore
export type Cause =
  | "CAUSE_CHECKMATE"
  | "CAUSE_KING_IN_THE_CENTER"
  | "CAUSE_THIRD_CHECK"
  | "CAUSE_KING_EXPLODED"
  | "CAUSE_HORDE_CAPTURED"
  | "CAUSE_RACE_WON"
  | "CAUSE_NO_PIECES_LEFT"
  | "CAUSE_NO_MOVES_LEFT"
  | "CAUSE_STALEMATE"
  | "CAUSE_RACE_TIED"
  | "CAUSE_FIFTY_MOVES"
  | "CAUSE_SEVENTY_FIVE_MOVES"
  | "CAUSE_MOVE_LIMIT"
  | "CAUSE_REPETITION"
  | "CAUSE_AGREEMENT"
  | "CAUSE_DEAD_POSITION"
  | "CAUSE_INSUFFICIENT_MATERIAL"
  | "CAUSE_CLAIM_OPPONENT_CANNOT_WIN"
  | "CAUSE_BOTH_FLAGS"
  | "CAUSE_FLAG"
  | "CAUSE_RESIGNATION"
  | "CAUSE_LEAVING"
  | "CAUSE_ILLEGAL_MOVE"
  | "CAUSE_FLAG_OPPONENT_CANNOT_WIN"
  | "CAUSE_RESIGNATION_OPPONENT_CANNOT_WIN"
  | "CAUSE_LEAVING_OPPONENT_CANNOT_WIN"
  | "CAUSE_ILLEGAL_MOVE_OPPONENT_CANNOT_WIN"
  | "CAUSE_FLAG_WITH_DRAW_OFFER"
  | "CAUSE_NEXT_TURN"
  | "CAUSE_TIME_LEFT"
  | "CAUSE_DRAW_OFFERED"
  | "CAUSE_NOT_LEAVERS_TURN";

export interface Ruling {
  result: "1-0" | "0-1" | "1/2-1/2" | "*";
  winner?: Color;
  status: string;
  statusId: number;
  explanation: string;
  analysis?: Analysis;
  rules: Rules;
  cutShort?: boolean;
  forcedLine?: string[];
  forcedDepth?: number;
  shadow?: Ruling;
  shadowCutShort?: boolean;
  cause?: Cause;
  article?: string;
  otherAnalysis?: Analysis;
}

export interface Info {
  version: string;
  variants: string[];
  ruleBooks: string[];
  defaultRules: Rules;
  threads: number;
  uptimeMs?: string;
  counts: Partial<Record<string, string>>;
  latency: Partial<Record<string, number>>;
  shadowRules?: Rules;
  verify?: boolean;
}

export interface Error {
  code: string;
  message: string;
}

export interface Response {
  id?: string;
  ruling?: Ruling;
  analysis?: Analysis;
  info?: Info;
  error?: Error;
}
