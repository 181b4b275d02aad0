"""The `flagfall` command that the wheel holds."""

import os
import sys
from pathlib import Path


def main() -> None:
    command = Path(__file__).parent / "bin" / "flagfall"
    if not command.exists():
        sys.exit("flagfall: only the wheel holds the command; this package came from the source")
    os.execv(command, ["flagfall", *sys.argv[1:]])


if __name__ == "__main__":
    main()
