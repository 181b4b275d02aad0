# shellcheck shell=bash
# Sourced by the scripts that test `flagfall check` with its real neighbours.
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/setup.sh"

need_packages git pre-commit python3
need_npm
need_python_chess
(cd "$ROOT/tools/adapters" && npm ci --no-audit --no-fund --silent)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PRE_COMMIT_HOME=$work/cache
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid

# exits STATUS COMMAND...: leaves all that it printed in $work/out.
exits() {
  local wanted=$1 status=0
  shift
  within 10m "$@" >"$work/out" 2>&1 || status=$?
  ((status == wanted)) || die "$(cat "$work/out")"$'\n'"$* exited with $status, not $wanted"
}

printed() { grep -qE -- "$1" "$work/out" || die "$(cat "$work/out")"$'\n'"nothing matches: $1"; }

# documented HEADING LANGUAGE: the first such block that follows a heading of docs/check.md.
documented() {
  awk -v heading="$1" -v fence="\`\`\`$2" '
    $0 == heading { found = 1 }
    inside && $0 == "```" { exit }
    inside { print }
    found && $0 == fence { inside = 1 }' "$ROOT/docs/check.md"
}
