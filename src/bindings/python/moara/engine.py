"""Searching, reviewing and probing."""

import os
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from . import _native
from .board import Board, Move, RuleValue
from .record import Record
from .results import Assessment, Exact, Line, Report, Review, Score

OptionValue = bool | int | str | os.PathLike[str]

_REVIEW_SECONDS = 0.2


class Engine:
    """Finds moves in any game, under the rules of the board that it is given.

    Options are keywords: `Engine(threads=2, skill_level=5, table_path="tables")`. Other Python threads run while it
    works, and Ctrl-C stops it. Threads that share an engine take turns. A faulty table gives a `RuntimeWarning`.
    """

    def __init__(self, **options: OptionValue) -> None:
        self._engine = _native.Engine()
        self._lock = threading.Lock()
        self.configure(**options)

    @contextmanager
    def _turn(self) -> Iterator[_native.Engine]:
        with self._lock:
            yield self._engine
            faults = self._engine.take_warnings()
        for fault in faults:
            warnings.warn(fault, RuntimeWarning, stacklevel=4)

    def configure(self, **options: OptionValue) -> None:
        """Sets options. A bad name or value raises `ValueError`, and a bad network file `OSError`."""
        with self._turn() as engine:
            for name, value in options.items():
                engine.configure(name, os.fspath(value) if isinstance(value, os.PathLike) else str(value))

    def new_game(self) -> None:
        """Forgets all earlier searches, and looks for new table files."""
        with self._turn() as engine:
            engine.new_game()

    def search(
        self,
        board: Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        moves: Iterable[str] = (),
    ) -> Report:
        """Searches until the first of the limits, or for a second if there is none.

        `depth` is in plies and `time` in seconds. With `moves`, it chooses among those alone.
        """
        with self._turn() as engine:
            depth, nodes, seconds, lines = engine.search(board._game.copy(), _limits(depth, nodes, time), list(moves))
        return Report(depth, nodes, seconds, [Line(Score(*score), list(map(Move, line))) for score, line in lines])

    def review(
        self, game: Record | Board, *, depth: int | None = None, nodes: int | None = None, time: float | None = None
    ) -> Review:
        """Judges each move of a game. The limits are for one move, which gets 0.2 seconds if there is none."""
        record = Record(game) if isinstance(game, Board) else game
        if depth is None and nodes is None and time is None:
            time = _REVIEW_SECONDS
        with self._turn() as engine:
            turns, losing_move, annotated, table = engine.review(record._tagged(), _limits(depth, nodes, time))
        moves = [
            Assessment(color, Move(move), Score(*score), Move(best), Score(*best_score), verdict, is_proven)
            for color, [(move, score), (best, best_score)], verdict, is_proven in turns
        ]
        return Review(moves, losing_move, Record._of(annotated), table)

    def probe(self, board: Board) -> Exact | None:
        """The exact value for the side to move, or `None` if no table has it."""
        with self._turn() as engine:
            return _exact(engine.probe(board._game.copy(), [board.fen()])[0])

    def probe_moves(self, board: Board) -> dict[Move, Exact | None]:
        """Each legal move with its exact value for the side that plays it, the best first."""
        with self._turn() as engine:
            return {Move(move): _exact(value) for move, value in engine.probe_moves(board._game.copy())}

    def probe_many(self, fens: Iterable[str], game: str = "nine", **rules: RuleValue) -> list[Exact | None]:
        """As `probe`, for many positions of one game, and much faster. A bad position raises `ValueError`."""
        if isinstance(fens, str):
            raise TypeError("probe_many takes a list of positions, not one")
        with self._turn() as engine:
            return list(map(_exact, engine.probe(Board(game, None, **rules)._game, list(fens))))


def _limits(depth: int | None, nodes: int | None, time: float | None) -> tuple[int | None, int | None, float | None]:
    for name, limit in {"depth": depth, "nodes": nodes, "time": time}.items():
        if limit is not None and not limit > 0:
            raise ValueError(f"{name} must be above zero, not {limit}")
    return depth, nodes, time


@cache
def _exact(value: tuple[int, int | None] | None) -> Exact | None:
    if value is None:
        return None
    sign, plies = value
    return Exact("win" if sign > 0 else "loss" if sign < 0 else "draw", plies)
