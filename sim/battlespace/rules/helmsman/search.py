"""This module tries the plots that are worth trying."""

import math

from sim.battlespace.rules.helmsman.aims import set_aim
from sim.battlespace.rules.helmsman.evaluation import LEAVING, closing_speed, danger_of_move, hex_span, merit_of_move
from sim.battlespace.rules.parts import Kind
from sim.battlespace.rules.thrust import (
    FULL_STORE,
    cost_of,
    is_station_keeper,
    sides_per_hex,
    turning_cost,
    why_cannot_fly,
)
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.capabilities import max_thrust
from sim.battlespace.state.ship import Ship
from sim.core.hexes import STEP_Q, STEP_R, direction_of, hex_length, sides_between, split_offset
from sim.core.orders import NO_LIMIT, Order
from sim.core.rule import NOBODY, rule
from sim.space.hexmove import MOST_SIDES, follow_standard, follow_vector, hexes_apart, set_plot

HIGH_G = 12


@rule
def find_plot(battle: BattleState, ship: Ship, order: Order, reserved: int) -> None:
    """Leave the best in battle.helmsman.plot. `reserved` is thrust kept for evading and rolling."""
    helm = battle.helmsman
    set_aim(battle, ship, order)
    most = (
        ship.stored_thrust // FULL_STORE if is_station_keeper(ship) else min(max_thrust(ship), ship.structure, HIGH_G)
    )
    most = most if order.top_thrust == NO_LIMIT else min(most, order.top_thrust)
    helm.reserved, helm.budget, helm.best_merit = reserved, max(0, most - reserved), -math.inf
    set_plot(helm.plot, 0, 0, 0, 0, 0)
    if battle.setting.is_vector:
        search_vector(battle, ship)
    else:
        search_standard(battle, ship)


@rule
def try_plot(
    battle: BattleState, ship: Ship, turn: int, accelerate: int, after: int, then_turn: int, then: int
) -> bool:
    """Keep it if it is the best yet. Return whether it is possible, and so has left its track."""
    helm, is_vector = battle.helmsman, battle.setting.is_vector
    set_plot(helm.trial, turn, accelerate, after, then_turn, then)
    if ship.speed + accelerate < 0 and not is_vector:
        return False
    cost = cost_of(ship, helm.trial, is_vector)
    if cost > helm.budget or why_cannot_fly(ship, helm.trial, helm.reserved, is_vector)[0]:
        return False
    if is_vector:
        follow_vector(ship.pose, helm.trial, helm.track)
    else:
        follow_standard(ship.pose, helm.trial, sides_per_hex(ship), helm.track)
    merit = merit_of_move(battle, ship, cost + helm.reserved)
    if merit > helm.best_merit:
        merit -= danger_of_move(battle, ship)
        if merit > helm.best_merit:
            helm.best_merit = merit
            set_plot(helm.plot, turn, accelerate, after, then_turn, then)
    return True


@rule
def turn_to_face(battle: BattleState) -> int:
    """From the end of the track just tried, turn towards the aim or, once there, the way that it faces."""
    end, aim = battle.helmsman.track.end, battle.helmsman.aim
    if hexes_apart(end, aim) > 0:
        return sides_between(end.facing, direction_of(aim.q - end.q, aim.r - end.r))
    return sides_between(end.facing, aim.facing) if aim.speed > 0 or battle.helmsman.must_align else 0


@rule
def search_standard(battle: BattleState, ship: Ship) -> None:
    helm, pose = battle.helmsman, ship.pose
    dq, dr = helm.aim.q - pose.q, helm.aim.r - pose.r
    gap = max(0, hex_length(dq, dr) - helm.stand_off)
    wanted = min(gap, int(closing_speed(ship, helm, gap / 1, False)) + helm.aim.speed + 1)
    towards = direction_of(dq, dr)
    safe = max(0, min(helm.budget, ship.thrust - helm.reserved))
    for attempt in range(2 * MOST_SIDES):
        turn = (attempt + 1) // 2 * (1 if attempt % 2 == 1 else -1)
        is_away = abs(sides_between((pose.facing + turn) % 6, towards)) > 1
        if is_away and abs(turn) > 1 and gap > 0 and helm.best_merit > -LEAVING / 2:
            continue
        ahead, aside = 1, 0
        if turn not in (0, MOST_SIDES):
            ahead, aside = split_offset(dq, dr, pose.facing, (pose.facing + turn) % 6)
        if ahead >= 1 and aside >= 0 and turn not in (0, MOST_SIDES) and helm.stand_off == 0:
            try_standard(battle, ship, turn, ahead + aside, ahead)
        gently, hard = affordable_speed(ship, turn, wanted, safe), affordable_speed(ship, turn, wanted, helm.budget)
        slowest = affordable_speed(ship, turn, 0, helm.budget)
        try_standard(battle, ship, turn, gently, 0)
        if hard != gently:
            try_standard(battle, ship, turn, hard, 0)
        if slowest not in (gently, hard):
            try_standard(battle, ship, turn, slowest, 0)
        if 1 < ahead < hard and aside > 0:
            try_standard(battle, ship, turn, hard, ahead)
    if helm.stand_off == 0:
        try_standard(battle, ship, 0, gap, 0)


@rule
def affordable_speed(ship: Ship, turn: int, wanted: int, budget: int) -> int:
    """Return the speed nearest to that wanted at which the ship can make this turn, or NOBODY."""
    best = NOBODY
    for speed in range(max(0, ship.speed - budget), ship.speed + budget + 1):
        is_nearer = best == NOBODY or abs(speed - wanted) < abs(best - wanted)
        if is_nearer and abs(speed - ship.speed) + turning_cost(ship, turn, speed, False) <= budget:
            best = speed
        if speed >= wanted and best != NOBODY:
            break
    return best


@rule
def try_standard(battle: BattleState, ship: Ship, turn: int, speed: int, after: int) -> None:
    """Try the move bare, and then with what thrust is left spent on facing the aim and on the speed for next turn."""
    helm, accelerate = battle.helmsman, speed - ship.speed
    if not try_plot(battle, ship, turn, accelerate, after, 0, 0):
        return
    gap = hexes_apart(helm.track.end, helm.aim) - helm.stand_off
    change = int(closing_speed(ship, helm, gap / 1, False)) + helm.aim.speed - speed
    spare, facing = helm.budget - cost_of(ship, helm.trial, False), turn_to_face(battle)
    if speed > 0:
        facing = max(-sides_per_hex(ship), min(sides_per_hex(ship), facing))
    tries_broadsides = ship.kind == Kind.WARSHIP and helm.quarry != NOBODY
    for then_turn in range(-MOST_SIDES, MOST_SIDES + 1):
        if then_turn in (0, facing) or (tries_broadsides and abs(then_turn) == 1):
            left = spare - turning_cost(ship, then_turn, speed, False)
            then = max(-left, min(left, change)) if change < 0 or gap <= 0 or speed == 0 else 0
            if left >= 0 and then_turn != 0:
                try_plot(battle, ship, turn, accelerate, after, then_turn, 0)
            if left > 0 and then != 0:
                try_plot(battle, ship, turn, accelerate, after, then_turn, then)


@rule
def search_vector(battle: BattleState, ship: Ship) -> None:
    helm, pose = battle.helmsman, ship.pose
    aim = helm.aim
    dq, dr = aim.q - aim.dq - pose.q, aim.r - aim.dr - pose.r
    gap = hex_span(dq / 1, dr / 1)
    share = closing_speed(ship, helm, gap - helm.stand_off, True) / max(1.0, gap)
    helm.wanted_dq, helm.wanted_dr = aim.dq + share * dq, aim.dr + share * dr
    change_q, change_r = math.floor(helm.wanted_dq + 0.5) - pose.dq, math.floor(helm.wanted_dr + 0.5) - pose.dr
    for attempt in range(2 * MOST_SIDES):
        turn = (attempt + 1) // 2 * (1 if attempt % 2 == 1 else -1)
        first, spare = (pose.facing + turn) % 6, helm.budget - turning_cost(ship, turn, 0, True)
        try_burn(battle, ship, turn, 0)
        burn = min(spare, along(change_q, change_r, first))
        if burn > 0:
            try_burn(battle, ship, turn, burn)
        brake = min(spare, along(-pose.dq, -pose.dr, first))
        if brake > max(0, burn):
            try_plot(battle, ship, turn, brake, 0, 0, 0)
        for then_turn in (-1, 1):
            burn, second = split_offset(change_q, change_r, first, (first + then_turn) % 6)
            left = spare - turning_cost(ship, then_turn, 0, True)
            if min(burn, second, left - 1) > 0:
                burn = burn if burn + second <= left else left * burn // (burn + second)
                try_plot(battle, ship, turn, burn, 0, then_turn, min(second, left - burn))


@rule
def along(dq: int, dr: int, direction: int) -> int:
    """Return how much of an offset lies in a direction, to the nearest hex."""
    step_q, step_r = STEP_Q[direction], STEP_R[direction]
    return (2 * dq * step_q + dq * step_r + dr * step_q + 2 * dr * step_r + 1) // 2


@rule
def try_burn(battle: BattleState, ship: Ship, turn: int, burn: int) -> None:
    """Try it bare, and then turning afterwards to face the aim or to show it a broadside."""
    if not try_plot(battle, ship, turn, burn, 0, 0, 0) or burn == 0:
        return
    helm = battle.helmsman
    facing = sides_between(helm.track.end.facing, helm.aim.facing) if helm.must_align else turn_to_face(battle)
    for then_turn in range(-MOST_SIDES, MOST_SIDES + 1):
        if then_turn != 0 and (then_turn == facing or (ship.kind == Kind.WARSHIP and abs(then_turn) == 1)):
            try_plot(battle, ship, turn, burn, 0, then_turn, 0)
