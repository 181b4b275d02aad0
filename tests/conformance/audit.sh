#!/usr/bin/env bash
# tests/conformance/audit.sh DATA: the audit on real archives, on each form of export, and on
# labelled positions as games lost on time.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

(($# == 1)) || die "usage: tests/conformance/audit.sh DATA"
need_packages zstd bzip2
build_flagfall
within 10m python3 "$ROOT/tests/audit/archives.py" "$FLAGFALL" "$1"
