#!/usr/bin/env bash
# tests/conformance/library.sh DATA [STEP]: the C library answers as the daemon does, node counts
# included, on every STEP-th row of the data sets.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

build_flagfall
build_library
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$LIBRARY" "$work/libflagfall.so.0"
LD_LIBRARY_PATH=$work PYTHONPATH=$ROOT/tools/clients/python PYTHONDONTWRITEBYTECODE=1 \
  python3 "$ROOT/tests/engine/same_as_daemon.py" "$FLAGFALL" "$1" "${2:-20}"
