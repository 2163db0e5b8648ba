"""This module covers fighters and ordnance in a turn's story."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich.text import Text

from render.text.fullthrust.sentences import ordnance_name
from render.text.names import unit_name
from render.text.naval.sentences import CAUSES
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.core.events import Damaged, Destroyed, Event
from sim.core.names import counted, listed
from sim.core.status import Cause
from sim.files.records import Record
from sim.fullthrust import events as fullthrust
from sim.fullthrust.rules.systems import Kind
from sim.space import events as space


def launches(record: Record, events: Sequence[Event]) -> Iterator[Text]:
    """Tell of launches and recoveries, which both come before any fire."""
    yield from _by_carrier(record, "launches", of_kind(space.Launched, events))
    yield from _by_carrier(record, "recovers", of_kind(space.Recovered, events))
    sent: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for event in events:
        match event:
            case fullthrust.SalvoLaunched():
                sent[event.ship]["plasma bolt" if event.strength else "salvo"] += 1
            case fullthrust.MissileFlown(is_launch=True):
                sent[event.ship][ordnance_name(event.weapon)] += 1
    lost = Counter(
        (each.ship, ordnance_name(each.weapon)) for each in of_kind(fullthrust.MissileLost, events) if not each.is_burnt
    )
    for ship, counts in sent.items():
        wasted = lost.pop((ship, "salvo"), 0)
        which = "which" if wasted == counts.total() else f"and {counted(wasted, 'salvo')}"
        fate = f", {which} find{'s' * (wasted == 1)} nothing" if wasted else ""
        fate += _fate_of_bolts(ship, events)
        fired = listed(counted(count, name) for name, count in counts.items())
        yield line(unit_name(record.scenario, ship), f" fires {fired}{fate}.")
    for ship in dict.fromkeys(ship for ship, _ in lost):
        spent = listed(counted(count, name) for (whose, name), count in lost.items() if whose == ship)
        yield line(unit_name(record.scenario, ship), f" has {spent} run out of fuel.")
    for ship, count in Counter(mine.ship for mine in of_kind(fullthrust.MineLaid, events)).items():
        yield line(unit_name(record.scenario, ship), f" lays {counted(count, 'mine')}.")


def _fate_of_bolts(ship: int, events: Sequence[Event]) -> str:
    bursts = [each for each in of_kind(fullthrust.BoltBurst, events) if each.ship == ship]
    if bursts and not any(each.strength for each in bursts):
        return ", which defences shoot away"
    caught = (each for each in of_kind(fullthrust.MissilesStruck, events) if each.weapon == Kind.PLASMA_BOLT_LAUNCHER)
    return ", catching nothing" if bursts and not any(each.ship == ship for each in caught) else ""


def fighter_news(record: Record, number: int) -> Iterator[Text]:
    events = record.turns[number].events
    if shy := [unit_name(record.scenario, t.ship) for t in of_kind(fullthrust.MoraleTested, events) if not t.attacks]:
        yield line(joined(shy), " will not press the attack.")
    for group in (unit for unit, each in enumerate(record.units) if each.fighters):
        yield from _losses(record, number, group)


def _by_carrier(record: Record, verb: str, events: Sequence[space.Launched | space.Recovered]) -> Iterator[Text]:
    for carrier in dict.fromkeys(event.carrier for event in events):
        groups = [unit_name(record.scenario, event.ship) for event in events if event.carrier == carrier]
        yield line(unit_name(record.scenario, carrier), f" {verb} ", joined(some_of(groups, "more groups")), ".")


def _losses(record: Record, number: int, group: int) -> Iterator[Text]:
    events, name = record.turns[number].events, unit_name(record.scenario, group)
    harm = [each for each in of_kind(Damaged, events) if each.ship == group]
    end = next((each.cause for each in of_kind(Destroyed, events) if each.ship == group), None)
    foes = [each.ship for each in of_kind(fullthrust.FightersAttacked, events) if each.target == group and each.damage]
    foes += [each.ship for each in of_kind(fullthrust.MissilesStruck, events) if each.target == group]
    foes += [
        each.ship
        for each in of_kind(fullthrust.DefenceFired, events)
        if each.raider == group and each.against == Kind.FIGHTER_GROUP and each.kills
    ]
    sources: list[str | Text] = [unit_name(record.scenario, foe) for foe in dict.fromkeys(foes)]
    sources += [CAUSES[each.cause] for each in harm if each.cause != Cause.FIRE]
    if end == Cause.STRANDED:
        yield line(name, " ", ("is lost", "bold"), f", {CAUSES[end]}.")
    elif end == Cause.CARRIER:
        yield line(name, " ", ("is lost", "bold"), " in its hangar.")
    elif end is not None:
        yield line(name, " ", ("is wiped out", "bold"), " by ", joined(sources or [CAUSES[end]]), ".")
    elif harm:
        left = record.units[group].hull - record.turns[number].snapshot.units[group].damage
        lost = counted(sum(each.points for each in harm), "fighter")
        yield line(name, f" loses {lost} to ", joined(sources or [CAUSES[Cause.FIRE]]), f": {left} left.")
    elif sources:  # under fog of war
        yield line(name, " is hit by ", joined(sources), ".")
