"""This module covers heat: what a unit can afford to fire, and the Overburn rule."""

from sim.battlespace.events import Overburned
from sim.battlespace.rules.arcs import ARCS
from sim.battlespace.rules.control import call_for_control_roll
from sim.battlespace.rules.losses import lose_frame, pick_frame
from sim.battlespace.rules.parts import Kind, Place, System, WeaponType
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Frame, Ship
from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import USUAL_HEAT
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause

USUAL_OVERBURN = 1  # the most that has no effect
MOST_OVERBURN = 15
NO_ROLL = 7
SHUTDOWN_NEEDS = (NO_ROLL,) * 8 + (6,) * 3 + (5,) * 3 + (4,) * 2  # by overburn
DEADLY_OVERBURN = 14
HEAT_PER_CONTROL_MODIFIER = 100


@rule
def sinks(frame: Frame) -> int:
    return max(0, frame.full_sinks - frame.heat_per_sink * frame.hits[System.HEAT_SINK])


@rule
def can_afford(frame: Frame, heat: int, limit: int) -> bool:
    return heat == 0 or frame.heat + heat - sinks(frame) <= (USUAL_OVERBURN if limit == USUAL_HEAT else limit)


@rule
def keep_to_capacity(battle: BattleState, ship: Ship, limit: int) -> None:
    """A large craft pays for the whole of any arc that fires, best first. With no limit set, it may always fire one."""
    values, heats = battle.gunners.arc_values, battle.gunners.arc_heat
    for arc in range(ARCS):
        values[arc], heats[arc] = 0.0, 0
    for bay in ship.bays[: ship.bay_count]:
        values[bay.arc] += bay.value
        heats[bay.arc] += 0 if bay.type == WeaponType.ANTI_MISSILE else bay.heat
    capacity, spent, chosen = sinks(ship.frames[0]), 0, 0
    while True:
        best = 0
        for arc in range(ARCS):
            best = arc if values[arc] > values[best] else best
        if values[best] == 0:
            break
        values[best] = 0.0
        if spent + heats[best] <= capacity or (
            chosen == 0 and (limit == USUAL_HEAT or heats[best] <= capacity + limit)
        ):
            spent, chosen = spent + heats[best], chosen | 1 << best
    for bay in ship.bays[: ship.bay_count]:
        bay.bearing = bay.bearing if chosen >> bay.arc & 1 else NOBODY
    ship.heat_spent = spent
    if spent > capacity:
        call_for_control_roll(ship, -((capacity - spent) // HEAT_PER_CONTROL_MODIFIER))


@rule
def shed_heat(battle: BattleState, ship: Ship) -> None:
    """Heat is shed at the end of the turn. A squadron takes its hottest fighter's overburn, and rolls once."""
    was, ship.overburn = ship.overburn, 0
    for frame in ship.frames[: ship.frame_count]:
        frame.heat = max(0, frame.heat - sinks(frame))
        if ship.kind == Kind.SQUADRON:  # sinks that are lost after it fires cannot take it past the limit
            frame.heat = min(frame.heat, MOST_OVERBURN)
        if frame.place == Place.FLYING:
            ship.overburn = max(ship.overburn, frame.heat)
    ship.is_shut_down &= ship.overburn > 0
    if ship.kind != Kind.SQUADRON or not ship.on_field or ship.overburn == was == 0:
        return
    need = SHUTDOWN_NEEDS[ship.overburn]
    face = 0 if need == NO_ROLL or ship.is_shut_down else roll(battle.dice, 6)
    ship.is_shut_down |= face >= need
    emit(battle.log, Overburned(ship.id, ship.overburn, ship.is_shut_down))
    if face == 6 and ship.overburn >= DEADLY_OVERBURN:
        lose_frame(battle, ship, pick_frame(battle, ship), Cause.OVERBURN)
