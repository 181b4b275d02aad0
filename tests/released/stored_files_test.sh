#!/usr/bin/env bash
# What release 0.1.0 stored still opens, whole. That release wrote every file in 0.1.0/ but the
# games, and was killed in the middle of them to leave the checkpoint. Never write them again.
set -euo pipefail
flagfall=$PWD/$1
cp -L tests/released/0.1.0/* "$TEST_TMPDIR"
cd "$TEST_TMPDIR"
chmod u+w ./*
touch -d @1700000000 games.pgn.zst

# expect PATTERN COMMAND...
expect() {
  local output
  output=$("${@:2}" 2>&1) || { echo "failed: ${*:2}: $output" && exit 1; }
  [[ $output =~ $1 ]] || { echo "${*:2} printed, without '$1': $output" && exit 1; }
}
games_in() { grep -o '"game":[0-9]*' "$1"; }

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
