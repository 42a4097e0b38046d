#!/usr/bin/env bash
# Builds the WebAssembly that the static site and the JavaScript package share, and prints its path.
# It needs Rust's WebAssembly target: rustup target add wasm32-unknown-unknown
set -euo pipefail
cd "$(dirname "$0")/.."
target=wasm32-unknown-unknown
build=${CARGO_TARGET_DIR:-target}

if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    echo "error: Rust cannot build WebAssembly yet: run \`rustup target add $target\`" >&2
    exit 1
fi
# The stack is as large as a program's usually is.
RUSTFLAGS='-C target-feature=+simd128 -C link-arg=-zstack-size=8388608' \
    cargo rustc --locked --lib --crate-type cdylib --profile site --target $target \
    --no-default-features --features site --target-dir "$build"
echo "$(cd "$build" && pwd)/$target/site/moara.wasm"
