"""This module holds a unit's record sheet, in a form that the window, a letter and a web page can each set out."""

import re
from collections.abc import Iterable

import attrs
from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import line
from sim.core.state import UnitState
from sim.files.records import Record


@attrs.frozen
class Gauge:
    """A gauge is a row of boxes, crossed off from the left."""

    label: str
    left: int
    whole: int


@attrs.frozen
class Zone:
    """A zone is part of a unit's field of fire, in degrees clockwise from its bow."""

    first: float
    last: float
    near: float
    far: float
    damage: float


@attrs.frozen
class Icon:
    """An icon is a system on a ship's diagram."""

    letters: str
    words: str
    deck: int  # 0 is forward, 1 amidships and 2 aft
    is_lost: bool
    arcs: tuple[tuple[float, float], ...] = ()  # of a weapon, in degrees clockwise from the bow


@attrs.frozen
class Sheet:
    title: Text
    parts: list[Text | Gauge]
    zones: list[Zone] = attrs.Factory(list)
    zones_show: str = ""  # what their figures mean
    icons: list[Icon] = attrs.Factory(list)


def merged(zones: Iterable[Zone]) -> list[Zone]:
    """Where one follows another, outwards or clockwise, with the same figure, the two are one."""
    whole: list[Zone] = []
    for zone in zones:
        last = whole[-1] if whole and whole[-1].damage == zone.damage else None
        if last and (last.first, last.last, last.far) == (zone.first, zone.last, zone.near):
            zone = Zone(zone.first, zone.last, whole.pop().near, zone.far, zone.damage)
        elif last and (last.near, last.far, last.last) == (zone.near, zone.far, zone.first):
            zone = Zone(whole.pop().first, zone.last, zone.near, zone.far, zone.damage)
        whole.append(zone)
    return whole


def initials(name: str) -> str:
    """Return "A" for an A battery, "3" for a class 3 beam, and "FC" for a fire control."""
    words = re.findall(r"[^\W_]+", name)
    if marked := [word for word in words if len(word) == 1 and not word.islower()]:
        return "".join(marked[:2])
    return words[0][:2].capitalize() if len(words) == 1 else "".join(word[0] for word in words[:2]).upper()


def section(title: str) -> Text:
    return Text(title, style="bold dim")


def title_of(record: Record, number: int) -> Text:
    unit, name = record.units[number], unit_name(record.scenario, number)
    name.stylize("bold")
    return line(name, "" if unit.fighters else f"  {unit.design}")


def standing_of(record: Record, number: int, state: UnitState) -> Text:
    unit, scenario = record.units[number], record.scenario
    steered = () if state.controller == unit.side else (", steered by ", side_name(scenario, state.controller))
    return line(side_name(scenario, unit.side), f" {unit.kind}, {state.word}", *steered)
