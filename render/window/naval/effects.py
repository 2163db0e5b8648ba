"""This module says which of a naval turn's events are shown, and how."""

from collections.abc import Iterator, Sequence

from render.chart.fire import barrages
from render.window import paint
from render.window.effects import Effects, Happening
from render.window.timeline import MOVING, RESULTS
from sim.battlespace.events import Collided, FighterLost, Intercepted, ScreenLaid
from sim.core.events import Damaged, Destroyed, Event, Withdrew
from sim.core.status import Cause
from sim.files.records import Record
from sim.fullthrust.events import (
    LeftAHulk,
    Ram,
    RamTried,
)
from sim.fullthrust.rules.designs.design import FIGHTER_GROUP
from sim.space import events


def effects_of(record: Record, turn: int) -> Effects:
    happened, units = record.turns[turn].events, record.units
    flashes = {event.ship for event in happened if isinstance(event, FighterLost)}
    flashes |= {each.ship for each in happened if isinstance(each, Damaged) and units[each.ship].kind == FIGHTER_GROUP}
    return Effects(barrages(record, turn), units, map(_happening, happened), dict(_wrecks(happened)), flashes)


def _wrecks(happened: Sequence[Event]) -> Iterator[tuple[int, float]]:
    flown = {event.ship: event.end for event in happened if isinstance(event, events.LegFlown)}
    for event in happened:
        if isinstance(event, Destroyed) and event.cause != Cause.CARRIER:
            until = flown.get(event.ship, 1.0)
            yield event.ship, until * MOVING if until < 1 else RESULTS


def _happening(event: Event) -> Happening | None:
    match event:
        case events.Arrived():
            return Happening(event.ship, 0.0, paint.JUMP if event.by_jump_point else paint.FAINT, "")
        case events.Launched():
            return Happening(event.carrier, 0.8 * MOVING, paint.SAFE, "launches")
        case events.Undocked():
            return Happening(event.carrier, RESULTS, paint.SAFE, "casts off")
        case events.Recovered() | events.Docked():
            return Happening(event.ship, RESULTS, paint.SAFE, "docks" if isinstance(event, events.Docked) else "lands")
        case events.JumpedOut() | Withdrew():
            return Happening(
                event.ship, RESULTS, paint.JUMP, "jumps" if isinstance(event, events.JumpedOut) else "leaves"
            )
        case events.ChargeTested(charged=True):
            return Happening(event.ship, RESULTS, paint.JUMP, "drive charged")
    return _of_fighting(event) or _of_colours(event)


def _of_fighting(event: Event) -> Happening | None:
    match event:
        case RamTried(result=Ram.STRUCK):
            return Happening(event.ship, MOVING, paint.BLAST, "rams", event.target)
        case events.RockMet(is_clear=True):
            return Happening(event.ship, MOVING / 2, paint.WARNING, "scrapes past")
        case LeftAHulk():
            return Happening(event.ship, RESULTS, paint.WARNING, "a hulk")
        case Intercepted(is_destroyed=True):
            return Happening(event.ship, MOVING, paint.SAFE, "stops missiles")
        case ScreenLaid():
            return Happening(event.ship, MOVING, paint.SAFE, "lays a screen")
        case Collided():
            return Happening(event.ship, MOVING, paint.BLAST, "collides")
    return None


def _of_colours(event: Event) -> Happening | None:
    match event:
        case events.ColoursTested(struck=True):
            return Happening(event.ship, RESULTS, paint.WHITE, "strikes")
        case events.PrizeTaken():
            return Happening(event.ship, RESULTS, paint.WHITE, "taken", event.captor)
        case events.Boarded():
            return Happening(event.boarder, MOVING, paint.WHITE, "boards", event.ship)
        case events.Recaptured():
            return Happening(event.ship, RESULTS, paint.WHITE, "recaptured", event.rescuer)
        case events.StrikeLapsed() | events.SurrenderRefused():
            return Happening(event.ship, RESULTS, paint.WHITE, "fights on")
    return None
