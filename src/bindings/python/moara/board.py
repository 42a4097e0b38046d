"""A game in progress."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from . import _native
from ._arguments import texts, whole_number
from ._arrays import array

if TYPE_CHECKING:
    import numpy
    from numpy.typing import DTypeLike, NDArray

Color: TypeAlias = bool
WHITE: Color = True
BLACK: Color = False

RuleValue: TypeAlias = bool | int | str
_State: TypeAlias = tuple[str, str, list[tuple[str, str]], list[str]]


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

    `push_action` can leave a board in the middle of a turn. Its position is then the one after the step, and its legal
    moves are the captures, such as `xb4`.
    """

    # `_game` has the whole turns. In the middle of one, these are its text so far and the position that it has reached.
    _begun = ""
    _midturn: _native.Game | None = None

    def __init__(self, game: str = "nine", fen: str | None = None, **rules: RuleValue) -> None:
        self._game = _native.Game(game, fen, texts(rules))

    @classmethod
    def _of(cls, game: _native.Game) -> Board:
        board = cls.__new__(cls)
        board._game = game
        return board

    @property
    def _now(self) -> _native.Game:
        return self._midturn or self._game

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
        return self._now.turn()

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal move. Play may go on after a draw by repetition or the move limit, so ask `outcome` too."""
        return list(map(Move, self._now.legal_moves()))

    @property
    def move_stack(self) -> list[Move]:
        """The moves played so far."""
        return list(map(Move, self._game.moves()))

    def parse_move(self, move: str) -> Move:
        """The legal move that a text stands for. Raises `IllegalMoveError`, with the reason, if there is none."""
        return Move(self._now.parse(move))

    def is_legal(self, move: str) -> bool:
        """Whether `push` would take the move."""
        try:
            return bool(self.parse_move(move))
        except _native.IllegalMoveError:
            return False

    def push(self, move: str) -> Move:
        """Plays a move. Raises `IllegalMoveError`, with the reason, if it is not legal."""
        if self._begun:
            move = self._begun + self._now.parse(move)
        played = Move(self._game.push(move))
        self._begun, self._midturn = "", None
        return played

    def pop(self) -> Move:
        """Takes back the last move, or the part of one. Raises `IndexError` if there is none."""
        begun, self._begun, self._midturn = self._begun, "", None
        return Move(begun or self._game.pop())

    def peek(self) -> Move:
        """The last move. Raises `IndexError` if there is none."""
        return self.move_stack[-1]

    def fen(self) -> str:
        """The position as a text that `Board` reads."""
        return self._now.fen()

    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""
        end = self._now.outcome()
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
        return frozenset(self._now.stones(color))

    def hand(self, color: Color) -> int:
        """The stones that a side has yet to place."""
        return self._now.hand(color)

    @property
    def marks(self) -> frozenset[str]:
        """The points that taken stones block, in the games that have such."""
        return frozenset(self._now.marks())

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

    def transform(self, symmetry: int) -> Board:
        """A board that starts from the image of this position under `symmetries[symmetry]`."""
        return self._of(self._now.transform(symmetry))

    def canonical_symmetry(self) -> int:
        """The index in `symmetries` of one that gives the canonical form, for mapping moves to it and back."""
        return self._now.canonical_symmetry()

    def canonical(self) -> Board:
        """The one of this position's images that all of them agree on."""
        return self.transform(self.canonical_symmetry())

    def key(self) -> int:
        """A 64-bit hash of the position without its counters, the same in every process.

        Two positions that differ only in their stones, hands or side to move never share one.
        """
        return self._now.key()

    @property
    def reading_order(self) -> list[str]:
        """The points as arrays and actions number them: row by row from the top, each from the left."""
        return self._game.reading_order()

    @property
    def action_count(self) -> int:
        """With `n` points, action `p` places on a point or takes its stone, and `n + n * from + to` moves one."""
        return self._game.action_count()

    def actions(self, move: str) -> tuple[int, ...]:
        """A legal move as actions: its step, and then each capture."""
        return tuple(self._now.actions(self.parse_move(move)))

    @property
    def pending_actions(self) -> tuple[int, ...]:
        """The actions of a turn that has yet to make a capture."""
        return tuple(self._game.actions(self._begun)) if self._begun else ()

    def legal_actions(self) -> list[int]:
        """The actions that may come next, in ascending order."""
        return self._now.legal_actions()

    def legal_mask(self) -> NDArray[numpy.bool_]:
        """For each action, whether it may come next."""
        mask = array(bytearray(self.action_count), "bool", self.action_count)
        mask[self.legal_actions()] = True
        return mask

    def push_action(self, action: SupportsIndex) -> Move | None:
        """Plays an action. Returns the whole move, or `None` if the same side must go on with a capture."""
        number = operator.index(action)
        if not 0 <= number < self.action_count:
            raise _native.IllegalMoveError(f"there is no action {number}: they are 0 to {self.action_count - 1}")
        token = self._now.action_text(number)
        if self._begun and not token.startswith("x"):
            raise _native.IllegalMoveError(f"action {number} moves a stone, but {self._begun} must first take one")
        return self._continue_turn(self._begun + token)

    def _continue_turn(self, text: str) -> Move | None:
        midturn = self._game.push_part(text)
        self._begun, self._midturn = text if midturn else "", midturn
        return None if midturn else Move(text)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """Six planes, each with a number for each point in `reading_order`, from the side of the player to move.

        They hold the mover's stones, the opponent's, the size of the mover's hand, that of the opponent's, the marks,
        and the number of captures that are due.
        """
        if copy is False:
            raise ValueError("a board's array is always a copy")
        planes = array(self._now.planes(), "int8", _native.PLANES, -1)
        return planes if dtype is None else planes.astype(dtype)

    def copy(self) -> Board:
        """An independent board with the same moves."""
        board = self._of(self._game.copy())
        board._begun, board._midturn = self._begun, self._midturn
        return board

    def root(self) -> Board:
        """The board before its first move."""
        return self._of(self._game.root())

    def svg(self, size: int = 320) -> str:
        """A picture of the board, so many pixels wide. A notebook shows it by itself."""
        return self._now.svg(whole_number("size", size, 1, 100_000))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._now.diagram()

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self.house_rules.items())
        return f"Board({self.game!r}, fen={self.fen()!r}{rules})"

    def __eq__(self, other: object) -> bool:
        """Boards are equal if their rules and `fen` are."""
        return repr(self) == repr(other) if isinstance(other, Board) else NotImplemented

    def __getstate__(self) -> _State:
        moves = [*self._game.moves(), self._begun] if self._begun else self._game.moves()
        return self.game, self.root().fen(), self._game.house_rules(), moves

    def __setstate__(self, state: _State) -> None:
        game, fen, rules, moves = state
        self._game = _native.Game(game, fen, rules)
        for move in moves:
            self._continue_turn(move)
