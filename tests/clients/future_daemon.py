#!/usr/bin/python3 -IS
"""A daemon of a later release. Game.id picks its answer from future_responses.json."""

import json
import pathlib
import sys

RESPONSES = json.loads(pathlib.Path(__file__).with_name("future_responses.json").read_text())

for line in sys.stdin:
    request = json.loads(line)
    name = request.get("game", {}).get("id", "info")
    print(json.dumps({"id": request["id"], **RESPONSES[name]}), flush=True)
    print(json.dumps({"notice": {"text": "a message that nobody asked for"}}), flush=True)
