#!/usr/bin/env bash
# tests/integration/lemmas_test.sh [--all]: the machine proofs of the checker's lemmas.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages python3 cadical
build_flagfall
for proof in "$ROOT"/tests/lemmas/prove_*.py; do python3 -B "$proof" "$FLAGFALL" "${1:---quick}"; done
