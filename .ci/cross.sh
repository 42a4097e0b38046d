# shellcheck shell=bash
# Source this for `actionlint`, and for a `cargo` of the oldest Rust that Cargo.toml allows, with the
# other platforms' standard libraries.

oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
cross=${MOARA_CROSS:-$PWD/target/rust-$oldest_rust}
mkdir -p target
(
    # A step in the background may be installing it at this moment.
    flock 9
    if [[ ! -x $cross/bin/cargo ]]; then
        micromamba create --yes --quiet --prefix "$cross" --channel conda-forge actionlint \
            rust{,-src,-std-{wasm32-unknown-unknown,aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc}}="$oldest_rust.0"
    fi
) 9>target/cross.lock
if [[ $("$cross/bin/rustc" --version) != "rustc $oldest_rust."* ]]; then
    echo "error: $cross does not hold Rust $oldest_rust" >&2
    exit 1
fi
export PATH=$cross/bin:$PATH CARGO_TARGET_DIR=$PWD/target/cross
# conda's own linker has an older C library than the one that zstd is compiled against.
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
