#!/usr/bin/env bash
# Every platform's code passes the lints of the oldest Rust allowed, and the GitHub workflow its own.
source .ci/lib.sh
cross_tools

actionlint

# The steps of the site and the JavaScript package then find their engine built.
scripts/wasm.sh >/dev/null

# Nothing is linked here, so zstd's C code, for which there is no compiler, is declared built.
# The lint that is allowed raises false alarms in this Clippy; the newer one of `lints` checks it.
lint() {
    cargo clippy --locked --config "target.$1.zstd.rustc-link-lib=[]" --target "$@" -- \
        -D warnings -A clippy::needless_range_loop
}

export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
lint x86_64-pc-windows-msvc --all-targets
lint wasm32-unknown-unknown --no-default-features
RUSTFLAGS='-C target-feature=+simd128' lint wasm32-unknown-unknown --no-default-features --features site
# This covers NEON too. conda-forge has no standard library for it in this Rust, so Cargo checks the source.
# It comes last because the variable makes Cargo build the macros anew.
RUSTC_BOOTSTRAP=1 lint aarch64-apple-darwin --all-targets -Zbuild-std
