#!/usr/bin/env bash
# The node signature is pinned, so that a change which should not alter any search is seen not to.
set -euo pipefail

pinned=$(<tests/search/signature.txt)
found=$("$1")
if [[ $found != "$pinned" ]]; then
  echo "The node signature is $found, not $pinned. If a search was meant to change, run:"
  echo "  bazel run //adjudicator/engine/bench:signature >tests/search/signature.txt"
  exit 1
fi
