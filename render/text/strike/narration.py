"""This module writes a turn of an Alpha Strike battle as a story, with a line for each unit that suffered."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs
from rich.text import Text

from render.text.ground.sentences import ENDS
from render.text.ground.story import aftermath, manoeuvres, those_who
from render.text.names import unit_name
from render.text.page import joined, line
from render.text.strike.sentences import critical_in_words, sentence
from render.text.telling import of_kind, some_of
from sim.core.events import Damaged, Destroyed, Event, subject_of
from sim.core.names import counted, listed
from sim.core.status import Cause
from sim.files.records import Record
from sim.ground.events import Crippled
from sim.ground.profile import PHYSICAL
from sim.ground.profiles.strike import events
from sim.ground.profiles.strike.element import SHUTDOWN
from sim.ground.profiles.strike.events import Critical


def story(record: Record, number: int) -> Iterator[Text]:
    happened = record.turns[number].events
    yield from manoeuvres(record, happened)
    for event in happened:
        if isinstance(event, events.Engaged | events.AltitudeChanged | events.StructureAttacked):
            yield sentence(record, attrs.evolve(event, dice=()))
    befell: dict[int, list[Event]] = defaultdict(list)
    for event in happened:
        if isinstance(event, events.AttackRolled):
            befell[event.target].append(event)
        elif isinstance(event, Damaged | Destroyed | Crippled | events.CriticalRolled):
            befell[subject_of(event) or 0].append(event)
    worn = {each.ship: each.points for each in of_kind(Damaged, happened) if each.cause == Cause.EARLIER_FIGHTING}
    yield from those_who(record, list(worn), "starts damaged", f"start damaged, by {sum(worn.values())} in all")
    yield from (_fortunes(record, number, unit, its) for unit, its in befell.items() if unit not in worn)
    shut = [each.unit for each in of_kind(events.HeatChanged, happened) if each.heat == SHUTDOWN]
    yield from those_who(record, shut, "shuts down", "shut down")
    dry = [each.unit for each in of_kind(events.AmmunitionChanged, happened) if not each.attacks]
    yield from those_who(record, dry, "runs short of ammunition", "run short of ammunition")
    yield from aftermath(record, number)


def _fortunes(record: Record, number: int, unit: int, happened: Sequence[Event]) -> Text:
    attacks, deaths = of_kind(events.AttackRolled, happened), of_kind(Destroyed, happened)
    damage, hull = sum(each.points for each in of_kind(Damaged, happened)), record.units[unit].hull
    parts: list[str | Text] = []
    for verb, is_physical in (("is fired on by ", False), ("is set upon by ", True)):
        if names := [unit_name(record.scenario, e.unit) for e in attacks if (e.blow in PHYSICAL) == is_physical]:
            parts.append(line(verb, joined(some_of(names, "others"))))
    left = "" if deaths else f" ({hull - record.turns[number].snapshot.units[unit].damage} of {hull} left)"
    parts.append(f"takes {damage}{left}" if damage else "is unharmed")
    results = [each.result for each in of_kind(events.CriticalRolled, happened) if each.result != Critical.NO_EFFECT]
    if results and not deaths:
        parts.append(f"suffers {counted(len(results), 'critical')} ({listed(map(critical_in_words, results))})")
    parts += [Text("is crippled", "bold")] if of_kind(Crippled, happened) else []
    parts += [Text(f"is destroyed{ENDS.get(each.cause, '')}", "bold") for each in deaths]
    return line(unit_name(record.scenario, unit), " ", joined(parts, ", and "), ".")
