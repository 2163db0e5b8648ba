"""Events: what a turn yields. Their class, field and enum member names are part of the record format."""

from typing import Annotated

import attrs

from sim.core.dice import Dice
from sim.core.rule import for_the_record
from sim.core.status import Cause

# Positions in the scenario's lists. The record reader checks each against its list.
SideId = Annotated[int, "side"]
UnitId = Annotated[int, "unit"]
MineId = Annotated[int, "mine"]

OPTIONAL = {"optional": True}
"""Metadata for a stored field that a record leaves out while it has its default."""


@attrs.frozen
class Event:
    """Something that happened. Compiled, building an event and emitting it are both nothing."""

    dice: tuple[int, ...] = attrs.field(default=(), kw_only=True, metadata=OPTIONAL)
    """The faces rolled for it, which the log fills in."""


@attrs.frozen
class InitiativeWon(Event):
    side: SideId


@attrs.frozen
class Damaged(Event):
    """`points` is what the ship lost, which is never more than it had."""

    ship: UnitId
    points: int
    cause: Cause


@attrs.frozen
class Destroyed(Event):
    ship: UnitId
    cause: Cause


@attrs.frozen
class Withdrew(Event):
    ship: UnitId


def subject_of(event: Event) -> int | None:
    """The unit that it happened to, or that did it."""
    return getattr(event, "ship", getattr(event, "unit", None))


@attrs.define
class Log:
    """Gives each event the dice rolled since the one before, so that no die goes unrecorded."""

    dice: Dice
    events: list[Event] = attrs.Factory(list)

    def add(self, event: Event) -> None:
        if self.dice.on_table:
            event = attrs.evolve(event, dice=tuple(self.dice.on_table))
            self.dice.on_table.clear()
        self.events.append(event)

    def take(self) -> tuple[Event, ...]:
        events, self.events = self.events, []
        return tuple(events)


@for_the_record
def emit(log: Log | None, event: Event) -> None:
    if log is not None:
        log.add(event)
