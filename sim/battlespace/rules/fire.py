"""This module covers the fire phase: every attack is declared, and then all are resolved, so a unit
destroyed in it still fires.
"""

from sim.battlespace.events import Attacked, Modifier
from sim.battlespace.rules.clusters import roll_striking
from sim.battlespace.rules.damage import Hit, check_fatal_damage, land_hit
from sim.battlespace.rules.directed_fire import aim_as_directed, choose_primary
from sim.battlespace.rules.heat import can_afford, keep_to_capacity
from sim.battlespace.rules.parts import Kind, WeaponType, is_large
from sim.battlespace.rules.point_defence import intercept
from sim.battlespace.rules.screen_launchers import AT_A_HEX, lay_screen
from sim.battlespace.rules.targeting import (
    aim_at_will,
    bracket_for,
    expected_damage,
    shot_of,
    take_bearings,
)
from sim.battlespace.rules.to_hit import itemise
from sim.battlespace.state.battle import Attack, BattleState
from sim.battlespace.state.capabilities import use_a_volley, working_weapons
from sim.battlespace.state.ship import Bay, Ship
from sim.core.dice import roll_2d6
from sim.core.events import emit
from sim.core.orders import Fire
from sim.core.rule import NOBODY, for_the_record, rule
from sim.core.status import Cause
from sim.space.colours import is_fighting, why_cannot_fire_at
from sim.space.craft import note_harm
from sim.space.events import OrderRefused, Refusal
from sim.space.obstacles import roll_to_lock
from sim.space.sensors import give_away


@rule
def fire_phase(battle: BattleState) -> None:
    battle.gunners.attack_count = 0
    for ship in battle.ships:
        ship.heat_spent = 0
        for bay in ship.bays[: ship.bay_count if ship.has_point_defence else 0]:
            bay.uses = 0
        if ship.on_field:
            declare_fire(battle, ship)
    count, first = battle.gunners.attack_count, 0
    for number in range(count):
        resolve(battle, battle.attacks[number])
        if number + 1 == count or battle.attacks[number + 1].ship != battle.attacks[number].ship:
            for earlier in range(first, number + 1):
                target = battle.ships[battle.attacks[earlier].target]
                if target.kind == Kind.SQUADRON:
                    check_fatal_damage(battle, target, Cause.FIRE)
            first = number + 1


@rule
def can_fire(ship: Ship) -> bool:
    return ship.can_aim and not ship.is_shut_down and (is_large(ship.kind) or not ship.is_evading)


@rule
def declare_fire(battle: BattleState, ship: Ship) -> None:
    order = battle.orders[ship.id]
    if not is_fighting(ship) or not can_fire(ship):
        if order.fire == Fire.AT_TARGET:
            emit(battle.log, OrderRefused(ship.id, Refusal.CANNOT_FIRE if is_fighting(ship) else Refusal.NOT_FIGHTING))
        return
    count = take_bearings(battle, ship)
    primary = NOBODY if is_large(ship.kind) else choose_primary(battle, ship, count)
    aim_at_will(battle, ship, count, primary)
    aim_as_directed(battle, ship, count, primary)
    if is_large(ship.kind):
        keep_to_capacity(battle, ship, order.heat)
    is_obeyed = declare_bays(battle, ship, primary, order.target)
    if order.fire == Fire.AT_TARGET and not is_obeyed:
        emit(battle.log, OrderRefused(ship.id, why_cannot_fire_at(battle, ship, battle.ships[order.target])))


@rule
def declare_bays(battle: BattleState, ship: Ship, primary: int, named: int) -> bool:
    """Those with most value for their heat go first, in case heat runs out. Return whether any is at `named`."""
    fires_at_named = False
    while True:
        best, best_value = NOBODY, 0.0
        for number in range(ship.bay_count):
            bay = ship.bays[number]
            if bay.bearing != NOBODY and bay.value / (bay.heat + 1) > best_value:
                best, best_value = number, bay.value / (bay.heat + 1)
        if best == NOBODY:
            return fires_at_named
        bay = ship.bays[best]
        fires_at_named |= bay.bearing != AT_A_HEX and battle.bearings[bay.bearing].target == named
        if bay.type == WeaponType.SCREEN_LAUNCHER:
            declare_screen(battle, ship, best)
        else:
            declare_attack(battle, ship, best, primary)
        bay.bearing = NOBODY


@rule
def declare_screen(battle: BattleState, ship: Ship, number: int) -> None:
    bay, attack = ship.bays[number], battle.attacks[battle.gunners.attack_count]
    if bay.bearing != AT_A_HEX:
        pose = battle.ships[battle.bearings[bay.bearing].target].pose
        bay.q, bay.r = pose.q, pose.r
    if spend(battle, ship, bay, attack, 0) > 0:
        attack.target, attack.weapons, attack.damage = ship.id, bay.count, battle.weapons[attack.weapon].damage[0]
        enter(battle, ship, number, attack)


@rule
def enter(battle: BattleState, ship: Ship, number: int, attack: Attack) -> None:
    attack.ship, attack.bay, attack.is_resolved, attack.stopped, attack.hindrance = ship.id, number, False, 0, 0
    ship.bays[number].uses = 1
    battle.gunners.attack_count += 1
    if battle.setting.has_fog:
        give_away(battle, ship)


@rule
def declare_attack(battle: BattleState, ship: Ship, number: int, primary: int) -> None:
    bay, attack = ship.bays[number], battle.attacks[battle.gunners.attack_count]
    bearing = battle.bearings[bay.bearing]
    if bearing.in_dust and not bearing.has_lock and not bearing.is_lost:
        bearing.has_lock = ship.kind == Kind.SQUADRON or roll_to_lock(battle, ship, bearing.target)
        bearing.is_lost = not bearing.has_lock
    if bearing.is_lost:
        return
    attack.need, attack.damage = shot_of(ship, bay, bearing, primary)
    note_modifiers(battle, ship, bay, attack, primary)
    attack.weapons = spend(battle, ship, bay, attack, bracket_for(bay, bearing))
    if attack.weapons > 0:
        attack.target, attack.hexes, attack.aspect = bearing.target, bearing.hexes, bearing.aspect
        target = battle.ships[bearing.target]
        target.aimed_at += expected_damage(attack.need, attack.damage, attack.weapons, bearing)
        enter(battle, ship, number, attack)


@for_the_record
def note_modifiers(battle: BattleState, ship: Ship, bay: Bay, attack: Attack, primary: int) -> None:
    """Note the modifiers as they stand when the attack is declared, before any damage in this phase."""
    if battle.log is not None:
        bearing = battle.bearings[bay.bearing]
        target = battle.ships[bearing.target]
        attack.modifiers = itemise(ship, bay, bearing, bracket_for(bay, bearing), primary, target)


@for_the_record
def report_attack(battle: BattleState, attack: Attack, striking: int, damage: int) -> None:
    aim = attack.ship, attack.target, attack.bay, attack.weapon, attack.hexes, attack.need + attack.hindrance
    modifiers = (*attack.modifiers, *[(Modifier.POINT_DEFENCE, attack.hindrance)] * (attack.hindrance > 0))
    emit(battle.log, Attacked(*aim, attack.weapons, striking, damage, modifiers))


@rule
def spend(battle: BattleState, ship: Ship, bay: Bay, attack: Attack, bracket: int) -> int:
    """Use the ammunition and the heat of each weapon that fires. Return how many do; a whole bay counts as one."""
    firing = 0
    for mount in bay.mounts[: bay.mount_count]:
        weapon, frame, count = battle.weapons[mount.weapon], ship.frames[mount.frame], working_weapons(ship, bay, mount)
        if not is_large(ship.kind):
            while count > 0 and not can_afford(frame, count * weapon.heat, battle.orders[ship.id].heat):
                count -= 1
            frame.heat += count * weapon.heat
        if count == 0 or weapon.damage[bracket] == 0 or (bay.is_one_at_a_time and firing > 0):
            continue
        attack.weapon = mount.weapon if firing == 0 else attack.weapon
        firing += count
        use_a_volley(ship, mount)
    return firing if ship.kind == Kind.SQUADRON else min(1, firing)


@rule
def resolve(battle: BattleState, attack: Attack) -> None:
    ship, target = battle.ships[attack.ship], battle.ships[attack.target]
    bay, attack.is_resolved = ship.bays[attack.bay], True
    if bay.type == WeaponType.SCREEN_LAUNCHER:
        lay_screen(battle, attack)
        return
    if not target.on_field or intercept(battle, attack):
        return
    total = roll_2d6(battle.dice)
    is_hit = total >= attack.need + attack.hindrance
    striking = roll_striking(battle.dice, attack.weapons, ship.cluster_modifier) if is_hit else 0
    damage = max(0, striking * attack.damage - attack.stopped)
    report_attack(battle, attack, striking, damage)
    if damage > 0:
        target.damage_seen += damage if battle.setting.has_fog else 0
        note_harm(battle, target, ship.side, damage)
        each, is_energy = min(damage, attack.damage), bay.type == WeaponType.ENERGY
        hit = Hit(attack.aspect, damage, each, bay.is_capital, total == 12, bay.missile_critical, is_energy)
        land_hit(battle, target, hit, Cause.FIRE)
