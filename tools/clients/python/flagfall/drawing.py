"""A board as SVG, for notebooks."""

import re
from collections.abc import Sequence

# U+FE0E keeps the pawn from being drawn as an emoji.
_GLYPHS = dict(zip("kqrbnp", ["♚", "♛", "♜", "♝", "♞", "♟\ufe0e"], strict=True))
_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


def _corner(square: str) -> tuple[int, int]:
    return ord(square[0]) - ord("a"), 8 - int(square[1])


def draw_board(
    fen: str, framed: Sequence[str] = (), dotted: Sequence[str] = (), arrows: Sequence[str] = ()
) -> str:
    shapes = [
        f'<rect x="{x}" y="{y}" width="1" height="1" '
        f'fill="{"#b58863" if (x + y) % 2 else "#f0d9b5"}"/>'
        for x in range(8)
        for y in range(8)
    ]
    for x, y in map(_corner, dotted):
        shapes.append(f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r=".1" fill="#157" opacity=".6"/>')
    for x, y in map(_corner, framed):
        shapes.append(
            f'<rect x="{x + 0.05}" y="{y + 0.05}" width=".9" height=".9" fill="none"'
            ' stroke="#c22" stroke-width=".08"/>'
        )
    ranks = re.split(r"[\s\[]", fen.strip())[0].replace("startpos", _START).replace("~", "")
    for y, rank in enumerate(ranks.split("/")[:8]):
        for x, letter in enumerate(re.sub(r"\d", lambda gap: " " * int(gap[0]), rank)):
            if glyph := _GLYPHS.get(letter.lower()):
                shapes.append(
                    f'<text x="{x + 0.5}" y="{y + 0.82}" font-size=".9" text-anchor="middle"'
                    f' fill="{"#fff" if letter.isupper() else "#000"}" stroke="#000"'
                    f' stroke-width=".02">{glyph}</text>'
                )
    for move in arrows:
        (x1, y1), (x2, y2) = _corner(move[2:] if "@" in move else move), _corner(move[2:])
        shapes.append(
            f'<path d="M{x1 + 0.5} {y1 + 0.5}L{x2 + 0.5} {y2 + 0.5}" stroke="#185" opacity=".7"'
            ' stroke-width=".18" stroke-linecap="round"/>'
        )
    return f'<svg viewBox="0 0 8 8" width="280" height="280" role="img">{"".join(shapes)}</svg>'
