"""same_as_daemon.py FLAGFALL DATA STEP: asks the C library and the daemon the same questions."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

from flagfall import Engine


def requests(data):
    for name in ("timeouts", "variants"):
        with gzip.open(data / "positions" / f"{name}.tsv.gz", "rt") as rows:
            for row in rows:
                variant, fen, side = row.split("\t")[:3]
                question = {"winner": f"COLOR_{side.upper()}"}
                yield {"game": {"variant": variant, "fen": fen}, "analyze": question}
    for path in sorted((data / "rulings").glob("*.jsonl.gz")):
        with gzip.open(path, "rt") as rows:
            for row in map(json.loads, rows):
                yield {"game": row["game"], "adjudicate": row["adjudicate"]}


def main():
    flagfall, data, step = sys.argv[1:]
    asked = [
        {"id": str(number), **request}
        for number, request in enumerate(requests(Path(data)))
        if number % int(step) == 0
    ]
    lines = "".join(json.dumps(request) + "\n" for request in asked)
    served = subprocess.run(
        [flagfall, "serve", "--json"], input=lines, capture_output=True, text=True, check=True
    )
    by_id = {response["id"]: response for response in map(json.loads, served.stdout.splitlines())}
    with Engine() as engine:
        for request in asked:
            response = engine.request(request)
            if response != by_id[request["id"]] or "error" in response:
                sys.exit(f"{request}\nlibrary: {response}\ndaemon:  {by_id[request['id']]}")
    if not asked:
        sys.exit(f"no requests in {data}")
    print(f"the library gives the daemon's response to all {len(asked):,} requests")


main()
