#!/usr/bin/env bash
# tests/conformance/pressure.sh DATA [STEP]: each client gives an idle daemon's answers to every
# STEP-th hard and unfair position, while its own daemon is starved, short of memory and killed.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

data=$(realpath "$1")
need_packages python3 libgoogle-gson-java libguava-java
need_npm
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$ROOT"

(cd tools/clients/typescript && npm ci --no-audit --no-fund --silent)
tools/clients/java/build "$work/flagfall.jar"
classes=$work:$work/flagfall.jar$(printf ':/usr/share/java/%s.jar' protobuf protobuf-util gson guava)
pressure=tests/clients/pressure
javac -cp "$classes" -d "$work" "$pressure/Relay.java"

PYTHONPATH=tools/clients/python python3 -B "$pressure/pressure.py" "$FLAGFALL" "$data" "${2:-50}" \
  "python3 -B $pressure/relay.py" "node $pressure/relay.mjs" "java -cp '$classes' Relay"
