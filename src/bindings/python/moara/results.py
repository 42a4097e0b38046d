"""What the engine finds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .board import Color, Move
from .record import Record


@dataclass(frozen=True)
class Score:
    """What is known of a position's worth to the side to move."""

    text: str
    """Such as `+0.35`, `#3`, `draw` or `TB win`. `str` gives the same."""
    cp: int | None
    """The estimate in centipawns, unless the result is known."""
    mate: int | None
    """The moves to a sure win, or below zero to a sure loss."""
    result: Literal["win", "draw", "loss"] | None
    """The result of best play, if it is known."""
    is_proven: bool
    """False for an estimate, and for a table's result that a draw rule may spoil."""

    def __str__(self) -> str:
        return self.text


class Chances(NamedTuple):
    """How likely each result is with perfect play, for the side to move. Only a proven one has 1."""

    win: float
    draw: float
    loss: float


class Trap(NamedTuple):
    """How dangerous a drawing move is to answer."""

    losing: int
    """The replies that lose."""
    replies: int
    difficulty: int
    """The percentage of some short searches that choose a losing reply."""


@dataclass(frozen=True)
class Line:
    """The play that is expected to follow, and its score."""

    score: Score
    moves: list[Move]
    chances: Chances


@dataclass(frozen=True)
class Report:
    """The result of a search."""

    depth: int
    nodes: int
    seconds: float
    lines: list[Line]
    """The best first. The option `multi_pv` asks for more than one."""

    @property
    def best_move(self) -> Move | None:
        """The move to play, unless there is no legal one."""
        return next(iter(self.lines[0].moves), None)

    @property
    def score(self) -> Score:
        """The best line's score."""
        return self.lines[0].score

    @property
    def chances(self) -> Chances:
        """The best line's chances."""
        return self.lines[0].chances


class Exact(NamedTuple):
    """The result of perfect play under the board's rules, its move limit and its count towards that included."""

    result: Literal["win", "draw", "loss"]
    plies: int | None
    """To the end of the game, if it is no draw and the tables have a distance that holds."""


@dataclass(frozen=True)
class Assessment:
    """What a review found of one move. The scores are for the side that made it."""

    color: Color
    move: Move
    score: Score
    best_move: Move
    best_score: Score
    verdict: str
    """`forced`, `best`, `good`, `inaccuracy`, `mistake` or `blunder`."""
    is_proven: bool
    """Whether exact values establish the verdict."""


@dataclass(frozen=True)
class Review:
    """A judged game. `str` gives the table that `moara review` prints."""

    moves: list[Assessment]
    losing_move: int | None
    """The index in `moves` of the one that lost the game, if one did."""
    annotated: Record
    """The record with the review's marks, comments and better lines."""
    table: str = field(repr=False)

    def __str__(self) -> str:
        return self.table
