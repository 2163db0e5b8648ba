"""This module writes a turn of a planetary assault as a story."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
from sim.campaigns.assault.state import AssaultSnapshot
from sim.core.events import Damaged, Destroyed, Event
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
    yield from _shot_at(record, happened, events.BroadsideRolled, "the guns of")
    yield from _shot_at(record, happened, events.SalvoRolled, "a bombardment by")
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
    record: Record, happened: Sequence[Event], kind: type[events.BroadsideRolled | events.SalvoRolled], means: str
) -> Iterator[Text]:
    """Tell the steps that each target did lose, which follow the rolls and may be fewer than they called for."""
    lost, attackers = Counter[int](), defaultdict[int, dict[int, None]](dict)
    is_due = False
    for event in happened:
        if isinstance(event, kind) and event.steps:
            attackers[event.target][event.unit] = None
        elif isinstance(event, Damaged) and is_due and event.ship in attackers:
            lost[event.ship] += event.points
        is_due = isinstance(event, kind) or (is_due and kind is events.BroadsideRolled)
    for target, steps in lost.items():
        names = joined(some_of([unit_name(record.scenario, unit) for unit in attackers[target]], "others"))
        yield line(unit_name(record.scenario, target), f" loses {counted(steps, 'step')} to {means} ", names, ".")
