"""This module says when to spend salvos, missiles and mines."""

from collections.abc import Sequence

from sim.core.conditions import is_better
from sim.core.orders import Order, TaskKind, add_task
from sim.core.rule import NOBODY, rule
from sim.fullthrust.captain.gunnery import aim_at
from sim.fullthrust.captain.intent import Intent, hull_left
from sim.fullthrust.rules.arcs import arcs_toward, covers, is_aft
from sim.fullthrust.rules.ordnance import MISSILE_MOVE
from sim.fullthrust.rules.system_names import MISSILES_SET, SALVOS_SET
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import distance, is_within, length, relative
from sim.space.sight import is_active_enemy

SALVO_DAMAGE = 8.0  # to count on
LEAST_WORTH_A_SALVO = 4  # hull boxes
MISSILE_RUN = 2 * MISSILE_MOVE
MINE_LURE = 12.0  # from where an enemy will be in two turns


@rule
def use_ordnance(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> None:
    target = pick_for_salvos(sight, ship, intents) if ship.armament.salvo_range > 0 else NOBODY
    if target != NOBODY:
        add_task(order, TaskKind.FIRE_WEAPONS, target, SALVOS_SET)
        aim_at(sight.contacts[target], intents[target], SALVO_DAMAGE)
    quarry = intents[ship.id].quarry
    if ship.armament.missiles > 0 and quarry != NOBODY:
        lies = intents[quarry].path
        ahead, abeam = relative(ship.course, lies.x - ship.x, lies.y - ship.y)
        if ahead > abs(abeam) and is_within(ship, lies, MISSILE_RUN):  # all at once, to swamp the defence
            add_task(order, TaskKind.FIRE_WEAPONS, quarry, MISSILES_SET)
    if ship.armament.mines > 0 and is_enemy_coming(sight, intents, intents[ship.id]):
        add_task(order, TaskKind.LAY_MINES, NOBODY, 0)


@rule
def pick_for_salvos(sight: Sight, ship: Contact, intents: Sequence[Intent]) -> int:
    """Return the costly ship that can least dodge, and that is not already doomed."""
    best, best_worth = NOBODY, 0.0
    for enemy in sight.contacts:
        if not is_active_enemy(enemy) or enemy.hull < LEAST_WORTH_A_SALVO:
            continue
        lies = intents[enemy.id].path
        arc = arcs_toward(ship.edition, ship.course, lies.x - ship.x, lies.y - ship.y)[0]
        bears = covers(ship.armament.salvo_arcs, arc) and (sight.setting.aft_fire or not is_aft(arc))
        is_doomed = intents[enemy.id].aimed_at > 2 * (hull_left(enemy) + enemy.armour)
        worth = enemy.points / (2 + enemy.thrust) / (4 + enemy.armament.point_defence) / (4 if is_doomed else 1)
        if (
            bears
            and distance(ship, lies) <= ship.armament.salvo_range
            and is_better(sight.contacts, enemy.id, worth, best, best_worth)
        ):
            best, best_worth = enemy.id, worth
    return best


@rule
def is_enemy_coming(sight: Sight, intents: Sequence[Intent], own: Intent) -> bool:
    for enemy in sight.contacts:
        if is_active_enemy(enemy):
            lies = intents[enemy.id].path
            if length(lies.x + enemy.dx - own.path.x, lies.y + enemy.dy - own.path.y) < MINE_LURE:
                return True
    return False
