"""This module writes a naval turn in which no one fires."""

import math
from collections.abc import Iterator

from rich.text import Text

from render.text.page import line
from sim.core.events import Event
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.files.records import Record
from sim.fullthrust.rules.designs.design import FIGHTER_GROUP


def lull(shots: tuple[type[Event], ...], measure: str, record: Record, number: int) -> Iterator[Text]:
    if number > 0 and not any(isinstance(event, shots) for event in record.turns[number].events):
        before, now = (_gap(record, turn.snapshot) for turn in record.turns[number - 1 : number + 1])
        trend = "close to" if now < before - 0.5 else "draw apart to" if now > before + 0.5 else "stay at"
        if math.isfinite(now):
            yield line(f"The fleets {trend} {now:.0f}{measure}. No one fires.")


def _gap(record: Record, snapshot: Snapshot) -> float:
    ships = [
        (record.scenario.teams[unit.side], (state.x, state.y))
        for unit, state in zip(record.units, snapshot.units, strict=True)
        if state.status == Status.ACTIVE and unit.kind != FIGHTER_GROUP
    ]
    return min((math.dist(a, b) for team, a in ships for other, b in ships if team < other), default=math.inf)
