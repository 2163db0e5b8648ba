"""A turn of a planetary assault as a story."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import cast

import attrs
from rich.text import Text

from render.text.assault.sentences import sentence
from render.text.ground.story import those_who
from render.text.names import unit_name
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.campaigns.assault import events
from sim.campaigns.assault.scenario import AssaultScenario
from sim.campaigns.assault.war import AssaultSnapshot
from sim.core.events import Destroyed
from sim.core.names import counted
from sim.core.status import Cause
from sim.files.records import Record
from sim.ground.events import Balked, Mounted, Moved, Place


def dateline(record: Record, number: int) -> Iterator[Text]:
    scenario = cast(AssaultScenario, record.scenario)
    landed_on = cast(AssaultSnapshot, record.turns[number].snapshot).landed_on
    notes = [f"{counted(number - landed_on, 'turn')} after the first landing"] if 0 < landed_on < number else []
    if scenario.begins and number:
        date = scenario.begins + datetime.timedelta(days=scenario.days_to_a_turn * (number - 1))
        notes.insert(0, f"{date.day} {date:%B} {date.year}")
    if notes:
        yield line((", ".join(notes) + ".", "dim"))


def story(record: Record, number: int) -> Iterator[Text]:
    happened = record.turns[number].events

    def told(*kinds: type) -> Iterator[Text]:
        return (sentence(record, attrs.evolve(event, dice=())) for event in happened if isinstance(event, kinds))

    yield from told(Balked, Mounted)
    yield from _by_place(
        record, ((each.unit, each.place) for each in of_kind(events.Landed, happened)), "lands at", "land at"
    )
    yield from _by_place(
        record, ((each.unit, each.path[-1]) for each in of_kind(Moved, happened)), "moves to", "move to"
    )
    yield from _shot_at(record, of_kind(events.BroadsideRolled, happened), "the guns of")
    yield from _shot_at(record, of_kind(events.SalvoRolled, happened), "a bombardment by")
    yield from told(events.ClashFought)
    for side in range(len(record.scenario.sides)):
        own = [each for each in of_kind(Destroyed, happened) if record.units[each.ship].side == side]
        yield from those_who(record, [e.ship for e in own if e.cause != Cause.CARRIER], "is destroyed", "are destroyed")
        yield from those_who(
            record, [e.ship for e in own if e.cause == Cause.CARRIER], "is lost aboard", "are lost aboard"
        )
    yield from told(events.SettlementTaken, events.ConvoySent)
    arrivals = [each.unit for each in of_kind(events.JumpedIn, happened)]
    yield from those_who(record, arrivals, "jumps into the system", "jump into the system")


def _by_place(record: Record, ends: Iterable[tuple[int, Place]], one: str, several: str) -> Iterator[Text]:
    groups = defaultdict[tuple[int, Place], list[int]](list)
    for unit, place in ends:
        groups[record.units[unit].side, place].append(unit)
    for (_, place), units in groups.items():
        name = record.scenario.vocabulary.name_of(*place)
        yield from those_who(record, units, f"{one} {name}", f"{several} {name}")


def _shot_at(
    record: Record, rolls: Iterable[events.BroadsideRolled | events.SalvoRolled], means: str
) -> Iterator[Text]:
    hits, attackers = Counter[int](), defaultdict[int, dict[int, None]](dict)
    for roll in (each for each in rolls if each.steps):
        hits[roll.target] += 1
        attackers[roll.target][roll.unit] = None
    for target, count in hits.items():
        names = joined(some_of([unit_name(record.scenario, unit) for unit in attackers[target]], "others"))
        yield line(unit_name(record.scenario, target), f" takes {counted(count, 'hit')} from {means} ", names, ".")
