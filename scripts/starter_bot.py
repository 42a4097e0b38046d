#!/usr/bin/env python3
"""A small Nine Men's Morris engine to start from. Copy it, and follow docs/write-an-engine.md."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

# The rings from the outside, each clockwise from its top left. A position string has this order.
RINGS = "a7 d7 g7 g4 g1 d1 a1 a4  b6 d6 f6 f4 f2 d2 b2 b4  c5 d5 e5 e4 e3 d3 c3 c4"
POINTS = RINGS.split()
LINES = [(ring + i, ring + i + 1, ring + (i + 2) % 8) for ring in (0, 8, 16) for i in (0, 2, 4, 6)]
LINES += [(i, i + 8, i + 16) for i in (1, 3, 5, 7)]
LINKS = {link for a, b, c in LINES for link in ((a, b), (b, a), (b, c), (c, b))}
NEIGHBOURS = [[to for to in range(24) if (point, to) in LINKS] for point in range(24)]
PARTNERS = [[set(line) - {point} for line in LINES if point in line] for point in range(24)]
WIN = 100_000


class Move(NamedTuple):
    source: int | None  # None for a stone from the hand
    target: int
    victim: int | None

    def __str__(self) -> str:
        source = "" if self.source is None else POINTS[self.source] + "-"
        return source + POINTS[self.target] + ("" if self.victim is None else "x" + POINTS[self.victim])


def in_mill(stones: frozenset[int], point: int) -> bool:
    return any(pair <= stones for pair in PARTNERS[point])


class Position(NamedTuple):
    """The stones on the board and in hand, as the side to move sees them."""

    mine: frozenset[int] = frozenset()
    theirs: frozenset[int] = frozenset()
    my_hand: int = 9
    their_hand: int = 9
    white_to_move: bool = True

    def moves(self) -> Iterator[Move]:
        if len(self.mine) + self.my_hand < 3:
            return
        empty = [point for point in range(24) if point not in self.mine and point not in self.theirs]
        sources: list[int | None] = [None] if self.my_hand else [*sorted(self.mine)]
        for source in sources:
            others = self.mine - {source}
            for target in empty if source is None or len(self.mine) == 3 else NEIGHBOURS[source]:
                if target not in empty:
                    continue
                if in_mill(others, target) and self.theirs:
                    loose = [point for point in self.theirs if not in_mill(self.theirs, point)]
                    yield from (Move(source, target, victim) for victim in sorted(loose or self.theirs))
                else:
                    yield Move(source, target, None)

    def after(self, move: Move) -> "Position":
        mine = self.mine - {move.source} | {move.target}
        hand = self.my_hand - (move.source is None)
        return Position(self.theirs - {move.victim}, mine, self.their_hand, hand, not self.white_to_move)


def evaluate(position: Position) -> int:
    """Hundredths of a stone for the side to move. This is the first thing to improve."""
    return 100 * (len(position.mine) + position.my_hand - len(position.theirs) - position.their_hand)


class Search:
    """Alpha-beta, one ply deeper each time, until a limit is reached or `stopped` is set."""

    def __init__(self, position: Position, words: list[str]) -> None:
        limits = {name: int(value) for name, value in pairwise(words) if value.isdigit()}
        clock, increment = ("wtime", "winc") if position.white_to_move else ("btime", "binc")
        milliseconds: float = limits.get("movetime", float("inf") if words else 1000)
        if clock in limits:
            milliseconds = min(limits[clock] / 30 + limits.get(increment, 0) / 2, limits[clock] / 2)
        self.position = position
        self.infinite = "infinite" in words
        self.nodes = 0
        self.deadline = time.monotonic() + milliseconds / 1000
        self.most_depth = limits.get("depth", 64)
        self.most_nodes = limits.get("nodes", sys.maxsize)
        self.stopped = threading.Event()

    def negamax(self, position: Position, depth: int, ply: int, alpha: int, beta: int) -> int:
        self.nodes += 1
        if self.stopped.is_set() or self.nodes > self.most_nodes or time.monotonic() > self.deadline:
            raise TimeoutError
        if depth == 0:
            return evaluate(position)
        best = ply - WIN  # With no move, the game is lost.
        for move in sorted(position.moves(), key=lambda move: move.victim is None):
            best = max(best, -self.negamax(position.after(move), depth - 1, ply + 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    def run(self) -> None:
        moves = list(self.position.moves())
        try:
            for depth in range(1, self.most_depth + 1 if moves else 0):
                best = moves[0]
                alpha = -WIN
                for move in moves:
                    score = -self.negamax(self.position.after(move), depth - 1, 1, -WIN, -alpha)
                    if score > alpha:
                        best = move
                        alpha = score
                moves.sort(key=lambda move: move != best)
                say(f"info depth {depth} score cp {alpha} nodes {self.nodes} pv {best}")
        except TimeoutError:
            pass  # The last whole depth stands.
        if self.infinite:
            self.stopped.wait()
        say(f"bestmove {moves[0] if moves else 'none'}")


def read_position(words: list[str]) -> Position:
    """Reads `startpos` or `fen BOARD SIDE HANDS`, and the moves after `moves`."""
    position = Position()
    if words[0] == "fen":
        board = words[1].replace("/", "")
        white_hand, black_hand = map(int, words[3].split(","))
        white, black = (frozenset(i for i, stone in enumerate(board) if stone == side) for side in "WB")
        position = Position(white, black, white_hand, black_hand, True)
        if words[2] == "b":
            position = Position(black, white, black_hand, white_hand, False)
    for text in words[words.index("moves") + 1 :] if "moves" in words else []:
        step, _, victim = text.partition("x")
        source, _, target = step.rpartition("-")
        from_point, taken = (POINTS.index(name) if name else None for name in (source, victim))
        position = position.after(Move(from_point, POINTS.index(target), taken))
    return position


def say(line: str) -> None:
    sys.stdout.write(line + "\n")
    sys.stdout.flush()  # Without this, the runner waits for ever.


def crash(details: threading.ExceptHookArgs) -> None:
    """Ends the program when the search raises. Otherwise only its thread would die."""
    traceback.print_exception(details.exc_value)
    os._exit(1)


def main() -> None:
    threading.excepthook = crash
    position = Position()
    search = Search(position, [])
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                say("id name Starter\nid author You\nuciok")
            case ["isready"]:
                say("readyok")
            case ["position", *words]:
                position = read_position(words)
            case ["go", *words]:
                # In a thread of its own, so that `stop` and `isready` are heard meanwhile.
                search = Search(position, words)
                threading.Thread(target=search.run).start()
            case ["stop"]:
                search.stopped.set()
            case ["quit"]:
                break
    os._exit(0)  # At once, even in the middle of a search.


if __name__ == "__main__":
    main()
