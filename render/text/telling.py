"""This module picks out a turn's events, and keeps a long list short."""

from collections.abc import Sequence
from typing import TypeVar

from rich.text import Text

from sim.core.events import Event

E = TypeVar("E", bound=Event)
MOST_NAMED = 5


def of_kind(kind: type[E], happened: Sequence[Event]) -> list[E]:
    return [event for event in happened if isinstance(event, kind)]


def some_of(names: Sequence[str | Text], noun: str) -> list[str | Text]:
    """Return the first few of a long list, and a count of the rest."""
    if len(names) <= MOST_NAMED:
        return list(names)
    return [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} {noun}"]
