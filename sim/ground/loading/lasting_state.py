"""This holds the keys with which a unit brings part of its state to a battle, and with which a referee corrects it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sim.core.entries import Entry


class Lasting(NamedTuple):
    """This is a field of a unit's state that a file gives as it is: a number in a range or, with none,
    true or false.
    """

    field: str
    span: range | None = None


def read_lasting(keys: Mapping[str, Lasting], table: Mapping[str, Entry]) -> dict[str, Any]:
    """Return the fields whose keys are given."""
    return {
        field: table[key].flag(default=False) if span is None else table[key].integer(span[0], span[-1])
        for key, (field, span) in keys.items()
        if table[key]
    }


def write_lasting(keys: Mapping[str, Lasting], state: Any) -> dict[str, Any]:
    return {key: value for key, each in keys.items() if (value := getattr(state, each.field))}
