"""What a ship can fire at, and which target is best. This is a rule, so every ship has it without a bot."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import NOBODY, row, rule
from sim.fullthrust.arcs import arcs_toward, covers
from sim.fullthrust.battle import Battle
from sim.fullthrust.events import ArcSettled
from sim.fullthrust.ship import Ship
from sim.fullthrust.volleys import CONTROLLED_TOGETHER, arcs_ready, most_mean, volley_mean
from sim.fullthrust.weapons import range_band
from sim.space.craft import is_ship_in_action
from sim.space.geometry import at_most, distance

PREFERENCE = 2
"""Damage to a preferred target counts this many times over."""


@rule
def take_bearings(battle: Battle, ship: Ship) -> int:
    """Note each enemy ship in range in battle.bearings, and return how many there are. Guns cannot hit fighters."""
    count = 0
    for target in battle.ships:
        if target.side == ship.side or not is_ship_in_action(target):
            continue
        inches = distance(ship, target)
        if not at_most(inches, ship.reach):
            continue
        arc, other_arc = arcs_toward(ship.edition, ship.course, target.x - ship.x, target.y - ship.y)
        if arc != other_arc:
            arc = arc if roll(battle.dice, 6) <= 3 else other_arc
            emit(battle.log, ArcSettled(ship.id, target.id, arc))
        bearing = battle.bearings[count]
        bearing.target, bearing.arc, bearing.inches = target.id, arc, inches
        bearing.band, bearing.controlled = range_band(min(inches, ship.reach)), 0
        count += 1
    return count


@rule
def best_volley(battle: Battle, ship: Ship, count: int, only: int, preferred: int) -> tuple[int, int]:
    """The best use of one fire control: a bearing's number, or NOBODY, and the kinds of gun.

    Best is most expected damage; among equals, the one seen to have least hull left, and then the nearest.
    """
    best, best_kinds = NOBODY, 0
    best_merit = (0, 0, 0.0, 0)
    for kinds in row(CONTROLLED_TOGETHER, ship.edition):
        arcs = arcs_ready(ship, kinds)
        for number in range(count if arcs != 0 else 0):
            bearing = battle.bearings[number]
            if only not in (NOBODY, bearing.target) or not covers(arcs, bearing.arc):
                continue
            target = battle.ships[bearing.target]
            weight = PREFERENCE if target.id == preferred else 1
            if weight * most_mean(ship, bearing, target.screens, kinds) < best_merit[0]:
                continue
            mean = weight * volley_mean(ship, bearing, target.screens, kinds)
            merit = (mean, 0 if battle.setting.has_fog else target.damage - target.hull, -bearing.inches, -number)
            if mean > 0 and merit > best_merit:
                best, best_kinds, best_merit = number, kinds, merit
    return best, best_kinds
