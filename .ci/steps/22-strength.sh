#!/usr/bin/env bash
# The engine has not become clearly weaker.
source .ci/lib.sh
build_moara

.ci/strength.py "$MOARA"
