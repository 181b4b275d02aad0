"""The messages of flagfall.proto, which documents them, in their JSON form.

Written by tools/clients/generate. A field that is zero, false or empty is left out, and
a 64-bit number comes as a string. A newer daemon may send more fields and enum values.
"""

from typing import Literal, Required, TypedDict


class Clock(TypedDict, total=False):
    whiteCentis: int
    blackCentis: int
    elapsedCentis: int
    graceCentis: int


Color = Literal[
    "COLOR_WHITE",
    "COLOR_BLACK",
]


class Game(TypedDict, total=False):
    variant: str
    fen: str
    moves: list[str]
    clock: Clock
    drawOfferBy: Color
    id: str


Event = Literal[
    "EVENT_FLAG",
    "EVENT_RESIGN",
    "EVENT_LEAVE",
    "EVENT_DRAW_OFFER",
    "EVENT_MOVE",
    "EVENT_ILLEGAL_MOVE",
    "EVENT_BOTH_FLAGS",
]


Rules = Literal[
    "RULES_LICHESS",
    "RULES_FIDE",
    "RULES_USCF",
    "RULES_CHESSCOM",
    "RULES_LICHESS_EXACT",
    "RULES_FIDE_ONLINE",
]


Effort = Literal[
    "EFFORT_MATERIAL",
    "EFFORT_QUICK",
    "EFFORT_FULL",
]


class Adjudicate(TypedDict, total=False):
    event: Event
    player: Color
    rules: Rules
    moveLimit: int
    effort: Effort
    certificate: bool
    shorten: bool


class Analyze(TypedDict, total=False):
    winner: Required[Color]
    effort: Effort
    moveLimit: int
    certificate: bool
    shorten: bool


class Request(TypedDict, total=False):
    id: str
    game: Game
    adjudicate: Adjudicate
    analyze: Analyze
    info: dict[str, None]
    maxNodes: int
    deadlineMs: int


Verdict = Literal[
    "VERDICT_WINNABLE",
    "VERDICT_UNWINNABLE",
    "VERDICT_UNDETERMINED",
]


class Region(TypedDict, total=False):
    king: list[str]
    others: list[str]


class ForcedLine(TypedDict, total=False):
    moves: list[str]
    end: str


class Proof(TypedDict, total=False):
    materialRule: str
    frozen: list[str]
    whiteRegion: Region
    blackRegion: Region
    positions: str
    abstractStates: str
    neededPieces: list[str]
    lines: list[ForcedLine]
    allLines: bool


class MatingPattern(TypedDict, total=False):
    fen: Required[str]


class Range(TypedDict, total=False):
    pawn: str
    knight: str
    bishop: str
    rook: str
    queen: str
    king: str


class Invariant(TypedDict, total=False):
    kept: str
    lost: str
    frozen: str
    ranges: list[Range]


class Blockade(TypedDict, total=False):
    fen: str
    invariants: list[Invariant]


class Swarm(TypedDict, total=False):
    piece: str
    count: int
    region: str


class Cloud(TypedDict, total=False):
    swarms: list[Swarm]
    fens: list[str]


class Certificate(TypedDict, total=False):
    flagfallCertificate: int
    variant: str
    fen: str
    winner: Color
    moveLimit: int
    materialRules: list[str]
    blockades: list[Blockade]
    clouds: list[Cloud]
    positions: int


class Analysis(TypedDict, total=False):
    verdict: Required[Verdict]
    reason: Required[str]
    line: list[str]
    proof: Proof
    nodes: str
    winner: Required[Color]
    explanation: Required[str]
    cutShort: bool
    matingPattern: MatingPattern
    certificate: Certificate
    noCertificate: str
    verified: bool


Cause = Literal[
    "CAUSE_CHECKMATE",
    "CAUSE_KING_IN_THE_CENTER",
    "CAUSE_THIRD_CHECK",
    "CAUSE_KING_EXPLODED",
    "CAUSE_HORDE_CAPTURED",
    "CAUSE_RACE_WON",
    "CAUSE_NO_PIECES_LEFT",
    "CAUSE_NO_MOVES_LEFT",
    "CAUSE_STALEMATE",
    "CAUSE_RACE_TIED",
    "CAUSE_FIFTY_MOVES",
    "CAUSE_SEVENTY_FIVE_MOVES",
    "CAUSE_MOVE_LIMIT",
    "CAUSE_REPETITION",
    "CAUSE_AGREEMENT",
    "CAUSE_DEAD_POSITION",
    "CAUSE_INSUFFICIENT_MATERIAL",
    "CAUSE_CLAIM_OPPONENT_CANNOT_WIN",
    "CAUSE_BOTH_FLAGS",
    "CAUSE_FLAG",
    "CAUSE_RESIGNATION",
    "CAUSE_LEAVING",
    "CAUSE_ILLEGAL_MOVE",
    "CAUSE_FLAG_OPPONENT_CANNOT_WIN",
    "CAUSE_RESIGNATION_OPPONENT_CANNOT_WIN",
    "CAUSE_LEAVING_OPPONENT_CANNOT_WIN",
    "CAUSE_ILLEGAL_MOVE_OPPONENT_CANNOT_WIN",
    "CAUSE_FLAG_WITH_DRAW_OFFER",
    "CAUSE_NEXT_TURN",
    "CAUSE_TIME_LEFT",
    "CAUSE_DRAW_OFFERED",
    "CAUSE_NOT_LEAVERS_TURN",
]


class Ruling(TypedDict, total=False):
    result: Required[Literal["1-0", "0-1", "1/2-1/2", "*"]]
    winner: Color
    status: Required[str]
    statusId: Required[int]
    explanation: Required[str]
    analysis: Analysis
    rules: Required[Rules]
    cutShort: bool
    forcedLine: list[str]
    forcedDepth: int
    shadow: "Ruling"
    shadowCutShort: bool
    cause: Cause
    article: str
    otherAnalysis: Analysis


class Info(TypedDict, total=False):
    version: Required[str]
    variants: Required[list[str]]
    ruleBooks: Required[list[str]]
    defaultRules: Required[Rules]
    threads: Required[int]
    uptimeMs: str
    counts: Required[dict[str, str]]
    latency: Required[dict[str, float]]
    shadowRules: Rules
    verify: bool


class Error(TypedDict, total=False):
    code: Required[str]
    message: Required[str]


class Response(TypedDict, total=False):
    id: str
    ruling: Ruling
    analysis: Analysis
    info: Info
    error: Error
