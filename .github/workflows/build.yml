# Lints, and tests on three systems. A tag also builds the binaries, the wheels and the site, as
# artifacts of the run: nothing is published.
name: build

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  MOARA_TABLES: ""

jobs:
  lints:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # The latest `Bench:` line may lie far back.
          fetch-depth: 0
      - run: .ci/run lints docs bench strength

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: cargo test --locked
      - run: python -m pip install . pytest numpy scikit-learn
      - run: python -m pytest tests/python --ignore tests/python/test_openspiel.py

  binaries-and-wheels:
    if: github.ref_type == 'tag'
    needs: [lints, test]
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo install --locked --path . --root dist
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install dist/*.whl pytest numpy scikit-learn
      - run: python -m pytest tests/python --ignore tests/python/test_openspiel.py
      # An artifact's own archive would lose the permission to execute.
      - run: tar -czf dist/moara.tar.gz -C dist/bin .
      - uses: actions/upload-artifact@v7
        with:
          name: moara-${{ runner.os }}-${{ runner.arch }}
          path: |
            dist/moara.tar.gz
            dist/*.whl

  site:
    if: github.ref_type == 'tag'
    needs: [lints, test]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add wasm32-unknown-unknown
      - run: scripts/site.sh site
      - uses: actions/upload-artifact@v7
        with:
          name: moara-site
          path: site
