# The walk-through and the tests on real Windows and macOS. Linux has .ci/run.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  course:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.10", "3.14"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Fetch the Python that runs in a page
        run: |
          version=$(sed -n 's/^VERSION = "\(.*\)"/\1/p' src/jumpstart/web/runtime.py)
          cd "$RUNNER_TEMP"
          tar -xzf "$(npm pack --silent "pyodide@$version")"
          echo "JUMPSTART_PYODIDE=$RUNNER_TEMP/package" >> "$GITHUB_ENV"
      - name: Walk through the course
        run: python tools/walkthrough.py --runtime "$JUMPSTART_PYODIDE"
      - name: Test
        if: ${{ !cancelled() }}
        run: python start.py --test
