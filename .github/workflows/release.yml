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
    timeout-minutes: 120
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
          name: untried
          path: dist
          retention-days: 1

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: windows-x86_64, runner: windows-2022 }
          - { platform: macos-arm64, runner: macos-14 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: untried
          path: dist
      - name: The command
        run: |
          python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1])' dist/flagfall-*-${{ matrix.platform }}.[tz]*
          python tests/platforms/command_test.py flagfall-*/bin/flagfall${{ runner.os == 'Windows' && '.exe' || '' }}
      - name: The wheel
        run: |
          python -m pip install --no-index --find-links dist flagfall
          python tests/platforms/wheel_test.py
      - name: The action
        uses: ./
        with:
          release: dist
          args: tests/fixtures/rules.tsv

  keep:
    needs: try
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: untried
          path: dist
      - uses: actions/upload-artifact@v4
        with:
          name: flagfall-${{ github.ref_name }}
          path: dist

  # Each step runs once the repository's variable PUBLISH names it. docs/install.md has the steps.
  publish:
    needs: keep
    if: vars.PUBLISH != ''
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: flagfall-${{ github.ref_name }}
          path: dist
      - if: contains(vars.PUBLISH, 'github')
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
      - run: mkdir wheels && cp dist/*.whl wheels
      - if: contains(vars.PUBLISH, 'pypi')
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
      - if: contains(vars.PUBLISH, 'npm')
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          npm publish ./dist/flagfall-*.tgz
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
