#!/usr/bin/env bash
# The Rust tests, and the examples in the documentation.
source .ci/lib.sh

cargo test --locked --no-fail-fast
