#!/usr/bin/env bash
# The Python package, installed by pip from its source: its tests, its types and the manual's examples.
set -euo pipefail
# shellcheck source=tests/python/setup.sh
source "$(dirname "$0")/../python/setup.sh"

python -m pip install --quiet --no-index "$ROOT"
python "$ROOT/tests/python/package_test.py"
python -m mypy --strict --package flagfall
fence='```'
sed -n "/^${fence}python$/,/^$fence$/{/^$fence/!p}" "$ROOT/docs/python.md" >examples.py
python examples.py
