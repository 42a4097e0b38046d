#!/usr/bin/env python3
"""Checks a moara binary against other programs' perft counts and endgame values.

Usage: reference.py MOARA DATA [TABLES]. DATA holds perft.tsv, malom.tsv and malom-stats.tsv.
With TABLES, only those tables are checked, and they must be the whole game.
"""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

MOARA, DATA = sys.argv[1], Path(sys.argv[2])
MAX_STONES = 4
# Malom's values know no draw rule.
NO_LIMIT = ("--rule", "MoveLimit=0")


def rows(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def moara(*arguments: str, text: str = "", cpu: str = "") -> list[str]:
    environment = os.environ | {"MOARA_TABLES": "", "MOARA_CPU": cpu}
    done = subprocess.run(
        [MOARA, *arguments], input=text, env=environment, stdout=subprocess.PIPE, text=True, check=True
    )
    return done.stdout.splitlines()


def perft() -> Iterator[tuple[object, object]]:
    for row in rows("perft.tsv"):
        total = moara("perft", "--game", row["game"], "--position", row["position"], row["depth"])[-1]
        yield row | {"nodes": total}, row


def most_stones(position: str) -> int:
    board, _, hands = position.split()
    return max(board.count(colour) + int(hand) for colour, hand in zip("WB", hands.split(",")))


def tables(folder: str, max_stones: int, cpu: str) -> Iterator[tuple[object, object]]:
    distances = any(Path(folder).glob("*.dtm"))
    values = [row for row in rows("malom.tsv") if most_stones(row["position"]) <= max_stones]
    positions = "".join(row["position"] + "\n" for row in values)
    lines = moara("probe", *NO_LIMIT, "--tables", folder, text=positions, cpu=cpu)
    compared = 3 if distances else 2
    for line, row in zip(lines, values, strict=True):
        yield line.split("\t")[:compared], list(row.values())[:compared]

    report = moara("verify", *NO_LIMIT, "--tables", folder, "--totals", cpu=cpu)
    totals = {line.split(".")[0]: line.split("\t")[1:] for line in report}
    columns = ["wins", "draws", "losses", "longest_win", "longest_loss"][: 5 if distances else 3]
    for row in rows("malom-stats.tsv"):
        mine, theirs, my_hand, their_hand = map(int, row["sector"].split("_")[1:])
        if max(mine + my_hand, theirs + their_hand) <= max_stones:
            name = f"nine-{mine}-{theirs}-{my_hand}-{their_hand}"
            yield [name, *totals[name][: len(columns)]], [name, *(row[column] for column in columns)]


def checks() -> Iterator[tuple[object, object]]:
    if len(sys.argv) > 3:
        yield from tables(sys.argv[3], 9, "")
        return
    yield from perft()
    for cpu in ("", "baseline"):
        for kind in ([], ["--distances"]):
            with tempfile.TemporaryDirectory() as folder:
                moara("solve", *NO_LIMIT, "--tables", folder, "--max-stones", str(MAX_STONES), *kind, cpu=cpu)
                yield from tables(folder, MAX_STONES, cpu)


def main() -> None:
    results = list(checks())
    failures = [f"FAIL: {found} is not {expected}" for found, expected in results if found != expected]
    print(*failures, f"{len(results) - len(failures)} passed, {len(failures)} failed", sep="\n")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
