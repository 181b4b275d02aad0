# shellcheck shell=bash
# Sourced: builds the binary, and leaves the page and the npm package in the folder $FLAGFALL_WEB.
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/setup.sh"

build_flagfall
export FLAGFALL_WEB
FLAGFALL_WEB=$(mktemp -d)
trap 'rm -rf "$FLAGFALL_WEB"' EXIT
"$ROOT/tools/wasm" "$FLAGFALL_WEB" "$FLAGFALL_WEB/site"
[[ -d $ROOT/tests/web/node_modules ]] || (cd "$ROOT/tests/web" && npm ci --no-audit --no-fund >&2)
