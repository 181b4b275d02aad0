name: Flagfall rules check
description: Question a chess program's timeout rule, and check position files and PGN timeouts.
inputs:
  against:
    description: The command that answers for your rule, as for `flagfall check --against`.
  args:
    description: Files, patterns and further options of `flagfall check`, parted by white space.
  release:
    description: A folder with the files of a release. By default they come from this action's repository.
runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/package/action"
      env:
        AGAINST: ${{ inputs.against }}
        ARGS: ${{ inputs.args }}
        RELEASE: ${{ inputs.release }}
        REPOSITORY: ${{ github.action_repository }}
        GH_TOKEN: ${{ github.token }}
