name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  zip:
    strategy:
      fail-fast: false
      matrix:
        # The executable is a copy of the runner's Node, so each system and processor builds its own.
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        shell: bash
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - run: npm run package
      - run: npm run smoke-test
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: release/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: zip
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: npm ci
      - run: npm pack --pack-destination release
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
