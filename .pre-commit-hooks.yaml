# See docs/check.md. These three need flagfall on PATH.
- id: flagfall-check
  name: flagfall check
  description: Check that position files and the timeouts in PGN files have the right answers.
  entry: flagfall check --skip-unrelated
  language: system
  files: (?i)(\.(tsv|csv|pgn|fen|epd)|(position|fixture).*\.txt)(\.(gz|zst|bz2))?$
  require_serial: true
- id: flagfall-against
  name: flagfall check --against
  description: Question this repository's own timeout rule, and fail on a false draw.
  entry: flagfall check
  args: [--against, ./flagfall-adapter]
  language: system
  pass_filenames: false
- id: flagfall-fix
  name: flagfall fix
  description: Correct the games in PGN files that were lost on time to a side that could not win.
  entry: flagfall fix --in-place
  language: system
  files: (?i)\.pgn(\.(gz|zst|bz2))?$
  require_serial: true

# The same three, installed by pre-commit from the wheel that you name in additional_dependencies.
- id: flagfall-check-wheel
  name: flagfall check
  description: Check that position files and the timeouts in PGN files have the right answers.
  entry: flagfall check --skip-unrelated
  language: python
  files: (?i)(\.(tsv|csv|pgn|fen|epd)|(position|fixture).*\.txt)(\.(gz|zst|bz2))?$
  require_serial: true
- id: flagfall-against-wheel
  name: flagfall check --against
  description: Question this repository's own timeout rule, and fail on a false draw.
  entry: flagfall check
  args: [--against, ./flagfall-adapter]
  language: python
  pass_filenames: false
- id: flagfall-fix-wheel
  name: flagfall fix
  description: Correct the games in PGN files that were lost on time to a side that could not win.
  entry: flagfall fix --in-place
  language: python
  files: (?i)\.pgn(\.(gz|zst|bz2))?$
  require_serial: true
