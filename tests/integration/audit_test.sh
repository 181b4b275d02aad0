#!/usr/bin/env bash
# The audit with other programs: GNU parallel, pzstd, a terminal, and Chromium for its page.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages parallel zstd bzip2 chromium chromium-driver python3-selenium
command -v npm >/dev/null || need_packages nodejs npm
build_flagfall
cd "$ROOT"

# Debian's own Python is the one that sees python3-selenium.
within 5m /usr/bin/python3 -B -m unittest discover -v -s "$ROOT/tests/audit" -p '*_test.py'

# The page's script is checked by the tools that the TypeScript client pins.
cd tools/clients/typescript
[[ -x node_modules/.bin/tsc ]] || npm ci --no-audit --no-fund
page=$ROOT/adjudicator/audit/page
node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2022 "$page"/*.js
node_modules/.bin/prettier --print-width 100 --check "$page"/*.{js,css}
