# shellcheck shell=bash
# What the steps share. Each asks for what it needs, so that it can run alone; asking again costs nothing.
set -euo pipefail

# Incremental data and debug information would only slow a build that is made once.
export MOARA_TABLES='' CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

# Ends the step, which the run's last line then names.
skip() {
    echo "${STEP:-$0} ($1)" | tee -a "${SKIPPED_STEPS:-/dev/null}"
    exit 0
}

# Builds the program, and names it in MOARA. Asking for an example brings in the tests' dependencies,
# whose features would otherwise make Cargo build everything a second time.
build_moara() {
    cargo build --locked --quiet --bins --examples
    export MOARA=$PWD/target/debug/moara
}

python_tools() {
    if ! cmp -s .ci/requirements.txt target/venv/requirements.txt; then
        python3 -m venv target/venv
        target/venv/bin/pip install --quiet --disable-pip-version-check --requirement .ci/requirements.txt
        cp .ci/requirements.txt target/venv
    fi
    PATH=$PWD/target/venv/bin:$PATH
}

# The npm tools go under target, so that the sources stay free of them.
page_tools() {
    local tools=target/page-tools
    mkdir -p $tools
    cp tests/browser/{package.json,eslint.config.js} $tools
    npm install --prefix $tools --silent --no-audit --no-fund
    PATH=$PWD/$tools/node_modules/.bin:$PATH
}

need_chromium() {
    if ! command -v chromium >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
    fi
}

cross_tools() {
    source .ci/cross.sh
}
