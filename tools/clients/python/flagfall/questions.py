"""What a caller gives as a position and a side, made into the protocol's terms."""

import struct
from typing import Any, Protocol

from .messages import Color, Game

_LONGEST_HISTORY = 10_000
_BITBOARDS = struct.Struct("=8Q")
_FILES = "abcdefgh"


class Board(Protocol):
    """A board of python-chess, in any variant."""

    def fen(self) -> str: ...


Position = str | Board
Side = bool | str  # chess.WHITE or chess.BLACK, "white" or "black".


def is_white(side: object, name: str = "side") -> bool:
    if side is True or side is False:
        return side
    if isinstance(side, str) and side.lower() in ("white", "w", "black", "b"):
        return side[0] in "wW"
    if getattr(side, "dtype", None) == "bool":
        return bool(side)
    fault = ValueError if isinstance(side, str) else TypeError
    raise fault(f'{name}: {side!r} is not chess.WHITE, chess.BLACK, "white" or "black"')


def color_of(side: object, name: str = "side") -> Color:
    return "COLOR_WHITE" if is_white(side, name) else "COLOR_BLACK"


def variant_of(board: Any, variant: str | None) -> str:
    """Flagfall knows python-chess's names."""
    own = getattr(board, "uci_variant", None)
    if not isinstance(own, str):
        raise TypeError(f"position: {board!r} is neither a FEN nor a python-chess board")
    if own == "giveaway" and board.castling_rights:
        raise ValueError(
            "position: Giveaway with castling is not covered, since Antichess has none"
        )
    if variant and own != "chess":
        raise ValueError(f"variant: the board is already one of {own}")
    return variant or ("chess960" if board.chess960 and own == "chess" else own)


def bitboards_of(board: Any) -> tuple[bytes, bytes]:
    """The arguments of flagfall_board_verdict(), which cost a tenth of board.fen()."""
    castling = "-"
    if rights := board.castling_rights and board.clean_castling_rights():
        white = "".join(file for bit, file in enumerate(_FILES) if rights >> bit & 1)
        black = "".join(file for bit, file in enumerate(_FILES, 56) if rights >> bit & 1)
        castling = white.upper() + black
    passed = board.ep_square
    en_passant = "-" if passed is None else f"{_FILES[passed & 7]}{passed // 8 + 1}"
    rest = f" {'w' if board.turn else 'b'} {castling} {en_passant}"
    if board.uci_variant == "crazyhouse":
        rest = f"[{str(board.pockets[True]).upper()}{board.pockets[False]}]{rest}"
    elif board.uci_variant == "3check":
        rest += f" {max(board.remaining_checks[True], 0)}+{max(board.remaining_checks[False], 0)}"
    pieces = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    return _BITBOARDS.pack(*pieces, board.occupied_co[True], board.promoted), rest.encode()


def fen_of(board: Any) -> str:
    return str(board.fen(shredder=board.chess960))


def game_of(position: Position, variant: str | None) -> Game:
    """A board's moves come with it, so that repetitions count."""
    if isinstance(position, str):
        if not position.strip():
            raise ValueError("position: the FEN is empty")
        board_field, _, other_fields = position.strip().partition(" ")
        has_pockets = board_field.endswith("]") or board_field.count("/") == 8
        shown = "crazyhouse" if has_pockets else "threeCheck" if "+" in other_fields else "standard"
        return {"variant": variant or shown, "fen": position}
    name = variant_of(position, variant)
    board: Any = position
    moves = board.move_stack[-_LONGEST_HISTORY:]
    moves = moves[max((at + 1 for at, move in enumerate(moves) if not move), default=0) :]
    replay = board.copy(stack=len(moves)).root()
    start = fen_of(replay)
    # A board may have been changed by hand, or given moves that are not legal.
    for move in moves:
        if not replay.is_legal(move):
            break
        replay.push(move)
    if fen_of(replay) != fen_of(board):
        return {"variant": name, "fen": fen_of(board)}
    return {"variant": name, "fen": start, "moves": [move.uci() for move in moves]}
