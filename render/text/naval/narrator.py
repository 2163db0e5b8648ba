"""Telling a naval turn: as a story, or event by event with the dice."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs
from rich.text import Text

from render.text.names import unit_name
from render.text.naval.story import of_kind
from render.text.page import Page, line
from sim.battle.secrecy import SeenRecord
from sim.core.events import Event
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.files.records import Record
from sim.space.events import LegFlown


@attrs.frozen
class Narrator:
    story: Callable[[Record, int], Iterator[Text]]
    sentence: Callable[[Record, Event], Text]
    whereabouts: Callable[[Any], str]  # from a unit's state
    shots: tuple[type[Event], ...]
    measure: str  # what follows a distance

    def narrate(self, record: Record, number: int, moves: bool, dice: bool) -> Page:
        events = record.turns[number].events
        lines = list(self._lull(record, number))
        lines += self.moves(record, number) if moves else ()
        if dice:
            lines += [self.sentence(record, event) for event in self.worth_telling(events)]
        else:
            lines += self.story(record, number)
        return [line(text, indent=2) for text in (*lines, *self._corrections(record, number))]

    def summary(self, record: Record, number: int) -> Page:
        return [*self._lull(record, number), *self.story(record, number), *self._corrections(record, number)]

    def worth_telling(self, events: Iterable[Event]) -> list[Event]:
        return [event for event in events if not isinstance(event, LegFlown)]

    def _corrections(self, record: Record, number: int) -> Iterator[Text]:
        for each in record.turns[number].corrections:
            changes = "; ".join(f"{key} {value}" for key, value in each.changes.items())
            name, note = unit_name(record.scenario, each.unit), f" {each.note}" if each.note else ""
            yield line(("The referee corrects ", "yellow"), name, f": {changes}.{note}")

    def moves(self, record: Record, number: int) -> Iterator[Text]:
        turn = record.turns[number]
        for ship in dict.fromkeys(leg.ship for leg in of_kind(LegFlown, turn.events)):
            if (
                isinstance(record, SeenRecord)
                and record.turns[number - 1].snapshot.units[ship].controller != record.side
            ):
                continue
            order, end = (
                turn.orders.get(record.units[ship].name, "no order"),
                self.whereabouts(turn.snapshot.units[ship]),
            )
            yield line(unit_name(record.scenario, ship), f" ({order}) moves to {end}.")

    def _lull(self, record: Record, number: int) -> Iterator[Text]:
        if number > 0 and not any(isinstance(event, self.shots) for event in record.turns[number].events):
            before, now = (_gap(record, turn.snapshot) for turn in record.turns[number - 1 : number + 1])
            trend = "close to" if now < before - 0.5 else "draw apart to" if now > before + 0.5 else "stay at"
            if math.isfinite(now):
                yield line(f"The fleets {trend} {now:.0f}{self.measure}. No one fires.")


def _gap(record: Record, snapshot: Snapshot) -> float:
    fleets: tuple[list[tuple[float, float]], ...] = ([], [])
    for unit, state in zip(record.units, snapshot.units, strict=True):
        if state.status == Status.ACTIVE:
            fleets[unit.side].append((state.x, state.y))
    return min((math.dist(a, b) for a in fleets[0] for b in fleets[1]), default=math.inf)
