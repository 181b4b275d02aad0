#!/usr/bin/env bash
# The Python package, installed by pip from its source: its tests, its types and the manual's examples.
set -euo pipefail
# shellcheck source=tests/python/setup.sh
source "$(dirname "$0")/../python/setup.sh"

python -m pip install --quiet --no-index "$ROOT"
python "$ROOT/tests/python/package_test.py"
python -m mypy --strict --package flagfall
fence='```'
# As a notebook runs them. From a file, each of Dask's workers would run the earlier examples again,
# and write their files while another reads them.
python -c "$(sed -n "/^${fence}python$/,/^$fence$/{/^$fence/!p}" "$ROOT/docs/python.md")"
