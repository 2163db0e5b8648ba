"""What a ship can fire at, and which target is best. This is a rule, so every ship has it without a bot."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.fullthrust.arcs import arcs_toward
from sim.fullthrust.battle import Battle, Bearing
from sim.fullthrust.events import ArcSettled
from sim.fullthrust.ship import Ship, System, bears, is_working
from sim.fullthrust.systems import Kind
from sim.fullthrust.weapons import mean_damage, range_band
from sim.space.colours import is_fighting
from sim.space.geometry import at_most, distance

PREFERENCE = 2
"""Damage to a preferred target counts this many times over."""


@rule
def take_bearings(battle: Battle, ship: Ship) -> int:
    """Note each enemy in range in battle.bearings, and return how many there are."""
    count = 0
    for target in battle.ships:
        if target.side == ship.side or not is_fighting(target):
            continue
        inches = distance(ship, target)
        if not at_most(inches, ship.reach):
            continue
        arc, other_arc = arcs_toward(ship.course, target.x - ship.x, target.y - ship.y)
        if arc != other_arc:
            arc = arc if roll(battle.dice, 6) <= 3 else other_arc
            emit(battle.log, ArcSettled(ship.id, target.id, arc))
        bearing = battle.bearings[count]
        bearing.target, bearing.arc, bearing.inches = target.id, arc, inches
        bearing.band = range_band(min(inches, ship.reach))
        bearing.has_beam_control, bearing.has_torpedo_control = False, False
        count += 1
    return count


@rule
def is_ready(ship: Ship, weapon: System, arc: int) -> bool:
    return bears(ship, weapon, arc) and weapon.busy == 0 and is_working(weapon)


@rule
def volley_means(ship: Ship, bearing: Bearing, screens: int) -> tuple[int, int]:
    """What the unfired beams, and the unfired torpedoes, should do to a target."""
    beams, torpedoes = 0, 0
    for weapon in ship.systems[: ship.system_count]:
        if is_ready(ship, weapon, bearing.arc):
            mean = mean_damage(weapon.kind, bearing.band, screens)
            if weapon.kind == Kind.PULSE_TORPEDO:
                torpedoes += mean
            else:
                beams += mean
    return beams, torpedoes


@rule
def best_volley(battle: Battle, ship: Ship, count: int, only: int, preferred: int) -> tuple[int, bool]:
    """The best use of one fire control: a bearing's number, or NOBODY, and whether it is for torpedoes.

    Best is most expected damage; among equals, the one seen to have least hull left, and then the nearest.
    """
    best, with_torpedoes = NOBODY, False
    best_merit = (0, 0, 0.0)
    for number in range(count):
        bearing = battle.bearings[number]
        if only not in (NOBODY, bearing.target):
            continue
        target = battle.ships[bearing.target]
        beams, torpedoes = volley_means(ship, bearing, target.screens)
        mean = max(beams, torpedoes) * (PREFERENCE if target.id == preferred else 1)
        merit = (mean, 0 if battle.setting.has_fog else target.damage - target.hull, -bearing.inches)
        if mean > 0 and merit > best_merit:
            best, with_torpedoes, best_merit = number, torpedoes > beams, merit
    return best, with_torpedoes
