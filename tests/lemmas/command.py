"""Asks the flagfall that is the program's first argument."""

import json
import re
import subprocess
import sys


def lines_from(command, records):
    text = "".join(json.dumps(record) + "\n" for record in records)
    done = subprocess.run([sys.argv[1], *command], input=text, capture_output=True, text=True)
    return done.stdout.splitlines()


def placement_of(pieces):
    ranks = ["".join(pieces.get((file, rank), ".") for file in range(8)) for rank in range(8)]
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(reversed(ranks)))
