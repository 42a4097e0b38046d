"""Nine Men's Morris and its relatives: the rules, an engine, exact values and game records.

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
from .record import Record, parse_records, read_records
from .results import Assessment, Exact, Line, Report, Review, Score

__version__ = _native.VERSION

GAMES = tuple(_native.games())
"""The names that `Board` takes."""

__all__ = [
    "BLACK",
    "GAMES",
    "WHITE",
    "Assessment",
    "Board",
    "Color",
    "Engine",
    "Exact",
    "IllegalMoveError",
    "Line",
    "Move",
    "Outcome",
    "Record",
    "RecordError",
    "Report",
    "Review",
    "Score",
    "parse_records",
    "read_records",
]
