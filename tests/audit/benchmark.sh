#!/usr/bin/env bash
# tests/audit/benchmark.sh ARCHIVE.zst: the audit's time and memory on two threads beside `zstd -t`
# on one, and the memory of `merge`, each also at ten times the size.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

(($# == 1)) || die "usage: tests/audit/benchmark.sh ARCHIVE.zst"
need_packages zstd time
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure RUNS LABEL COMMAND...: the fastest run.
measure() {
  for _ in $(seq "$1"); do
    /usr/bin/time -o "$work/time" -f "%e s wall, %U s user, %S s system, %M kB: $2" "${@:3}" &>/dev/null
    cat "$work/time"
  done | sort -n | sed -n 1p
}

audit=("$FLAGFALL" audit --threads 2)
measure 3 "zstd -t" zstd -t "$1"
measure 3 "audit" "${audit[@]}" "$1"
# A machine's speed drifts, so for their ratio the two take turns.
for _ in {1..11}; do
  echo "$(measure 1 "" "${audit[@]}" "$1" | cut -d' ' -f1) $(measure 1 "" zstd -t "$1" | cut -d' ' -f1)"
done | awk '{ printf "%.2f\n", $1 / $2 }' | sort -n | sed -n '1p;6p;11p' | xargs \
  printf 'audit over zstd -t: least %s, median %s, most %s\n'
measure 3 "audit --effort quick" "${audit[@]}" --effort quick "$1"
measure 3 "audit --dead" "${audit[@]}" --dead "$1"
for _ in {1..10}; do cat "$1"; done >"$work/ten.zst"
measure 1 "audit, ten copies" "${audit[@]}" "$work/ten.zst"

for count in 30000 300000; do
  awk -v n=$count 'BEGIN { while (n--) print "4k3/7r/8/8/8/8/8/K7 b" }' >"$work/positions"
  "${audit[@]}" "$work/positions" --format jsonl -o "$work/findings" --summary "$work/summary" 2>/dev/null
  measure 1 "merge, $count findings" "$FLAGFALL" merge "$work/findings" "$work/summary" --format jsonl
done
