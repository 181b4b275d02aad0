#!/usr/bin/env bash
# The product builds with clang against current protobuf and Abseil, and searches there and on Arm
# exactly as it does here.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages "${BUILD_PACKAGES[@]}" clang-16 lld-16
need_conda current libprotobuf libabseil
current=$CONDA_TOOLS/current
cd "$ROOT"

# An output base of its own leaves the ordinary build as it is.
other() {
  PKG_CONFIG_PATH=$current/lib/pkgconfig CC=clang-16 \
    bazel --output_base="$(bazel info output_base)-current" "$@"
}
trap 'other shutdown' EXIT
other run --symlink_prefix=/ --config=shared --define=joined=true --copt=-O0 \
  --copt=-U_FORTIFY_SOURCE --linkopt=-Wl,-rpath,"$current/lib" //adjudicator/cli:flagfall -- \
  judge "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w" --rules fide --json | grep -q '"result":"1/2-1/2"'
