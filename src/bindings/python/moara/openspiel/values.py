"""The values of moves in a game that ends after 200 turns.

The engine knows games that could go on for ever. OpenSpiel's end leaves a draw a draw, but also makes a draw of any win
that takes longer than the turns left. So each value is checked against those.
"""

from typing import Literal, NamedTuple, TypeAlias

from ..board import Board, Move
from ..engine import Engine
from ..results import Exact, Score
from .rules import MAX_TURNS

Result: TypeAlias = Literal["win", "draw", "loss"]
Basis: TypeAlias = Literal["proven", "assumed", "estimate"]

_STANDARD_MOVE_LIMIT = 100


class Value(NamedTuple):
    """A move's result for the player who makes it, and what that rests on."""

    result: Result
    basis: Basis


def table_values(engine: Engine, boards: list[Board]) -> list[dict[Move, Value | None]]:
    """Each legal move's value on the board of each turn, as far as the tables tell."""
    turns = [
        {move: exact and _of_exact(exact, MAX_TURNS - turn) for move, exact in engine.probe_moves(board).items()}
        for turn, board in enumerate(boards)
    ]
    # Most tables are solved under the standard move limit. They prove wins under none too, but a draw may be a win that
    # is too slow for them. This is a pass of its own, since a change of rules empties the engine's cache.
    for turn, (board, values) in enumerate(zip(boards, turns, strict=True)):
        if all(values.values()):
            continue
        without_counters = " ".join(board.fen().split()[:3])
        basis: Basis = "proven" if MAX_TURNS - turn <= _STANDARD_MOVE_LIMIT else "assumed"
        for move, exact in engine.probe_moves(Board(fen=without_counters, move_limit=_STANDARD_MOVE_LIMIT)).items():
            if exact and exact.result == "draw":
                values[move] = values[move] or Value("draw", basis)
    return turns


def search_value(score: Score, turn: int) -> Value | None:
    """The value of a move of this turn, if its score is a proven one."""
    if score.result is None or not score.is_proven:
        return None
    # A search may have missed a quicker end than its mate, so only a mate that fits says anything.
    plies = None if score.mate is None else 2 * score.mate - 1 if score.mate > 0 else -2 * score.mate
    fits = score.result == "draw" or (plies is not None and plies <= MAX_TURNS - turn)
    return Value(score.result, "proven" if fits else "assumed")


def _of_exact(exact: Exact, turns_left: int) -> Value:
    if exact.result == "draw" or (exact.plies is not None and exact.plies > turns_left):
        return Value("draw", "proven")
    return Value(exact.result, "assumed" if exact.plies is None else "proven")
