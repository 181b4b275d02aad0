#!/usr/bin/env bash
# `flagfall verify` on what the other commands write, and on damaged input.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

build_flagfall
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect STATUS PATTERN ARGUMENT...
expect() {
  local status=0
  within 1m "$FLAGFALL" verify "${@:3}" >out 2>&1 || status=$?
  if ((status != $1)) || ! grep -q -- "$2" out; then
    die "verify ${*:3} gave status $status, not $1 with '$2': $(cat out)"
  fi
}

wall="4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1"
"$FLAGFALL" judge "$wall" --rules fide --json >ruling.json
expect 0 "^valid ruling.json:1: Black cannot win standard $wall$" ruling.json
expect 0 "^valid -:1" - <ruling.json

printf '{"game":{"fen":"%s"},"adjudicate":{"rules":"RULES_FIDE","certificate":true}}\n' "$wall" |
  "$FLAGFALL" serve --json --log log.jsonl >response.jsonl
expect 0 ^valid response.jsonl
expect 0 ^valid log.jsonl

# Laid out on many lines, with a byte order mark and Windows line ends, and compressed.
{ printf '\xef\xbb\xbf' && python3 -m json.tool ruling.json | sed 's/$/\r/'; } | gzip >pretty.json.gz
expect 0 "^valid pretty.json.gz:1" pretty.json.gz

sed 's|4K3 w|3QK3 w|' ruling.json >forged.json
expect 1 "^invalid forged.json:1: no lemma covers" ruling.json forged.json
sed 's|"flagfallCertificate":1|"flagfallCertificate":2,"later":1|' ruling.json >later.json
expect 1 "^invalid.*knows version 1, not 2" later.json
sed 's|"flagfallCertificate":1,||' ruling.json >unversioned.json
expect 1 ^invalid unversioned.json
expect 1 "^invalid.*--max-steps" --max-steps 1 ruling.json

echo '{"analysis":{"verdict":"VERDICT_UNWINNABLE"}}' >bare.json
expect 1 '^invalid bare.json:1: an "unwinnable" has no certificate' ruling.json bare.json
echo '{}' >empty.json
expect 1 "no certificate was found" empty.json

{ head -c 100 ruling.json && echo && cat ruling.json; } >cut.json
expect 2 "cut.json:1: not JSON" cut.json
expect 2 "^valid cut.json:2" cut.json
python3 -c 'print("[" * 100000 + "]" * 100000)' >deep.json
expect 2 "nests more than" deep.json
expect 2 missing.json missing.json
echo "verify: passed"
