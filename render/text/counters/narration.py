"""This module writes a turn of a BattleForce battle as a story, with a line for each counter that suffered."""

from collections import defaultdict
from collections.abc import Iterator

import attrs
from rich.text import Text

from render.text.counters.sentences import sentence
from render.text.ground.story import aftermath, manoeuvres, those_who
from render.text.names import unit_name
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.core.events import Damaged, Destroyed
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.profiles.counters import events

NEWS = (events.StorehouseHidden, events.HulkTaken, events.Salvaged, events.TruceOffered)


def story(record: Record, number: int) -> Iterator[Text]:
    happened = record.turns[number].events
    aside = [each.unit for each in of_kind(events.SetAside, happened)]
    yield from those_who(record, aside, "is set aside", "are set aside")
    if bought := of_kind(events.Bought, happened):
        cost = counted(sum(record.units[each.unit].points for each in bought), "point")
        yield from those_who(record, [each.unit for each in bought], f"is bought for {cost}", f"are bought for {cost}")
    yield from manoeuvres(record, happened)
    destroyed = {each.ship for each in of_kind(Destroyed, happened)}
    last_deeds = [e for e in happened if isinstance(e, (events.HulkTaken, events.Salvaged)) and e.unit in destroyed]
    yield from (sentence(record, event) for event in last_deeds)
    rolls, attackers = of_kind(events.ColumnRolled, happened), defaultdict[int, list[str | Text]](list)
    for roll in (each for each in rolls if each.steps):
        attackers[roll.target].append("mines" if roll.unit is None else unit_name(record.scenario, roll.unit))
    if rolls:
        telling = sum(each.steps > 0 for each in rolls)
        yield line(f"{counted(len(rolls), 'attack')}, of which {telling} {'tells' if telling == 1 else 'tell'}.")
    for unit, names in attackers.items():
        steps = sum(each.points for each in of_kind(Damaged, happened) if each.ship == unit)
        fate = (" is destroyed by ", "bold") if unit in destroyed else f" loses {counted(steps, 'step')} to "
        yield line(unit_name(record.scenario, unit), fate, joined(some_of(names, "others")), ".")
    shaken = [each.unit for each in of_kind(events.DisruptionRolled, happened) if each.is_disrupted]
    yield from those_who(record, [unit for unit in shaken if unit not in destroyed], "is disrupted", "are disrupted")
    for event in happened:
        is_call = isinstance(event, events.ReinforcementsRolled) and event.called
        if is_call or (isinstance(event, NEWS) and event not in last_deeds):
            yield sentence(record, attrs.evolve(event, dice=()))
    yield from aftermath(record, number)
    yield from (sentence(record, event) for event in of_kind(events.PointsTotalled, happened))
