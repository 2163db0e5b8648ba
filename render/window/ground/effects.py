"""This module says which of a ground turn's events are shown, and how."""

from render.chart.fire import barrages
from render.window import paint
from render.window.effects import Effects, Happening
from render.window.timeline import MOVING, RESULTS
from sim.core.events import Destroyed, Event, Withdrew
from sim.files.records import Record
from sim.ground import events
from sim.ground.profile import PHYSICAL, Blow
from sim.ground.profiles.counters import events as counters
from sim.ground.profiles.destiny import events as destiny
from sim.ground.profiles.gangs import events as gangs
from sim.ground.profiles.strike.element import SHUTDOWN
from sim.ground.profiles.strike.events import AttackRolled, HeatChanged


def effects_of(record: Record, turn: int) -> Effects:
    happened = record.turns[turn].events
    wrecks = {event.ship: RESULTS for event in happened if isinstance(event, Destroyed)}
    return Effects(barrages(record, turn), record.units, map(_happening, happened), wrecks)


def _happening(event: Event) -> Happening | None:
    match event:
        case events.Revealed():
            return Happening(event.unit, 0.6 * MOVING, paint.WARNING, "" if event.finder is None else "found")
        case events.Challenged():
            return Happening(event.unit, MOVING, paint.BLAST, "challenge", event.target)
        case events.HonourBreached():
            return Happening(event.unit, MOVING, paint.DANGER, "dishonour")
        case AttackRolled() if event.blow in (*PHYSICAL, Blow.POINT_BLANK):
            return Happening(event.unit, MOVING, paint.WHITE, event.blow.word)
        case events.Crippled():
            return Happening(event.unit, RESULTS, paint.WARNING, "crippled")
        case HeatChanged() if event.heat == SHUTDOWN:
            return Happening(event.unit, RESULTS, paint.SUN, "shuts down")
        case Withdrew():
            return Happening(event.ship, MOVING, paint.SAFE, "leaves")
    return _of_counters(event) or _of_skirmishes(event)


def _of_counters(event: Event) -> Happening | None:
    match event:
        case counters.ColumnRolled(unit=None) if event.steps:
            return Happening(event.target, 0.9 * MOVING, paint.BLAST, "mines")
        case counters.DisruptionRolled(is_disrupted=True):
            return Happening(event.unit, RESULTS, paint.WARNING, "")
        case counters.HulkTaken():
            return Happening(event.unit, MOVING, paint.SAFE, "storehouse" if event.is_storehouse else "hulk taken")
        case counters.Salvaged():
            return Happening(event.unit, MOVING, paint.SAFE, "salvage")
    return None


def _of_skirmishes(event: Event) -> Happening | None:
    match event:
        case destiny.LootTaken():
            return Happening(event.unit, MOVING, paint.SAFE, "loot")
        case destiny.ObjectiveHit():
            return Happening(event.unit, MOVING, paint.BLAST, "raid")
        case destiny.LocationLost():
            return Happening(event.unit, RESULTS, paint.WARNING, event.location.word)
        case gangs.InjuryRolled(injury=gangs.Injury.SERIOUS_INJURY, is_recovery=False):
            return Happening(event.unit, RESULTS, paint.DANGER, "down")
        case gangs.RunRolled():
            return Happening(event.unit, 0.6 * MOVING, paint.WARNING, "charge" if event.is_charge else "broken")
    return None
