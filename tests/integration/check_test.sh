#!/usr/bin/env bash
# `flagfall check` with real neighbours: pre-commit, git, python-chess, chessops, and planted bugs.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages git pre-commit python3
command -v npm >/dev/null || need_packages nodejs npm
need_python_chess
build_flagfall
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
cp "$FLAGFALL" "$work/bin/flagfall"
export PATH=$work/bin:$PATH PRE_COMMIT_HOME=$work/cache
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
cd "$ROOT"

# exits STATUS COMMAND...: leaves all that it printed in $work/out.
exits() {
  local wanted=$1 status=0
  shift
  "$@" >"$work/out" 2>&1 || status=$?
  ((status == wanted)) || die "$(cat "$work/out")"$'\n'"$* exited with $status, not $wanted"
}
printed() { grep -qE -- "$1" "$work/out" || die "$(cat "$work/out")"$'\n'"nothing matches: $1"; }
# The first block of the given language that follows a heading of docs/check.md.
documented() {
  awk -v heading="$1" -v fence="\`\`\`$2" '
    $0 == heading { found = 1 }
    inside && $0 == "```" { exit }
    inside { print }
    found && $0 == fence { inside = 1 }' "$ROOT/docs/check.md"
}

echo "The project's own fixtures"
exits 0 pre-commit run --all-files
printed 'flagfall check.*Passed'
exits 0 flagfall check --junit "$work/junit.xml" tests/fixtures/*
[[ ! -s $work/out ]] || die "a check that passes must be silent"
python3 -c 'import sys, xml.etree.ElementTree as tree; tree.parse(sys.argv[1])' "$work/junit.xml"
exits 2 flagfall check tests/fixtures/rules.tsv "$work/missing.tsv"

echo "The adapters"
(cd tools/adapters && npm ci --no-audit --no-fund --silent && npm run --silent lint)
diff tools/adapters/python_chess.py <(documented '### python-chess' python)
diff tools/adapters/chessops.mjs <(documented '### chessops' js)
for child in "$CHESS_PYTHON tools/adapters/python_chess.py" "node tools/adapters/chessops.mjs"; do
  exits 1 flagfall check --against "$child" --save "$work/found.tsv"
  printed 'atomic: false draw \(a [a-z]+-squared bishop against two [a-z]+-squared bishops\)'
  printed 'horde: false draw \(two [a-z]+-squared bishops and a knight against nothing\)'
  exits 0 flagfall check --strict "$work/found.tsv"
done

echo "Bugs planted in the Horde table"
planted="python3 -B tests/check/planted_bug.py"
exits 0 flagfall check --against "$planted none"
! grep no_horde_pattern "$work/out" || die "the table without a bug misses a draw by material"
for bug in $($planted --list); do
  if [[ $bug == rook-needs-too-little ]]; then
    exits 0 flagfall check --against "$planted $bug"
    printed 'horde: missed draw \(no_horde_pattern\)'
  else
    exits 1 flagfall check --against "$planted $bug"
    printed 'horde: false draw'
  fi
done

echo "The hooks, in somebody's repository"
git init -q "$work/user"
cd "$work/user"
printf 'horde\t8/8/8/8/8/2Q5/8/k7 b\twhite\t%s\n' unwinnable >right.tsv
printf 'horde\t8/8/8/8/8/2Q5/8/k7 b\twhite\t%s\n' winnable >wrong.tsv
echo 'name,price' >unrelated.csv
git add right.tsv unrelated.csv
exits 0 pre-commit try-repo "file://$ROOT" flagfall-check --files right.tsv unrelated.csv
printed Passed
exits 1 pre-commit try-repo "file://$ROOT" flagfall-check --files wrong.tsv
printed '^wrong.tsv:1: expected winnable, but White cannot win'

printf '#!/bin/sh\nsed -u "s/.*/winnable/"\n' >flagfall-adapter
chmod +x flagfall-adapter
exits 0 pre-commit try-repo "file://$ROOT" flagfall-against --all-files
printed Passed
printf '#!/bin/sh\nsed -u "s/^kingOfTheHill.*/unwinnable/; s/.*\\t.*/skip/"\n' >flagfall-adapter
exits 1 pre-commit try-repo "file://$ROOT" flagfall-against --all-files
printed 'kingOfTheHill: false draw'

documented '### A plain git hook' sh >.git/hooks/pre-commit
chmod +x .git/hooks/pre-commit
exits 0 git commit -m right
git add wrong.tsv
cp right.tsv wrong.tsv # What is staged counts, not what is in the working tree.
exits 1 git commit -m wrong
printed 'wrong.tsv:1: '
