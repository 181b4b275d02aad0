name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install what the actions and scripts start from
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Build
        run: tools/release dist
      - name: Check that the tag names this version
        run: test -f "dist/flagfall-${GITHUB_REF_NAME#v}.jar"
      - uses: actions/upload-artifact@v4
        with:
          name: flagfall-${{ github.ref_name }}
          path: dist
