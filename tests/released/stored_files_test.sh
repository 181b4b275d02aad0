#!/usr/bin/env bash
# What each release stored still opens, whole. The release wrote every file in its folder but the
# games, and was killed in the middle of them to leave the checkpoint. Never write them again.
set -euo pipefail
flagfall=$PWD/$1
cp -RL tests/released/0.* "$TEST_TMPDIR"
cd "$TEST_TMPDIR"
chmod -R u+w .
cp 0.1.0/games.pgn.zst 0.2.0
touch -d @1700000000 ./*/*.pgn*

# expect PATTERN COMMAND...
expect() {
  local output
  output=$("${@:2}" 2>&1) || { echo "failed: ${*:2}: $output" && exit 1; }
  [[ $output =~ $1 ]] || { echo "${*:2} printed, without '$1': $output" && exit 1; }
}
games_in() { grep -o '"game":[0-9]*' "$1"; }

cd 0.1.0
expect '120,015 games, 12 timeouts.* 9 unfair wins' \
  "$flagfall" merge summary.json findings.jsonl --format jsonl -o merged.jsonl --html merged.html
cmp findings.jsonl merged.jsonl

# Only a run that goes on from the checkpoint can report this name.
sed -i '2s/"white":"White"/"white":"Before the kill"/' checkpoint.jsonl
expect '120,015 games, 12 timeouts.* 9 unfair wins' \
  "$flagfall" audit games.pgn.zst --checkpoint checkpoint.jsonl --format jsonl -o resumed.jsonl
diff <(games_in findings.jsonl) <(games_in resumed.jsonl)
expect 'Before the kill' cat resumed.jsonl

expect '5 games, 4 timeouts.* 1 unfair win' "$flagfall" audit log.jsonl
expect '"rulings":5,"differences":1' "$flagfall" shadow log.jsonl --json
"$flagfall" check --strict positions.tsv --junit checked.xml
expect "tests=\"$(grep -c '^horde' positions.tsv)\"" cat checked.xml

cd ../0.2.0
totals='120,020 games, 16 timeouts.* 12 unfair wins, 4 played on'
expect "$totals" "$flagfall" merge summary.json findings.jsonl --format jsonl -o merged.jsonl \
  --players merged.csv --html merged.html
cmp findings.jsonl merged.jsonl
cmp players.csv merged.csv

sed -i '2s/"white":"White"/"white":"Before the kill"/' checkpoint.jsonl
expect "$totals" "$flagfall" audit sample.pgn games.pgn.zst --dead --checkpoint checkpoint.jsonl \
  --format jsonl -o resumed.jsonl
diff <(games_in findings.jsonl) <(games_in resumed.jsonl)
expect 'Before the kill' cat resumed.jsonl

[[ $("$flagfall" verify certificates.jsonl | grep -c ^valid) == $(wc -l <certificates.jsonl) ]]
expect valid "$flagfall" verify findings.jsonl
# The log's first request asked for no certificate.
expect valid "$flagfall" verify <(tail -n +2 log.jsonl)
expect '2 games, 2 timeouts.* 1 unfair win' "$flagfall" audit log.jsonl
expect '"rulings":3,"differences":1' "$flagfall" shadow log.jsonl --json

# The baseline holds the mistakes of a child that never calls a draw.
never_draws=(--against 'while read -r _; do echo winnable; done' --variant standard --count 300)
if "$flagfall" check --strict "${never_draws[@]}" &>/dev/null; then exit 1; fi
"$flagfall" check --strict "${never_draws[@]}" --baseline baseline.tsv
