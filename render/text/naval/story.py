"""This module covers pieces of a turn's story."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from rich.text import Text

from render.text.names import unit_name
from render.text.naval.objectives import objective_news
from render.text.naval.sentences import CAUSES, with_dice, words_for
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.battle.seen import SeenRecord, is_veiled
from sim.core.contacts import contact_name
from sim.core.events import Destroyed, Event
from sim.core.status import Cause
from sim.files.records import Record
from sim.space import events


def arrivals(record: Record, number: int) -> Iterator[Text]:
    for by_jump_point, verb in ((True, "Through the jump point"), (False, "Onto the field")):
        arrived = of_kind(events.Arrived, record.turns[number].events)
        if names := [unit_name(record.scenario, each.ship) for each in arrived if each.by_jump_point == by_jump_point]:
            yield line(f"{verb} {'comes' if len(names) == 1 else 'come'} ", joined(some_of(names, "others")), ".")


def identifications(record: Record, number: int) -> Iterator[Text]:
    """Tell of the ships that a side has known only as contacts until now."""
    identified = dict.fromkeys(event.ship for event in of_kind(events.Identified, record.turns[number].events))
    if identified and not isinstance(record, SeenRecord):
        yield line(
            "Sensors identify ", joined(some_of([unit_name(record.scenario, n) for n in identified], "others")), "."
        )
        return
    for ship in identified:
        contact = contact_name(record.scenario.contact_word, record.turns[-1].snapshot.units[ship].contact)
        design = record.units[ship].design
        yield line(f"{contact} is identified as ", unit_name(record.scenario, ship), f" ({design}).")


def passages(record: Record, number: int) -> Iterator[Text]:
    """Tell what the terrain did, short of harm."""
    happened, scenario = record.turns[number].events, record.scenario
    for event in happened:
        if isinstance(event, events.Swung) or (isinstance(event, events.RockMet) and event.is_clear):
            yield with_dice(scenario, attrs.evolve(event, dice=()), words_for(scenario, event))
    if lost := dict.fromkeys(each.ship for each in of_kind(events.LockTried, happened) if not each.is_locked):
        names = joined(some_of([unit_name(scenario, ship) for ship in lost], "others"))
        yield line(names, f" lose{'s' * (len(lost) == 1)} a target in the dust.")


def turning_points(record: Record, number: int) -> Iterator[Text]:
    """Tell of the objectives, of fleets that break off, and of reinforcements."""
    yield from objective_news(record, number)
    for event in record.turns[number].events:
        if isinstance(event, events.BrokeOff | events.ArrivalRolled):
            yield with_dice(record.scenario, attrs.evolve(event, dice=()), words_for(record.scenario, event))


def is_seen_from_afar(record: Record, number: int, ship: int) -> bool:
    """Say whether the turn's events leave out what befell the ship."""
    return is_veiled(record, max(0, number - 1), ship) and is_veiled(record, number, ship)


def from_afar(
    record: Record, ship: int, happened: Sequence[Event], shots: Sequence[Any], more: str, points: str = "damage"
) -> Iterator[Text]:
    """Tell what can be told of a veiled ship: the fire on it, and whether that was the end of it."""
    firers = some_of(
        [unit_name(record.scenario, each) for each in dict.fromkeys(shot.ship for shot in shots)], "others"
    )
    damage = sum(shot.damage for shot in shots)
    parts: list[str | Text] = (
        [line("is fired on by ", joined(firers), f", who roll{'s' * (len(firers) == 1)} {damage or 'no'} {points}")]
        if shots
        else []
    )
    parts += [more] if more else []
    for wreck in of_kind(Destroyed, happened):
        by_terrain = wreck.cause in (Cause.ASTEROID, Cause.ASTEROID_FIELD, Cause.DUST, Cause.PLANET)
        parts.append(line(("is destroyed", "bold"), f" by {CAUSES[wreck.cause]}" * by_terrain))
    parts += [Text("strikes her colours", "bold")] if of_kind(events.ColoursTested, happened) else []
    if parts:
        yield line(unit_name(record.scenario, ship), " ", joined(parts, ", and "), ".")
