#!/usr/bin/env bash
# The workspace under Bazel 7. A second full build would double CI's time, so every target is
# analysed, and only the generated protocol and the board are compiled.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

trap '"$ROOT/tools/bazel7" shutdown' EXIT
"$ROOT/tools/bazel7" build --nobuild //... //tools/package
"$ROOT/tools/bazel7" build //proto/flagfall/v1:flagfall_cc_proto //adjudicator/board
