#!/usr/bin/env bash
# The maintainers of three chess libraries switch the check on, as docs/check.md tells them to, on
# a machine that has the wheel and no flagfall.
set -euo pipefail
# shellcheck source=tests/check/helpers.sh
source "$(dirname "$0")/../check/helpers.sh"

"$ROOT/tools/package/wheel" "$work/dist"
revision=$(git -C "$ROOT" rev-parse HEAD)
export PIP_NO_INDEX=1

# Whatever was on the PATH, but for any flagfall.
mkdir "$work/bin"
IFS=: read -ra folders <<<"$PATH"
PATH=$(for folder in "${folders[@]}"; do
  [[ ! -e $folder/flagfall ]] || {
    cp -sn "$folder"/* "$work/bin" 2>/dev/null || true
    folder=$work/bin
  }
  printf '%s:' "$folder"
done)
PATH=${PATH%:}
rm -f "$work/bin/flagfall"
! command -v flagfall || die "flagfall is still on the PATH"

# adopt NAME OPTIONS: in a repository that holds the rules and an adapter. OPTIONS go to every run.
adopt() {
  echo "$1"
  git init -q
  chmod +x flagfall-adapter
  documented '## Switch it on' yaml |
    sed "s|URL-OF-THIS-REPOSITORY|file://$ROOT|; s|A-TAG-OR-COMMIT|$revision|" |
    sed "s|URL-OR-FOLDER-OF-THE-WHEELS|$work/dist|; s|--baseline,|${2:+$2, }&|" >.pre-commit-config.yaml
  documented '## Switch it on' sh |
    sed "s|/tmp/|$work/|g; s|URL-OR-FOLDER-OF-THE-WHEELS|$work/dist|; s|--save|$2 &|" >"$work/steps"
  exits 0 bash "$work/steps"
  git add -A
  exits 0 git commit -m 'Check the timeout rule'
  printed 'flagfall check --against\.+Passed'
}

# plant FILE SED-SCRIPT KIND: the commit is stopped, with the position and the winning line.
plant() {
  sed -i "$2" "$1"
  ! git diff --quiet || die "nothing was planted in $1"
  exits 1 git commit -am 'Draw more'
  printed "false draw \($3\)"
  printed '^    [a-zA-Z0-9]+ ([1-8a-zA-Z]+/){7}'
  printed '^      1\.+ .*#$'
  ! grep 'atomic: false draw' "$work/out" || die "a known kind was reported"
}

mkdir "$work"/{python-chess,chessops,chess.js}
modules=$ROOT/tools/adapters/node_modules

cd "$work/python-chess"
cp -r "$("$CHESS_PYTHON" -c 'import chess; print(chess.__path__[0])')" chess
rm -rf chess/__pycache__
{ echo '#!/usr/bin/env -S python3 -B'; documented '### python-chess' python; } >flagfall-adapter
adopt python-chess ''
echo "Its fixtures"
printf 'horde\t8/8/8/8/8/2Q5/8/k7 b\twhite\twinnable\n' >./-x.tsv
git add -- -x.tsv
exits 1 pre-commit run flagfall-check-wheel
printed 'x.tsv:1: expected winnable, but White cannot win'
printf 'variant\tfen\tside\tanswer\n' >./-x.tsv
git add -- -x.tsv
exits 1 pre-commit run flagfall-check-wheel
printed 'nothing was checked'
git rm -qf -- -x.tsv
echo "Its tournament files"
sed 's/flagfall-check-wheel/flagfall-fix-wheel/; /--strict/d' .pre-commit-config.yaml >"$work/fixing.yaml"
cp "$ROOT/tests/data/sample.pgn" ./-x.pgn
git add -- -x.pgn
exits 1 pre-commit run -c "$work/fixing.yaml" flagfall-fix-wheel
printed 'files were modified by this hook'
git add -- -x.pgn
exits 0 pre-commit run -c "$work/fixing.yaml" flagfall-fix-wheel
git rm -qf -- -x.pgn
plant chess/__init__.py 's/popcount(self.occupied_co\[color\]) <= 2 and/popcount(self.occupied_co[color]) <= 3 and/' \
  'two knights against nothing'

cd "$work/chessops"
mkdir node_modules
cp -r "$modules"/{chessops,@badrap} node_modules
cp "$ROOT/tools/adapters/chessops.mjs" .
printf '#!/bin/sh\nexec node chessops.mjs\n' >flagfall-adapter
adopt chessops ''
plant node_modules/chessops/dist/esm/chess.js 's/this.board\[color\].size() <= 2/this.board[color].size() <= 3/' \
  'two knights against nothing'

cd "$work/chess.js"
mkdir node_modules
cp -r "$modules/chess.js" node_modules
cp "$ROOT/tools/adapters/chessjs.mjs" .
printf '#!/bin/sh\nexec node chessjs.mjs\n' >flagfall-adapter
adopt chess.js --question=dead
plant node_modules/chess.js/dist/cjs/chess.js 's/if (sum === 0 || sum === len)/if (len)/' \
  'a [a-z]+-squared bishop against a [a-z]+-squared bishop'
