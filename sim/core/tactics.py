"""A tactic is one thing that a searching bot may have some units do. Each rule set lists its own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from sim.core.conditions import Commanded, range_between
from sim.core.orders import Order
from sim.core.rule import NOBODY
from sim.core.scenario import MAX_TURNS
from sim.core.status import Status


@attrs.frozen(eq=False)
class Tactic:
    words: str  # that follow "is to", with {} for the name of its mark
    style: Mapping[str, Any] = attrs.Factory(dict)  # the figures of a Style that it changes
    order: Order | None = None
    turns: int = MAX_TURNS  # for which the order holds
    mark: int = NOBODY


def spans(words: str, order: Order, *turns: int) -> Iterable[Tactic]:
    """Return a tactic that gives this order for each of these numbers of turns."""
    return (Tactic(f"{words} {'this turn' if n == 1 else f'for {n} turns'}", order=order, turns=n) for n in turns)


def enemies_by_range(contacts: Sequence[Commanded], units: Sequence[int]) -> list[Commanded]:
    """Return the active enemies, starting with those that are nearest to any of these units."""
    enemies = (each for each in contacts if each.present and each.is_hostile and each.status == Status.ACTIVE)
    return sorted(enemies, key=lambda enemy: min(range_between(contacts[unit], enemy) for unit in units))
