#!/usr/bin/env bash
# tests/conformance/rulings.sh DATA: the two Lichess books against scalachess's own rulings, and the
# exact one against the games that Lichess wrongly gave as wins.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

(($# == 1)) || die "usage: tests/conformance/rulings.sh DATA"
build_flagfall
need_python_chess
within 10m "$CHESS_PYTHON" -B "$ROOT/tests/rules/conformance.py" "$FLAGFALL" "$1"
