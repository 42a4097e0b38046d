"""Grades each move of a game under OpenSpiel's rules.

The engine reviews the game as if it could go on for ever. OpenSpiel stops it after 200 turns, which leaves a draw a
draw, but also makes a draw of any win that takes longer than the turns left. So each value is checked against those.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ..board import Board, Move
from ..engine import Engine
from ..results import Assessment, Exact, Score
from .episode import Episode
from .rules import MAX_TURNS, State, to_board

Result: TypeAlias = Literal["win", "draw", "loss"]
Basis: TypeAlias = Literal["proven", "enough turns", "estimate"]

_ASSUMPTIONS: dict[Basis, str] = {
    "proven": "exact under the rules of OpenSpiel 2, the end after 200 turns included",
    "enough turns": "exact, assuming that a win of unknown length fits in the turns that are left",
    "estimate": "the opinion of a search, which does not know that the game ends after 200 turns",
}
_FAULTS = {("win", "draw"): "mistake", ("win", "loss"): "blunder", ("draw", "loss"): "blunder"}
_ERRORS = ("inaccuracy", "mistake", "blunder")


@dataclass(frozen=True)
class Grade:
    """What the judge found of one turn. The results are for the player who made it, and `None` where unknown."""

    turn: int
    """From 0, as OpenSpiel counts."""
    player: int
    move: Move
    actions: tuple[int, ...]
    result: Result | None
    best_move: Move
    best_actions: tuple[int, ...]
    best_result: Result | None
    verdict: str
    """`forced`, `best`, `good`, `inaccuracy`, `mistake` or `blunder`."""
    basis: Basis
    """What the verdict rests on. `enough turns` assumes that a win of unknown length ends before the game does."""


@dataclass(frozen=True)
class Judgement:
    """A graded game. `str` gives a table, with what its verdicts assume."""

    grades: list[Grade]
    result: str
    """`1-0`, `0-1`, `1/2-1/2`, or `*` if the game broke off, as by a forfeit."""
    players: tuple[str, str]
    notes: list[str]

    def errors(self, player: int) -> list[Grade]:
        """The inaccuracies, mistakes and blunders of player 0 or 1."""
        return [grade for grade in self.grades if grade.player == player and grade.verdict in _ERRORS]

    def __str__(self) -> str:
        row = "{:>4}  {:<6}  {:<9}  {:<6}  {:<10}  {:<12}  {}".format
        lines = [f"{self.players[0]} - {self.players[1]}: {self.result}", ""]
        lines.append(row("turn", "player", "move", "result", "verdict", "basis", "better"))
        for it in self.grades:
            better = it.best_move if it.verdict in _ERRORS else ""
            lines.append(row(it.turn, it.player, it.move, it.result or "?", it.verdict, it.basis, better).rstrip())
        lines.append("")
        for player, name in enumerate(self.players):
            errors = self.errors(player)
            lines.append(f"Errors of {name}: {len(errors)}, {sum(it.basis == 'proven' for it in errors)} proven")
        used = {grade.basis for grade in self.grades}
        lines += [f"{basis}: {text}" for basis, text in _ASSUMPTIONS.items() if basis in used]
        return "\n".join(lines + self.notes)


class _Value(NamedTuple):
    result: Result | None
    basis: Basis


def judge(
    game: State | Episode | Iterable[int],
    engine: Engine | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
) -> Judgement:
    """Grades the game of a state, of an episode, or of a list of actions.

    The limits are those of `Engine.review`, for the moves that the engine's tables do not settle.
    """
    episode = game if isinstance(game, Episode) else Episode([])
    end = to_board(game.actions if isinstance(game, Episode) else game)
    notes = []
    if end.pending_actions:
        end.pop()
        notes.append("The last turn lacks its capture, and is not graded.")
    if episode.has_old_rules:
        notes.append("This game had the rules of OpenSpiel 1, where no stone slides to point 0: nothing is proven.")
    engine = engine or Engine()
    board = end.root()
    grades = []
    for turn, assessment in enumerate(engine.review(end, depth=depth, nodes=nodes, time=time).moves):
        grades.append(_grade(board, turn, assessment, engine.probe_moves(board), episode.has_old_rules))
        board.push(assessment.move)
    result = "1/2-1/2" if len(grades) == MAX_TURNS and not end.is_game_over() else end.result()
    return Judgement(grades, result, episode.players or ("White", "Black"), notes)


def _grade(board: Board, turn: int, found: Assessment, exact: dict[Move, Exact | None], is_unsure: bool) -> Grade:
    turns_left = MAX_TURNS - turn
    played = _value(found.score, exact[found.move], turns_left)
    best = _value(found.best_score, exact[found.best_move], turns_left)
    basis: Basis = "estimate"
    verdict = found.verdict
    if verdict == "forced":
        basis = "proven"
    elif played.result and best.result:
        kept = "best" if verdict == "best" else "good"
        verdict = _FAULTS.get((best.result, played.result), kept)
        deciding = [played.basis]
        if verdict != kept:
            deciding.append(best.basis)
        elif played.result != "win":
            deciding += [best.basis, *_doubts(played.result, best, exact.values())]
        basis = max(deciding, key=list(_ASSUMPTIONS).index)
    return Grade(
        turn=turn,
        player=turn % 2,
        move=found.move,
        actions=board.actions(found.move),
        result=played.result,
        best_move=found.best_move,
        best_actions=board.actions(found.best_move),
        best_result=best.result,
        verdict=verdict,
        basis="estimate" if is_unsure else basis,
    )


def _doubts(played: Result, best: _Value, values: Iterable[Exact | None]) -> Iterator[Basis]:
    """What it takes to say that no other move does better than a draw or a loss."""
    for value in values:
        if value is None and best.result != "loss":
            yield "estimate"
        elif value and value.plies is None and value.result == ("loss" if played == "loss" else "win"):
            yield "enough turns"


def _value(score: Score, exact: Exact | None, turns_left: int) -> _Value:
    """A move's value when the game ends after so many more turns, the move's own included."""
    if exact and exact.plies is not None:
        return _Value(exact.result if exact.plies <= turns_left else "draw", "proven")
    if not score.is_proven:
        return _Value(None, "estimate")
    # A search may have missed a quicker end than its mate, so only a mate that fits says anything.
    plies = None if score.mate is None else 2 * score.mate - 1 if score.mate > 0 else -2 * score.mate
    fits = score.result == "draw" or plies is not None and plies <= turns_left
    return _Value(score.result, "proven" if fits else "enough turns")
