"""Lets `flagfall check --against` question python-chess."""

import sys

import chess.variant

NAMES = {"chess960": "standard", "fromPosition": "standard"}

for question in sys.stdin:
    variant, fen, side = question.rstrip("\n").split("\t")
    board = chess.variant.find_variant(NAMES.get(variant, variant))(fen, chess960=True)
    if side == "both":
        drawn = board.is_insufficient_material()
    else:
        drawn = board.has_insufficient_material(side == "white")
    print("unwinnable" if drawn else "winnable", flush=True)
