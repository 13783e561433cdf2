# Pushing a tag such as v0.1.0 builds the installers and attaches them to a draft release. Run by hand, it only builds.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      # Each system builds its own, since npm installs only the native binaries that suit it.
      matrix:
        include:
          - { os: ubuntu-24.04, targets: deb tar.gz }
          - { os: macos-15, targets: dmg }
          - { os: macos-15-intel, targets: dmg }
          - { os: windows-2025, targets: nsis zip }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm run desktop -- ${{ matrix.targets }}
      - name: Drive the packaged app, and pack for npm
        if: runner.os == 'Linux'
        run: |
          xvfb-run -a npx playwright test -c tests/packaged
          npm pack --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            release/*.deb
            release/*.tar.gz
            release/*.tgz
            release/*.dmg
            release/*.exe
            release/*.zip
          if-no-files-found: error
          compression-level: 0

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - name: Draft the release, with the newest part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd release && sha256sum -- *) > SHA256SUMS
          awk '/^## / { part++; next } part == 1' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" release/* SHA256SUMS --draft --verify-tag --notes-file notes.md
