#!/usr/bin/env bash
# tests/conformance/wasm.sh DATA [EVERY]: WebAssembly gives the daemon's responses, node counts
# included, on every tenth row of the data sets. An EVERY of 1 takes them all.
set -euo pipefail
# shellcheck source=tests/web/setup.sh
source "$(dirname "$0")/../web/setup.sh"

within 10m node "$ROOT/tests/web/compare.js" "$1" "${2:-10}"
