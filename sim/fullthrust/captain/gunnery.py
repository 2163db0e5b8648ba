"""This module chooses each ship's quarry, so that fire is concentrated without being wasted."""

from collections.abc import Sequence

from sim.core.conditions import is_better
from sim.core.rule import NOBODY, rule
from sim.fullthrust.captain.intent import Intent, hull_left, is_armed
from sim.fullthrust.rules.arcs import arcs_toward
from sim.fullthrust.rules.weapons import expected_damage, range_band
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import distance, length
from sim.space.sight import is_active_enemy

NEARNESS = 12.0  # inches added to every distance, so that among near targets it counts for little
PILE_ON = 1.0  # how much more a target is worth as the fire meant for it nears its hull
OVERKILL = 0.3  # what it is worth once that fire should finish it
HARMLESS = 0.5


@rule
def pick_quarry(sight: Sight, ship: Contact, intents: Sequence[Intent]) -> int:
    """Return the near enemy that gives most points for the damage still needed, and that friends are
    already firing on.
    """
    best, best_worth, ward = NOBODY, 0.0, intents[ship.id].ward
    for enemy in sight.contacts:
        if not is_active_enemy(enemy):
            continue
        doomed = intents[enemy.id].aimed_at / (hull_left(enemy) + enemy.armour)
        worth = enemy.points / (enemy.hull + hull_left(enemy)) * (OVERKILL if doomed > 1 else 1 + PILE_ON * doomed)
        span = distance(intents[ship.id].path, intents[enemy.id].path) + NEARNESS
        span += 0.0 if ward == NOBODY else distance(intents[ward].path, intents[enemy.id].path)
        worth *= max(enemy.interest / 1, 1.0 if is_armed(enemy) else HARMLESS) / (span * span)
        if is_better(sight.contacts, enemy.id, worth, best, best_worth):
            best, best_worth = enemy.id, worth
    return best


@rule
def damage_at(ship: Contact, course: int, dx: float, dy: float, target: Contact) -> float:
    """Return what the ship should do, on this course, to a target at this offset."""
    inches = length(dx, dy)
    if inches > ship.reach:
        return 0.0
    arc = arcs_toward(ship.edition, course, dx, dy)[0]
    return expected_damage(ship.armament, arc, range_band(inches), target.screens)


@rule
def damage_to_quarry(sight: Sight, ship: Contact, intents: Sequence[Intent]) -> float:
    """Return what the ship should do from the end of the move that it has plotted."""
    intent = intents[ship.id]
    if intent.quarry == NOBODY:
        return 0.0
    lies = intents[intent.quarry].path
    return damage_at(ship, intent.course, lies.x - intent.path.x, lies.y - intent.path.y, sight.contacts[intent.quarry])
