#!/usr/bin/env bash
# The product builds with clang against current protobuf and Abseil, and searches there and on Arm
# exactly as it does here.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

# clang 16 crashes on the current protobuf.
need_packages "${BUILD_PACKAGES[@]}" clang-19 qemu-user libc6-arm64-cross
need_conda current libprotobuf libabseil
current=$CONDA_TOOLS/current
cd "$ROOT"

# An output base of its own leaves the ordinary build as it is.
other() {
  PKG_CONFIG_PATH=$current/lib/pkgconfig CC=clang-19 \
    bazel --output_base="$(bazel info output_base)-current" "$@"
}
trap 'other shutdown' EXIT
flags=(--symlink_prefix=/ --config=shared --define=joined=true --copt=-O0 --copt=-U_FORTIFY_SOURCE
  "--linkopt=-Wl,-rpath,$current/lib" --noshow_progress)
# Debian 12's libstdc++ and RapidJSON are older than this compiler, which finds fault with both.
flags+=(--copt=-Wno-deprecated-declarations --copt=-fdelayed-template-parsing
  --copt=-Wno-delayed-template-parsing-in-cxx20)
other run "${flags[@]}" //adjudicator/cli:flagfall -- \
  judge "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w" --rules fide --json | grep -q '"result":"1/2-1/2"'
signature=$(<tests/search/signature.txt)
[[ $(other run "${flags[@]}" //adjudicator/engine/bench:signature) == "$signature" ]] ||
  die "clang's build has another node signature"

cross_build linux-aarch64 //adjudicator/engine/bench:signature
[[ $(qemu-aarch64 -L /usr/aarch64-linux-gnu "$BUILT/adjudicator/engine/bench/signature") == "$signature" ]] ||
  die "Arm has another node signature"
echo "clang and Arm give the node signature $signature"
