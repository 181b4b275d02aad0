#!/usr/bin/env bash
# The audit with other programs: GNU parallel, pzstd, a terminal, signals and limits.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages python3 parallel zstd bzip2 time
build_flagfall
cd "$ROOT"
within 5m python3 tests/cli/outputs_test.py "$FLAGFALL"
within 5m python3 -B -m unittest discover -v -s "$ROOT/tests/audit" -p 'commands_test.py'
