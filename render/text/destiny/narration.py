"""This module writes a turn of a Destiny skirmish as a story, with a line for each attack."""

from collections.abc import Iterator, Sequence

import attrs
from rich.text import Text

from render.text.destiny.sentences import sentence
from render.text.ground.story import manoeuvres
from render.text.names import unit_name
from render.text.page import line
from sim.core.events import Damaged, Destroyed, Event
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.profiles.destiny import events
from sim.ground.profiles.destiny.events import Check, Fault

NEWS = (
    *(events.MethodRolled, events.EdgeNominated, events.DelayRolled, events.ObjectivePlaced, events.PointsScored),
    *(events.LocationLost, events.LootTaken, events.LootDropped, Destroyed),
)


def story(record: Record, number: int) -> Iterator[Text]:
    happened = record.turns[number].events
    yield from manoeuvres(record, happened)
    for attack, told in _by_attack(happened):
        if attack is not None:
            yield _summary(record, attack, told)
        yield from (sentence(record, attrs.evolve(event, dice=())) for event in told if _is_news(event))


def _by_attack(happened: Sequence[Event]) -> list[tuple[tuple[int, int | None] | None, list[Event]]]:
    """Yield each attacker and its target, with all that happened from its first roll until the next attacker's."""
    parts: list[tuple[tuple[int, int | None] | None, list[Event]]] = [(None, [])]
    for event in happened:
        if isinstance(event, events.RollOpposed) and (event.unit, event.target) != parts[-1][0]:
            parts.append(((event.unit, event.target), []))
        parts[-1][1].append(event)
    return parts


def _summary(record: Record, attack: tuple[int, int | None], told: list[Event]) -> Text:
    unit, target = attack
    hits = sum(isinstance(event, events.RollOpposed) and event.is_hit for event in told)
    damage = sum(
        e.points for e in told if isinstance(e, events.ObjectiveHit) or (isinstance(e, Damaged) and e.ship == target)
    )
    whom = "the objective" if target is None else unit_name(record.scenario, target)
    result = f": {counted(hits, 'hit')}, for {damage}." if hits else ", and misses."
    return line(unit_name(record.scenario, unit), " attacks ", whom, result)


def _is_news(event: Event) -> bool:
    match event:
        case events.FaultRolled():
            return event.fault != Fault.NOTHING
        case events.CheckRolled():
            return event.is_passed == (event.check == Check.RESTART)
    return isinstance(event, NEWS)
