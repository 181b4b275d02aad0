"""Compares `flagfall perft` with the counts in a folder of .perft files."""

import argparse
import pathlib
import subprocess
import sys

VARIANT_OF_FILE = {"tricky": "standard"}


def counts(folder):
    for path in sorted(folder.glob("*.perft")):
        fen = ""
        for line in path.read_text().splitlines():
            keyword, _, rest = line.partition(" ")
            if keyword == "epd":
                fen = rest
            elif keyword == "perft":
                depth, count = rest.split()
                yield VARIANT_OF_FILE.get(path.stem, path.stem), fen, depth, int(count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--most", type=float, default=float("inf"), help="skip larger counts")
    args = parser.parse_args()
    passed = failed = 0
    for variant, fen, depth, count in counts(args.folder):
        if count > args.most:
            continue
        command = [args.binary, "perft", fen, depth, "--variant", variant]
        found = int(subprocess.check_output(command))
        if found == count:
            passed += 1
        else:
            failed += 1
            print(f"{variant} {fen} depth {depth}: {found}, not {count}")
    print(f"perft: {passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
