"""This module says where to place plasma bolts, once every friend's move is plotted, and how to dodge them."""

import math
from collections.abc import Sequence

from sim.core.conditions import is_better
from sim.core.orders import Draft, TaskKind, add_task
from sim.core.rule import NOBODY, rule
from sim.fullthrust.captain.intent import Intent
from sim.fullthrust.rules.arcs import MOST_ARCS, arcs_toward
from sim.fullthrust.rules.bolts import BLAST_RADIUS, BOLT_RANGE
from sim.fullthrust.rules.system_names import BOLTS_SET
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import distance, length
from sim.space.obstacles import is_blocked
from sim.space.paths import Path
from sim.space.sight import is_active, is_active_enemy

SHIFTS = (0.0, 3.0, -3.0, 5.0)  # beyond an enemy, to clear a friend or to come in range
CLEARANCE = BLAST_RADIUS + 0.5
LEAST_CATCH = 0.3  # of a ship
MEAN_DIE = 3.5


@rule
def place_bolts(sight: Sight, ship: Contact, orders: Sequence[Draft], intents: Sequence[Intent]) -> None:
    """Aim where most enemies should be, and no friend."""
    best, best_worth, best_x, best_y = NOBODY, 0.0, 0.0, 0.0
    for enemy in sight.contacts:
        lies = intents[enemy.id].path
        if not is_active_enemy(enemy) or distance(ship, lies) > BOLT_RANGE + BLAST_RADIUS:
            continue
        span = max(1.0, distance(ship, lies))
        for shift in SHIFTS:
            x = math.floor(lies.x + shift * (lies.x - ship.x) / span + 0.5) / 1
            y = math.floor(lies.y + shift * (lies.y - ship.y) / span + 0.5) / 1
            strength = ship.armament.ready_bolts[
                arcs_toward(ship.edition, ship.course, x - ship.x, y - ship.y)[0] % MOST_ARCS
            ]
            if (
                strength == 0
                or length(x - ship.x, y - ship.y) > BOLT_RANGE
                or is_blocked(sight.field, sight.turn, ship, x, y)
            ):
                continue
            catch = catch_at(sight, orders, intents, x, y)
            if catch > LEAST_CATCH and is_better(sight.contacts, enemy.id, strength * catch, best, best_worth):
                best, best_worth, best_x, best_y = enemy.id, strength * catch, x, y
    order = orders[ship.id]
    count = order.task_count
    if best != NOBODY:
        add_task(order, TaskKind.FIRE_POINT, NOBODY, BOLTS_SET)
    if order.task_count > count:
        order.tasks[count].x, order.tasks[count].y = best_x, best_y


@rule
def catch_at(sight: Sight, orders: Sequence[Draft], intents: Sequence[Intent], x: float, y: float) -> float:
    """Return how many enemy ships a burst here should catch; or 0 if it might catch anyone else."""
    hundredths = 0
    for other in sight.contacts:
        if not other.present or other.carrier != NOBODY or (other.is_hostile and other.is_fighter_group):
            continue
        mark = orders[other.id].mark if other.is_fighter_group and other.controller == sight.side else NOBODY
        lies = intents[other.id if mark == NOBODY else mark].path
        miss = length(lies.x - x, lies.y - y)
        if is_active_enemy(other):
            swerve = 1 + other.thrust * (1 + other.speed / 10) / 2
            hundredths += int(100 * max(0.0, min(1.0, 0.5 + (BLAST_RADIUS - miss - swerve / 2) / swerve)))
        elif miss < CLEARANCE + (
            BLAST_RADIUS if other.is_fighter_group else other.thrust * (other.controller != sight.side)
        ):
            return 0.0
    return hundredths / 100


@rule
def menace_of_bolts(sight: Sight, ship: Contact) -> float:
    """Return the damage of the charged bolts that can reach her, shared among the ships that they could be aimed at."""
    hundredths = 0
    for enemy in sight.contacts:
        dx, dy = ship.x + ship.dx - enemy.x, ship.y + ship.dy - enemy.y
        if is_active_enemy(enemy) and enemy.armament.bolts > 0 and length(dx, dy) < BOLT_RANGE + BLAST_RADIUS:
            strength = enemy.armament.ready_bolts[arcs_toward(enemy.edition, enemy.course, dx, dy)[0] % MOST_ARCS]
            marks = 1
            for other in sight.contacts:
                is_a_mark = is_active(other, sight.side) and other.id != ship.id and not other.is_fighter_group
                marks += (
                    1
                    if is_a_mark and length(other.x + other.dx - enemy.x, other.y + other.dy - enemy.y) < BOLT_RANGE
                    else 0
                )
            hundredths += int(100 * MEAN_DIE * strength / marks)
    return hundredths / 100


@rule
def marks_near(sight: Sight, path: Path) -> int:
    """Count her side's ships, herself too, that would end within a burst of this path's end if they held on."""
    count = 0
    for other in sight.contacts:
        if is_active(other, sight.side) and not other.is_fighter_group:
            count += 1 if length(other.x + other.dx - path.x, other.y + other.dy - path.y) < CLEARANCE else 0
    return count
