#!/usr/bin/env bash
# The library's examples run, and show what they say.
set -euo pipefail

example() { cargo run --quiet --locked --example "$@"; }

example geometry | grep --fixed-strings '24 points, 16 lines and 16 symmetries'
example self_play >target/self-play.pgn
example review target/self-play.pgn | grep 'lost the game'
