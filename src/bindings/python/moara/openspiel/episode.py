"""Reads the replay of a game in Kaggle's environment `open_spiel_nine_mens_morris`."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .rules import require_morris, to_board


@dataclass(frozen=True)
class Episode:
    """One game of Kaggle's."""

    actions: list[int]
    players: tuple[str, str] | None = None
    """The names of White and Black."""
    has_old_rules: bool = False
    """Whether it shows a legal move missing: before version 2.0, OpenSpiel let no stone slide to point 0."""


def read_episode(source: str | os.PathLike[str] | Mapping[str, Any]) -> Episode:
    """Reads a replay's JSON file, or what `env.toJSON()` gives. Anything else raises `ValueError`."""
    try:
        replay = source if isinstance(source, Mapping) else json.loads(Path(source).read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the file is not JSON: {error}") from None
    require_morris(_field(replay, "configuration", "openSpielGameName", kind=str))
    history = _field(replay, "info", "actionHistory", kind=list)
    if not all(str(action).isdecimal() for action in history):
        raise ValueError("the episode's info.actionHistory holds something other than action numbers")
    actions = list(map(int, history))
    to_board(actions)
    names = replay["info"].get("TeamNames")
    players = (str(names[0]), str(names[1])) if isinstance(names, list) and len(names) == 2 else None
    return Episode(actions, players, _lacks_a_legal_action(replay, actions))


def _field(replay: object, *path: str, kind: type) -> Any:
    for name in path:
        replay = replay.get(name) if isinstance(replay, Mapping) else None
    if not isinstance(replay, kind):
        raise ValueError(f"this is no episode of an OpenSpiel game: it has no {'.'.join(path)}")  # noqa: TRY004
    return replay


def _lacks_a_legal_action(replay: Mapping[str, Any], actions: list[int]) -> bool:
    """Compares the legal actions that the players were shown, if the replay has them, with today's."""
    try:
        # Step 0 is empty, and step 1 shows the position after any opening that was prescribed.
        opening = len(replay["info"].get("initialActions", ()))
        for played, step in enumerate(replay.get("steps", [])[1:], opening):
            shown = {action for seat in step for action in seat["observation"].get("legalActions", ())}
            if shown and shown < set(to_board(actions[:played]).legal_actions()):
                return True
    except (AttributeError, KeyError, TypeError):
        raise ValueError("the episode's steps are not as Kaggle writes them") from None
    return False
