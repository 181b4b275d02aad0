#!/usr/bin/env bash
# The command line as a newcomer meets it.
set -euo pipefail
flagfall=$PWD/$1
cd "$TEST_TMPDIR"

# expect STATUS TEXT ARGUMENT...: line breaks in the output count as spaces.
expect() {
  local output status=0
  output=$("$flagfall" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $(tr -s ' \n' ' ' <<<"$output") == *"$2"* ]] && return
  echo "flagfall ${*:3}: wanted status $1 and '$2', and got status $status and: $output"
  exit 1
}

wall='4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3'
printf '[Result "1-0"]\r\n[FEN "%s w"]\r\n\r\n1. Kd1 Kd8 {flag} 1-0\r\n' "$wall" >game.pgn
expect 0 'Can Black still win? No' judge $wall w - - 0 1
expect 0 '1/2-1/2 White ran out of time, but' judge "$wall w"
expect 0 '1-0 Black ran out of time' judge --variant horde '8/8/8/8/4N3/B7/8/k1B5 b'
expect 0 'scored 1-0' judge game.pgn
expect 0 '"correctResult":"1/2-1/2"' judge game.pgn --json
expect 0 '1/2-1/2 ' judge startpos --rules fide --event both-flags
expect 0 'checker accepts' judge "https://lichess.org/editor/${wall}_w_-_-_0_1"
expect 0 'Black ran out of time' judge game.pgn
expect 0 'Black ran out of time' judge <game.pgn
expect 0 'FIDE 7.5.5' judge - --rules fide --event illegal-move <<<"$wall w"
expect 0 'It ends in ' judge startpos --moves '1. f3 {?} e5 2. g4 *' --player white
expect 0 '"pinned":[]' judge startpos --json --control
expect 2 'No such file' judge missing.pgn
expect 2 'no position was given' judge </dev/null
expect 2 'does not cover' judge startpos --variant horde --rules uscf

for flags in --certificates '--json --certificates' '--json --rules all'; do
  # shellcheck disable=SC2086
  "$flagfall" judge "$wall w" $flags >proof.json
  expect 0 valid verify proof.json
done
expect 2 'game.pgn: this is PGN, not a file of certificates' verify game.pgn
[[ $("$flagfall" verify game.pgn proof.json 2>&1 | grep -c game.pgn) == 1 ]]
expect 2 'valid proof.json:1' verify game.pgn proof.json
cat game.pgn proof.json >mixed.txt
expect 2 'valid mixed.txt:5' verify mixed.txt

expect 0 'White ran out of time' judge '1. e4 e5 2. Nf3 { White ran out of time } 0-1'
expect 0 'White resigned' judge '1. e4 { White resigns. }'
expect 0 'Atomic, White to move' judge startpos --variant Atomic960
expect 0 'Black to move' judge 'Sf3' --piece-letters KDTLS
expect 0 'Can White still win? Yes' judge '7k/8/8/8/8/4p2p/6pP/6KR~/ w K - 0 1' --player black
expect 2 'no position was given' judge ''
expect 2 'whose turn it is' judge $wall
expect 0 'Black ran out of time' judge $wall --moves Kd1
expect 2 'this is a folder' fix .
cp game.pgn '[2026]'
expect 0 '[2026], game 1' audit '[2026]'

expect 0 '--draw-offer-by' help judge
expect 2 'did you mean "judge"?' jugde startpos
expect 2 'did you mean "--rules"?' judge startpos --rule fide
expect 2 'use one of patterns, positions' horde nothing
expect 2 'flagfall horde patterns --help' horde patterns --nothing
expect 0 'flagfall perft \&FEN \&DEPTH' manual
expect 0 "'flagfall solve':--winner:*) words='white black'" completion bash
for command in $("$flagfall" --help | sed -n '/^Subcommands:/,/^Example/{/^  flagfall/d;s/^  \([a-z][a-z]*\) .*/\1/p}'); do
  expect 0 "Example: " "$command" --help
done
