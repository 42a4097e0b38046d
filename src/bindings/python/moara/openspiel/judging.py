"""Grades each move of a game under OpenSpiel's rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..board import Board, Move
from ..engine import Engine
from ..results import Assessment
from .episode import Episode
from .rules import MAX_TURNS, State, to_board
from .values import Basis, Result, Value, search_value, table_values

# From the surest to the least sure.
_ASSUMPTIONS: dict[Basis, str] = {
    "proven": "exact under the rules of OpenSpiel 2, the end after 200 turns included",
    "assumed": "exact if each win fits in the turns left, and none needs 100 turns without a placement or capture",
    "estimate": "the opinion of a search, which does not know that the game ends after 200 turns",
}
_POINTS: dict[Result, float] = {"loss": 0, "draw": 0.5, "win": 1}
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
    """`proven`, `assumed` or `estimate`. The judgement's table ends by saying what each means."""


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
        row = "{:>4}  {:<6}  {:<9}  {:<6}  {:<10}  {:<8}  {}".format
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
    boards = [end.root()]
    for move in end.move_stack:
        boards.append(boards[-1].copy())
        boards[-1].push(move)
    review = engine.review(end, depth=depth, nodes=nodes, time=time)
    turns = zip(boards[:-1], review.moves, table_values(engine, boards[:-1]), strict=True)
    grades = [_grade(turn, board, found, values) for turn, (board, found, values) in enumerate(turns)]
    if episode.has_old_rules:
        grades = [replace(grade, basis="estimate") for grade in grades]
    result = "1/2-1/2" if len(grades) == MAX_TURNS and not end.is_game_over() else end.result()
    return Judgement(grades, result, episode.players or ("White", "Black"), notes)


def _grade(turn: int, board: Board, found: Assessment, values: dict[Move, Value | None]) -> Grade:
    """Corrects the review's verdict wherever the moves' values say more."""
    _add_search_values(turn, found, values)
    played = values[found.move]
    known = {move: value for move, value in values.items() if value}
    best_move, verdict = found.best_move, found.verdict
    bases: list[Basis] = ["estimate"]
    if len(values) == 1:
        bases = ["proven"]
    elif played:
        better = [move for move, value in known.items() if _POINTS[value.result] > _POINTS[played.result]]
        if better:
            best_move = max(better, key=lambda move: (_POINTS[known[move].result], known[move].basis == "proven"))
            verdict = "blunder" if played.result == "loss" else "mistake"
            bases = [played.basis, known[best_move].basis]
        elif played.result == "win" or len(known) == len(values):
            if verdict != "good" or not found.is_proven:
                best_move, verdict = found.move, "best"
            # Whatever is assumed, nothing beats a win, and a loss can only turn out to be a draw.
            rivals = [value for value in known.values() if value.result == played.result != "win"]
            bases = [value.basis for value in (played, *rivals)]
    best = values[best_move]
    return Grade(
        turn=turn,
        player=turn % 2,
        move=found.move,
        actions=board.actions(found.move),
        result=played.result if played else None,
        best_move=best_move,
        best_actions=board.actions(best_move),
        best_result=best.result if best else None,
        verdict=verdict,
        basis=max(bases, key=list(_ASSUMPTIONS).index),
    )


def _add_search_values(turn: int, found: Assessment, values: dict[Move, Value | None]) -> None:
    """Fills in what the review has proved beyond the tables. If its best move loses, they all do."""
    best = search_value(found.best_score, turn)
    settled = list(values) if best and best.result == "loss" else [found.best_move]
    proved: dict[Move, Value | None] = dict.fromkeys(settled, best)
    proved[found.move] = search_value(found.score, turn)
    for move, value in proved.items():
        known = values[move]
        if value and (known is None or (known.basis, value.basis) == ("assumed", "proven")):
            values[move] = value
