"""This module covers hit locations, criticals, head hits and heat."""

from sim.core.dice import roll, roll_2d6
from sim.core.status import Cause, Status
from sim.ground.profiles.destiny import events
from sim.ground.profiles.destiny.events import Check, Fault
from sim.ground.profiles.destiny.hardware import ARMS, LEG_PAIR, MECH, VEHICLE, Location
from sim.ground.profiles.destiny.ledger import killer_of, points_of
from sim.ground.profiles.destiny.machine import Machine
from sim.ground.profiles.destiny.objectives import drop_loot
from sim.ground.state.battle import BattleState

L = Location
HIT_LOCATIONS = {
    MECH: (L.TORSO, *[L.RIGHT_ARM] * 2, L.RIGHT_LEG, *[L.TORSO] * 3, L.LEFT_LEG, *[L.LEFT_ARM] * 2, L.HEAD),
    VEHICLE: (L.FRONT, L.REAR, L.FRONT, *[L.RIGHT_SIDE] * 2, L.FRONT, *[L.LEFT_SIDE] * 2, *[L.TURRET] * 3),
}
"""The locations are listed by 2d6, from 2."""
ALWAYS_CRITICAL = {MECH: (2,), VEHICLE: (2, 12)}
A, W, G, E, M = Fault.AMMUNITION, Fault.WEAPON, Fault.GYRO, Fault.ENGINE, Fault.MOVEMENT
FAULTS = {
    L.TORSO: (A, W, G, G, E, E),
    **dict.fromkeys(ARMS, (A, W, W, W, W, W)),
    **dict.fromkeys(LEG_PAIR, (A, M, M, M, M, M)),
}
VEHICLE_FAULTS = (A, W, W, M, M, M)  # our own
LIMBS = (*ARMS, *LEG_PAIR)
CRITICAL_ON = HEAT_CHECK = 8
CONSCIOUS_ON = (5, 7, 10)  # by head hits. One more kills
SHUTDOWN_RISK, AMMUNITION_RISK, SHUTDOWN = 3, 4, 5  # heat
NO_ROLL = 13


def take_hit(battle: BattleState, attacker: Machine, target: Machine, points: int, is_behind: bool) -> None:
    if target.status is not Status.ACTIVE:
        return
    total = roll_2d6(battle.dice) if points else 7
    location = HIT_LOCATIONS[target.card.kind][total - 2]
    if not target.pips_left(location)[1]:
        location = L.TORSO if target.card.kind == MECH else L.FRONT
    target.last_hit_by = attacker.side
    battle.emit(events.LocationHit(target.id, location, points))
    if location in ARMS:
        drop_loot(battle, target, attacker.hex)
    _damage(battle, target, location, points, is_behind, total in ALWAYS_CRITICAL[target.card.kind])
    if location == L.HEAD and not target.is_doomed:
        target.suffer(head_hits=target.condition.head_hits + 1)
        check_consciousness(battle, target)
    settle(battle, target)


def settle(battle: BattleState, machine: Machine) -> None:
    if machine.is_doomed and machine.status is Status.ACTIVE:
        battle.remove(machine)
        drop_loot(battle, machine, None)
        if (killer := killer_of(battle, machine)) is not None:
            battle.emit(events.PointsScored(killer, machine.card.points, None, points_of(battle, killer)))


def check_consciousness(battle: BattleState, machine: Machine) -> None:
    """A pilot checks after a head hit, and to come round."""
    if machine.condition.head_hits > len(CONSCIOUS_ON):
        battle.doom(machine, Cause.PILOT_KILLED)
        return
    need = CONSCIOUS_ON[max(0, machine.condition.head_hits - 1)]
    is_awake = _passes(battle, machine, Check.CONSCIOUSNESS, need)
    if not is_awake and spend_edge(battle, machine):
        is_awake = _passes(battle, machine, Check.CONSCIOUSNESS, need)
    machine.suffer(is_unconscious=not is_awake)


def spend_edge(battle: BattleState, machine: Machine) -> bool:
    if has_edge := machine.condition.edge_spent < machine.card.pilot.edge:
        machine.suffer(edge_spent=machine.condition.edge_spent + 1)
        battle.emit(events.EdgeSpent(machine.id))
    return has_edge


def settle_heat(battle: BattleState, machine: Machine) -> None:
    """A machine's heat is settled at the end of its activation."""
    if machine.card.kind != MECH:
        return
    built = (
        machine.heat_built + machine.has_jumped + machine.condition.engine_hits * (not machine.condition.is_shut_down)
    )
    was, machine.heat, machine.heat_built = machine.heat, max(0, machine.heat + built - machine.card.dissipation), 0
    if machine.heat != was:
        battle.emit(events.HeatSettled(machine.id, machine.heat))
    if machine.condition.is_shut_down:
        need = 0 if machine.heat < SHUTDOWN_RISK else HEAT_CHECK if machine.heat == SHUTDOWN_RISK else NO_ROLL
        machine.suffer(is_shut_down=not _passes(battle, machine, Check.RESTART, need))
    elif machine.heat >= SHUTDOWN_RISK:
        need = NO_ROLL if machine.heat >= SHUTDOWN else HEAT_CHECK
        machine.suffer(is_shut_down=not _passes(battle, machine, Check.SHUTDOWN, need))
    is_at_risk = machine.heat >= AMMUNITION_RISK and any(each.has_ammunition for each in machine.groups.values())
    if is_at_risk and not _passes(battle, machine, Check.AMMUNITION, HEAT_CHECK):
        battle.doom(machine, Cause.AMMUNITION)


def _passes(battle: BattleState, machine: Machine, check: Check, need: int) -> bool:
    is_passed = need < NO_ROLL and (not need or roll_2d6(battle.dice) >= need)
    battle.emit(events.CheckRolled(machine.id, check, need, is_passed))
    return is_passed


def _damage(
    battle: BattleState, machine: Machine, location: Location, points: int, is_behind: bool, is_critical: bool
) -> None:
    """Damage takes armour first, then structure, and goes from a limb on into the torso."""
    is_backed = location == L.TORSO and is_behind and machine.card.sections[-1].location == L.REAR_TORSO
    plate = L.REAR_TORSO if is_backed else location
    on_armour = min(points, machine.pips_left(plate)[0])
    inside = min(points - on_armour, machine.pips_left(location)[1])
    machine.mark(plate, on_armour, 0)
    machine.mark(location, 0, inside)
    battle.wound(machine, on_armour + inside, Cause.FIRE)
    if not machine.pips_left(location)[1]:
        _lose(battle, machine, location, Cause.FIRE)
        if location in LIMBS and points > on_armour + inside:
            _damage(battle, machine, L.TORSO, points - on_armour - inside, is_behind, is_critical=False)
    elif (inside or is_critical) and location != L.HEAD:
        _check_critical(battle, machine, location)


def _lose(battle: BattleState, machine: Machine, location: Location, cause: Cause) -> None:
    battle.emit(events.LocationLost(machine.id, location))
    if location not in LIMBS:
        battle.doom(machine, cause)


def _check_critical(battle: BattleState, machine: Machine, location: Location) -> None:
    is_critical = roll_2d6(battle.dice) >= CRITICAL_ON
    fault = FAULTS.get(location, VEHICLE_FAULTS)[roll(battle.dice, 6) - 1] if is_critical else Fault.NOTHING
    here = {n: g for n, g in machine.groups.items() if location in g.mounts or machine.card.kind != MECH}
    if fault == A and not any(group.has_ammunition for group in here.values()):
        fault = W
    fault, condition = Fault.NOTHING if fault == W and not here else fault, machine.condition
    battle.emit(events.FaultRolled(machine.id, location, fault))
    if fault == A and location in LIMBS:
        armour, structure = machine.pips_left(location)
        machine.mark(location, armour, structure)
        battle.wound(machine, armour + structure, Cause.AMMUNITION)
        _lose(battle, machine, location, Cause.AMMUNITION)
    elif fault == A or (fault == E and condition.engine_hits):
        battle.doom(machine, Cause.AMMUNITION if fault == A else Cause.CRITICAL_HIT)
    elif fault == W:
        machine.suffer(wrecked=(*condition.wrecked, max(here, key=lambda number: here[number].most)))
    elif field := {G: "gyro_hits", E: "engine_hits", M: "movement_lost"}.get(fault):
        machine.suffer(**{field: getattr(condition, field) + 1})
