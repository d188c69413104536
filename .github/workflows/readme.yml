# The README's commands, on each system and on the oldest and the newest Python that it names.
name: README

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  commands:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}, ${{ matrix.way }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
        way: [make, pip]
    defaults:
      run:
        shell: bash
        working-directory: My Games
    steps:
      - name: Check links out as plain files, as most Windows machines do
        if: runner.os == 'Windows'
        working-directory: .
        run: git config --global core.symlinks false
      - uses: actions/checkout@v6
        with:
          path: My Games
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - if: matrix.way == 'make' && runner.os == 'Windows'
        run: choco install make --no-progress --yes
      - if: matrix.way == 'make'
        run: make demo
      - name: The tests, which may skip those that need Chromium or pdftotext
        if: matrix.way == 'make'
        run: env -u CI make test test-long

      - name: Without make
        if: matrix.way == 'pip' && runner.os != 'Windows'
        run: |
          python3 -m venv .venv
          source .venv/bin/activate
          pip install --constraint constraints.txt .
          ballast run card-mix
          pip install --constraint constraints.txt ".[dev]"
          pytest -m quick
      - name: Without make, in Command Prompt
        if: matrix.way == 'pip' && runner.os == 'Windows'
        shell: cmd
        run: |
          python -m venv .venv || exit /b 1
          call .venv\Scripts\activate || exit /b 1
          pip install --constraint constraints.txt . || exit /b 1
          ballast run card-mix || exit /b 1
          pip install --constraint constraints.txt ".[dev]" || exit /b 1
          pytest -m quick
