"""relay.py BINARY FLAG...: puts each line of stdin to the Python client, and prints the outcome."""

import asyncio
import json
import sys

from flagfall import Flagfall


async def relay(client, request):
    try:
        outcome = await client.request(request)
    except Exception as failure:
        outcome = {"failure": repr(failure)}
    print(json.dumps({**outcome, "id": request["id"]}), flush=True)


async def main(binary, *flags):
    async with Flagfall(binary, flags) as client, asyncio.TaskGroup() as calls:
        while line := await asyncio.to_thread(sys.stdin.readline):
            calls.create_task(relay(client, json.loads(line)))


asyncio.run(main(*sys.argv[1:]))
