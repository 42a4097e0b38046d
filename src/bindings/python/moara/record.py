"""Game records: read in the forms that people save, and written as PGN."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from . import _native
from .board import Board, Move, RuleValue


class Record:
    """One game, with any comments and variations that it was read with. `str` writes it as PGN.

    `Record(board, White="Ann")` records the moves of a board, with these tags.
    """

    headers: dict[str, str]
    """The tags, which may be changed. Those for the result, the rules and the first position follow from the game.

    Of several tags with one name it shows the last. All of them are written, unless it is changed.
    """

    def __init__(self, board: Board, **headers: str) -> None:
        self._record = _native.Record(board._game)
        self.headers = headers

    @classmethod
    def _of(cls, native: _native.Record) -> Record:
        record = cls.__new__(cls)
        record._record = native
        record.headers = dict(native.tags())
        return record

    def _tagged(self) -> _native.Record:
        as_read = self._record.tags()
        shown = dict(as_read)
        headers = {name: str(value) for name, value in self.headers.items()}
        if list(headers.items()) == list(shown.items()):
            return self._record
        tags: list[tuple[str, str]] = []
        for name, value in headers.items():
            tags += [tag for tag in as_read if tag[0] == name] if shown.get(name) == value else [(name, value)]
        return self._record.with_tags(tags)

    @property
    def moves(self) -> list[Move]:
        """The main line."""
        return self.end().move_stack

    @property
    def result(self) -> str:
        """What the record says: `1-0`, `0-1`, `1/2-1/2` or `*`."""
        return self._record.result()

    @property
    def notes(self) -> list[str]:
        """What you should know about how the record was read."""
        return self._record.notes()

    def board(self) -> Board:
        """A board before the first move."""
        return self.end().root()

    def end(self) -> Board:
        """A board after the main line."""
        return Board._of(self._record.game())

    def __str__(self) -> str:
        return self._tagged().pgn()

    def __repr__(self) -> str:
        return f"<Record of {self.end().game}: {len(self.moves)} plies, {self.result}, {self.headers}>"


def parse_records(text: str | bytes, game: str = "nine", **rules: RuleValue) -> Iterator[Record]:
    """The games in a text. `game` and `rules` hold where its tags do not say otherwise.

    A bad game raises `RecordError`, which names its line. The iterator can then go on with the next.
    """
    data = text.encode() if isinstance(text, str) else text
    return map(Record._of, _native.Reader(data, Board(game, None, **rules)._game))


def read_records(
    file: str | os.PathLike[str] | IO[str] | IO[bytes], game: str = "nine", **rules: RuleValue
) -> Iterator[Record]:
    """As `parse_records`, for the file of this name, or an open one."""
    text = Path(file).read_bytes() if isinstance(file, str | os.PathLike) else file.read()
    return parse_records(text, game, **rules)
