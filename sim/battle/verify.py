"""This module fights a record again from its seed and orders, to find the first place where it differs."""

import enum
import itertools
from collections.abc import Iterator
from typing import Any

import attrs

from sim.battle.battle import Battle
from sim.battle.corrections import corrected
from sim.core.events import Event, subject_of
from sim.core.problems import InputError
from sim.files.records import Record, Turn
from sim.games import game_of
from sim.orders.plan import Plan


def first_difference(record: Record) -> str | None:
    """Return None if the record is true."""
    difference = next(_differences(record), None)
    then, now = record.rules_version, game_of(record.scenario).version
    if difference is None or then == now:
        return difference
    if not record.is_as_saved:
        return "the file has been edited: its checksum does not match"
    return (
        f"the rules have changed. It was begun under version {then} of them and this is {now}, so its seed and orders "
        f"now give another battle. The file is as it was saved, and the release that fought it can verify it. "
        f"They part at {difference}"
    )


def _differences(record: Record) -> Iterator[str]:
    scenario = record.scenario
    silence = Plan("", scenario, tuple(range(len(scenario.sides))), ())
    battle = Battle(scenario, seed=record.seed, orders=[silence])
    for recorded, true in zip(record.units, scenario.units, strict=True):
        yield from _compare(true.name, recorded, true)
    for number, turn in enumerate(record.turns):
        when = f"turn {number}" if number else "set-up"
        try:
            if number:
                battle.step(turn.orders)
            for correction in turn.corrections:
                again = corrected(battle.record, correction.unit, correction.changes, correction.note)
                battle = Battle.resume(again, orders=[silence])
            if turn.fork_seed is not None:
                battle = battle.fork(turn.fork_seed)
        except InputError as error:
            yield f"{when}: {error.problems[0]}"
            return
        yield from _compare_turns(when, record, turn, battle.record.turns[-1])
    yield from _compare("the outcome", record.outcome, battle.outcome)
    if not record.is_as_saved:
        yield "the battle replays as recorded, but the file has been edited: its checksum does not match"


def _compare_turns(when: str, record: Record, recorded: Turn, true: Turn) -> Iterator[str]:
    for number, (was, is_now) in enumerate(itertools.zip_longest(recorded.events, true.events), 1):
        if was != is_now:
            ship = None if was is None else subject_of(was)
            whose = "" if ship is None else f" of {record.units[ship].name}"
            yield from _compare(f"{when}, event {number} ({_show(was)}{whose})", was, is_now)
    for unit, was_state, state in zip(record.units, recorded.snapshot.units, true.snapshot.units, strict=True):
        yield from _compare(f"{when}, {unit.name}", was_state, state)
    yield from _compare(when, recorded.snapshot, true.snapshot)
    for correction, made in zip(recorded.corrections, true.corrections, strict=True):
        yield from _compare(f"{when}, the correction of {record.units[made.unit].name}", correction, made)


def _compare(what: str, recorded: Any, true: Any) -> Iterator[str]:
    if type(recorded) is type(true) and attrs.has(type(true)):
        for field in (each for each in attrs.fields(type(true)) if each.eq):
            yield from _compare(f"{what}, {field.name}", getattr(recorded, field.name), getattr(true, field.name))
    elif recorded != true:
        yield f"{what}: the record has {_show(recorded)}, but fighting it again gives {_show(true)}"


def _show(value: Any) -> str:
    match value:
        case None:
            return "nothing"
        case enum.Enum():
            return value.name.lower()
        case Event():
            return type(value).__name__
    return str(getattr(value, "level", value))
