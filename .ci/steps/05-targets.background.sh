#!/usr/bin/env bash
# Every platform's code passes the lints, and so does the GitHub workflow.
set -euo pipefail
source .ci/cross.sh

actionlint

# The site's step then finds its engine built.
scripts/site.sh target/site-early

# Nothing is linked here, so zstd's C code, for which there is no compiler, is declared built.
lint() { cargo clippy --locked --config "target.$1.zstd.rustc-link-lib=[]" --target "$@" -- -D warnings; }

export CARGO_PROFILE_DEV_OPT_LEVEL=0
for target in aarch64-unknown-linux-gnu aarch64-apple-darwin x86_64-pc-windows-msvc; do
    lint $target --all-targets
done
lint wasm32-unknown-unknown --no-default-features
RUSTFLAGS='-C target-feature=+simd128' lint wasm32-unknown-unknown --no-default-features --features site
