#!/usr/bin/python3 -IS
"""The daemon that FLAGFALL names, in either encoding, killed by any request that says "poison"."""

import os
import signal
import sys

MARK = b"poison"

daemon = os.getpid()
reading, writing = os.pipe()
if os.fork():
    os.dup2(reading, 0)
    os.execv(os.environ["FLAGFALL"], ["flagfall", *sys.argv[1:]])

os.close(reading)
os.close(1)
seen = b""
while chunk := os.read(0, 1 << 16):
    seen = seen[-len(MARK) :] + chunk
    if MARK in seen and os.getppid() == daemon:
        os.write(2, b"choked\n")
        os.kill(daemon, signal.SIGKILL)
        break
    try:
        os.write(writing, chunk)
    except BrokenPipeError:
        break
