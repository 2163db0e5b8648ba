"""This module takes out of a scenario's rules and scoring whatever refers to units that did not survive."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sim.core.names import fold, plainly_keyed


class Survivor(NamedTuple):
    """The fields are the keys by which a rule may name it."""

    side: str
    unit: str
    kind: str
    type: str
    formation: str


def spelt(word: str) -> str:
    """Either spelling of armour will do, and so will the apostrophe of 'Mech."""
    return fold(word).strip("'").replace("armor", "armour")


def pruned(value: Any, left: Sequence[Survivor]) -> Any:
    """Return a rule's data with only what can still be named, or None if it hangs on something that cannot.

    A table of dice rolls loses only the rows concerned.
    """
    if isinstance(value, list):
        items = [(item, pruned(item, left)) for item in value]
        is_broken = any(kept is None and "roll" not in item for item, kept in items)
        return None if is_broken else [kept for _, kept in items if kept is not None]
    if not isinstance(value, dict):
        return value
    table = {key: pruned(item, left) for key, item in value.items()}
    side = plainly_keyed(value).get("side")
    for key in (key for key in table if fold(key) in Survivor._fields[1:]):
        known = {spelt(getattr(each, fold(key))) for each in left if side is None or fold(side) == fold(each.side)}
        names = [
            name for name in (table[key] if isinstance(table[key], list) else [table[key]]) if spelt(name) in known
        ]
        table[key] = None if not names else names if isinstance(table[key], list) else names[0]
    return None if None in table.values() else table
