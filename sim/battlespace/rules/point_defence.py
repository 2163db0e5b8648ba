"""This module covers Strategic Operations' point defence, which needs no order and guards only its own craft."""

from sim.battlespace.events import Intercepted
from sim.battlespace.rules.arcs import arcs_toward, covers
from sim.battlespace.rules.heat import sinks
from sim.battlespace.rules.parts import CAPITAL_SCALE, WeaponType, is_large, is_missile
from sim.battlespace.rules.to_hit import offset_to
from sim.battlespace.state.battle import Attack, BattleState
from sim.battlespace.state.capabilities import use_a_volley, working_weapons
from sim.battlespace.state.ship import Bay, Ship
from sim.core.dice import chance_of, roll
from sim.core.events import emit
from sim.core.rule import rule
from sim.space.colours import is_fighting

FEWEST_AGAINST_A_CAPITAL_MISSILE = 2  # weapons in the bay
LARGE_MISSILE_KILLED = 4  # or more, on one die


@rule
def intercept(battle: BattleState, attack: Attack) -> bool:
    """Take what is stopped off an attack's damage, or make it harder. Return whether it is wholly destroyed."""
    target, fired = battle.ships[attack.target], battle.ships[attack.ship].bays[attack.bay]
    if not is_missile(fired.type) or not target.has_point_defence or not is_fighting(target) or target.is_shut_down:
        return False
    arcs = arcs_covering(battle, attack)
    points = (
        fire_bays(battle, target, attack, arcs) if is_large(target.kind) else fire_one(battle, target, attack, arcs)
    )
    if points == 0:
        return False
    is_destroyed = points >= attack.damage * attack.weapons
    if fired.is_capital:
        attack.hindrance = -(-points // CAPITAL_SCALE)
    else:
        attack.stopped = points
    emit(battle.log, Intercepted(target.id, attack.ship, attack.weapon, points, is_destroyed))
    return is_destroyed


@rule
def arcs_covering(battle: BattleState, attack: Attack) -> int:
    """Return the target's arcs in which the attacker lies."""
    target = battle.ships[attack.target]
    dq, dr = offset_to(battle.ships[attack.ship].pose, target.pose)
    return arcs_toward(-dq, -dr, target.pose.facing, target.is_rolled)


@rule
def fire_bays(battle: BattleState, ship: Ship, attack: Attack, arcs: int) -> int:
    """An anti-missile bay meets every attack. A bay of small guns that has not attacked meets the most dangerous."""
    total, is_capital = 0, battle.ships[attack.ship].bays[attack.bay].is_capital
    for bay in ship.bays[: ship.bay_count]:
        is_able = covers(arcs, bay.arc) and bay.count >= (FEWEST_AGAINST_A_CAPITAL_MISSILE if is_capital else 1)
        if is_able and bay.type == WeaponType.ANTI_MISSILE:
            total += fire_while_cool(battle, ship, bay)
        elif is_able and bay.is_point_defence and bay.uses == 0 and is_the_worst(battle, attack, bay):
            total += (fire_while_cool(battle, ship, bay) + 1) // 2
    return total


@rule
def is_the_worst(battle: BattleState, attack: Attack, bay: Bay) -> bool:
    for other in battle.attacks[: battle.gunners.attack_count]:
        fired = battle.ships[other.ship].bays[other.bay]
        is_due = other.target == attack.target and not other.is_resolved and is_missile(fired.type)
        is_worse = is_due and danger_of(other) > danger_of(attack)
        can_engage = not fired.is_capital or bay.count >= FEWEST_AGAINST_A_CAPITAL_MISSILE
        if is_worse and can_engage and covers(arcs_covering(battle, other), bay.arc):
            return False
    return True


@rule
def danger_of(attack: Attack) -> float:
    return chance_of(attack.need) * attack.damage * attack.weapons


@rule
def fire_while_cool(battle: BattleState, ship: Ship, bay: Bay) -> int:
    """A weapon that would take the ship past her heat capacity stays silent. Return the damage of the rest."""
    total, bay.uses = 0, bay.uses + 1
    for mount in bay.mounts[: bay.mount_count]:
        weapon, count = battle.weapons[mount.weapon], working_weapons(ship, bay, mount)
        if weapon.heat > 0:
            count = min(count, max(0, sinks(ship.frames[0]) - ship.heat_spent) // weapon.heat)
        if count > 0:
            total, ship.heat_spent = total + count * weapon.damage[0], ship.heat_spent + count * weapon.heat
            use_a_volley(ship, mount)
    return total


@rule
def fire_one(battle: BattleState, ship: Ship, attack: Attack, arcs: int) -> int:
    """On a fighter or a small craft, each system meets one attack a turn, and does nothing to a capital missile."""
    fired = battle.ships[attack.ship].bays[attack.bay]
    for bay in ship.bays[: 0 if fired.is_capital else ship.bay_count]:
        before = 0
        for mount in bay.mounts[: bay.mount_count if bay.type == WeaponType.ANTI_MISSILE else 0]:
            before += mount.count
            if covers(arcs, bay.arc) and before > bay.uses and working_weapons(ship, bay, mount) > 0:
                bay.uses = max(bay.uses, before - mount.count) + 1
                ship.frames[mount.frame].heat += battle.weapons[mount.weapon].heat
                use_a_volley(ship, mount)
                face = roll(battle.dice, 6)
                if fired.type == WeaponType.LARGE_MISSILE:
                    return attack.damage if face >= LARGE_MISSILE_KILLED else 0
                return face
    return 0
