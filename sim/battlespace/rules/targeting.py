"""This module says which target each bay is best used on. This is a rule, so every unit has it without a bot."""

from sim.battlespace.rules.arcs import BRACKETS, arcs_toward, bracket_of, covers
from sim.battlespace.rules.estimates import is_made_out, toughness_reckoned, troops_reckoned
from sim.battlespace.rules.parts import CAPITAL_SCALE, WeaponType, armour_scale, is_large
from sim.battlespace.rules.screens import is_screened, screen_modifier
from sim.battlespace.rules.to_hit import (
    IMPOSSIBLE,
    THROUGH_DUST,
    aspect_of,
    base_need,
    best_bracketing,
    bracketed,
    is_small_target,
    need_to_hit,
    offset_to,
    target_modifier,
)
from sim.battlespace.state.battle import BattleState, Bearing
from sim.battlespace.state.ship import Bay, Ship
from sim.core.dice import chance_of
from sim.core.hexes import sector_of
from sim.core.orders import Fire, Order, TaskKind
from sim.core.rule import NOBODY, row, rule
from sim.space.colours import is_fighting
from sim.space.errands import stakes_in
from sim.space.hexmove import hexes_apart
from sim.space.obstacles import is_hidden_from, is_through_dust
from sim.space.sides import is_hostile

WORTH = (10, 10, 3, 1, 2)  # by kind, of destroying it
WORTH_OF_TROOPS = 8
PREFERENCE = 2
ORDERED = 1e6  # so that an order outweighs any choice
DIRECTED = ORDERED * ORDERED  # the value of a bay that a task has aimed
OVERKILL = 0.1  # what a target is worth once the fire already declared should finish it
LONGEST_SHOT_WITH_AMMUNITION = 10


@rule
def is_named(order: Order, target: int) -> bool:
    for number in range(order.task_count):
        task = order.tasks[number]
        if task.unit == target and task.kind in (TaskKind.FIRE_ARC, TaskKind.FIRE_BAY) and not task.is_fallback:
            return True
    return order.target == target


@rule
def take_bearings(battle: BattleState, ship: Ship) -> int:
    """Note each enemy in range in battle.bearings, and return how many there are."""
    order, count, need = battle.orders[ship.id], 0, base_need(ship)
    for target in battle.ships:
        if (
            target.side == ship.side
            or hexes_apart(ship.pose, target.pose) > ship.reach
            or not is_hostile(battle.sides, ship.side, target.side)
            or not is_fighting(target)
            or is_hidden_from(battle, ship, target)
            or is_screened(battle.screens, ship.pose, target.pose.q, target.pose.r)
        ):
            continue
        bearing = battle.bearings[count]
        dq, dr = offset_to(ship.pose, target.pose)
        bearing.target, bearing.hexes = target.id, hexes_apart(ship.pose, target.pose)
        bearing.arcs = arcs_toward(dq, dr, ship.pose.facing, ship.is_rolled)
        bearing.is_dead_ahead = sector_of(dq, dr, ship.pose.facing) == 0
        bearing.standard_bracket = bracket_of(bearing.hexes, False)
        bearing.capital_bracket = bracket_of(bearing.hexes, not battle.setting.has_short_ranges)
        bearing.is_small, bearing.scale = is_small_target(target), armour_scale(target.kind)
        bearing.aspect = aspect_of(target.pose, target.is_rolled, dq, dr)
        bearing.in_dust = is_through_dust(battle.field, battle.result.turn, ship, target)
        bearing.has_lock, bearing.is_lost = False, False
        bearing.need = need + target_modifier(target, bearing.aspect) + (THROUGH_DUST if bearing.in_dust else 0)
        note_equipment(battle, ship, target, bearing)
        toughness = toughness_reckoned(battle, ship.side, target)
        bearing.weight = weight_of(target, order, toughness, troops_reckoned(battle, target))
        if target.stakes != 0 and target.id != order.target and is_made_out(battle, ship.side, target):
            bearing.weight *= weight_for_objectives(battle, ship, target)
        bearing.most = max(CAPITAL_SCALE, toughness // (target.flying if is_made_out(battle, ship.side, target) else 1))
        count += 1
    return count


@rule
def note_equipment(battle: BattleState, ship: Ship, target: Ship, bearing: Bearing) -> None:
    bearing.screens, bearing.is_stealthy = screen_modifier(battle.screens, ship.pose, target.pose), target.is_stealthy
    bearing.need += bearing.screens
    bearing.may_bracket = battle.setting.bracketing and (is_large(target.kind) or bearing.capital_bracket > 0)
    bearing.is_crowded = False
    for other in battle.ships[: len(battle.ships) if ship.has_screen_launchers else 0]:
        is_fair_game = is_hostile(battle.sides, ship.side, other.side) and is_fighting(other) and not is_spared(other)
        is_there = other.on_field and other.id != target.id and hexes_apart(other.pose, target.pose) == 0
        bearing.is_crowded |= is_there and not is_fair_game


@rule
def weight_of(target: Ship, order: Order, toughness: int, troops: int) -> float:
    weight = (WORTH_OF_TROOPS if troops > 0 else row(WORTH, target.kind)) / max(1, toughness)
    if target.id == order.target and order.fire == Fire.AT_TARGET:
        return weight * ORDERED
    if target.aimed_at > toughness:
        weight *= OVERKILL
    if target.id == order.target:
        return weight * PREFERENCE
    return 0.0 if is_spared(target) or order.fire == Fire.HOLD else weight


@rule
def weight_for_objectives(battle: BattleState, ship: Ship, target: Ship) -> float:
    """Gunners spare a ship that their side has to board, and favour one that it has to stop."""
    _, interest, is_prize = stakes_in(battle, target, ship.side)
    return 0.0 if is_prize and not battle.setting.striking else PREFERENCE / 1 if interest > 0 else 1.0


@rule
def is_spared(target: Ship) -> bool:
    """Unless it is named, nothing fires on a ship that is worth more boarded than destroyed, or has boarders."""
    return (
        target.worth.is_objective and abs(target.worth.captured) > abs(target.worth.destroyed)
    ) or target.boarders > 0


@rule
def bracket_for(bay: Bay, bearing: Bearing) -> int:
    return bearing.capital_bracket if bay.is_capital else bearing.standard_bracket


@rule
def shot_of(ship: Ship, bay: Bay, bearing: Bearing, primary: int) -> tuple[int, int]:
    """Return the number needed, or IMPOSSIBLE, and the damage of the bay, or of each weapon in a squadron's group."""
    bracket = bracket_for(bay, bearing)
    if not covers(bearing.arcs, bay.arc) or bracket == BRACKETS or bay.damage[bracket] == 0:
        return IMPOSSIBLE, 0
    if bay.is_fixed_ahead and not bearing.is_dead_ahead:
        return IMPOSSIBLE, 0
    if bay.type == WeaponType.SCREEN_LAUNCHER:
        return 0, bay.damage[bracket]
    need = need_to_hit(ship, bay, bearing, bracket, primary)
    level = best_bracketing(bay, bearing, bracket, need)
    return min(need - level, IMPOSSIBLE), bracketed(bay.damage[bracket], level)


@rule
def expected_damage(need: int, damage: int, weapons: int, bearing: Bearing) -> float:
    """Return the damage in standard points. Of a group, about two weapons in three strike."""
    damage = damage * (2 * weapons + 1) // 3
    return 0.0 if 2 * damage < bearing.scale else chance_of(need) * min(bearing.most, damage)


@rule
def value_of(ship: Ship, bay: Bay, bearing: Bearing, primary: int) -> float:
    need, damage = shot_of(ship, bay, bearing, primary)
    is_wasteful = bay.needs_ammunition and need > LONGEST_SHOT_WITH_AMMUNITION and bearing.weight < 1
    if need == IMPOSSIBLE or is_wasteful or (bearing.is_crowded and bay.type == WeaponType.SCREEN_LAUNCHER):
        return 0.0
    return bearing.weight * expected_damage(need, damage, bay.weapons, bearing)


@rule
def pick_primary(battle: BattleState, ship: Ship, count: int) -> int:
    """Pick the target of a squadron or a small craft, at which it fires without the penalty for a second one."""
    best, best_value = NOBODY, 0.0
    for number in range(count):
        bearing, value = battle.bearings[number], 0.0
        for bay in ship.bays[: ship.bay_count]:
            value += value_of(ship, bay, bearing, NOBODY) if bay.weapons > 0 else 0.0
        if is_named(battle.orders[ship.id], bearing.target) and battle.orders[ship.id].fire != Fire.PREFER_TARGET:
            value += ORDERED
        if value > best_value:
            best, best_value = bearing.target, value
    return best


@rule
def aim_at_will(battle: BattleState, ship: Ship, count: int, primary: int) -> None:
    arcs_with_targets = 0
    for number in range(count):
        arcs_with_targets |= battle.bearings[number].arcs
    for bay in ship.bays[: ship.bay_count]:
        best, best_value = NOBODY, 0.0
        for number in range(count if bay.weapons > 0 and covers(arcs_with_targets, bay.arc) else 0):
            value = value_of(ship, bay, battle.bearings[number], primary)
            if value > best_value:
                best, best_value = number, value
        bay.bearing, bay.value = best, best_value
