#!/usr/bin/env bash
# The report and the arbiter's page in Chromium, Firefox and WebKit, and npm's flagfall/wasm.
set -euo pipefail
# shellcheck source=tests/web/setup.sh
source "$(dirname "$0")/../web/setup.sh"

need_packages chromium firefox-esr webkit2gtk-driver xvfb xauth zstd bzip2 xz-utils
cd "$ROOT/tests/web"
web=$ROOT/adjudicator/web
for folder in . worker; do node_modules/.bin/tsc -p "$web/$folder"; done
node_modules/.bin/prettier --print-width 100 --log-level warn --check "$web"/{.,../report/page}/*/*.{js,css} ./*.js

within 10m node --test --test-concurrency=2 --test-reporter=spec ./*.test.js
