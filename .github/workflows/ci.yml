name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
          cache-dependency-path: '**/package-lock.json'
      - uses: mamba-org/setup-micromamba@v2

      - name: Every check and suite
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes python3-pytest
          .ci/run

      # The other suites drive code-server and POSIX shell hooks.
      - name: Settings files, install and the extension in desktop VS Code
        if: runner.os != 'Linux'
        run: npm test -- extension-host test/unit/edit test/unit/install test/unit/manifests

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots-${{ matrix.os }}
          path: .cache/failures
          include-hidden-files: true
          if-no-files-found: ignore
