#!/usr/bin/env bash
# Formatting, linters and type checkers for Rust, the shell and Python.
set -euo pipefail

cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --no-default-features -- -D warnings
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
git ls-files -z '*.py' '*.pyi' | xargs -0 ruff check --no-cache --line-length 120
mypy --strict --cache-dir target/mypy scripts/*.py .ci/*.py
