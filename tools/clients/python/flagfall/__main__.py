"""The `flagfall` command that the wheel holds. Its `audit` also reads Parquet."""

import glob
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from .auditing import refuse_to_replace, write_parts
from .command import IS_WINDOWS, PACKAGED
from .parts import sources_of

_REPORT_OPTIONS = {
    "--format",
    "-o",
    "--output",
    "--summary",
    "--html",
    "--players",
    "--ledger",
    "--force",
}
_SWITCHES = {
    *("--resignations", "--all-endings", "--dead", "--every-game", "--certificates"),
    *("--no-verify", "--no-progress", "--force", "-h", "--help"),
}


def _audit_with_parquet(command: Path, words: list[str]) -> int | None:
    """The exit status, or None if there is no Parquet among the files."""

    paths: list[str] = []
    options: list[str] = []
    reports: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            paths += rest
        elif word == "-" or not word.startswith("-"):
            paths.append(word)
        else:
            name, has_value, value = word.partition("=")
            values = [] if name in _SWITCHES else [value if has_value else next(rest, "")]
            (reports if name in _REPORT_OPTIONS else options).extend([name, *values])
    if IS_WINDOWS:  # Its shells leave patterns to the program.
        paths = [
            file for path in paths for file in sorted(glob.glob(path.replace("[", "[[]"))) or [path]
        ]
    try:
        sources = sources_of(paths)
        if all(source.paths for source in sources) or {"-h", "--help"} & set(options):
            return None
        if {"--shard", "--checkpoint"} & set(options) or "-" in paths:
            raise ValueError("Parquet does not go with --shard, --checkpoint or standard input")
        refuse_to_replace(
            [path for each in sources for path in [*each.paths, each.table_name]], reports
        )
        with tempfile.TemporaryDirectory(prefix="flagfall-") as folder:
            write_parts(folder, sources, options, progress=sys.stderr.isatty())
            return subprocess.run([command, "merge", folder, *reports]).returncode
    except (ImportError, OSError, ValueError) as error:
        print(f"flagfall: {str(error).removeprefix('flagfall: ')}", file=sys.stderr)
        return 2


def main() -> None:
    command = PACKAGED
    if not command.exists():
        sys.exit("flagfall: only the wheel holds the command; this package came from the source")
    if (
        sys.argv[1:2] == ["audit"]
        and (status := _audit_with_parquet(command, sys.argv[2:])) is not None
    ):
        sys.exit(status)
    if IS_WINDOWS:  # There execv would return to the shell at once, and lose the status.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run([command, *sys.argv[1:]]).returncode)
    os.execv(command, ["flagfall", *sys.argv[1:]])


if __name__ == "__main__":
    main()
