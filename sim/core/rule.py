"""This module covers markers for code that runs both as plain Python and compiled.

docs/architecture.md lists what a rule may and may not do. Nothing here imports NumPy or Numba.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

Short = Annotated[int, "short"]
"""Compiled, such a field takes two bytes, and so holds less than 32,768."""

RULES: list[Callable[..., Any]] = []
FOR_THE_RECORD: list[Callable[..., Any]] = []

PLAIN_ONLY = {"plain_only": True}
"""The compiled path leaves out a record's field that has this metadata."""

NOBODY = -1
"""This stands in place of a side, unit or mine number."""


def rule(function: F) -> F:
    """Mark a function as one that a batch compiles."""
    RULES.append(function)
    return function


def for_the_record(function: F) -> F:
    """Mark a function that rules call only to describe what happens. Compiled, it is nothing."""
    FOR_THE_RECORD.append(function)
    return function


def by_reference(group: T) -> T:
    """Compiled, a named tuple of tables becomes a pointer, which is good until the calling function returns."""
    return group


def row(table: tuple[T, ...], key: int) -> T:
    """Look up by enum. Compiled, a bare table[key] takes a record's field but not an enum member."""
    return table[key]
