# On every push, GitHub checks the game in my-game. A tick means that all that is due is done.
# The grade itself comes from the teacher's own run.
name: Check my game

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Check what is due
        run: python start.py check --due --dir my-game
