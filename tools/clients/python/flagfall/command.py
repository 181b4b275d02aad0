"""Runs the `flagfall` command, so that an audit from Python has its reader and its judge."""

import contextlib
import errno
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

IS_WINDOWS = os.name == "nt"
PACKAGED = Path(__file__).parent / "bin" / ("flagfall.exe" if IS_WINDOWS else "flagfall")
_ERASE = b"\x1b[K"


def command_path() -> str:
    """The one in this package, or else the one on the PATH."""
    return str(PACKAGED) if PACKAGED.exists() else "flagfall"


def show_progress(line: str) -> None:
    print(f"\r{line:<78}", end="" if line else "\r", file=sys.stderr, flush=True)


def _collect(source: int, messages: list[bytes]) -> None:
    """Passes the command's progress bar on, and keeps the rest."""
    pending, has_shown = b"", False
    with contextlib.suppress(OSError):  # A terminal ends in an error.
        while chunk := os.read(source, 4096):
            *bars, pending = (pending + chunk).split(_ERASE)
            for text, _, bar in (part.rpartition(b"\r") for part in bars):
                messages.append(text)
                show_progress(bar.decode(errors="replace"))
                has_shown = True
    if has_shown:
        show_progress("")
    messages.append(pending)


def run(
    arguments: Sequence[str],
    feed: Callable[[IO[bytes]], None] | None = None,
    progress: bool = False,
    folder: str | None = None,
) -> tuple[int, str]:
    """The exit status, and the messages. `feed` writes the standard input."""
    # The command draws its bar only on a terminal, which Python cannot make on Windows.
    ours, theirs = os.openpty() if progress and not IS_WINDOWS else os.pipe()
    messages: list[bytes] = []
    listener = threading.Thread(target=_collect, args=(ours, messages))
    listener.start()
    try:
        child = subprocess.Popen(
            [command_path(), *arguments],
            stdin=subprocess.PIPE if feed else subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=theirs,
            cwd=folder,
        )
        try:
            # A command that has refused its input reads no more of it.
            try:
                if feed and child.stdin:
                    with child.stdin:
                        feed(child.stdin)
            except OSError as error:
                if error.errno != errno.EPIPE and not (IS_WINDOWS and error.errno == errno.EINVAL):
                    raise
            child.wait()
        finally:
            child.terminate()
            child.wait()
    finally:
        os.close(theirs)
        listener.join()
        os.close(ours)
    return child.returncode, b"".join(messages).decode(errors="replace").replace("\r", "").strip()
