"""Searching, reviewing and probing."""

import secrets
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from . import _native
from ._arguments import OptionValue, texts, whole_number
from .board import Board, Move, RuleValue
from .record import Record
from .results import Assessment, Chances, Exact, Line, Report, Review, Score, Trap

_REVIEW_SECONDS = 0.2
_WON = 30_000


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
            for name, value in texts(options):
                engine.configure(name, value)

    def new_game(self) -> None:
        """Forgets all earlier searches, and looks for new table files."""
        with self._turn() as engine:
            engine.new_game()

    def search(
        self,
        board: Board,
        *,
        depth: int | None = None,
        nodes: float | None = None,
        time: float | None = None,
        moves: Iterable[str] = (),
    ) -> Report:
        """Searches until the first of the limits, or for a second if there is none.

        `depth` is in plies and `time` in seconds. With `moves`, it chooses among those alone. Unless the option `seed`
        is set, a level's slips are drawn afresh for each search.
        """
        limits = _limits(depth, nodes, time)
        moves = [moves] if isinstance(moves, str) else list(moves)
        with self._turn() as engine:
            # The system's randomness, since forked workers would all inherit the same generator.
            depth, nodes, seconds, lines = engine.search(board._now.copy(), limits, moves, secrets.randbits(64))
        found = [Line(Score(*score), list(map(Move, line)), _chances(chances)) for score, line, chances in lines]
        return Report(depth, nodes, seconds, found)

    def evaluate(self, board: Board) -> int:
        """The static evaluation for the side to move, in centipawns, with no search and no tables.

        A finished game gives 30,000, 0 or -30,000. The options `eval` and `skill_level` choose the evaluation.
        """
        outcome = board.outcome()
        if outcome:
            return 0 if outcome.winner is None else _WON if outcome.winner is board.turn else -_WON
        with self._lock:
            return self._engine.evaluate(board._now)

    def chances(self, board: Board) -> Chances:
        """The chances that the static evaluation gives the side to move."""
        with self._lock:
            return _chances(self._engine.chances(board._now))

    def traps(self, board: Board) -> dict[Move, Trap]:
        """The drawing moves whose replies the tables all know, the hardest to meet first."""
        with self._turn() as engine:
            return {Move(move): Trap(*trap) for move, trap in engine.traps(board._now.copy())}

    def review(
        self, game: Record | Board, *, depth: int | None = None, nodes: float | None = None, time: float | None = None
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
            return _exact(engine.probe(board._now.copy()))

    def probe_moves(self, board: Board) -> dict[Move, Exact | None]:
        """Each legal move with its exact value for the side that plays it, the best first."""
        with self._turn() as engine:
            return {Move(move): _exact(value) for move, value in engine.probe_moves(board._now.copy())}

    def probe_many(self, fens: Iterable[str | Board], game: str = "nine", **rules: RuleValue) -> list[Exact | None]:
        """As `probe`, for many positions, and much faster. A bad position raises `ValueError`.

        A text is a position of `game` under `rules`, and a board has rules of its own.
        """
        if isinstance(fens, str | Board):
            raise TypeError("probe_many takes a list of positions, not one")
        start = Board(game, None, **rules)
        positions: list[Any] = list(fens)
        if not any(issubclass(kind, Board) for kind in set(map(type, positions))):
            return self._probe_texts(start, positions)
        groups: dict[tuple[str, str], tuple[Board, dict[int, str]]] = {}
        for index, position in enumerate(positions):
            ruler, fen = (position, position.fen()) if isinstance(position, Board) else (start, position)
            groups.setdefault((ruler.game, str(ruler.house_rules)), (ruler, {}))[1][index] = fen
        values: dict[int, Exact | None] = {}
        for ruler, group in groups.values():
            values.update(zip(group, self._probe_texts(ruler, list(group.values()), list(group)), strict=True))
        return [values[index] for index in range(len(positions))]

    def _probe_texts(self, ruler: Board, fens: list[str], indices: list[int] | None = None) -> list[Exact | None]:
        """The values under the rules of `ruler`. An error names a text by its place, or by that entry of `indices`."""
        with self._turn() as engine:
            return list(map(_exact, engine.probe_many(ruler._game.copy(), fens, indices)))


def _limits(depth: int | None, nodes: float | None, time: float | None) -> tuple[int | None, int | None, float | None]:
    if time is not None and not time > 0:
        raise ValueError(f"time must be above zero, not {time}")
    return (
        None if depth is None else whole_number("depth", depth, 1, 2**32 - 1),
        None if nodes is None else whole_number("nodes", nodes, 1, 2**64 - 1),
        time,
    )


def _chances(thousandths: tuple[int, int, int]) -> Chances:
    return Chances(*(part / 1000 for part in thousandths))


@cache
def _exact(value: tuple[int, int | None] | None) -> Exact | None:
    if value is None:
        return None
    sign, plies = value
    return Exact("win" if sign > 0 else "loss" if sign < 0 else "draw", plies)
