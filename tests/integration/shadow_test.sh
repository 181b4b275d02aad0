#!/usr/bin/env bash
# Whole games in all ten variants through the example server in shadow mode, then `flagfall shadow`
# on its log and promtool and node_exporter on its metrics.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages curl procps
need_npm
need_python_chess
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Installing the packages would also start their servers, so they are only unpacked.
mkdir -p "$work/lists/partial"
apt=(apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work")
(cd "$work" && "${apt[@]}" update && "${apt[@]}" download prometheus prometheus-node-exporter)
for package in "$work"/*.deb; do dpkg-deb -x "$package" "$work/debian"; done
PATH=$work/debian/usr/bin:$PATH

cd "$ROOT/tools/clients/typescript"
npm ci --no-audit --no-fund
within 5m "$CHESS_PYTHON" -B "$ROOT/tests/shadow/whole_games.py" "$FLAGFALL" "$work" \
  node dist/example/server.js
promtool check metrics <"$work/flagfall.prom"

# Two daemons share a folder, and node_exporter keeps the series of both.
"$FLAGFALL" serve --metrics "$work/second.prom" </dev/null
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
within 1m prometheus-node-exporter --web.listen-address="127.0.0.1:$port" \
  --collector.disable-defaults --collector.textfile --collector.textfile.directory="$work" \
  2>"$work/exporter.log" &
exporter=$!
curl -sS --noproxy '*' --retry 20 --retry-connrefused --retry-delay 1 -o "$work/scraped" \
  "http://127.0.0.1:$port/metrics"
pkill -P "$exporter"
! grep level=error "$work/exporter.log" || die "node_exporter refused some series"
for daemon in flagfall second; do
  grep -q "^flagfall_.*daemon=\"$daemon\"" "$work/scraped" || die "no series of $daemon"
done
