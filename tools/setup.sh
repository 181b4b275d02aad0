# shellcheck shell=bash
# Sourced by the project's scripts: installs what is missing, and talks only on stderr.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/flagfall
CONDA_TOOLS=$CACHE/conda

BUILD_PACKAGES=(
  bazel-bootstrap bazel-rules-cc bazel-rules-java g++ pkg-config protobuf-compiler
  libprotobuf-dev libabsl-dev libgmock-dev libbenchmark-dev libzstd-dev zlib1g-dev libbz2-dev
  libcli11-dev rapidjson-dev libarchive-dev nettle-dev liblzma-dev libicu-dev esbuild
)

die() {
  echo "flagfall: $*" >&2
  exit 2
}

# within DURATION COMMAND...: so that a hang is a failure that names its command.
within() {
  timeout --foreground --verbose --kill-after=10s "$@"
}

# need_packages NAME...: Debian packages.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "flagfall: no apt-get here; this step needs the equivalents of Debian's: $*" >&2
    return
  fi
  local name missing=() as_root=()
  for name in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] ||
      missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "flagfall: installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# need_conda NAME SPEC...: conda-forge packages that Debian lacks, in $CONDA_TOOLS/NAME/bin.
need_conda() {
  local prefix=$CONDA_TOOLS/$1
  shift
  [[ $(cat "$prefix/.specs" 2>/dev/null) == "$*" ]] && return
  command -v micromamba >/dev/null || die "install micromamba; this step needs conda-forge's $*"
  rm -rf "$prefix"
  micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2 </dev/null
  echo "$*" >"$prefix/.specs"
}

# A Node from elsewhere brings its own npm, with which Debian's conflicts.
need_npm() {
  command -v npm >/dev/null || need_packages nodejs npm
}

# Leaves a Python with python-chess at $CHESS_PYTHON.
need_python_chess() {
  need_conda chess python=3.11 chess=1.11.2
  export CHESS_PYTHON=$CONDA_TOOLS/chess/bin/python
}

# build TARGET...: the results are under $ROOT/bazel-bin.
build() {
  need_packages "${BUILD_PACKAGES[@]}"
  (cd "$ROOT" && bazel build --show_result=0 --ui_event_filters=-info "$@" >&2 </dev/null) ||
    die "the build failed"
}

need_toolchain() {
  "$ROOT/third_party/fetch_sources" >/dev/null
  if [[ $1 == wasm ]]; then
    # Emscripten 4.0.9 comes with a Binaryen that is too old for it.
    need_conda emscripten emscripten=4.0.9
    need_conda binaryen binaryen=121
  else
    need_conda zig zig=0.15.2
  fi
}

# cross_build PLATFORM TARGET...: leaves the folder of the results at $BUILT.
cross_build() {
  need_toolchain "$1"
  build --config="$1" "${@:2}"
  BUILT=$(cd "$ROOT" && bazel info execution_root 2>/dev/null </dev/null)/bazel-out/$1-opt/bin
  export BUILT
}

# Leaves the release binary at $FLAGFALL.
build_flagfall() {
  build //adjudicator/cli:flagfall
  export FLAGFALL=$ROOT/bazel-bin/adjudicator/cli/flagfall
}

# Leaves the C library at $LIBRARY. Only with Debian's sources does it hold all that it needs.
build_library() {
  local name=libflagfall.so
  if command -v apt-get >/dev/null; then "$ROOT/third_party/fetch_sources" >/dev/null; else name=system/$name; fi
  build "//adjudicator/capi:$name"
  export LIBRARY=$ROOT/bazel-bin/adjudicator/capi/$name
}

PLATFORMS=(linux-x86_64 linux-aarch64 windows-x86_64 macos-arm64)

check_platform() {
  [[ " native ${PLATFORMS[*]} " == *" $1 "* ]] || die "$1 is not one of: native ${PLATFORMS[*]}"
}

command_name() {
  if [[ $1 == windows-* ]]; then echo flagfall.exe; else echo flagfall; fi
}

# build_for PLATFORM: leaves its command at $COMMAND, and its C library at $LIBRARY.
build_for() {
  if [[ $1 == native ]]; then
    build_library
  else
    cross_build "$1" //adjudicator/capi:libflagfall.so
    export LIBRARY=$BUILT/adjudicator/capi/libflagfall.so
  fi
  # This machine's own command is static, and so runs on any Linux of its kind.
  if [[ $1 == native || $1 == "linux-$(uname -m)" ]]; then
    build_flagfall
    export COMMAND=$FLAGFALL
  else
    build --config="$1" //adjudicator/cli:flagfall
    export COMMAND=$BUILT/adjudicator/cli/flagfall
  fi
}
