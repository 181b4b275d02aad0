#!/usr/bin/env bash
# `flagfall check` with real neighbours: pre-commit, git, python-chess, chessops, and planted bugs.
set -euo pipefail
# shellcheck source=tests/check/helpers.sh
source "$(dirname "$0")/../check/helpers.sh"

need_packages time
build_flagfall
mkdir "$work/bin"
cp "$FLAGFALL" "$work/bin/flagfall"
export PATH=$work/bin:$PATH
cd "$ROOT"

echo "The project's own fixtures"
exits 0 pre-commit run --all-files
printed 'flagfall check.*Passed'
exits 0 flagfall check --junit "$work/junit.xml" tests/fixtures/*
[[ ! -s $work/out ]] || die "a check that passes must be silent"
python3 -c 'import sys, xml.etree.ElementTree as tree; tree.parse(sys.argv[1])' "$work/junit.xml"
exits 2 flagfall check tests/fixtures/rules.tsv "$work/missing.tsv"

echo "Slips of the hand lose no file"
cp tests/fixtures/rules.tsv "$work/rules.tsv"
exits 2 flagfall check --junit "$work/rules.tsv" tests/fixtures/rules.tsv
exits 2 flagfall check --against 'exit 1' --save "$work/rules.tsv"
exits 2 flagfall check --against cat --baseline "$work/rules.tsv" --save "$work/rules.tsv"
cmp tests/fixtures/rules.tsv "$work/rules.tsv"

echo "Ten times the rows take the same memory"
peak_kilobytes() {
  awk -v rows="$1" 'BEGIN { while (rows--) printf "horde,8/8/8/8/8/2Q5/8/k7 b,white,unwinnable,%99s\n", "" }' |
    /usr/bin/time -f %M flagfall check --junit /dev/null - 2>&1
}
small=$(peak_kilobytes 40000)
large=$(peak_kilobytes 400000)
((large < small + 5000)) || die "$small kB for the small file, but $large kB for the large one"

echo "The adapters"
(cd tools/adapters && npm run --silent lint)
diff tools/adapters/python_chess.py <(documented '### python-chess' python)
for child in "$CHESS_PYTHON tools/adapters/python_chess.py" "node tools/adapters/chessops.mjs"; do
  exits 1 flagfall check --against "$child" --save "$work/found.tsv"
  printed 'atomic: false draw \(a [a-z]+-squared bishop against two [a-z]+-squared bishops\)'
  printed 'horde: false draw \(two [a-z]+-squared bishops and a knight against nothing\)'
  exits 0 flagfall check --strict "$work/found.tsv"
  exits 1 flagfall check --against "$child" --count 1 "$work/found.tsv"
  printed 'found.tsv:2: false draw: the child says unwinnable, but White can win'
  exits 0 flagfall check --against "$child" --strict --baseline "$work/found.tsv" --seed 7 --count 9000
done

echo "Bugs planted in the Horde table, alone and beside a known one"
planted="python3 -B tests/check/planted_bug.py"
horde=(flagfall check --variant horde)
exits 0 "${horde[@]}" --against "$planted"
! grep no_horde_pattern "$work/out" || die "the table without a bug misses a draw by material"
exits 1 "${horde[@]}" --against "$planted known" --save "$work/baseline"
exits 0 "${horde[@]}" --against "$planted known" --baseline "$work/baseline" --strict --seed 2
exits 0 "${horde[@]}" --against "$planted" --baseline "$work/baseline" --strict
printed 'baseline:1: fixed: horde: false draw'
for bug in $($planted --list); do
  status=1 finding='horde: false draw'
  [[ $bug != rook-needs-too-little ]] || status=0 finding='horde: missed draw \(no_horde_pattern\)'
  exits $status "${horde[@]}" --against "$planted $bug"
  printed "$finding"
  exits 1 "${horde[@]}" --against "$planted known $bug" --baseline "$work/baseline" --strict
  printed "$finding"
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
