"""This module finds a battle's turning points: its kills, strikes, captures and escapes."""

import enum
from typing import NamedTuple

from sim.core.events import Destroyed, Event, Withdrew
from sim.core.status import Cause
from sim.files.records import Record
from sim.ground.events import WithdrawalBegun
from sim.space import events


class Turning(enum.Enum):
    """Each value says it of one unit, and then of several."""

    KILL = "is destroyed", "are destroyed"
    STRIKE = "strikes her colours", "strike their colours"
    CAPTURE = "is taken", "are taken"
    JUMP = "gets away", "get away"
    ROUT = "is forced back", "are forced back"


class Mark(NamedTuple):
    turn: int
    kind: Turning
    unit: int


def marks_of(record: Record) -> list[Mark]:
    found = ((number, _turning(event)) for number, turn in enumerate(record.turns) for event in turn.events)
    return list(dict.fromkeys(Mark(number, *each) for number, each in found if each))


def _turning(event: Event) -> tuple[Turning, int] | None:
    match event:
        case Destroyed() if event.cause != Cause.CARRIER:
            return Turning.KILL, event.ship
        case events.ColoursTested(struck=True):
            return Turning.STRIKE, event.ship
        case events.PrizeTaken():
            return Turning.CAPTURE, event.ship
        case events.JumpedOut() | Withdrew():
            return Turning.JUMP, event.ship
        case WithdrawalBegun():
            return Turning.ROUT, event.unit
    return None
