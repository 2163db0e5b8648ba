"""This module covers events: what a turn yields.

Their class, field and enum member names are part of the record format.
"""

from typing import Annotated, ClassVar

import attrs

from sim.core.dice import Dice
from sim.core.knowledge import Audience, Witness
from sim.core.rule import for_the_record
from sim.core.status import Cause

# Positions in the scenario's lists. The record reader checks each against its list.
SideId = Annotated[int, "side"]
UnitId = Annotated[int, "unit"]
MineId = Annotated[int, "mine"]
WeaponId = Annotated[int, "weapon"]

OPTIONAL = {"optional": True}
"""A record leaves out a field with this metadata while it has its default."""


@attrs.frozen
class Event:
    """An event is something that happened. No side sees it unless its class names an audience.

    Compiled, building an event and emitting it are both nothing.
    """

    dice: tuple[int, ...] = attrs.field(default=(), kw_only=True, metadata=OPTIONAL)
    """The log fills in the faces that were rolled for it."""

    audience: ClassVar[Audience] = Audience.NOBODY
    shows_dice: ClassVar[bool] = False  # to all its audience, and not only to insiders

    def is_seen_by(self, witness: Witness) -> bool:
        return witness.is_among(self.audience)


class PublicEvent(Event):
    __slots__ = ()
    audience = Audience.ANYONE


class InsideEvent(Event):
    __slots__ = ()
    audience = Audience.INSIDERS


class CommandEvent(Event):
    __slots__ = ()
    audience = Audience.COMMANDER


def event_kinds(base: type[Event] = Event) -> list[type[Event]]:
    """List those of the games imported so far. attrs leaves a first draft of each class, with no slots, lying about."""
    declared = (each for each in base.__subclasses__() if "__slots__" in vars(each))
    return [kind for each in declared for kind in event_kinds(each) or [each]]


@attrs.frozen
class InitiativeWon(PublicEvent):
    side: SideId


@attrs.frozen
class Damaged(InsideEvent):
    """`points` is what the ship lost, which is never more than it had."""

    ship: UnitId
    points: int
    cause: Cause


@attrs.frozen
class Destroyed(PublicEvent):
    ship: UnitId
    cause: Cause


@attrs.frozen
class Withdrew(PublicEvent):
    ship: UnitId


def subject_of(event: Event) -> int | None:
    """Return the unit that it happened to, or that did it."""
    return getattr(event, "ship", getattr(event, "unit", None))


@attrs.define
class Log:
    """A log gives each event the dice rolled since the one before, so that no die goes unrecorded."""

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
