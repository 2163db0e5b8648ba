"""This module chooses each ship's quarry, so that fire is concentrated without being wasted."""

from collections.abc import Sequence

from sim.core.conditions import is_better
from sim.core.rule import NOBODY, rule
from sim.fullthrust.captain.intent import Intent, hull_left, is_armed
from sim.fullthrust.rules.arcs import arcs_toward
from sim.fullthrust.rules.weapons import expected_damage, range_band
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import distance, length
from sim.space.patches import PATCH, empty, gap_to, stretch
from sim.space.sight import is_active_enemy

NEARNESS = 12.0  # inches added to every distance, so that among near targets it counts for little
PILE_ON = 1.0  # how much more a target is worth as the fire meant for it nears its hull
OVERKILL = 0.3  # what it is worth once that fire should finish it
HARMLESS = 0.5


@rule
def survey_the_enemy(sight: Sight, intents: Sequence[Intent]) -> None:
    """Note what each enemy ship is worth as a target, and stretch its patch over where it is and where it will be."""
    for patch in sight.enemy_patches:
        empty(patch)
        for enemy in sight.contacts[patch.first : patch.end]:
            if is_active_enemy(enemy):
                intent = intents[enemy.id]
                stretch(patch, enemy.side, enemy.x, enemy.y)
                stretch(patch, enemy.side, intent.path.x, intent.path.y)
                intent.appeal = max(enemy.interest / 1, 1.0 if is_armed(enemy) else HARMLESS)
                intent.worth = points_per_box(enemy)
                patch.most = max(patch.most, intent.worth * (1 + PILE_ON) * intent.appeal)


@rule
def points_per_box(enemy: Contact) -> float:
    return enemy.points / (enemy.hull + hull_left(enemy))


@rule
def aim_at(enemy: Contact, intent: Intent, damage: float) -> None:
    """Note more fire that is meant for an enemy. It is worth more as that nears its hull, and little beyond."""
    intent.aimed_at += damage
    doomed = intent.aimed_at / (hull_left(enemy) + enemy.armour)
    intent.worth = points_per_box(enemy) * (OVERKILL if doomed > 1 else 1 + PILE_ON * doomed)


@rule
def pick_quarry(sight: Sight, ship: Contact, intents: Sequence[Intent]) -> int:
    """Return the near enemy that gives most points for the damage still needed, and that friends are firing on.

    The patch in which the last ship found one is tried first, since a good find rules most of the others out.
    """
    path, ward, patches = intents[ship.id].path, intents[ship.id].ward, sight.enemy_patches
    best, best_worth, likely = NOBODY, 0.0, max(0, intents[max(0, ship.id - 1)].quarry) // PATCH
    for number in range(len(patches)):
        patch = patches[likely if number == 0 else 0 if number == likely else number]
        least_span = gap_to(patch, path.x, path.y) + NEARNESS if patch.most > 0 else NEARNESS
        if patch.most <= best_worth * least_span * least_span:
            continue
        for enemy in sight.contacts[patch.first : patch.end]:
            if is_active_enemy(enemy):
                noted = intents[enemy.id]
                span = distance(path, noted.path) + NEARNESS
                span += 0.0 if ward == NOBODY else distance(intents[ward].path, noted.path)
                worth = noted.worth * (noted.appeal / (span * span))
                is_listed_first = (
                    worth == best_worth and enemy.id < best and enemy.contact == sight.contacts[best].contact
                )
                if is_better(sight.contacts, enemy.id, worth, best, best_worth) or is_listed_first:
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
