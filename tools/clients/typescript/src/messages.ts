// The messages of flagfall.proto, which documents them, in their JSON form. A field that is zero,
// false or empty is left out, and a 64-bit number comes as a string.

export type Color = "COLOR_WHITE" | "COLOR_BLACK";
export type Event =
  "EVENT_FLAG" | "EVENT_RESIGN" | "EVENT_LEAVE" | "EVENT_DRAW_OFFER" | "EVENT_MOVE";
export type Rules = "RULES_LICHESS" | "RULES_FIDE" | "RULES_USCF" | "RULES_CHESSCOM";
export type Effort = "EFFORT_MATERIAL" | "EFFORT_QUICK" | "EFFORT_FULL";
export type Verdict = "VERDICT_WINNABLE" | "VERDICT_UNWINNABLE" | "VERDICT_UNDETERMINED";

export interface Clock {
  whiteCentis?: number;
  blackCentis?: number;
  elapsedCentis?: number;
  graceCentis?: number;
}

export interface Game {
  variant?: string;
  fen?: string;
  moves?: string[];
  clock?: Clock;
  drawOfferBy?: Color;
}

export interface Adjudicate {
  event?: Event;
  player?: Color;
  rules?: Rules;
  moveLimit?: number;
}

export interface Analyze {
  winner: Color;
  effort?: Effort;
  moveLimit?: number;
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

export interface Region {
  king?: string[];
  others?: string[];
}

export interface Proof {
  materialRule?: string;
  frozen?: string[];
  whiteRegion?: Region;
  blackRegion?: Region;
  positions?: string;
}

export interface MatingPattern {
  fen: string;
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
}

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
}

export interface Info {
  version: string;
  variants: string[];
  ruleBooks: string[];
  defaultRules: Rules;
  shadow?: boolean;
  threads: number;
  uptimeMs?: string;
  counts: Partial<Record<string, string>>;
  latency: Partial<Record<string, number>>;
}

export interface Response {
  id?: string;
  ruling?: Ruling;
  analysis?: Analysis;
  info?: Info;
  error?: { code: string; message: string };
}
