#!/usr/bin/env bash
# tests/conformance.sh DATA: checks the binary against the outside data sets in the folder DATA.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../tools/setup.sh"

(($# == 1)) || die "usage: tests/conformance.sh DATA"
data=$1
build_flagfall
need_python_chess

"$CHESS_PYTHON" "$ROOT/tests/perft_counts.py" "$FLAGFALL" "$data/perft" --most 3e6

"$CHESS_PYTHON" "$data/tools/conform" "$FLAGFALL" "$data/positions/horde-material.tsv.gz" --effort material

summary=$(mktemp)
"$FLAGFALL" audit --rules chesscom "$data"/games/chesscom{.pgn,-api.json} --summary "$summary" >/dev/null
grep -q '"ruleFollowed": 29,' "$summary" || die "the chess.com book differs from that site's results"
rm "$summary"

conform() { "$CHESS_PYTHON" "$data/tools/conform" "$FLAGFALL" --replay 2000 "$@"; }
positions=$data/positions
conform --effort quick "$positions"/{unfair,timeouts}.tsv.gz
conform --effort full "$positions"/{timeouts,near-misses,hard,variants,playouts}.tsv.gz "$positions/reported.tsv"

shopt -s nullglob
for script in "$ROOT"/tests/conformance/*.sh; do
  echo "== $script"
  "$script" "$data"
done
