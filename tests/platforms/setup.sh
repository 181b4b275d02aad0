# shellcheck shell=bash
# Sourced: runs the programs of other platforms on this one.
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/setup.sh"

work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
trap '[[ ! -d $WINEPREFIX ]] || wineserver -k; rm -rf "$work"' EXIT

# emulate PLATFORM COMMAND: leaves the words to put before its programs in the array LAUNCHER, and
# a script that runs the command at $work/flagfall.
emulate() {
  LAUNCHER=()
  case $1 in
    windows-x86_64)
      need_packages wine wine64
      # Debian's Wine has no preloader, so a heap at a random place may take an address that it needs.
      LAUNCHER=(setarch --addr-no-randomize wine)
      # Kept running, and started here, so that its services hold none of a test's pipes.
      mkdir "$WINEPREFIX" && wineserver -p && "${LAUNCHER[@]}" wineboot --init </dev/null &>/dev/null
      ;;
    linux-aarch64)
      need_packages qemu-user libc6-arm64-cross
      LAUNCHER=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
      ;;
  esac
  printf '#!/usr/bin/env bash\nexec %s %q "$@"\n' "${LAUNCHER[*]}" "$2" >"$work/flagfall"
  chmod +x "$work/flagfall"
}
