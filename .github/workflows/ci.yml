name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    runs-on: ubuntu-latest
    container: node:${{ matrix.node }}-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
        env:
          # The reference recordings belong to other people and are not here, so their tests are skipped.
          REQUIRE_ALL_TESTS: ""
