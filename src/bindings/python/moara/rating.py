"""Scores an agent that is a Python function."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from . import _native
from ._arguments import whole_number
from .board import BLACK, WHITE, Board, Color, Move
from .engine import Engine
from .samples import Samples

Agent: TypeAlias = Callable[[Board], str]
"""Gets a board of its own, which it may change, and returns a legal move."""

_FIRST_OPPONENT = 10
_MOST_GAMES = 10_000
_Z_95 = 1.96


@dataclass(frozen=True)
class Mistake:
    """A move that gave away the value of a position."""

    board: Board
    move: Move
    sound_moves: list[Move]


@dataclass(frozen=True)
class RatedGame:
    """A game of the agent against one of moara's levels."""

    level: int
    color: Color
    """The agent's."""
    board: Board
    """The last position, with all the moves."""

    @property
    def points(self) -> float:
        """1 if the agent won, 0.5 or 0."""
        outcome = self.board.outcome()
        return 0.5 if outcome is None or outcome.winner is None else float(outcome.winner is self.color)


@dataclass(frozen=True)
class Rating:
    """What `rate` found. `str` gives a summary."""

    positions: int
    """How many positions of known value the agent was asked about."""
    mistakes: list[Mistake] = field(repr=False)
    games: list[RatedGame] = field(repr=False)
    elo: float | None
    """On the scale of `moara rate`, unless no games were played."""
    elo_margin: float | None
    """Half of the 95% interval."""
    nearest_level: int | None

    @property
    def error_rate(self) -> float:
        """The share of the positions in which the agent gave away the value."""
        return len(self.mistakes) / self.positions

    @property
    def error_interval(self) -> tuple[float, float]:
        """The 95% interval of `error_rate`: Wilson's, which also holds near 0 and 1."""
        rate = self.error_rate
        weight = _Z_95**2 / self.positions
        half = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4)
        return max(0.0, (rate + weight / 2 - half) / (1 + weight)), min(1.0, (rate + weight / 2 + half) / (1 + weight))

    def __str__(self) -> str:
        low, high = self.error_interval
        errors = f"Errors: {len(self.mistakes)} in {self.positions} positions, "
        errors += f"{self.error_rate:.1%} ({low:.1%} to {high:.1%})"
        if not self.games:
            return errors
        wins, draws, losses = (sum(game.points == points for game in self.games) for points in (1, 0.5, 0))
        if losses == len(self.games):
            elo = f"below {self.elo:.0f}"
        elif wins == len(self.games):
            elo = f"above {self.elo:.0f}"
        else:
            elo = f"{self.elo:.0f} +/- {self.elo_margin:.0f}, nearest to level {self.nearest_level}"
        return f"{errors}\nGames: {wins} won, {draws} drawn, {losses} lost\nElo: {elo}"


def rate(agent: Agent, *, games: int = 100, positions: Samples | None = None, seed: int = 1) -> Rating:
    """Counts an agent's errors in positions of known value, and rates it by games against moara's levels.

    The positions are the critical ones of `moara check`, unless others are given. The games are of standard `nine`, in
    pairs from balanced openings, each pair against the level nearest to the rating so far. An illegal move raises
    `IllegalMoveError`.
    """
    games = whole_number("games", games, 0, _MOST_GAMES)
    seed = whole_number("seed", seed, 1, 2**31 - 1)
    if games % 2:
        raise ValueError(f"games must be even, for the agent plays each opening with both colours, not {games}")
    if games and positions is not None and positions.start != Board():
        raise ValueError("the levels are rated only in standard nine: pass games=0 to count errors alone")
    problems = _suite() if positions is None else _problems(positions)
    if not problems:
        raise ValueError("positions is empty")
    answers = [(board, _ask(agent, board), sound) for board, sound in problems]
    mistakes = [Mistake(board, move, sound) for board, move, sound in answers if move not in sound]

    played: list[RatedGame] = []
    pairs: list[tuple[int, list[float]]] = []
    elo, margin, level = None, None, None
    # The user's tables must not matter, and the same seed must give the same games.
    engine = Engine(table_path="", seed=seed)
    for opening in _native.balanced_openings(seed, games // 2):
        opponent = _FIRST_OPPONENT if level is None else level
        pair = [_play(agent, color, engine, opponent, Board._of(opening.copy())) for color in (WHITE, BLACK)]
        played += pair
        pairs.append((opponent, [game.points for game in pair]))
        elo, margin, level = _native.rate_against_levels(pairs)
    return Rating(len(problems), mistakes, played, elo, margin, level)


def _suite() -> list[tuple[Board, list[Move]]]:
    rows = (line.split("\t") for line in _native.SUITE.splitlines()[1:])
    return [(Board(fen=fen), list(map(Move, moves.split()))) for fen, _, moves in rows]


def _problems(samples: Samples) -> list[tuple[Board, list[Move]]]:
    game, rules = samples.start.game, samples.start.house_rules
    boards = (Board(game, fen, **rules) for fen in samples.fens())
    return list(zip(boards, samples.sound_moves(), strict=True))


def _ask(agent: Agent, board: Board) -> Move:
    answer = agent(board.copy())
    if not isinstance(answer, str):
        raise TypeError(f"an agent must return a move such as 'd6', not {answer!r}")
    try:
        return board.parse_move(answer)
    except _native.IllegalMoveError as error:
        raise _native.IllegalMoveError(f"the agent's move in {board.fen()}: {error}") from None


def _play(agent: Agent, color: Color, engine: Engine, level: int, board: Board) -> RatedGame:
    engine.configure(skill_level=level)
    engine.new_game()
    while not board.is_game_over():
        if board.turn is color:
            board.push(_ask(agent, board))
        else:
            board.push(engine.search(board, nodes=_native.LEVEL_NODES).lines[0].moves[0])
    return RatedGame(level, color, board)
