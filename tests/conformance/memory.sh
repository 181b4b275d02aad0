#!/usr/bin/env bash
# tests/conformance/memory.sh DATA: the daemon answers every real and composed position in 512 MB
# of addresses.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

(($# == 1)) || die "usage: tests/conformance/memory.sh DATA"
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

zcat "$1"/positions/{timeouts,hard}.tsv.gz | awk -F '\t' '{
  printf "{\"game\":{\"variant\":\"%s\",\"fen\":\"%s\"},\"adjudicate\":{\"player\":\"COLOR_%s\"}}\n",
    $1, $2, ($3 == "white" ? "BLACK" : "WHITE")
}' >"$work/requests"
(
  ulimit -v 524288
  within 10m "$FLAGFALL" serve --json --rules fide --threads 4 <"$work/requests" >"$work/responses"
)
asked=$(wc -l <"$work/requests")
answered=$(grep -c '^{"ruling"' "$work/responses")
echo "$answered of $asked ruled on; $(grep -c '"cutShort"' "$work/responses" || true) cut short"
((answered == asked)) || die "some positions got no ruling"
