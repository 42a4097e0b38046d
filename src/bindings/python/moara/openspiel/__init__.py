"""moara in OpenSpiel's `nine_mens_morris`: a bot, and a judge of games and of Kaggle's episodes.

Only `Bot` needs the package `open_spiel`.
"""

from typing import TYPE_CHECKING

from .episode import Episode, read_episode
from .judging import Grade, Judgement, judge
from .rules import MAX_TURNS, to_board

if TYPE_CHECKING:
    from .bot import Bot as Bot

__all__ = ["MAX_TURNS", "Episode", "Grade", "Judgement", "judge", "read_episode", "to_board"]


def __getattr__(name: str) -> object:
    if name != "Bot":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .bot import Bot

    return Bot
