# shellcheck shell=bash
# Source this for a `cargo` that has the other platforms' standard libraries, and for `actionlint`.

cross=${MOARA_CROSS:-$PWD/target/cross-tools}
if [[ ! -x $cross/bin/cargo ]]; then
    micromamba create --yes --quiet --prefix "$cross" --channel conda-forge actionlint \
        rust{,-src,-std-{wasm32-unknown-unknown,aarch64-unknown-linux-gnu,aarch64-apple-darwin,x86_64-pc-windows-msvc}}=1.94.0
fi
export PATH=$cross/bin:$PATH CARGO_TARGET_DIR=$PWD/target/cross
