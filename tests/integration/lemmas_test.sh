#!/usr/bin/env bash
# tests/integration/lemmas_test.sh [--all]: the machine proofs of the material lemmas.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages python3 cadical
build_flagfall
python3 -B "$ROOT/tests/lemmas/prove.py" "$FLAGFALL" "${1:---quick}"
