#!/usr/bin/env bash
# The API's documentation builds, private items included, and no link in it or in the manual is dead.
source .ci/lib.sh

.ci/links.py
RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib --document-private-items
