#!/usr/bin/env python3
"""Counts engines' errors on exactly solved positions, and plots them against thinking time.

    scripts/strength.py data/suites/nine.tsv moara=uci:moara 'Sanmill=sanmill:tgf mill uci' --plot errors.svg

An engine is NAME=DIALECT:COMMAND[;OPTION=VALUE...], where DIALECT is uci, gbgp or sanmill.
"""

import argparse
import csv
import math
import os
import queue
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

POINTS = ["a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"]
POINTS += ["b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4"]
POINTS += ["c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"]
SANMILL_AT_FULL_STRENGTH = ["SkillLevel=30", "DeveloperMode=false", "DrawOnHumanExperience=false"]
SANMILL_AT_FULL_STRENGTH += ["IDSEnabled=true", "MoveTimeMs=0"]
PATIENCE = 60.0
COLOURS = ["#1f6feb", "#8250df", "#cf222e", "#bf8700", "#1a7f37", "#57606a"]


class Problem(NamedTuple):
    position: str
    sound_moves: list[str]


class Measurement(NamedTuple):
    milliseconds: float
    percent: float


def position_command(dialect: str, position: str) -> str:
    board, side, hands = position.split()[:3]
    white_hand, black_hand = hands.split(",")
    move_number = 10 - int(white_hand if side == "w" else black_hand)
    if dialect == "gbgp":
        cells = list(zip(POINTS, board.replace("/", ""), strict=True))
        white, black = (",".join(point for point, cell in cells if cell == colour) for colour in "WB")
        return f"position pos {side}:w{white}:b{black}:{move_number}"
    if dialect == "sanmill":
        rings = "/".join(ring[1:] + ring[0] for ring in reversed(board.split("/")))
        phase = "m s" if move_number == 10 else "p p"
        counts = f"{board.count('W')} {white_hand} {board.count('B')} {black_hand}"
        rings = rings.translate(str.maketrans("WB.", "O@*"))
        return f"position fen {rings} {side} {phase} {counts} 0 0 -1 -1 -1 -1 0 0 {move_number} ids:nodes"
    return f"position fen {position}"


class Engine:
    def __init__(self, spec: str) -> None:
        head, *options = spec.split(";")
        self.name, _, head = head.partition("=")
        self.dialect, _, command = head.partition(":")
        if self.dialect not in ("uci", "gbgp", "sanmill") or not command:
            raise ValueError(f"'{spec}' is not NAME=DIALECT:COMMAND")
        pipe = subprocess.PIPE
        environment = os.environ | {"MOARA_TABLES": ""}
        self.process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True, env=environment)
        self.lines: queue.Queue[list[str] | None] = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()
        hello = "gbgp" if self.dialect == "gbgp" else "uci"
        self.ask(hello, hello + "ok")
        for option in SANMILL_AT_FULL_STRENGTH * (self.dialect == "sanmill") + options:
            self.send("setoption name " + option.replace("=", " value ", 1))

    def read(self) -> None:
        for line in self.process.stdout or []:
            self.lines.put(line.split())
        self.lines.put(None)

    def send(self, text: str) -> None:
        print(text, file=self.process.stdin, flush=True)

    def ask(self, text: str, answer: str, seconds: float = PATIENCE) -> list[str]:
        """Sends `text`, and returns the words that follow `answer`."""
        self.send(text)
        deadline = time.monotonic() + seconds
        while True:
            try:
                words = self.lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise TimeoutError(f"{self.name} did not say {answer}") from None
            if words is None:
                raise EOFError(f"{self.name} ended")
            if answer in words:
                return words[words.index(answer) + 1 :]

    def best_move(self, milliseconds: int) -> str:
        if self.dialect != "sanmill":
            return self.ask(f"go movetime {milliseconds}", "bestmove")[0]
        # Sanmill's own timer restarts at each depth.
        try:
            return self.ask("go infinite", "bestmove", milliseconds / 1000)[0]
        except TimeoutError:
            return self.ask("stop", "bestmove")[0]

    def measure(self, problems: list[Problem], milliseconds: int) -> Measurement:
        """The time that a move really took, and the share of errors."""
        errors = 0
        seconds = 0.0
        for problem in problems:
            self.send("newgame" if self.dialect == "gbgp" else "ucinewgame")
            self.send(position_command(self.dialect, problem.position))
            self.ask("isready", "readyok")
            began = time.monotonic()
            errors += self.best_move(milliseconds) not in problem.sound_moves
            seconds += time.monotonic() - began
        return Measurement(1000 * seconds / len(problems), 100 * errors / len(problems))


def plot(curves: dict[str, list[Measurement]]) -> str:
    """An SVG picture, with time on a logarithmic axis."""
    points = [point for curve in curves.values() for point in curve]
    first = math.floor(math.log10(min(point.milliseconds for point in points)))
    last = max(math.ceil(math.log10(max(point.milliseconds for point in points))), first + 1)
    top = 5 * math.floor(max(point.percent for point in points) / 5) + 5

    def x(milliseconds: float) -> float:
        return round(60 + 440 * (math.log10(milliseconds) - first) / (last - first), 1)

    def y(percent: float) -> float:
        return round(320 - 300 * percent / top, 1)

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 370" font-family="sans-serif" font-size="13">']
    parts.append('<rect width="660" height="370" fill="white"/>')
    for percent in range(0, top + 1, 5):
        parts.append(f'<path d="M60 {y(percent)}H500" stroke="#ddd"/>')
        parts.append(f'<text x="54" y="{y(percent) + 4}" text-anchor="end">{percent}%</text>')
    for power in range(first, last + 1):
        parts.append(f'<path d="M{x(10**power)} 20V320" stroke="#ddd"/>')
        parts.append(f'<text x="{x(10**power)}" y="338" text-anchor="middle">{10**power:g}</text>')
    parts.append('<text x="280" y="360" text-anchor="middle">Milliseconds a move, as measured</text>')
    parts.append('<text transform="translate(16 170) rotate(-90)" text-anchor="middle">Errors</text>')
    for index, (name, curve) in enumerate(curves.items()):
        colour = COLOURS[index % len(COLOURS)]
        corners = [(x(ms), y(percent)) for ms, percent in curve]
        line = " ".join(f"{left},{down}" for left, down in corners)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{left}" cy="{down}" r="3.5" fill="{colour}"/>' for left, down in corners]
        parts.append(f'<text x="512" y="{32 + 20 * index}" fill="{colour}">{escape(name)}</text>')
    return "\n".join([*parts, "</svg>\n"])


def read_suite(path: Path) -> list[Problem]:
    """Reads the column `position`, and the one whose heading starts with `moves`, below any titles."""
    lines = csv.reader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True), delimiter="\t")
    rows = ([cell.strip() for cell in row] for row in lines)
    for row in rows:
        headings = [cell.lower() for cell in row]
        moves = [column for column, heading in enumerate(headings) if heading.startswith("moves")]
        if "position" in headings and moves:
            break
    else:
        raise ValueError(f"{path} has no tab-separated header with the columns position and moves")
    columns = [headings.index("position"), moves[0]]
    problems = []
    for row in filter(any, rows):
        position, sound_moves = (row[column] if column < len(row) else "" for column in columns)
        if len(position.split()) < 3 or not sound_moves:
            raise ValueError(f"{path}, line {lines.line_num}: it lacks a position or its moves")
        problems.append(Problem(position, sound_moves.split()))
    if not problems:
        raise ValueError(f"{path} has no positions")
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("engines", nargs="+")
    parser.add_argument("--times", type=int, nargs="+", default=[2, 10, 50, 200], help="milliseconds a move")
    parser.add_argument("--first", type=int, default=500, help="the number of positions to use")
    parser.add_argument("--plot", type=Path, help="the SVG file to write")
    arguments = parser.parse_args()
    problems = read_suite(arguments.suite)[: max(arguments.first, 1)]
    curves: dict[str, list[Measurement]] = {}
    for spec in arguments.engines:
        engine = Engine(spec)
        try:
            for milliseconds in arguments.times:
                point = engine.measure(problems, milliseconds)
                curves.setdefault(engine.name, []).append(point)
                print(f"{engine.name}\t{milliseconds} ms\ttook {point.milliseconds:.1f}\t{point.percent:.2f}% errors")
        finally:
            engine.process.kill()
    if arguments.plot:
        arguments.plot.write_text(plot(curves), encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, EOFError, csv.Error) as error:
        sys.exit(f"error: {error}")
