#!/usr/bin/env bash
# The commands and links of the README and the manual.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages git parallel
need_python_chess
build_flagfall
PATH=${FLAGFALL%/*}:${CHESS_PYTHON%/*}:$PATH within 5m python3 -B "$ROOT/tests/docs/manual_test.py" "$ROOT"
