"""A doctrine gives each of a side's units its tactics, and comes to a list of scripts."""

import functools
from collections.abc import Container, Iterable, Iterator
from typing import Self

import attrs

from sim.core.scripts import Script, Style, automatic
from sim.core.tactics import Tactic

ORDERS_KEPT = 2  # a ship's own for this turn, say, and then its squadron's

Tactics = tuple[Tactic, ...]


@attrs.frozen
class Doctrine:
    side: int
    turn: int  # the first that it is for
    tactics: tuple[tuple[int, Tactics], ...]  # by unit, and the newest first

    def adopting(self, units: Iterable[int], tactic: Tactic) -> Self:
        chosen = set(units)
        tactics = tuple((unit, _with(tactic, had) if unit in chosen else had) for unit, had in self.tactics)
        return attrs.evolve(self, tactics=tactics)

    def with_those_of(self, other: Self, units: Container[int]) -> Self:
        """Return this doctrine with the other's tactics for these units."""
        pairs = zip(self.tactics, other.tactics, strict=True)
        return attrs.evolve(self, tactics=tuple(theirs if ours[0] in units else ours for ours, theirs in pairs))

    def templates(self) -> Iterator[tuple[int, Script]]:
        """Yield each unit with each of its scripts, which names no unit so that several can share it."""
        for unit, tactics in self.tactics:
            yield from ((unit, script) for script in _scripts_for(self.side, self.turn, tactics))

    def scripts(self) -> list[Script]:
        return [attrs.evolve(script, unit=unit) for unit, script in self.templates()]


def _with(tactic: Tactic, had: Tactics) -> Tactics:
    """Put a tactic before the others, and drop any that it leaves with no effect."""
    kept, figures, orders = list[Tactic](), set[str](), list[Tactic]()
    for each in (tactic, *had):
        is_outlasted = len(orders) == ORDERS_KEPT or any(_outlasts(newer, each) for newer in orders)
        if (each.order and not is_outlasted) or each.style.keys() - figures:
            kept.append(each)
            figures |= each.style.keys()
            orders += [each] if each.order else []
    return tuple(kept)


def _outlasts(newer: Tactic, older: Tactic) -> bool:
    return bool(newer.order and older.order and newer.order.helm == older.order.helm and newer.turns >= older.turns)


@functools.lru_cache(maxsize=256)
def _scripts_for(side: int, turn: int, tactics: Tactics) -> tuple[Script, ...]:
    style = attrs.evolve(Style(), **{name: figure for each in reversed(tactics) for name, figure in each.style.items()})
    orders = [(each.order, turn + each.turns - 1) for each in tactics if each.order] or [(automatic(), turn)]
    return tuple(Script(side=side, last_turn=last, order=order, style=style) for order, last in orders)
