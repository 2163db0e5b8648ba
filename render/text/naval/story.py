"""Pieces of a turn's story."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.text import Text

from render.text.names import unit_name
from render.text.page import joined, line
from sim.core.events import Event
from sim.files.records import Record
from sim.space import events

E = TypeVar("E", bound=Event)
MOST_NAMED = 5


def of_kind(kind: type[E], happened: Sequence[Event]) -> list[E]:
    return [event for event in happened if isinstance(event, kind)]


def some_of(names: Sequence[str | Text], noun: str) -> list[str | Text]:
    """The first few of a long list, and a count of the rest."""
    if len(names) <= MOST_NAMED:
        return list(names)
    return [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} {noun}"]


def arrivals(record: Record, number: int) -> Iterator[Text]:
    for by_jump_point, verb in ((True, "Through the jump point"), (False, "Onto the field")):
        arrived = of_kind(events.Arrived, record.turns[number].events)
        if names := [unit_name(record.scenario, each.ship) for each in arrived if each.by_jump_point == by_jump_point]:
            yield line(f"{verb} {'comes' if len(names) == 1 else 'come'} ", joined(some_of(names, "others")), ".")
