#!/usr/bin/env bash
# The commands under memory limits. Sanitizers need far more memory, so this is no Bazel test.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages time zstd
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# eight_analyses VARIANT FEN: leaves the responses in $work/analyses.
eight_analyses() {
  for _ in {1..8}; do
    printf '{"game":{"variant":"%s","fen":"%s"},"analyze":{"winner":"COLOR_WHITE"}}\n' "$@"
  done | within 5m /usr/bin/time -f %M -o "$work/kilobytes" \
    "$FLAGFALL" serve --json --memory 64 --threads 4 >"$work/analyses"
  (($(grep -cE '^\{"analysis"|ERROR_CODE_UNAVAILABLE' "$work/analyses") == 8)) ||
    die "$1: not every analysis was answered"
  echo "$1: --memory 64 took $(<"$work/kilobytes") kB"
  (($(<"$work/kilobytes") < 80000)) || die "that is too much"
}

eight_analyses antichess '3R4/6bR/6B1/8/8/8/P2K2P1/6N1 b'
eight_analyses standard '4B1B1/b4B1B/2k1B1B1/p1p1pBpB/P1P1P1P1/pp4b1/rp3b2/1K2b3 b'
grep -q ERROR_CODE_UNAVAILABLE "$work/analyses" || die "no search met the limit; use a harder position"

flag='{"game":{"fen":"B1B1B1B1/pBpBpBp1/P1P1P1P1/8/8/8/8/k1K5 b"},"adjudicate":{}}'
(ulimit -v 262144 && within 5m "$FLAGFALL" serve --json --rules fide --threads 4 <<<"$flag") |
  grep -q '^{"ruling"' || die "no ruling under ulimit -v"

status=0
(ulimit -v 262144 && within 5m "$FLAGFALL" serve --threads 256 </dev/null 2>"$work/refusal") || status=$?
((status == 2)) || die "too many threads for the limit gave status $status"
grep -q -e --threads "$work/refusal" || die "the refusal does not name --threads"

cd "$work"
# fits MEGABYTES ARGUMENT...: the command finishes within the limit, and leaves its output in "out".
fits() {
  within 5m /usr/bin/time -f %M -o kilobytes "$FLAGFALL" "${@:2}" --memory "$1" >out ||
    die "$2 failed under --memory $1"
  echo "$2: --memory $1 took $(<kilobytes) kB"
  (($(<kilobytes) < $1 * 1024)) || die "that is too much"
}

wall=4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3
seq -f "{\"game\":{\"id\":\"%g\",\"fen\":\"$wall w\"},\"adjudicate\":{}}" 40000 |
  "$FLAGFALL" serve --json --rules lichess --log log >/dev/null
fits 64 shadow --json log log
grep -q '"rulings":40000,"differences":40000' out || die "shadow: $(head -c 300 out)"

"$FLAGFALL" audit log --format jsonl --certificates | paste -sd, | sed 's/.*/[&]/' >findings.json
fits 64 verify findings.json
(($(grep -c ^valid out) == 40000)) || die "verify did not check every finding"

zstd -q --long=28 <"$ROOT/tests/data/sample.pgn" >long.zst
fits 512 audit long.zst
status=0
"$FLAGFALL" audit --memory 64 long.zst >/dev/null 2>refusal || status=$?
((status == 2)) || die "a window larger than the limit gave status $status"
grep -q -e --memory refusal || die "the refusal does not name --memory: $(<refusal)"
