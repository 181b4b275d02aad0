# shellcheck shell=bash
# Sourced by the tests of the Python package: leaves the wheel in a fresh environment at $work/venv,
# beside its users' libraries, and goes to $work.
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/setup.sh"

need_conda frames python=3.11 chess=1.11.2 pyarrow pandas polars python-duckdb distributed mypy pip
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$CONDA_TOOLS/frames/bin/python" -m venv --system-site-packages --without-pip "$work/venv"
cd "$work" || exit
python() { within 10m "$work/venv/bin/python" -B "$@"; }
install_wheel() {
  "$ROOT/tools/package/wheel" "$work/dist"
  python -m pip install --quiet --no-index "$work"/dist/flagfall-*.whl
}
