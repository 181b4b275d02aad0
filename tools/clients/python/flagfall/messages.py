"""The messages of flagfall.proto, which documents them, in their JSON form.

A field that is zero, false or empty is left out, and a 64-bit number comes as a string.
"""

from typing import Literal, Required, TypedDict

Color = Literal["COLOR_WHITE", "COLOR_BLACK"]
Event = Literal["EVENT_FLAG", "EVENT_RESIGN", "EVENT_LEAVE", "EVENT_DRAW_OFFER", "EVENT_MOVE"]
Rules = Literal["RULES_LICHESS", "RULES_FIDE", "RULES_USCF", "RULES_CHESSCOM"]
Effort = Literal["EFFORT_MATERIAL", "EFFORT_QUICK", "EFFORT_FULL"]
Verdict = Literal["VERDICT_WINNABLE", "VERDICT_UNWINNABLE", "VERDICT_UNDETERMINED"]


class Clock(TypedDict, total=False):
    whiteCentis: int
    blackCentis: int
    elapsedCentis: int
    graceCentis: int


class Game(TypedDict, total=False):
    variant: str
    fen: str
    moves: list[str]
    clock: Clock
    drawOfferBy: Color


class Adjudicate(TypedDict, total=False):
    event: Event
    player: Color
    rules: Rules
    moveLimit: int


class Analyze(TypedDict, total=False):
    winner: Required[Color]
    effort: Effort
    moveLimit: int


class Request(TypedDict, total=False):
    id: str
    game: Game
    adjudicate: Adjudicate
    analyze: Analyze
    info: dict[str, None]
    maxNodes: int
    deadlineMs: int


class Region(TypedDict, total=False):
    king: list[str]
    others: list[str]


class Proof(TypedDict, total=False):
    materialRule: str
    frozen: list[str]
    whiteRegion: Region
    blackRegion: Region
    positions: str


class MatingPattern(TypedDict, total=False):
    fen: str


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


class Info(TypedDict, total=False):
    version: Required[str]
    variants: Required[list[str]]
    ruleBooks: Required[list[str]]
    defaultRules: Required[Rules]
    shadow: bool
    threads: Required[int]
    uptimeMs: str
    counts: Required[dict[str, str]]
    latency: Required[dict[str, float]]


class Error(TypedDict):
    code: str
    message: str


class Response(TypedDict, total=False):
    id: str
    ruling: Ruling
    analysis: Analysis
    info: Info
    error: Error
