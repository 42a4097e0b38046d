# shellcheck shell=bash
# What the match scripts share. Source it; do not run it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$root/target/matches

# Prints the comment at the top of the script, and exits with the given status.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    exit "$1"
}

fail() {
    echo "error: $*" >&2
    exit 1
}

cores() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# Builds the source tree $1 with the target folder $2, and prints the path of a copy of the program.
# The copy is named by its checksum, so a rebuild can neither disturb a match nor slip into one.
build() {
    local program=$2/release/moara copy
    cargo build --release --locked --manifest-path "$1/Cargo.toml" --target-dir "$2" >&2 || return
    copy=$work/bin/moara-$(cksum <"$program" | cut -d' ' -f1)
    if [[ ! -x $copy ]]; then
        mkdir -p "$work/bin" && cp "$program" "$copy.$$" && mv "$copy.$$" "$copy" || return
    fi
    echo "$copy"
}

# Prints the path of the working tree's program, or $MOARA if that is set.
working_tree() {
    if [[ -n ${MOARA:-} ]]; then
        echo "$MOARA"
    else
        build "$root" "$root/target"
    fi
}

# Prints a name for the match with these arguments, so that the same command finds its games again.
match_name() {
    printf '%s\n' "$@" | cksum | cut -d' ' -f1
}

# Runs `moara match` with the program $2 and the flags after it. Its games are saved under the
# label $1, and an earlier run of the same command is resumed.
play() {
    local label=$1 runner=$2
    shift 2
    mkdir -p "$work"
    exec "$runner" match -concurrency "$(cores)" -resume \
        -pgnout "file=$work/$label-$(match_name "$@").pgn" "$@"
}
