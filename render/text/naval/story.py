"""This module covers pieces of a turn's story."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from render.text.names import unit_name
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.battle.seen import SeenRecord, is_veiled
from sim.core.contacts import contact_name
from sim.core.events import Destroyed, Event
from sim.files.records import Record
from sim.space import events


def arrivals(record: Record, number: int) -> Iterator[Text]:
    for by_jump_point, verb in ((True, "Through the jump point"), (False, "Onto the field")):
        arrived = of_kind(events.Arrived, record.turns[number].events)
        if names := [unit_name(record.scenario, each.ship) for each in arrived if each.by_jump_point == by_jump_point]:
            yield line(f"{verb} {'comes' if len(names) == 1 else 'come'} ", joined(some_of(names, "others")), ".")


def identifications(record: Record, number: int) -> Iterator[Text]:
    """Tell of the ships that a side has known only as contacts until now."""
    identified = [event.ship for event in of_kind(events.Identified, record.turns[number].events)]
    if identified and not isinstance(record, SeenRecord):
        yield line(
            "Sensors identify ", joined(some_of([unit_name(record.scenario, n) for n in identified], "others")), "."
        )
        return
    for ship in identified:
        contact = contact_name(record.scenario.contact_word, record.turns[-1].snapshot.units[ship].contact)
        design = record.units[ship].design
        yield line(f"{contact} is identified as ", unit_name(record.scenario, ship), f" ({design}).")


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
    parts += [Text("is destroyed", "bold")] if of_kind(Destroyed, happened) else []
    parts += [Text("strikes her colours", "bold")] if of_kind(events.ColoursTested, happened) else []
    if parts:
        yield line(unit_name(record.scenario, ship), " ", joined(parts, ", and "), ".")
