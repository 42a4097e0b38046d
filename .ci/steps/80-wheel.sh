#!/usr/bin/env bash
# The wheel installs in a fresh environment outside the checkout, and passes its tests there.
set -euo pipefail

package=src/bindings/python/moara
mypy --strict --cache-dir target/mypy $package
cargo clippy --locked --features python,tune -- -D warnings

fresh=$(mktemp -d)
trap 'rm -r "$fresh"' EXIT
python3 -m venv "$fresh/venv"
# The tests' dependencies are built already, and these tests need no speed.
export MATURIN_PEP517_ARGS='--profile dev --config profile.dev.package.moara.opt-level=0'
"$fresh/venv/bin/pip" wheel --quiet --disable-pip-version-check --wheel-dir "$fresh" .
"$fresh/venv/bin/pip" install --quiet --disable-pip-version-check "$fresh"/moara-*-abi3-*.whl pytest "$(grep ^mypy .ci/requirements.txt)"
cp -r tests/python docs/python.md "$fresh"
cd "$fresh"
PATH=$fresh/venv/bin:$PATH
python -m pytest --quiet --doctest-glob '*.md' --doctest-modules python python.md --pyargs moara
python -m mypy.stubtest moara._native
