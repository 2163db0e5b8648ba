"""This module lists how other bots depart from the captain: in an admiral's tactics, and in a cadet's habits."""

from collections.abc import Iterator, Sequence

from sim.core.conditions import Commanded
from sim.core.orders import Fire, Goal, Helm
from sim.core.scripts import Script, automatic
from sim.core.tactics import Tactic, enemies_by_range, spans
from sim.ground.state.battle import BattleState

CADET = (Script(every=3, order=automatic(helm=Helm.PLOTTED)),)


def tactics(battle: BattleState, contacts: Sequence[Commanded], units: Sequence[int]) -> Iterator[Tactic]:
    """Yield the likeliest first, since a ground battle's budget may stretch to only a few."""
    yield from spans("stand its ground", automatic(helm=Helm.PLOTTED), 3)
    enemies = enemies_by_range(contacts, units)
    if not enemies:
        return
    yield from spans("close with the nearest enemy", automatic(helm=Helm.GOAL, goal=Goal.INTERCEPT), 3)
    reach = max(1, min(battle.pieces[unit].reach for unit in units))
    keeping = automatic(helm=Helm.GOAL, goal=Goal.KEEP, distance=float(reach))
    yield from spans(f"keep {reach} hexes from the nearest enemy", keeping, 3)
    for mark in dict.fromkeys(each.id for each in (enemies[0], max(enemies, key=lambda each: each.damage / each.hull))):
        yield Tactic("fire on {}", order=automatic(fire=Fire.PREFER_TARGET, target=mark), turns=2, mark=mark)
