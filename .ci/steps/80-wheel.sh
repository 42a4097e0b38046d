#!/usr/bin/env bash
# The wheel installs in a fresh environment outside the checkout, and passes its tests there, those
# against the real OpenSpiel included.
source .ci/lib.sh

cargo clippy --locked --features python,tune -- -D warnings

fresh=$(mktemp -d)
trap 'rm -r "$fresh"' EXIT
python3 -m venv "$fresh/venv"
pip=("$fresh/venv/bin/pip" --quiet --disable-pip-version-check)
# The dependencies are built already, and these tests need no speed.
export MATURIN_PEP517_ARGS='--profile dev --config profile.dev.package.moara.opt-level=0'
"${pip[@]}" wheel --wheel-dir "$fresh" .
"${pip[@]}" install --no-compile "$fresh"/moara-*-abi3-*.whl "$(grep ^mypy .ci/requirements.txt)" \
    --requirement tests/python/requirements.txt
PATH=$fresh/venv/bin:$PATH
mypy --strict --cache-dir target/mypy src/bindings/python/moara

mkdir "$fresh/tests" "$fresh/docs"
cp -R tests/python "$fresh/tests"
cp docs/{python,learning}.md "$fresh/docs"
cd "$fresh"
python -m pytest --quiet --doctest-glob '*.md' --doctest-modules tests/python docs/*.md --pyargs moara
python -m mypy.stubtest moara._native
