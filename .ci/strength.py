#!/usr/bin/env python3
"""Fails if the engine gives away clearly more of the suites' positions than it did. Usage: strength.py MOARA.

At a fixed number of nodes the count is the same on every machine. When it falls, lower the table.
"""

import math
import subprocess
import sys
from pathlib import Path

NODES = 3000
POSITIONS = 2000
# The errors in each game's suite, by evaluation.
KNOWN_ERRORS = {
    ("nine", "net"): 27,
    ("nine", "classic"): 342,
    ("twelve", "net"): 75,
    ("lasker", "net"): 26,
    ("six", "classic"): 123,
}


def count_errors(moara: str, game: str, evaluation: str) -> int:
    lines = Path(f"data/suites/{game}.tsv").read_text().splitlines()[1:]
    rows = [line.split("\t") for line in lines[:: len(lines) // POSITIONS]]
    # The embedded tables would answer for the search.
    options = {"Eval": evaluation, "Hash": 1, "OwnBook": "false", "OwnEndgames": "false", "TablePath": "<empty>"}
    commands = [f"setoption name {name} value {value}" for name, value in options.items()]
    commands += [f"ucinewgame\nposition fen {row[0]}\ngo nodes {NODES}" for row in rows]
    output = subprocess.check_output([moara, "--game", game], input="\n".join(commands) + "\n", text=True)
    if "info string error" in output:
        sys.exit(f"the engine refused a command in {game}")
    moves = [line.split()[1] for line in output.splitlines() if line.startswith("bestmove")]
    return sum(move not in row[2].split() for move, row in zip(moves, rows, strict=True))


def main() -> None:
    is_weaker = False
    for (game, evaluation), known in KNOWN_ERRORS.items():
        errors = count_errors(sys.argv[1], game, evaluation)
        # Any change of the search shuffles the errors, by about the root of their number.
        most = known + round(3 * math.sqrt(known))
        print(f"{game}, Eval={evaluation}: {errors} errors; {known} are known, and {most} allowed")
        is_weaker |= errors > most
    sys.exit(is_weaker)


if __name__ == "__main__":
    main()
