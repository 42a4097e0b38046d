#!/usr/bin/env bash
# The library's examples run, and show what they say.
source .ci/lib.sh
build_moara

examples=target/debug/examples
$examples/geometry | grep --fixed-strings '24 points, 16 lines and 16 symmetries'
$examples/self_play >target/self-play.pgn
$examples/review target/self-play.pgn | grep 'lost the game'
