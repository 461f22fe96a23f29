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
    timeout-minutes: 60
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
          sudo apt-get install --yes --no-install-recommends python3-pytest wine wine64 wine64-preloader
          .ci/run
          npm test -- windows

      # The editor suite drives code-server, which is for Linux.
      - name: The core, the hosts and the extension in desktop VS Code
        if: runner.os == 'macOS'
        run: |
          sudo /usr/bin/python3 -m pip install pytest
          npm test -- extension-host unit hosts

      # The other tests start POSIX shell hooks.
      - name: Every shell, settings files, install and the extension in desktop VS Code
        if: runner.os == 'Windows'
        run: npm test -- windows extension-host test/unit/edit test/unit/install test/unit/manifests test/unit/shell

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots-${{ matrix.os }}
          path: .cache/failures
          include-hidden-files: true
          if-no-files-found: ignore
