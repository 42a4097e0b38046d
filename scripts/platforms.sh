#!/usr/bin/env bash
# Runs the tests for ARM under QEMU and for Windows under Wine, from Linux, and checks that `bench`
# counts the same nodes there as here. docs/platforms.md lists what must be installed.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-all} in
all) platforms=(arm windows) ;;
arm | windows) platforms=("$1") ;;
*) echo "usage: $0 [all|arm|windows [ARGUMENTS OF cargo test]]" >&2 && exit 2 ;;
esac
test_arguments=("${@:2}")

need() {
    command -v "$1" >/dev/null || { echo "error: $1 is missing: install $2" >&2 && exit 1; }
}

nodes() { tail -n 1 | cut -d ' ' -f 1; }
count() { cargo run --quiet --locked "$@" -- bench | nodes; }

check() {
    local status=0 found
    cargo test --locked --no-fail-fast "$@" "${test_arguments[@]}" || status=1
    found=$(count "$@")
    echo "bench: $found nodes with $*, and $native here"
    [[ $found == "$native" && $status == 0 ]]
}

arm() {
    need aarch64-linux-gnu-gcc 'gcc-aarch64-linux-gnu and libc6-dev-arm64-cross'
    need qemu-aarch64 qemu-user
    # The tests start the program through this too.
    export MOARA_TEST_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$MOARA_TEST_RUNNER
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    # QEMU does floating point in software, and would need a quarter of an hour for this one.
    [[ ${#test_arguments[@]} != 0 ]] || test_arguments=(-- --skip a_network_learns)
    check --target aarch64-unknown-linux-gnu
}

windows() {
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    need wine 'wine and wine64'
    local target=x86_64-pc-windows-gnu shim=$CARGO_TARGET_DIR/wine-shim
    export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEPATH=$shim WINEDEBUG=-all
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
    # Rust takes its random numbers from a library that Wine 8 lacks.
    mkdir -p "$shim"
    x86_64-w64-mingw32-gcc -shared -x c -o "$shim/bcryptprimitives.dll" - -ladvapi32 <<'C'
#include <stddef.h>
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, size_t length) { return SystemFunction036(bytes, length); }
C
    if [[ -d $(rustc --print target-libdir --target $target) ]]; then
        check --target $target
    else
        RUSTC_BOOTSTRAP=1 check --target $target -Zbuild-std
    fi
}

export MOARA_TABLES=''
native=$(if [[ -n ${MOARA:-} ]]; then "$MOARA" bench | nodes; else count; fi)
source .ci/cross.sh
failed=()
for platform in "${platforms[@]}"; do
    ("$platform") || failed+=("$platform")
done
[[ ${#failed[@]} == 0 ]] || { echo "failed: ${failed[*]}" >&2 && exit 1; }
echo "passed: ${platforms[*]}"
