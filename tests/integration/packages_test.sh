#!/usr/bin/env bash
# Each way of installing gives a flagfall that works away from the checkout.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages man-db zsh lintian python3-venv unzip
need_conda actionlint actionlint
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$CONDA_TOOLS/actionlint/bin/actionlint" "$ROOT"/.github/workflows/*.yml
"$ROOT/tools/release" "$work/release" native windows-x86_64
build //tools/package
release=$work/release
static=$ROOT/bazel-bin/tools/package/flagfall
cd "$work"
(cd release && sha256sum --quiet --check SHA256SUMS)

cat >game.pgn <<'PGN'
[Site "a locked position"]
[Result "0-1"]
[Termination "Time forfeit"]
[FEN "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 40"]

40. Kd1 Kd8 0-1
PGN

# expect TEXT COMMAND...
expect() {
  local output
  output=$("${@:2}")
  [[ $output == *"$1"* ]] || die "'${*:2}' printed '$output', without '$1'"
}

# completions SCRIPT WORD...
completions() {
  bash -c 'source "$1"; COMP_WORDS=(flagfall "${@:2}") COMP_CWORD=$(($# - 1))
    _flagfall; echo "<${COMPREPLY[*]}>"' - "$@"
}

# zsh_completions FLAGFALL WORD...: through the compgen that zsh's Tab calls.
zsh_completions() {
  zsh -fc 'autoload -U compinit; compinit -u -D; source <($1 completion zsh)
    COMP_WORDS=(flagfall ${@:2}) COMP_CWORD=$(($# - 1))
    compgen -F _flagfall -- ${@[-1]}' - "$@"
}

try_installation() {
  local flagfall=$1/bin/flagfall share=$1/share lib=$1/${2:-lib}
  expect "$("$static" --version)" "$flagfall" --version
  expect KIND_UNFAIR_WIN "$flagfall" audit game.pgn --format jsonl
  expect '"result":"0-1"' "$flagfall" serve --json <<<'{"adjudicate":{}}'
  expect --shadow man -M "$share/man" flagfall
  expect '<serve>' completions "$share/bash-completion/completions/flagfall" se
  expect '<--metrics>' completions "$share/bash-completion/completions/flagfall" serve --json --met
  expect '<fide fide-online>' completions "$share/bash-completion/completions/flagfall" serve --rules f
  protoc -I "$share/flagfall" -o /dev/null "$share"/flagfall/proto/flagfall/v1/*.proto
  expect 'Apache License' cat "$share/doc/flagfall/third_party/texts/Apache-2.0"
  expect 'LESSER GENERAL' cat "$share/doc/flagfall/third_party/texts/LGPL-2.1"

  # The example that opens the header.
  sed -n '/^ \*   #include <flagfall.h>/,/^ \*   }/s/^ \*//p' "$1/include/flagfall.h" >example.c
  PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs flagfall |
    xargs cc -std=c99 -Wall -Wextra -pedantic -Werror example.c -o example
  expect '"result":"1/2-1/2"' env LD_LIBRARY_PATH="$lib" ./example
  echo "$1 works"
}

expect 'no dynamic section' env LC_ALL=C readelf --dynamic "$static"
[[ -z $("$static" manual | man --warnings -l - 2>&1 >/dev/null) ]] ||
  die "the man page has warnings"

expect --white zsh_completions "$static" horde patterns --wh

tar -xf "$release"/flagfall-*.tar.gz
try_installation "$work"/flagfall-*
library=$(echo "$work"/flagfall-*/lib/libflagfall.so)
! nm -D --defined-only "$library" | grep -v ' flagfall_' || die "the library exports more than its own"
! readelf --dynamic "$library" | grep -E 'NEEDED.*(proto|absl)' || die "the library needs those"

# The project has no address to give as the maintainer's.
lintian --fail-on error,warning --allow-root --suppress-tags malformed-contact "$release"/flagfall_*.deb
dpkg-deb --extract "$release"/flagfall_*.deb deb
try_installation "$work/deb/usr" "lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)"

"$ROOT/tools/install" "a prefix"
try_installation "$work/a prefix"

/usr/bin/python3 -m venv venv
venv/bin/pip install --quiet --no-index --find-links "$release" flagfall
expect "$("$static" --version)" venv/bin/flagfall --version
expect True venv/bin/python -c 'import flagfall; print(flagfall.cannot_win("7k/8/8/8/8/8/8/KB6 w", "white"))'
expect licenses/texts/Apache-2.0 unzip -l "$release"/flagfall-*linux*.whl
expect META-INF/LICENSE unzip -l "$release"/flagfall-*.jar

"$ROOT/tests/platforms/dependents" "$release"
