#!/usr/bin/env bash
# The daemon's tests under ThreadSanitizer. Only the daemon's own files are instrumented, and the
# tests, which share objects with its threads. The rest comes from the cache;
# `tools/test --config=tsan` instruments everything.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

need_packages "${BUILD_PACKAGES[@]}"
cd "$ROOT"
bazel test //tests/daemon:daemon_test --test_filter='*Serve*' --test_env=TSAN_OPTIONS=halt_on_error=1 \
  --define=shared_libraries=true --linkopt=-fsanitize=thread \
  --per_file_copt='adjudicator/daemon/@-fsanitize=thread,-O1,-g1' \
  --per_file_copt='tests/daemon/@-fsanitize=thread,-g1'
# Bazel says nothing if a pattern matches no file.
grep -q __tsan_write8 bazel-bin/adjudicator/cli/flagfall || die "the daemon was not instrumented"

# Put the release binary back in its place.
build_flagfall
