#!/usr/bin/env bash
# tests/conformance/decided.sh DATA: holds the prover to what it decides within a ruling's budget.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

(($# == 1)) || die "usage: tests/conformance/decided.sh DATA"
positions=$1/positions
build_flagfall

# at_most_open COUNT FILE [OPTION...]
at_most_open() {
  local most=$1 file=$2 open
  shift 2
  open=$("$FLAGFALL" bench "$positions/$file" --max-nodes "${nodes:-500000}" --json "$@" |
    python3 -c 'import json, sys; print(json.load(sys.stdin).get("undetermined", 0))')
  echo "$file $*: $open undetermined"
  ((open <= most)) || die "at most $most may stay open"
}

at_most_open 0 undecided.tsv --variant horde
at_most_open 0 undecided.tsv --variant atomic
at_most_open 0 undecided.tsv --variant antichess
at_most_open 0 playouts.tsv.gz
at_most_open 0 reported.tsv
at_most_open 0 hard.tsv.gz
at_most_open 10 composed-variants.tsv.gz
nodes=50000000 at_most_open 0 composed-variants.tsv.gz
