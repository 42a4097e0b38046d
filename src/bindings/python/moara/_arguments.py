"""Turns what callers pass into what the native module takes."""

import operator
import os
from collections.abc import Mapping
from typing import SupportsIndex, TypeAlias

OptionValue: TypeAlias = bool | int | str | os.PathLike[str]


def whole_number(name: str, value: float | SupportsIndex, least: int, most: int) -> int:
    """An integer within limits. A float such as `1e4` counts as one."""
    if isinstance(value, float) and not value.is_integer():
        raise ValueError(f"{name} must be a whole number, not {value}")
    try:
        number = int(value) if isinstance(value, float) else operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return number


def texts(keywords: Mapping[str, OptionValue]) -> list[tuple[str, str]]:
    """Rules or options, with their values spelt as on the command line."""
    return [(name, _text(value)) for name, value in keywords.items()]


def _text(value: OptionValue | float) -> str:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
