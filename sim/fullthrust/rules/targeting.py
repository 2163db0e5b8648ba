"""This module says what a ship can fire at, and which target is best.

This is a rule, so every ship has it without a bot.
"""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import NOBODY, row, rule
from sim.fullthrust.events import ArcSettled
from sim.fullthrust.rules.arcs import arcs_toward, covers
from sim.fullthrust.rules.estimates import boxes_reckoned, damage_reckoned, screens_reckoned
from sim.fullthrust.rules.rows import MEAN_SCALE
from sim.fullthrust.rules.volleys import ANY_AMOUNT, CONTROLLED_TOGETHER, arcs_ready, most_mean, volley_mean
from sim.fullthrust.rules.weapons import range_band, screens_through_dust
from sim.fullthrust.state.battle import BattleState, Bearing
from sim.fullthrust.state.ship import Ship
from sim.space.craft import is_ship_in_action
from sim.space.geometry import at_most, distance
from sim.space.obstacles import is_hidden_from, is_through_dust
from sim.space.patches import empty, nears, stretch
from sim.space.sides import is_hostile

PREFERENCE = 2
"""Damage to a preferred target counts this many times over."""
CRIPPLING = 2 * MEAN_SCALE // 3
"""A ship that loses this much of each box that it has left seldom fights on, so more is worth only a point a volley."""


@rule
def mark_out_the_ships(battle: BattleState) -> None:
    for patch in battle.ship_patches:
        empty(patch)
        for ship in battle.ships[patch.first : patch.end]:
            if is_ship_in_action(ship):
                stretch(patch, ship.side, ship.x, ship.y)


@rule
def take_bearings(battle: BattleState, ship: Ship) -> int:
    """Note each enemy ship in range in battle.bearings, and return how many there are. Guns cannot hit fighters."""
    count = 0
    for patch in battle.ship_patches:
        if patch.side == ship.side or not nears(patch, ship.x, ship.y, 0.0, 0.0, ship.reach):
            continue
        for target in battle.ships[patch.first : patch.end]:
            if is_ship_in_action(target) and is_hostile(battle.sides, ship.side, target.side):
                inches = distance(ship, target)
                if at_most(inches, ship.reach) and not is_hidden_from(battle, ship, target):
                    take_bearing(battle, ship, target, inches, battle.bearings[count])
                    count += 1
    return count


@rule
def take_bearing(battle: BattleState, ship: Ship, target: Ship, inches: float, bearing: Bearing) -> None:
    arc, other_arc = arcs_toward(ship.edition, ship.course, target.x - ship.x, target.y - ship.y)
    if arc != other_arc:
        arc = arc if roll(battle.dice, 6) <= 3 else other_arc
        emit(battle.log, ArcSettled(ship.id, target.id, arc))
    bearing.target, bearing.arc, bearing.inches = target.id, arc, inches
    bearing.band, bearing.controlled = range_band(min(inches, ship.reach)), 0
    bearing.screens, bearing.advanced_screens = screens_reckoned(battle, ship.side, target)
    bearing.boxes, bearing.speed = boxes_reckoned(battle, ship.side, target), target.speed
    bearing.in_dust = is_through_dust(battle.field, battle.result.turn, ship, target)
    bearing.has_lock, bearing.is_lost = False, False
    bearing.screens = screens_through_dust(ship.edition, bearing.screens) if bearing.in_dust else bearing.screens
    bearing.hurt = MEAN_SCALE * damage_reckoned(battle, target) + target.incoming_mean


@rule
def mean_to_finish(battle: BattleState, bearing: Bearing) -> int:
    """Return the damage that the target needs, beyond what this phase's fire should already do. At 0 it is doomed."""
    return max(0, MEAN_SCALE * bearing.boxes - battle.ships[bearing.target].incoming_mean)


@rule
def most_that_counts(battle: BattleState, bearing: Bearing, has_spare_control: bool) -> int:
    """Guns that the target does not need are wasted on it, unless another fire control can take them."""
    to_cripple = CRIPPLING * bearing.boxes - battle.ships[bearing.target].incoming_mean
    return ANY_AMOUNT if has_spare_control and to_cripple > 0 else max(0, to_cripple) + MEAN_SCALE


@rule
def best_volley(
    battle: BattleState, ship: Ship, count: int, only: int, preferred: int, has_spare_control: bool
) -> tuple[int, int]:
    """Return the best use of one fire control: a bearing's number, or NOBODY, and the kinds of gun.

    A doomed target comes last. Best is most expected damage that counts; then the most hurt or fired on; then nearest.
    """
    best, best_kinds = NOBODY, 0
    best_merit = (0, 0, 0, 0.0, 0)
    for kinds in row(CONTROLLED_TOGETHER, ship.edition):
        arcs = arcs_ready(ship, kinds)
        for number in range(count if arcs != 0 else 0):
            bearing = battle.bearings[number]
            if only not in (NOBODY, bearing.target) or not covers(arcs, bearing.arc):
                continue
            rank, weight = min(1, mean_to_finish(battle, bearing)), PREFERENCE if bearing.target == preferred else 1
            most = ANY_AMOUNT if only != NOBODY else most_that_counts(battle, bearing, has_spare_control)
            at_best = weight * min(most, most_mean(ship, bearing, kinds))
            if at_best == 0 or (rank, at_best, bearing.hurt, -bearing.inches, -number) <= best_merit:
                continue
            mean = weight * min(most, volley_mean(ship, bearing, kinds))
            merit = (rank, mean, bearing.hurt, -bearing.inches, -number)
            if mean > 0 and merit > best_merit:
                best, best_kinds, best_merit = number, kinds, merit
    return best, best_kinds
