"""OpenSpiel's game as a `Board`.

Its moves are the standard ones, and its action numbers are `Board`'s. It has no draw by repetition and no move limit,
but ends after `MAX_TURNS`, which a `Board` does not know.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, runtime_checkable

from .._native import IllegalMoveError
from ..board import Board

GAME_NAME = "nine_mens_morris"

MAX_TURNS = 200
"""After so many turns, both sides' counted, a game is drawn unless the last one won it."""


@runtime_checkable
class State(Protocol):
    """What is used of a `pyspiel.State`."""

    def get_game(self) -> Any: ...
    def history(self) -> Sequence[int]: ...
    def legal_actions(self) -> Sequence[int]: ...


def require_morris(name: object) -> None:
    """Refuses the name of another game. Kaggle wraps the game in a proxy."""
    if name not in (GAME_NAME, f"{GAME_NAME}_proxy"):
        raise ValueError(f"the game is {name!r}, not {GAME_NAME!r}")


def to_board(game: State | Iterable[int]) -> Board:
    """The board of a state, or after a list of actions. An illegal action raises `IllegalMoveError`."""
    if isinstance(game, State):
        require_morris(game.get_game().get_type().short_name)
        game = game.history()
    board = Board("nine", move_limit=0, repetition=False)
    turns = 0
    for index, action in enumerate(game):
        if turns == MAX_TURNS:
            raise IllegalMoveError(f"action {index + 1}: the game has ended after {MAX_TURNS} turns")
        try:
            turns += board.push_action(action) is not None
        except IllegalMoveError as error:
            raise IllegalMoveError(f"action {index + 1}: {error}") from None
    return board
