#!/usr/bin/env bash
# The crate is small enough to publish, and the oldest Rust allowed builds a working program from it.
source .ci/lib.sh
cross_tools

# Cargo's own verification would compile the dependencies again, in a folder of its own.
cargo package --locked --no-verify --allow-dirty --quiet
crate=$CARGO_TARGET_DIR/package/moara-$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1).crate
size=$(stat --format %s "$crate")
echo "The crate has $size bytes, and crates.io takes 10 MiB."
[[ $size -lt $((10 << 20)) ]]

unpacked=$(mktemp -d)
trap 'rm -r "$unpacked"' EXIT
tar --extract --gzip --touch --file "$crate" --directory "$unpacked" --strip-components 1
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
cargo run --locked --quiet --manifest-path "$unpacked/Cargo.toml" -- perft 3 | grep --line-regexp 12144
