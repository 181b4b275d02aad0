#!/usr/bin/env bash
# commands_test.sh FLAGFALL: runs judge and solve as a user would.
set -euo pipefail
flagfall=$1
failures=0

# run STATUS ARGUMENT...: keeps what the command printed for `shows`.
run() {
  local expected=$1 status=0
  shift
  command="$*"
  output=$("$flagfall" "$@" 2>&1) || status=$?
  ((status == expected)) || complain "exit status $status"
}

shows() {
  local text
  for text in "$@"; do
    [[ $output == *"$text"* ]] || complain "no \"$text\""
  done
}

complain() {
  printf 'flagfall %s: %s in\n%s\n\n' "$command" "$1" "$output"
  failures=$((failures + 1))
}

wall="4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"
knight="8/8/8/8/8/p7/2K5/k1N5 b"
small="Kbk/1pp/1P1/3/3/3/3/2R w"

run 0 judge "$wall"
shows "Lichess exact  1/2-1/2" "Can Black still win? No" "4 [P] . [P]" "(K)" "<k>"
run 0 judge "$wall" --rules fide --event move --json
shows '{"result":"1/2-1/2","status":"draw"' '"REASON_BLOCKADE"'
run 0 judge "$knight" --rules all
shows "Lichess        1-0" "FIDE           1-0" "US Chess       1-0" "chess.com      1/2-1/2" "1... a2 2. Nb3#"
run 0 judge "$knight" --rules all --json --control
shows '{"rulings":[{' '"forcedLine":["a3a2","c1b3"]' '"b3":{"white":{"direct":["c1","c2"]'
run 0 judge "$knight" --event resign --player white
shows "White resigned, so Black wins"
run 0 judge "7k/8/2R3K1/8/8/8/8/8 b - - 149 100" --rules fide --move-limit 150
shows "FIDE       1/2-1/2"
run 0 judge startpos --moves "1. Nf3 Nf6 2.Ng1 Ng8 g1f3 g8f6 Ng1 Ng8" --event draw-offer
shows "occurred 3 times"
run 0 judge "3r3k/8/8/3p4/1b6/2N5/8/3QK3 w" --control
shows "N*0:1" "pd5     Nc3 (pinned), Qd1"
run 0 judge startpos --variant horde --rules all
shows "US Chess       -        Does not cover Horde."
run 2 judge startpos --variant horde --rules uscf
shows "does not cover Horde"
run 2 judge startpos --moves "e4 e5 Ke3"
shows 'move 2: "Ke3" is illegal: a king cannot move from e1 to e3'
run 2 judge "$small"
shows "FEN: rank 8 has 3 squares"

run 0 solve "$small" --mate 2
shows $'  1. Rc6\n    1... bxc6 2. b7#\n    1... Ba7 2. Rxc7#'
run 0 solve "$small" --mate 1 --json
shows '"finding":"none_within","moves":1'
run 0 solve "7k/8/8/8/5K2/8/8/R7 w" --mate 8 --max-lines 1
shows "forced win in 5 moves" "follows the longest defence"
run 0 solve startpos --help-mate 2 --winner black
shows "Black has a cooperative win in 2 moves" "Qh4#"
run 0 solve "8/8/8/8/8/8/7r/R7 w" --variant antichess --mate 1
shows "1. Rh1" "1... Rxh1#"
run 0 solve "7k/8/5K2/8/8/8/8/R7 w"
shows "KR v K, label -1: White wins in 2 moves with best play."
run 0 solve "7k/8/5K2/8/8/8/8/R7 w" --cooperative --winner black --json
shows '"label":0,"cooperative":true'
for options in '' '--mate 2' '--help-mate 2 --winner white' '--cooperative --json'; do
  # shellcheck disable=SC2086
  run 2 solve 7k/8/5K2/8/8/8/8/R7 $options
  shows "does not say whose turn it is"
done
run 2 solve Kbk/1pp/1P1/3/3/3/3/2R_ --mate 2
shows "does not say whose turn it is"
run 0 solve 7k/8/5K2/8/8/8/8/R7_b
shows "White wins in"
run 2 solve startpos
shows "has 32 men and about" "--mate N"
run 2 solve startpos --mate 1 --help-mate 1
shows "--mate goes with neither"

exit $((failures > 0))
