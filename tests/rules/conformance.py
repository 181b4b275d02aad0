"""conformance.py FLAGFALL DATA: see tests/conformance/rulings.sh."""

import collections
import gzip
import json
import subprocess
import sys

import chess.variant

DRAW = "1/2-1/2"
PYTHON_CHESS_NAMES = {"fromPosition": "chess", "kingOfTheHill": "koth", "racingKings": "racing"}


def rule(binary, book, requests):
    lines = "".join(json.dumps({"id": str(n), **r}) + "\n" for n, r in enumerate(requests))
    command = [binary, "serve", "--json", "--rules", book]
    run = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    responses = {response["id"]: response for response in map(json.loads, run.stdout.splitlines())}
    for number, request in enumerate(requests):
        assert "ruling" in responses[str(number)], (request, responses[str(number)])
    return [responses[str(number)]["ruling"] for number in range(len(requests))]


def agrees(row, ruling):
    return ruling["result"] == row["result"] and ruling["status"] == row.get(
        "status", ruling["status"]
    )


def replays_to_a_win(game, analysis):
    variant = game.get("variant", "standard")
    kind = chess.variant.find_variant(PYTHON_CHESS_NAMES.get(variant, variant))
    board = kind(game.get("fen") or kind.starting_fen, chess960=variant == "chess960")
    for move in game.get("moves", []) + analysis["line"]:
        board.push_uci(move)
    return board.result() == ("1-0" if analysis["winner"] == "COLOR_WHITE" else "0-1")


def excuse(row, ruling):
    """Why the exact book may differ from scalachess here, or None."""
    evidence = [ruling[side] for side in ("analysis", "otherAnalysis") if side in ruling]
    verdicts = [analysis["verdict"] for analysis in evidence]
    if row["result"] != DRAW and ruling["result"] == DRAW:
        proofs = 2 if ruling["cause"] == "CAUSE_DEAD_POSITION" else 1
        return "a proof" if verdicts == ["VERDICT_UNWINNABLE"] * proofs else None
    if row["result"] == DRAW and ruling["result"] != DRAW and verdicts[:1] == ["VERDICT_WINNABLE"]:
        return "a winning line" if replays_to_a_win(row["game"], evidence[0]) else None
    return None


def check_scalachess(binary, data):
    with gzip.open(f"{data}/rulings/scalachess.jsonl.gz", "rt") as lines:
        rows = [json.loads(line) for line in lines]
    requests = [{"game": row["game"], "adjudicate": row["adjudicate"]} for row in rows]
    for row, ruling in zip(rows, rule(binary, "lichess", requests), strict=True):
        assert agrees(row, ruling), (row, ruling)
    print(f"lichess: equal on all {len(rows)} rulings")

    counts = collections.Counter()
    for row, ruling in zip(rows, rule(binary, "lichess-exact", requests), strict=True):
        why = "equal" if agrees(row, ruling) else excuse(row, ruling)
        assert why, (row, ruling)
        counts[why] += 1
        counts["undetermined"] += (
            ruling.get("analysis", {}).get("verdict") == "VERDICT_UNDETERMINED"
        )
    print("lichess-exact:", dict(counts))


def check_unfair_wins(binary, data):
    with gzip.open(f"{data}/positions/unfair.tsv.gz", "rt") as lines:
        rows = [line.split("\t")[:3] for line in lines]
    flagger = {"white": "COLOR_BLACK", "black": "COLOR_WHITE"}
    requests = [
        {"game": {"variant": variant, "fen": fen}, "adjudicate": {"player": flagger[side]}}
        for variant, fen, side in rows
    ]
    for request, ruling in zip(requests, rule(binary, "lichess-exact", requests), strict=True):
        assert ruling["result"] == DRAW, (request, ruling)
    print(f"lichess-exact: draws all {len(rows)} unfair wins")


if __name__ == "__main__":
    check_scalachess(*sys.argv[1:])
    check_unfair_wins(*sys.argv[1:])
