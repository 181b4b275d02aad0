#!/usr/bin/env bash
# The report and the arbiter's page in Chromium and Firefox, and npm's flagfall/wasm.
set -euo pipefail
# shellcheck source=tests/web/setup.sh
source "$(dirname "$0")/../web/setup.sh"

need_packages chromium firefox-esr
cd "$ROOT/tests/web"
web=$ROOT/adjudicator/web
node_modules/.bin/tsc -p "$web"
node_modules/.bin/tsc -p "$web/worker"
node_modules/.bin/prettier --print-width 100 --log-level warn --check "$web"/*/*.{js,css} ./*.js

within 10m node --test --test-concurrency=2 --test-reporter=spec ./*.test.js
