name: Tests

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

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11"]
        include:
          - os: ubuntu-latest
            python: "3.x"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements.lock

      - name: Get Pango from apt
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
          echo "SHEETGEN_NEED_BROWSER=1" >> "$GITHUB_ENV"
      - name: Get Pango from Homebrew
        if: runner.os == 'macOS'
        # macOS drops DYLD_ variables when it starts a shell, so each step below sets its own.
        run: |
          brew install pango
          echo "PANGO_FOLDER=$(brew --prefix)/lib" >> "$GITHUB_ENV"
      - name: Get Pango from MSYS2
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          C:\msys64\usr\bin\bash -lc 'pacman -Sy --noconfirm --needed mingw-w64-ucrt-x86_64-pango'
          Add-Content $env:GITHUB_ENV 'WEASYPRINT_DLL_DIRECTORIES=C:\msys64\ucrt64\bin'

      - name: Install as a user does
        run: python -m pip install -c requirements.lock .
      - name: Build the examples and start the app, away from the checkout
        working-directory: ${{ runner.temp }}
        run: |
          export DYLD_FALLBACK_LIBRARY_PATH="$PANGO_FOLDER"
          sheetgen build --strict
          sheetgen init game
          python "$GITHUB_WORKSPACE/.ci/check_app.py" sheetgen game

      - name: Run the tests
        if: ${{ !cancelled() }}
        env:
          # The tests read their own files with Python's default encoding.
          PYTHONUTF8: "1"
        run: |
          export DYLD_FALLBACK_LIBRARY_PATH="$PANGO_FOLDER"
          python -m pip install -c requirements.lock -e '.[test]'
          python -m pytest -q -n auto
