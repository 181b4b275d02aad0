#!/usr/bin/python3 -IS
"""A daemon, in either encoding, that is unavailable the first three times that it is asked.

It never has time for a request that says "never". Messages must be shorter than 128 bytes.
"""

import collections
import json
import sys

TRIES = collections.Counter()
EXCUSE = "too busy"


def is_unavailable(request):
    TRIES[request] += 1
    return b"start" not in request and (b"never" in request or TRIES[request] <= 3)


def field(number, payload):
    return bytes([number << 3 | 2, len(payload)]) + payload


def serve_json():
    error = {"error": {"code": "ERROR_CODE_UNAVAILABLE", "message": EXCUSE}}
    for line in sys.stdin.buffer:
        answer = error if is_unavailable(line) else {"ruling": {"result": "1-0"}}
        print(json.dumps({"id": json.loads(line)["id"], **answer}), flush=True)


def serve_binary():
    error = field(5, b"\x08\x05" + field(2, EXCUSE.encode()))
    while size := sys.stdin.buffer.read(1):
        request = sys.stdin.buffer.read(size[0])
        id_field = request[: 2 + request[1]]
        response = id_field + (error if is_unavailable(request) else field(2, field(1, b"1-0")))
        sys.stdout.buffer.write(bytes([len(response)]) + response)
        sys.stdout.flush()


serve_json() if "--json" in sys.argv else serve_binary()
