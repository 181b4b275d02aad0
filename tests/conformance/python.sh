#!/usr/bin/env bash
# tests/conformance/python.sh DATA [--figures]: the Python package on real positions and games.
set -euo pipefail
data=$(realpath "$1")
# shellcheck source=tests/python/setup.sh
source "$(dirname "$0")/../python/setup.sh"

need_packages time
install_wheel
python "$ROOT/tests/python/real_data.py" "$data" "${@:2}"
