#!/usr/bin/env bash
# certificates.sh DATA: the checker's moves, and a certificate for the unwinnable rows of the data.
# The slow files are sampled.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

(($# == 1)) || die "usage: tests/conformance/certificates.sh DATA"
positions=$1/positions
build //tests/verifier:trials
trials() { within 10m "$ROOT/bazel-bin/tests/verifier/trials" "$@"; }

trials perft --most 200000 "$1"/perft/*.perft
trials induction --pieces 3
trials horde --pieces 4
trials cover "$positions"/{unfair,timeouts,variants,playouts}.tsv.gz
trials cover --neighbours 4 "$positions"/{near-misses.tsv.gz,reported.tsv}
trials cover --max-nodes 500000 --every 5 "$positions"/{hard,composed-variants}.tsv.gz
