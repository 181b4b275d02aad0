#!/usr/bin/env bash
# Whole games in all ten variants through the example server in shadow mode, then `flagfall shadow`
# on its log and promtool on its metrics.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_npm
need_python_chess
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Installing the package would also start a Prometheus server, so its one tool is only unpacked.
if ! command -v promtool >/dev/null; then
  mkdir -p "$work/lists/partial"
  apt=(apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work")
  (cd "$work" && "${apt[@]}" update && "${apt[@]}" download prometheus && dpkg-deb -x ./*.deb debian)
  PATH=$work/debian/usr/bin:$PATH
fi

cd "$ROOT/tools/clients/typescript"
npm ci --no-audit --no-fund
within 5m "$CHESS_PYTHON" -B "$ROOT/tests/shadow/whole_games.py" "$FLAGFALL" "$work" \
  node dist/example/server.js
promtool check metrics <"$work/flagfall.prom"
