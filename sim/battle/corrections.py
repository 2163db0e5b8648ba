"""This module holds a referee's correction of a unit between two turns."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from sim.core.entries import place_data
from sim.core.names import fold, printable, quote, straighten
from sim.core.problems import Problems, refusal
from sim.files.records import Correction, Record
from sim.games import game_of

MAX_NOTE = 500
_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,9})?"


def corrected(record: Record, unit: int, changes: Mapping[str, str], note: str = "") -> Record:
    """Return the state after the last turn, with these keys of a scenario's ship changed.

    The record keeps what it was.
    """
    turn, name = record.turns[-1], record.units[unit].name
    states = list(turn.snapshot.units)
    if record.outcome is not None:
        raise refusal("the battle is over; undo its last turn first")
    if not states[unit].on_field:
        raise refusal(f"{name} is {states[unit].status.word}, and not on the field; undo the turn instead")
    problems, was = Problems(), states[unit]
    entry = place_data({key: _value(fold(key), text) for key, text in changes.items()}, "--set", problems)
    states[unit] = game_of(record.scenario).correct(record.scenario, turn.snapshot.units, unit, entry)
    problems.raise_any()
    if states[unit] == was:
        raise refusal(f"this changes nothing about {name}; expected something like --set damage=3", "--set")
    correction = Correction(
        unit, {fold(key): printable(" ".join(text.split())) for key, text in changes.items()}, was, tidy_note(note)
    )
    turn = attrs.evolve(
        turn, snapshot=attrs.evolve(turn.snapshot, units=tuple(states)), corrections=(*turn.corrections, correction)
    )
    return attrs.evolve(record, turns=(*record.turns[:-1], turn))


def tidy_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise refusal(f"the note has {len(note):,} characters; the limit is {MAX_NOTE}", "--note")
    return printable(" ".join(note.split()))


def _value(key: str, text: str) -> Any:
    """Turn "3", "150,100", "struck", "drive, 2 x PDAF" or "nose 12, structure 3" into what a file would hold."""
    text = " ".join(straighten(text).split()).strip("[](){} ")
    items = [] if fold(text) == "none" else [item.strip(' "') for item in text.split(",")]
    if key in ("lost", "past repair", "criticals"):
        return items
    if items and all(re.fullmatch(_NUMBER, item) for item in items):
        numbers = [float(item) if "." in item else int(item) for item in items]
        return numbers if len(numbers) > 1 else numbers[0]
    if fold(text) in ("true", "false"):
        return fold(text) == "true"
    if key != "damage":
        return text
    places = [re.fullmatch(r"(.+?)[ :]+([0-9]{1,9})", item) for item in items]
    if not all(places):
        raise refusal(
            f'cannot read {quote(text)}; expected a number, or in BattleSpace such as "nose 12, aft 3"', "--set"
        )
    return {found[1]: int(found[2]) for found in places if found}
