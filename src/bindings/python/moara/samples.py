"""Positions with exact values, as arrays."""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._arguments import texts, whole_number
from ._arrays import array
from .board import Board, Move, RuleValue

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

_MOST_SAMPLES = 100_000_000


@dataclass(frozen=True, eq=False)
class Samples:
    """Labelled positions, one a row. Indexing by a slice, row numbers or a mask selects some, as in numpy."""

    boards: NDArray[numpy.int8] = field(repr=False)
    """Each position as `numpy.asarray(board)` gives it."""
    values: NDArray[numpy.int8]
    """The result of perfect play for the side to move: 1 for a win, 0 or -1."""
    plies: NDArray[numpy.int16] = field(repr=False)
    """To the end of the game, or -1 for a draw and where the tables have no distance."""
    start: Board
    """The game's first position, which has the rules."""
    _all: _native.Samples = field(repr=False)
    _rows: NDArray[numpy.intp] = field(repr=False)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> Samples:
        selected = self._rows[rows]
        if selected.ndim != 1:
            raise TypeError("select samples by a slice, a list of row numbers or a mask")
        return Samples(self.boards[rows], self.values[rows], self.plies[rows], self.start, self._all, selected)

    def fens(self) -> list[str]:
        """The positions as texts that `Board` reads."""
        return self._all.fens(self._rows.tolist())

    def sound_moves(self) -> list[list[Move]]:
        """For each position, the moves that keep its value."""
        return [list(map(Move, moves)) for moves in self._all.sound_moves(self._rows.tolist())]

    def sound_mask(self) -> NDArray[numpy.bool_]:
        """For each position and action, whether a move that keeps the value begins with it: a policy's target."""
        return array(self._all.sound_mask(self._rows.tolist()), "bool", len(self), self.start.action_count)

    def legal_mask(self) -> NDArray[numpy.bool_]:
        """Each position's `Board.legal_mask`."""
        return array(self._all.legal_mask(self._rows.tolist()), "bool", len(self), self.start.action_count)


def sample(
    count: float,
    game: str = "nine",
    *,
    source: Literal["uniform", "play"] = "uniform",
    split: Literal["train", "validation", "test"] | None = None,
    stage: Literal["placing", "sliding"] | None = None,
    critical: bool = False,
    distinct: bool = True,
    seed: int = 1,
    table_path: str | os.PathLike[str] | None = None,
    **rules: RuleValue,
) -> Samples:
    """Draws positions from the tables, as `moara sample` does. It raises `LookupError` if they have too few.

    `source="play"` takes them from plausible games, and needs the whole game solved. The three splits share no
    position, whatever the seeds. Distinct positions differ by more than a symmetry or their colours. In a critical
    one, at most a third of the moves keep the value.
    """
    import numpy

    rows = whole_number("count", count, 0, _MOST_SAMPLES)
    start = Board(game, None, **rules)
    native = _native.Samples(
        {
            "game": game,
            "rules": texts(rules),
            "table_path": None if table_path is None else os.fspath(table_path),
            "source": source,
            "split": split,
            "stage": stage,
            "critical": bool(critical),
            "distinct": bool(distinct),
            "count": rows,
            "seed": whole_number("seed", seed, 0, 2**64 - 1),
        }
    )
    for fault in native.warnings:
        warnings.warn(fault, RuntimeWarning, stacklevel=2)
    return Samples(
        boards=array(native.planes(), "int8", rows, _native.PLANES, len(start.points)),
        values=array(native.values(), "int8", rows),
        plies=array(native.plies(), "int16", rows),
        start=start,
        _all=native,
        _rows=numpy.arange(rows),
    )
