#!/usr/bin/env bash
# The three clients and the example server, against the real binary.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages python3 junit4
need_npm
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$ROOT"

tools/clients/generate --check

PYTHONPATH=tools/clients/python within 3m python3 -B -m unittest discover -v -s tests/clients -p '*_test.py'

tools/clients/java/build "$work/flagfall.jar"
classes=$work:$work/flagfall.jar:/usr/share/java/protobuf.jar:/usr/share/java/junit4.jar
javac -Xlint:all,-path -Werror -cp "$classes" -d "$work" tests/clients/JavaClientTest.java
within 3m java -cp "$classes" org.junit.runner.JUnitCore JavaClientTest

cd tools/clients/typescript
npm ci --no-audit --no-fund
npm run lint
within 3m npm test
