"""pressure.py FLAGFALL DATA STEP RELAY...: no pressure on the daemon changes a client's answer.

Every STEP-th flag of the sets `hard` and `unfair` goes through each relay, a command that runs one
client with its default options. Meanwhile the daemon is starved, terminated and killed.
"""

import contextlib
import gzip
import itertools
import json
import os
import random
import shlex
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
CALLS_AT_ONCE = 24
SMALL_MEMORY = ["--memory", "32", "--threads", "2"]


def read_requests(data, step):
    rows = []
    for name in ("hard", "unfair"):
        with gzip.open(Path(data, "positions", f"{name}.tsv.gz"), "rt") as lines:
            rows += [line.split("\t") for line in itertools.islice(lines, 0, None, step)]
    random.Random(1).shuffle(rows)
    return [
        {
            "id": str(number),
            "game": {"variant": variant, "fen": fen},
            "adjudicate": {
                "player": "COLOR_BLACK" if winner == "white" else "COLOR_WHITE",
                "certificate": True,
            },
        }
        for number, (variant, fen, winner, *_) in enumerate(rows)
    ]


def idle_responses(flagfall, requests):
    """One at a time, so that nothing competes."""
    with subprocess.Popen([flagfall, "serve", "--json"], **PIPES) as daemon:
        responses = {}
        for request in requests:
            print(json.dumps(request), file=daemon.stdin, flush=True)
            responses[request["id"]] = json.loads(daemon.stdout.readline())
    assert all("ruling" in response for response in responses.values())
    return responses


def signal_daemon(relay, number):
    """Returns whether the relay had a daemon just then."""
    for children in Path(f"/proc/{relay.pid}/task").glob("*/children"):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            for pid in children.read_text().split():
                os.kill(int(pid), number)
                return True
    return False


@contextlib.contextmanager
def starving(relay):
    """Stops the daemon for half of the time, far longer at once than a first try may take."""
    over = threading.Event()

    def starve():
        pauses = random.Random(2)
        while not over.is_set():
            for number in (signal.SIGSTOP, signal.SIGCONT):
                signal_daemon(relay, number)
                time.sleep(pauses.uniform(0.001, 0.02))

    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(starve)
            yield
        finally:
            over.set()


def outcomes_under_pressure(command, requests):
    """Signals follow the answers and not the clock, so a slow machine gets no more of them."""
    chance = random.Random(3)
    unsent = iter(requests)
    outcomes, signals = {}, 0
    with subprocess.Popen(command, **PIPES) as relay, starving(relay):
        for _ in requests:
            for request in itertools.islice(unsent, 1 if outcomes else CALLS_AT_ONCE):
                print(json.dumps(request), file=relay.stdin, flush=True)
            outcome = json.loads(relay.stdout.readline())
            outcomes[outcome["id"]] = outcome
            if chance.random() < 1 / 100:
                signals += signal_daemon(relay, chance.choice([signal.SIGTERM, signal.SIGKILL]))
    assert relay.returncode == 0 and signals > 0
    return outcomes, signals


def check(relay, flagfall, flags, requests, idle):
    outcomes, signals = outcomes_under_pressure([*shlex.split(relay), flagfall, *flags], requests)
    failures = 0
    for request in requests:
        outcome, expected = outcomes[request["id"]], idle[request["id"]]
        failed = flags == SMALL_MEMORY and "did not answer" in outcome.get("failure", "")
        assert failed or outcome == expected, f"{relay}\n{request}\n{outcome}\nidle: {expected}"
        failures += failed
    assert failures < len(requests) / 100, f"{relay}: {failures} calls failed"
    name = " ".join([Path(shlex.split(relay)[-1]).name, *flags])
    return f"{name}: {len(requests) - failures} as when idle, {failures} failed, {signals} signals"


def main(flagfall, data, step, *relays):
    requests = read_requests(data, int(step))
    idle = idle_responses(flagfall, requests)
    runs = list(itertools.product(relays, [[], SMALL_MEMORY]))
    with ThreadPoolExecutor(len(runs)) as pool:
        for line in pool.map(lambda run: check(run[0], flagfall, run[1], requests, idle), runs):
            print(line)


main(*sys.argv[1:])
