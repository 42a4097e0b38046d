#!/usr/bin/env bash
# Formatting, linters and type checkers for Rust, the shell and Python.
source .ci/lib.sh
python_tools

cargo fmt --check
.ci/imports.py
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
git ls-files -z '*.py' '*.pyi' | xargs -0 ruff check --no-cache --line-length 120
mypy --strict --cache-dir target/mypy scripts/*.py
mypy --strict --cache-dir target/mypy .ci/*.py
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --no-default-features --features c -- -D warnings
