"""This module writes the parts of a ground turn's story that come before and after its fighting."""

import itertools
from collections.abc import Iterator, Sequence
from typing import cast

from rich.text import Text

from render.text.ground.sentences import ground_sentence
from render.text.names import unit_name
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.core.events import Event, Withdrew
from sim.core.scenario import COMPASS
from sim.core.status import Status
from sim.files.records import Record
from sim.ground import events
from sim.ground.state.piece import GroundSnapshot, PieceState
from sim.ground.state.scenario import GroundScenario

BEFORE = (events.WithdrawalRolled, events.Surprised, events.Mounted, events.Balked)
OF_HONOUR = (events.Challenged, events.ChallengeRefused, events.HonourBreached)


def whereabouts(state: PieceState) -> str:
    if state.status == Status.WITHDRAWN:
        return "the edge, and leaves"
    return f"{state.x:g},{state.y:g}, facing {COMPASS[state.facing]}"


def stage_opening(record: Record, number: int) -> Iterator[Text]:
    """In a series, yield the title of the battle that begins with this turn."""
    stages, before = cast(GroundScenario, record.scenario).stages, record.turns[max(0, number - 1)].snapshot
    if isinstance(before, GroundSnapshot) and len(stages) > 1 and number == before.began + 1:
        yield line((stages[before.stage].title, "bold"))
    if is_interlude(record, number):
        yield line("The sides regroup for the next battle.")


def is_interlude(record: Record, number: int) -> bool:
    """Say whether a battle was set up in this turn, and none was fought."""
    turn = record.turns[number]
    is_set_up = isinstance(turn.snapshot, GroundSnapshot) and 0 < turn.snapshot.began == number
    return is_set_up and not of_kind(events.StageEnded, turn.events)


def those_who(record: Record, units: Sequence[int], one: str, several: str) -> Iterator[Text]:
    if units := list(dict.fromkeys(units)):
        names = some_of([unit_name(record.scenario, unit) for unit in units], "others")
        yield line(joined(names), f" {one if len(units) == 1 else several}.")


def manoeuvres(record: Record, happened: Sequence[Event]) -> Iterator[Text]:
    yield from (ground_sentence(record, event) for event in of_kind(events.InitiativeRolled, happened))
    arrivals = [each for each in of_kind(events.Moved, happened) if each.enters]
    for side, verb in itertools.product(range(len(record.scenario.sides)), ("come", "drop")):
        own = [
            e.unit
            for e in arrivals
            if record.units[e.unit].side == side and (e.gait == events.Gait.DROP) == (verb == "drop")
        ]
        yield from those_who(record, own, f"{verb}s onto the map", f"{verb} onto the map")
    yield from those_who(record, [e.unit for e in of_kind(events.Dismounted, happened)], "dismounts", "dismount")
    found = [each.unit for each in of_kind(events.Revealed, happened) if each.finder is not None]
    sprung = [each.unit for each in of_kind(events.Revealed, happened) if each.finder is None]
    yield from those_who(record, found, "is found in hiding", "are found in hiding")
    yield from those_who(record, sprung, "comes out of hiding", "come out of hiding")
    yield from (ground_sentence(record, event) for event in happened if isinstance(event, (*BEFORE, *OF_HONOUR)))


def aftermath(record: Record, number: int) -> Iterator[Text]:
    happened, states = record.turns[number].events, record.turns[number].snapshot.units
    yield from (ground_sentence(record, event) for event in of_kind(events.StructureFell, happened))
    yield from (ground_sentence(record, e) for e in of_kind(events.DezgraChanged, happened) if e.voids_duel)
    begun = [each.unit for each in of_kind(events.WithdrawalBegun, happened)]
    yield from those_who(record, begun, "must withdraw", "must withdraw")
    gone = [each.ship for each in of_kind(Withdrew, happened)]
    exited = [unit for unit in gone if states[unit].word == "exited"]
    yield from those_who(record, exited, "exits", "exit")
    yield from those_who(record, [unit for unit in gone if unit not in exited], "withdraws", "withdraw")
    yield from (ground_sentence(record, event) for event in of_kind(events.StageEnded, happened))
