"""Questions about one position: a FEN, or a python-chess board of any variant.

They may be asked from any thread. A bad argument raises ValueError or TypeError, which names it.
`variant` is for a FEN, and by default standard chess unless that has pockets or check counts.
"""

import threading
from typing import Any, get_args

from . import messages
from .engine import Engine
from .library import REFUSED, UNWINNABLE, library
from .questions import Position, Side, bitboards_of, color_of, fen_of, game_of, is_white, variant_of
from .results import Analysis, Ruling

RULING_NODES = 500_000
_FIELD_NAMES = {"game.fen": "position", "game.variant": "variant", "adjudicate.rules": "rules"}


_of_thread = threading.local()


def own_engine() -> Engine:
    """Each thread has one."""
    engine: Engine | None = getattr(_of_thread, "engine", None)
    if engine is None:
        engine = _of_thread.engine = Engine()
    return engine


def respond(request: messages.Request) -> messages.Response:
    response = own_engine().request(request)
    if error := response.get("error"):
        field, _, cause = error["message"].partition(": ")
        fault = MemoryError if error["code"] == "ERROR_CODE_UNAVAILABLE" else ValueError
        raise fault(
            f"{_FIELD_NAMES[field]}: {cause}" if field in _FIELD_NAMES else error["message"]
        )
    return response


def _enum_value(argument: str, word: object, values: Any) -> Any:
    names = {value.partition("_")[2].lower().replace("_", "-"): value for value in get_args(values)}
    names.pop("unspecified", None)
    if not isinstance(word, str) or word.lower().replace("_", "-") not in names:
        raise ValueError(f"{argument}: {word!r} is not one of {', '.join(names)}")
    return names[word.lower().replace("_", "-")]


def _shown(position: Position) -> str:
    return position if isinstance(position, str) else fen_of(position)


def cannot_win(
    position: Position, side: Side, *, variant: str | None = None, max_nodes: int = RULING_NODES
) -> bool:
    """True only if there is a checked proof that no legal moves lead to a win for `side`."""
    if not isinstance(position, str):
        name = variant_of(position, variant).encode()
        bitboards, rest = bitboards_of(position)
        verdict = library().flagfall_board_verdict(
            own_engine().handle, bitboards, rest, name, is_white(side), max_nodes
        )
        if verdict != REFUSED:
            return bool(verdict == UNWINNABLE)
    question: messages.Analyze = {"winner": color_of(side)}
    game = game_of(position, variant)
    response = respond({"game": game, "analyze": question, "maxNodes": max_nodes})
    return response["analysis"]["verdict"] == "VERDICT_UNWINNABLE"


def analyze(
    position: Position, side: Side, *, variant: str | None = None, max_nodes: int = 0
) -> Analysis:
    """Whether `side` can still win, with a short winning line or the proof's certificate."""
    question: messages.Analyze = {"winner": color_of(side), "shorten": True, "certificate": True}
    game = game_of(position, variant)
    response = respond({"game": game, "analyze": question, "maxNodes": max_nodes})
    return Analysis.of(response["analysis"], _shown(position))


def adjudicate(
    position: Position,
    event: str = "flag",
    rules: str = "lichess-exact",
    *,
    player: Side | None = None,
    draw_offer_by: Side | None = None,
    variant: str | None = None,
    max_nodes: int = 0,
) -> Ruling:
    """The ruling when `event` befalls `player`, by default the side to move.

    The events are flag, resign, leave, draw-offer, move, illegal-move and both-flags.
    """
    game = game_of(position, variant)
    question: messages.Adjudicate = {
        "event": _enum_value("event", event, messages.Event),
        "rules": _enum_value("rules", rules, messages.Rules),
        "shorten": True,
        "certificate": True,
    }
    if player is not None:
        question["player"] = color_of(player, "player")
    if draw_offer_by is not None:
        game["drawOfferBy"] = color_of(draw_offer_by, "draw_offer_by")
    response = respond({"game": game, "adjudicate": question, "maxNodes": max_nodes})
    return Ruling.of(response["ruling"], _shown(position))
