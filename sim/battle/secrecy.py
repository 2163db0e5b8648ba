"""A record as one side may know it. Whatever draws or writes for a side is given this, and so cannot leak."""

import attrs

from sim.core.events import Event
from sim.core.state import UnitState
from sim.core.status import Status
from sim.files.records import Record, Turn
from sim.space.events import OrderRefused

OUT_OF_SIGHT = (Status.WAITING, Status.CARRIED)


@attrs.frozen(kw_only=True)
class SeenRecord(Record):
    """It cannot be resumed or verified: it has no dice."""

    side: int


def as_seen(record: Record, side: int) -> SeenRecord:
    turns = tuple(_turn_as_seen(record, number, side) for number in range(len(record.turns)))
    return SeenRecord(**attrs.asdict(attrs.evolve(record, turns=turns, seed=0), recurse=False), side=side)


def is_hidden(record: Record, unit: int, state: UnitState) -> bool:
    """An enemy that has yet to arrive, or is aboard another."""
    return isinstance(record, SeenRecord) and record.units[unit].side != record.side and state.status in OUT_OF_SIGHT


def _turn_as_seen(record: Record, number: int, side: int) -> Turn:
    turn, before = record.turns[number], record.turns[max(0, number - 1)].snapshot
    own = {unit for unit, state in enumerate(before.units) if state.controller == side}
    names = {record.units[unit].name for unit in own}
    return Turn(
        {name: order for name, order in turn.orders.items() if name in names},
        tuple(event for event in turn.events if _is_told(event, own)),
        attrs.evolve(turn.snapshot, dice=(0, 0, 0, 0)),
    )


def _is_told(event: Event, own: set[int]) -> bool:
    return not isinstance(event, OrderRefused) or event.ship in own
