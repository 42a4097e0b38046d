"""A game in progress."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from . import _native, svg

Color: TypeAlias = bool
WHITE: Color = True
BLACK: Color = False

RuleValue: TypeAlias = bool | int | str


class Move(str):
    """A whole turn, which is also its text: `d6`, `a4-b4`, `g1xd6`, or a removal alone such as `xb4`."""

    __slots__ = ()

    @property
    def from_point(self) -> str | None:
        """Where the stone came from, unless it came from the hand."""
        return self.partition("x")[0].rpartition("-")[0] or None

    @property
    def to_point(self) -> str | None:
        """Where the stone went, unless the move is only a removal."""
        return self.partition("x")[0].rpartition("-")[2] or None

    @property
    def captures(self) -> tuple[str, ...]:
        """The points whose stones are taken."""
        return tuple(self.split("x")[1:])

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: Color | None
    """`None` for a draw. `BLACK` is false too, so compare with `is`."""
    reason: str
    """Such as `fewer than three stones` or `threefold repetition`."""

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return {WHITE: "1-0", BLACK: "0-1", None: "1/2-1/2"}[self.winner]


class Board:
    """A position and the moves that led to it, under the rules of one of `GAMES`.

    House rules are keywords: `Board("nine", flying=False, move_limit=50)`. An unknown game or rule, and a bad `fen`,
    raise `ValueError`. Points are names such as `d6`.
    """

    def __init__(self, game: str = "nine", fen: str | None = None, **rules: RuleValue) -> None:
        self._game = _native.Game(game, fen, [(name, str(value)) for name, value in rules.items()])

    @classmethod
    def _of(cls, game: _native.Game) -> Board:
        board = cls.__new__(cls)
        board._game = game
        return board

    @property
    def game(self) -> str:
        """The game's name."""
        return self._game.game()

    @property
    def house_rules(self) -> dict[str, str]:
        """The rules that differ from the game's own."""
        return dict(self._game.house_rules())

    @property
    def turn(self) -> Color:
        """The side to move. In some games a side moves twice in a row."""
        return self._game.turn()

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal move. Play may go on after a draw by repetition or the move limit, so ask `outcome` too."""
        return list(map(Move, self._game.legal_moves()))

    @property
    def move_stack(self) -> list[Move]:
        """The moves played so far."""
        return list(map(Move, self._game.moves()))

    def parse_move(self, move: str) -> Move:
        """The legal move that a text stands for. Raises `IllegalMoveError`, with the reason, if there is none."""
        return Move(self._game.parse(move))

    def is_legal(self, move: str) -> bool:
        """Whether `push` would take the move."""
        try:
            return bool(self.parse_move(move))
        except _native.IllegalMoveError:
            return False

    def push(self, move: str) -> Move:
        """Plays a move. Raises `IllegalMoveError`, with the reason, if it is not legal."""
        return Move(self._game.push(move))

    def pop(self) -> Move:
        """Takes back the last move. Raises `IndexError` if there is none."""
        return Move(self._game.pop())

    def peek(self) -> Move:
        """The last move. Raises `IndexError` if there is none."""
        return self.move_stack[-1]

    def fen(self) -> str:
        """The position as a text that `Board` reads."""
        return self._game.fen()

    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""
        end = self._game.outcome()
        return Outcome(*end) if end else None

    def is_game_over(self) -> bool:
        """Whether the game has an outcome."""
        return self.outcome() is not None

    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        end = self.outcome()
        return end.result() if end else "*"

    def stones(self, color: Color) -> frozenset[str]:
        """The points that a side's stones stand on."""
        return frozenset(self._game.stones(color))

    def hand(self, color: Color) -> int:
        """The stones that a side has yet to place."""
        return self._game.hand(color)

    @property
    def marks(self) -> frozenset[str]:
        """The points that taken stones block, in the games that have such."""
        return frozenset(self._game.marks())

    @property
    def points(self) -> list[str]:
        """Every point, in the order of `fen`."""
        return self._game.points()

    @property
    def lines(self) -> list[tuple[str, str, str]]:
        """Each three points that make a mill, the middle one second."""
        return self._game.lines()

    def neighbours(self, point: str) -> frozenset[str]:
        """The points that are one step from a point."""
        return frozenset(self._game.neighbours(point))

    @property
    def symmetries(self) -> list[dict[str, str]]:
        """Each way to map the board onto itself, from point to point."""
        return [dict(zip(self.points, images, strict=True)) for images in self._game.symmetries()]

    def copy(self) -> Board:
        """An independent board with the same moves."""
        return self._of(self._game.copy())

    def root(self) -> Board:
        """The board before its first move."""
        return self._of(self._game.root())

    def svg(self, size: int = 320) -> str:
        """A picture of the board, so many pixels wide. A notebook shows it by itself."""
        return svg.draw(self._game, size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._game.diagram()

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self.house_rules.items())
        return f"Board({self.game!r}, fen={self.fen()!r}{rules})"

    def __eq__(self, other: object) -> bool:
        """Boards are equal if their rules and `fen` are."""
        return repr(self) == repr(other) if isinstance(other, Board) else NotImplemented

    def __getstate__(self) -> tuple[str, str, list[tuple[str, str]], list[str]]:
        return self.game, self.root().fen(), self._game.house_rules(), self._game.moves()

    def __setstate__(self, state: tuple[str, str, list[tuple[str, str]], list[str]]) -> None:
        game, fen, rules, moves = state
        self._game = _native.Game(game, fen, rules)
        for move in moves:
            self.push(move)
