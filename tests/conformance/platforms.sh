#!/usr/bin/env bash
# platforms.sh DATA [PLATFORM]: the command for Windows, or for that platform, writes byte for byte
# what this machine's does.
set -euo pipefail
# shellcheck source=tests/platforms/setup.sh
source "$(dirname "$0")/../platforms/setup.sh"

data=$(realpath "$1") platform=${2:-windows-x86_64}
build_flagfall
cross_build "$platform" //adjudicator/cli:flagfall
install "$BUILT/adjudicator/cli/flagfall" "$work/emulated.exe"
emulate "$platform" "$work/emulated.exe"
cd "$data"

zcat positions/variants.tsv.gz | awk -F '\t' '{
  printf "{\"id\":\"%d\",\"game\":{\"variant\":\"%s\",\"fen\":\"%s\"},", NR, $1, $2
  printf "\"analyze\":{\"winner\":\"COLOR_%s\",\"certificate\":true}}\n", toupper($3)
}' >"$work/requests"

# outputs FLAGFALL: responses may overtake one another, so they are sorted.
outputs() {
  within 15m "$1" serve --json <"$work/requests" | sort
  within 5m "$1" audit games/lichess-2013-01.pgn.zst --format jsonl --every-game 2>/dev/null
}
outputs "$FLAGFALL" >"$work/here"
outputs "$work/flagfall" | cmp - "$work/here"
echo "$platform: the same $(grep -c '^{"id"' "$work/here") responses and $(grep -c '"KIND_' "$work/here") findings"
