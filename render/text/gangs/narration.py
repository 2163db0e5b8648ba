"""This module writes a round of a gang fight as a story: the attacks that hit, and what came of them."""

from collections.abc import Iterator

import attrs
from rich.text import Text

from render.text.gangs.sentences import sentence
from render.text.ground.story import those_who
from render.text.names import unit_name
from render.text.page import line
from render.text.telling import of_kind
from sim.core.events import Destroyed, Event, Withdrew
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.events import Balked, Moved, StructureFell
from sim.ground.profiles.gangs import events
from sim.ground.profiles.gangs.events import Injury, Trial

NEWS = (
    *(events.BattlefieldLaid, events.AttackerChosen, events.CrewChosen, events.UnderdogFound, events.CardDealt),
    *(events.CardPlayed, events.PriorityTaken, events.FinishedOff, events.BottleRolled, events.TideTurned),
    *(Balked, Destroyed, StructureFell),
)
NEWS_IF_FAILED = (Trial.AMMO, Trial.NERVE, Trial.DOOR)


def story(record: Record, number: int) -> Iterator[Text]:
    happened, states = record.turns[number].events, record.turns[number].snapshot.units
    arrivals = [each.unit for each in of_kind(Moved, happened) if each.enters]
    yield from those_who(record, arrivals, "comes onto the map", "come onto the map")
    fallen: set[int] = set()
    for event in happened:
        if isinstance(event, events.InjuryRolled) and event.injury == Injury.SERIOUS_INJURY:
            if event.unit in fallen:
                continue
            fallen.add(event.unit)
        if isinstance(event, events.HitRolled) and event.hits:
            verb = " strikes " if event.is_melee else " shoots "
            times = {1: "", 2: " twice"}.get(event.hits, f" {event.hits} times")
            yield line(
                unit_name(record.scenario, event.unit), verb, unit_name(record.scenario, event.target), f"{times}."
            )
        elif _is_news(event):
            yield sentence(record, attrs.evolve(event, dice=()))
    if misses := sum(not each.hits for each in of_kind(events.HitRolled, happened)):
        yield line(f"{counted(misses, 'attack')} {'misses' if misses == 1 else 'miss'}.")
    gone = [each.ship for each in of_kind(Withdrew, happened)]
    yield from those_who(record, [unit for unit in gone if states[unit].word == "fled"], "flees", "flee")
    yield from those_who(record, [unit for unit in gone if states[unit].word != "fled"], "gets away", "get away")


def _is_news(event: Event) -> bool:
    match event:
        case events.Tested():
            return event.trial == Trial.RALLY if event.is_passed else event.trial in NEWS_IF_FAILED
        case events.InjuryRolled():
            return event.injury == Injury.FLESH_WOUND or (
                event.injury == Injury.SERIOUS_INJURY and not event.is_recovery
            )
        case events.Deployed():
            return event.was_moved
    return isinstance(event, NEWS)
