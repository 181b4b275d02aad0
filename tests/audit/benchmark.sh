#!/usr/bin/env bash
# tests/audit/benchmark.sh ARCHIVE.zst: the audit's time and memory beside `zstd -t`, on the archive
# and on ten copies of it.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

(($# == 1)) || die "usage: tests/audit/benchmark.sh ARCHIVE.zst"
need_packages zstd time
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure LABEL COMMAND...: the fastest of three runs.
measure() {
  for _ in 1 2 3; do
    /usr/bin/time -o "$work/time" -f "%e s wall, %U s user, %S s system, %M kB: $1" "${@:2}" &>/dev/null
    cat "$work/time"
  done | sort -n | sed -n 1p
}

for _ in {1..10}; do cat "$1"; done >"$work/ten.zst"
measure "zstd -t" zstd -t "$1"
measure "audit" "$FLAGFALL" audit --threads 2 "$1"
measure "audit, ten copies" "$FLAGFALL" audit --threads 2 "$work/ten.zst"
