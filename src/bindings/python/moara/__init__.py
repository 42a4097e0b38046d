"""Nine Men's Morris and its relatives: the rules, an engine, exact values, game records, and aids to learning.

>>> import moara
>>> board = moara.Board("nine")
>>> board.push("d6")
Move('d6')
>>> moara.Engine().search(board, nodes=10_000).best_move in board.legal_moves
True
"""

from . import _native
from ._native import IllegalMoveError, RecordError
from .board import BLACK, WHITE, Board, Color, Move, Outcome
from .engine import Engine
from .rating import Agent, Mistake, RatedGame, Rating, rate
from .record import Record, parse_records, read_records
from .results import Assessment, Chances, Exact, Line, Report, Review, Score, Trap
from .samples import Samples, sample

__version__ = _native.VERSION

GAMES = tuple(_native.games())
"""The names that `Board` takes."""

__all__ = [
    "BLACK",
    "GAMES",
    "WHITE",
    "Agent",
    "Assessment",
    "Board",
    "Chances",
    "Color",
    "Engine",
    "Exact",
    "IllegalMoveError",
    "Line",
    "Mistake",
    "Move",
    "Outcome",
    "RatedGame",
    "Rating",
    "Record",
    "RecordError",
    "Report",
    "Review",
    "Samples",
    "Score",
    "Trap",
    "parse_records",
    "rate",
    "read_records",
    "sample",
]
