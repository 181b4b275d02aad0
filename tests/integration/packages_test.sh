#!/usr/bin/env bash
# Each way of installing gives a flagfall that works away from the checkout.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages git man-db zsh
build //tools/package
packages=$ROOT/bazel-bin/tools/package
work=$(mktemp -d)
clean_up() {
  [[ ! -L $work/clone/bazel-out ]] || (cd "$work/clone" && bazel clean --expunge 2>/dev/null)
  rm -rf "$work"
}
trap clean_up EXIT
cd "$work"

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
  local flagfall=$1/bin/flagfall share=$1/share
  expect "$("$packages/flagfall" --version)" "$flagfall" --version
  expect KIND_UNFAIR_WIN "$flagfall" audit game.pgn --format jsonl
  expect '"result":"0-1"' "$flagfall" serve --json <<<'{"adjudicate":{}}'
  expect --shadow man -M "$share/man" flagfall
  expect '<serve>' completions "$share/bash-completion/completions/flagfall" se
  expect '<--shadow>' completions "$share/bash-completion/completions/flagfall" serve --json --sh
  expect '<fide>' completions "$share/bash-completion/completions/flagfall" serve --rules f
  protoc -I "$share/flagfall" -o /dev/null "$share"/flagfall/proto/flagfall/v1/*.proto
  echo "$1 works"
}

expect 'no dynamic section' env LC_ALL=C readelf --dynamic "$packages/flagfall"
[[ -z $("$packages/flagfall" manual | man --warnings -l - 2>&1 >/dev/null) ]] ||
  die "the man page has warnings"

expect --white zsh_completions "$packages/flagfall" horde patterns --wh

tar -xf "$packages/flagfall.tar.gz"
try_installation "$work"/flagfall-*

expect flagfall dpkg-deb --field "$packages/flagfall.deb" Package
dpkg-deb --extract "$packages/flagfall.deb" deb
try_installation "$work/deb/usr"

git clone --quiet "file://$ROOT" clone
clone/tools/install "a prefix"
try_installation "$work/a prefix"
