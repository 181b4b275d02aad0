"""whole_games.py FLAGFALL FOLDER SERVER...: see tests/integration/shadow_test.sh."""

import gzip
import http.client
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode, urlparse

import chess
import chess.variant

BOARDS = {
    "standard": chess.Board,
    "chess960": chess.Board,
    "fromPosition": chess.Board,
    "kingOfTheHill": chess.variant.KingOfTheHillBoard,
    "threeCheck": chess.variant.ThreeCheckBoard,
    "antichess": chess.variant.AntichessBoard,
    "atomic": chess.variant.AtomicBoard,
    "horde": chess.variant.HordeBoard,
    "racingKings": chess.variant.RacingKingsBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
}
WALL = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w"
# A flag of the side to move, on which Lichess is known to be wrong.
WRONG_FLAGS = {
    "standard": "7k/6q1/p4PPK/6PP/8/5P2/8/8 w",
    "chess960": WALL,
    "fromPosition": WALL,
    "kingOfTheHill": "4k3/8/p2p2p1/P2P2P1/8/8/8/4K3 w",
    "threeCheck": WALL,
    "antichess": "8/8/6b1/8/3P4/8/5B2/8 b",
    "atomic": "8/8/2k1p3/4Pp2/5P2/1b6/4K3/8 w",
    "horde": "8/8/8/8/4N3/B7/8/k1B5 b",
    "racingKings": "6K1/k7/7R/8/8/8/8/1R6 b",
    "crazyhouse": "7k/6pP/6P1/8/8/8/8/K7[N] w",
}
LONG_SECONDS = 86_400


class Server:
    def __init__(self, url):
        self.connection = http.client.HTTPConnection(urlparse(url).netloc)

    def call(self, method, path, **query):
        self.connection.request(method, f"{path}?{urlencode(query)}")
        response = self.connection.getresponse()
        body = json.load(response)
        assert response.status == 200, (path, query, body)
        return body

    def start(self, variant, seconds, **query):
        return self.call("POST", "/games", variant=variant, seconds=seconds, **query)["id"]

    def play_out(self, game, moves):
        for move in moves:
            if "ruling" in self.call("POST", f"/games/{game}", move=move):
                return
        raise AssertionError(f"game {game} did not end")

    def await_flag(self, game):
        while "ruling" not in self.call("GET", f"/games/{game}"):
            time.sleep(0.02)


def random_moves(board, rng):
    while moves := sorted(board.legal_moves, key=chess.Move.uci):
        move = rng.choice(moves)
        yield board.san(move)
        board.push(move)


def play_games(server):
    """Returns the games that are known to differ, and those that are known not to."""
    differing = {server.start(variant, 0, fen=fen) for variant, fen in WRONG_FLAGS.items()}
    fair = {server.start(variant, 0) for variant in BOARDS}
    for game in differing | fair:
        server.await_flag(game)

    # The wall closes, and Lichess plays on until the fifth repetition.
    walled = server.start("standard", LONG_SECONDS, fen="4k3/8/8/p2p2p1/P2P4/6P1/8/4K3 w")
    server.play_out(walled, ["g4"] + ["Kd8", "Kd1", "Ke8", "Ke1"] * 4)
    differing.add(walled)

    rng = random.Random(1)
    for variant, kind in BOARDS.items():
        board = chess.Board.from_chess960_pos(100) if variant == "chess960" else kind()
        game = server.start(variant, LONG_SECONDS, fen=board.fen())
        server.play_out(game, random_moves(board, rng))
    return differing, fair


def rulings_counted(metrics):
    samples = metrics.read_text().splitlines()
    return sum(int(s.split()[1]) for s in samples if s.startswith("flagfall_rulings_total"))


def main(binary, folder, *server_command):
    log, metrics = Path(folder, "rulings.jsonl"), Path(folder, "flagfall.prom")
    flags = ["--shadow-rules", "lichess-exact", "--log", log, "--metrics", metrics]
    environment = {**os.environ, "FLAGFALL": binary, "PORT": "0"}
    with subprocess.Popen(
        [*server_command, *flags], env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            differing, fair = play_games(Server(process.stdout.readline().strip()))
            lines = log.read_text().splitlines()
            while rulings_counted(metrics) < len(lines):
                time.sleep(0.1)
        finally:
            process.terminate()

    # For the random games, what the live daemon said is the reference.
    records = [json.loads(line) for line in lines]
    live = [record["request"]["game"]["id"] for record in records if "shadow" in record["ruling"]]
    packed = Path(folder, "rulings.jsonl.gz")
    packed.write_bytes(gzip.compress(log.read_bytes()))
    report = json.loads(subprocess.check_output([binary, "shadow", "--json", packed]))
    assert report["rulings"] == len(records), report["rulings"]
    assert report["differences"] == len(live), (report["differences"], live)
    assert report["games"] == list(dict.fromkeys(live)), (report["games"], live)
    assert differing <= set(report["games"]) and not fair & set(report["games"]), report["games"]
    assert (
        f'flagfall_shadow_differences_total{{daemon="flagfall"}} {len(live)}\n'
        in metrics.read_text()
    )

    text = subprocess.check_output([binary, "shadow", log], text=True)
    named = [line.split('"')[1] for line in text.splitlines() if line.startswith("== Game ")]
    assert named == report["games"], named
    same = json.loads(subprocess.check_output([binary, "shadow", "--json", "--rules=lichess", log]))
    assert (same["differences"], same["games"]) == (0, []), same
    print(text.splitlines()[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
