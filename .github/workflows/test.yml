name: Test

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
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: astral-sh/ruff-action@v3
        with:
          args: --version
      - run: npm ci
      - run: npm run lint
      - run: npm run check
      - run: npm test -- unit watch hook
      - if: runner.os == 'Linux'
        run: xvfb-run -a npm test -- host
      - if: runner.os != 'Linux'
        run: npm test -- host
