"""The answers about one position."""

import html
from dataclasses import dataclass, field
from typing import Literal, Self, cast

from . import messages
from .drawing import draw_board

Verdict = Literal["winnable", "unwinnable", "undetermined"]


def _word(value: str) -> str:
    """Gives "dead_position" for "CAUSE_DEAD_POSITION"."""
    return value.partition("_")[2].lower()


@dataclass(frozen=True)
class Analysis:
    """Whether `side` can still win."""

    side: str
    verdict: Verdict
    reason: str
    explanation: str
    line: list[str]  # If winnable: moves in UCI that end in the win.
    verified: bool  # If unwinnable: the independent checker has accepted the proof.
    certificate: messages.Certificate | None = field(repr=False)  # For `flagfall verify`.
    fen: str = field(repr=False)
    message: messages.Analysis = field(repr=False, compare=False)  # All that the protocol gives.

    @classmethod
    def of(cls, message: messages.Analysis, fen: str) -> Self:
        return cls(
            side=_word(message["winner"]),
            verdict=cast(Verdict, _word(message["verdict"])),
            reason=_word(message["reason"]),
            explanation=message["explanation"],
            line=message.get("line", []),
            verified=message.get("verified", False),
            certificate=message.get("certificate"),
            fen=fen,
            message=message,
        )

    def __bool__(self) -> bool:
        raise TypeError("an Analysis is neither true nor false; look at its verdict")

    def _repr_html_(self) -> str:
        answer = {"winnable": "Yes", "unwinnable": "No", "undetermined": "Undetermined"}
        words = f"Can {self.side.title()} still win? {answer[self.verdict]}: {self.explanation}."
        proof = self.message.get("proof", {})
        king_squares = [
            *proof.get("whiteRegion", {}).get("king", []),
            *proof.get("blackRegion", {}).get("king", []),
        ]
        frozen = proof.get("frozen", [])
        board = draw_board(self.fen, frozen, king_squares if frozen else [], self.line[:1])
        lines = [self.line, *(each["moves"] for each in proof.get("lines", []))]
        notes = [" ".join(line) for line in lines if line]
        if frozen:
            notes.append("The framed pieces never move, and the kings stay on the dotted squares.")
        return board + "".join(f"<p>{html.escape(text)}</p>" for text in [words, *notes])


@dataclass(frozen=True)
class Ruling:
    result: str  # "1-0", "0-1", "1/2-1/2", or "*" if the game goes on.
    winner: str | None
    cause: str
    explanation: str
    article: str
    rules: str
    analysis: Analysis | None = field(repr=False)  # If the book asked whether a side can win.
    fen: str = field(repr=False)
    message: messages.Ruling = field(repr=False, compare=False)

    @classmethod
    def of(cls, message: messages.Ruling, fen: str) -> Self:
        return cls(
            result=message["result"],
            winner=_word(message.get("winner", "")) or None,
            cause=_word(message["cause"]),
            explanation=message["explanation"],
            article=message.get("article", ""),
            rules=_word(message["rules"]).replace("_", "-"),
            analysis=Analysis.of(message["analysis"], fen) if "analysis" in message else None,
            fen=fen,
            message=message,
        )

    def _repr_html_(self) -> str:
        evidence = draw_board(self.fen) if self.analysis is None else self.analysis._repr_html_()
        return f"<p><b>{self.result}</b> {html.escape(self.explanation)}</p>{evidence}"
