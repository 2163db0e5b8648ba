"""This module gathers a turn's fire, target by target, under any rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sim.battlespace.events import Attacked
from sim.campaigns.assault.events import BroadsideRolled, SalvoRolled
from sim.core.events import Damaged, Destroyed, Event
from sim.files.records import Record
from sim.fullthrust import events as fullthrust
from sim.fullthrust.rules.systems import Kind
from sim.ground.profile import Blow
from sim.ground.profiles.counters.events import ColumnRolled
from sim.ground.profiles.destiny.events import RollOpposed
from sim.ground.profiles.gangs.events import HitRolled
from sim.ground.profiles.strike.events import AttackRolled

LOBBED = (Blow.INDIRECT, Blow.BOMB)


class Volley(NamedTuple):
    ship: int
    target: int
    is_torpedo: bool
    rolled: int  # damage, or hits where damage is rolled apart


class Barrage(NamedTuple):
    """A barrage is all the fire on one target."""

    target: int
    volleys: list[Volley]
    damage: int  # that it took, or where that cannot be seen, that was rolled
    is_fatal: bool

    @property
    def firers(self) -> list[int]:
        """Return those that did most first."""
        return list(dict.fromkeys(each.ship for each in sorted(self.volleys, key=lambda each: -each.rolled)))


def barrages(record: Record, turn: int) -> list[Barrage]:
    """Those on one side come together, from the lightest to the heaviest."""
    happened, rolled, taken = record.turns[turn].events, Counter[tuple[int, int, bool]](), Counter[int]()
    for event in happened:
        if volley := _volley(event):
            rolled[volley[:3]] += max(0, volley.rolled)
        elif isinstance(event, Damaged):
            taken[event.ship] += event.points
    by_target: dict[int, list[Volley]] = {}
    for key, points in rolled.items():
        by_target.setdefault(key[1], []).append(Volley(*key, points))
    lost = {event.ship for event in happened if isinstance(event, Destroyed)}
    found = []
    for target, volleys in by_target.items():
        points = sum(each.rolled for each in volleys)
        found.append(Barrage(target, volleys, points and (taken[target] or points), target in lost))
    return sorted(found, key=lambda each: (-record.units[each.target].side, each.is_fatal, each.damage))


def dealt_and_taken(record: Record) -> tuple[Counter[int], Counter[int], Counter[int]]:
    """Return each unit's damage dealt, damage taken and kills.

    What a target lost in a turn is shared among its firers by what they rolled, and a kill goes to the foremost.
    """
    dealt, taken, kills = defaultdict[int, float](float), Counter[int](), Counter[int]()
    for turn in range(1, len(record.turns)):
        losses = dict(_losses(record, turn))
        taken.update(losses)
        for barrage in (each for each in barrages(record, turn) if each.damage):
            whole = sum(each.rolled for each in barrage.volleys)
            kills[barrage.firers[0]] += barrage.is_fatal
            for volley in barrage.volleys:
                dealt[volley.ship] += losses.get(barrage.target, 0) * volley.rolled / whole
    return Counter({unit: round(points) for unit, points in dealt.items()}), taken, kills


def _losses(record: Record, turn: int) -> Iterator[tuple[int, int]]:
    before, after = record.turns[turn - 1].snapshot.units, record.turns[turn].snapshot.units
    for number, (unit, was, now) in enumerate(zip(record.units, before, after, strict=True)):
        if (points := min(now.damage, unit.hull) - was.damage) > 0:
            yield number, points


def _volley(event: Event) -> Volley | None:
    match event:
        case fullthrust.BeamFired() | fullthrust.FightersAttacked() | Attacked():
            return Volley(event.ship, event.target, False, event.damage)
        case fullthrust.TorpedoFired() | fullthrust.MissilesStruck():
            return Volley(event.ship, event.target, True, event.damage)
        case fullthrust.NeedleFired():
            return Volley(event.ship, event.target, False, event.damage or event.is_hit)
        case fullthrust.DefenceFired(against=Kind.FIGHTER_GROUP):
            return Volley(event.ship, event.raider, False, event.kills)
        case AttackRolled():
            return Volley(event.unit, event.target, event.blow in LOBBED, event.damage)
        case ColumnRolled() if event.unit is not None:
            return Volley(event.unit, event.target, event.blow in LOBBED, event.steps)
        case RollOpposed() if event.target is not None:
            return Volley(event.unit, event.target, False, event.is_hit)
        case HitRolled():
            return Volley(event.unit, event.target, False, event.hits)
        case BroadsideRolled() | SalvoRolled():
            return Volley(event.unit, event.target, isinstance(event, SalvoRolled), event.steps)
    return None
