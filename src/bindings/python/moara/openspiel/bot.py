"""moara as a `pyspiel.Bot`."""

from collections.abc import Sequence

import pyspiel  # type: ignore[import-not-found]

from .. import _native
from .._arguments import OptionValue
from ..engine import Engine
from .rules import State, to_board


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays either side of `nine_mens_morris`, at a `level` from 0 to 20.

    The limits are those of `Engine.search`, for each action. With none it takes the nodes with which the levels were
    rated. Other keywords are `Engine`'s, such as `seed` and `table_path`.
    """

    def __init__(
        self,
        level: int = 20,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        **options: OptionValue,
    ) -> None:
        super().__init__()
        self.engine = Engine(**{"skill_level": level, **options})
        self._depth = depth
        self._nodes = _native.LEVEL_NODES if depth is None and nodes is None and time is None else nodes
        self._time = time

    def step(self, state: State) -> int:
        """The action to take. A capture is chosen when it is due, as a search of its own."""
        board = to_board(state)
        # Before version 2.0, OpenSpiel let no stone slide to point 0. So the state says what is legal.
        legal = set(state.legal_actions())
        moves = [move for move in board.legal_moves if board.actions(move)[0] in legal]
        if not moves:
            raise ValueError("the game is over")
        report = self.engine.search(board, depth=self._depth, nodes=self._nodes, time=self._time, moves=moves)
        return board.actions(report.lines[0].moves[0])[0]

    def provides_policy(self) -> bool:
        return True

    def step_with_policy(self, state: State) -> tuple[Sequence[tuple[int, float]], int]:
        """The policy is certain of the action that `step` takes."""
        action = self.step(state)
        return [(action, 1.0)], action

    def restart(self) -> None:
        self.engine.new_game()

    def restart_at(self, state: State) -> None:
        self.engine.new_game()

    def inform_action(self, state: State, player_id: int, action: int) -> None:
        """Does nothing, since `step` reads the whole game from the state."""
