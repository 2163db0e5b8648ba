"""This module covers telling a turn: as a story, or event by event with the dice."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs
from rich.text import Text

from render.text.names import unit_name
from render.text.page import Page, line
from sim.battle.seen import SeenRecord
from sim.core.events import Event, subject_of
from sim.files.records import Record


@attrs.frozen
class Narrator:
    story: Callable[[Record, int], Iterator[Text]]
    sentence: Callable[[Record, Event], Text]
    whereabouts: Callable[[Any], str]  # from a unit's state
    move: type[Event]
    lull: Callable[[Record, int], Iterator[Text]]
    measure: str  # what follows a distance

    def narrate(self, record: Record, number: int, moves: bool, dice: bool) -> Page:
        events = record.turns[number].events
        lines = list(self.lull(record, number))
        lines += self.moves(record, number) if moves else ()
        if dice:
            lines += [self.sentence(record, event) for event in self.worth_telling(events)]
        else:
            lines += self.story(record, number)
        return [line(text, indent=2) for text in (*lines, *self._corrections(record, number))]

    def summary(self, record: Record, number: int) -> Page:
        return [*self.lull(record, number), *self.story(record, number), *self._corrections(record, number)]

    def worth_telling(self, events: Iterable[Event]) -> list[Event]:
        return [event for event in events if not isinstance(event, self.move)]

    def _corrections(self, record: Record, number: int) -> Iterator[Text]:
        for each in record.turns[number].corrections:
            changes = "; ".join(f"{key} {value}" for key, value in each.changes.items())
            name, note = unit_name(record.scenario, each.unit), f" {each.note}" if each.note else ""
            yield line(("The referee corrects ", "yellow"), name, f": {changes}.{note}")

    def moves(self, record: Record, number: int) -> Iterator[Text]:
        turn = record.turns[number]
        movers = (subject_of(event) for event in turn.events if isinstance(event, self.move))
        for ship in dict.fromkeys(mover for mover in movers if mover is not None):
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
