"""This module turns `auto`, or a goal that concerns an enemy, into a plain move."""

import itertools
from collections.abc import Callable, Iterator

from sim.core.orders import Goal, Helm, TaskKind, add_task, clear_goal, task_of
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.ground.captain.aims import (
    RANGE_GOALS,
    console_for,
    enemies_on_the_ground,
    goal_for,
    place_to_search,
    post_for,
    quarry_of,
    should_hold_ground,
    should_keep_back,
    should_lie_low,
    should_refuse_challenges,
)
from sim.ground.captain.footing import CHARGES, COVER, best_stand
from sim.ground.captain.landing import landing_for
from sim.ground.captain.moves import go_to
from sim.ground.captain.plan import FIGHTING_RANGE, KEPT_RANGE, Stance, plan_of
from sim.ground.captain.riders import ride
from sim.ground.captain.shelter import shelter_for
from sim.ground.events import Gait
from sim.ground.rules.movement import exit_for, home_for, may_retreat
from sim.ground.rules.paths import range_to
from sim.ground.rules.reach import Reach, reach_of
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge, Hex, length, lines_along, within
from sim.ground.state.piece import Piece
from sim.ground.state.terrain import Terrain

ENEMIES_HEEDED = 3  # the nearest, as threats
STANDING_BY = 6  # from a fight that it may not join
SAFE_ALTITUDE = 1  # from which a fighter that loses control does not crash
OVERSHOOT = 4  # hexes that a fighter flies on past its quarry


def steer(battle: BattleState, piece: Piece) -> None:
    order = piece.order
    if piece.status is Status.CARRIED:
        ride(battle, piece)
    elif order.helm == Helm.GOAL and order.goal in RANGE_GOALS:
        _keep_range(battle, piece)
    elif order.helm == Helm.AUTO:
        order.helm = Helm.PLOTTED
        if should_refuse_challenges(battle, piece) and not task_of(order, TaskKind.DECLINE):
            add_task(order, TaskKind.DECLINE, NOBODY, 0)
        if piece.mobility.is_mobile and not any(r.counsels_waiting(battle, piece) for r in battle.stage.specials):
            _decide(battle, piece)


def _decide(battle: BattleState, piece: Piece) -> None:
    further = battle.enemies_by_range(piece)
    enemies = list(itertools.islice(further, ENEMIES_HEEDED))
    stance = plan_of(battle, piece.side).stance
    if piece.status is Status.WAITING and battle.stage.starts[piece.id].zone.is_drop and _drop(battle, piece):
        return
    if (edge := exit_for(battle, piece)) is not None and _is_to_leave(battle, piece, stance):
        _leave(battle, piece, edge, enemies)
    elif stance is Stance.GET_OUT and home_for(battle, piece) is not None and may_retreat(battle, piece):
        piece.order.helm, piece.order.withdraw = Helm.GOAL, True
    elif (goal := console_for(battle, piece) or goal_for(battle, piece)) is not None:
        _go_near(battle, piece, goal, battle.board.cells[goal].terrain == Terrain.CONSOLE)
    elif should_lie_low(battle, piece):
        return
    elif should_keep_back(battle, piece) or (stance is Stance.DELAY and not piece.card.is_flying):
        reach = reach_of(battle, piece)
        go_to(reach, shelter_for(reach, enemies), enemies[0].hex if enemies else None)
    elif should_hold_ground(battle, piece, enemies):
        return
    elif (post := post_for(battle, piece)) is not None:
        _go_near(battle, piece, post, 0)
    else:
        _seek_a_fight(battle, piece, enemies, further)


def _seek_a_fight(battle: BattleState, piece: Piece, enemies: list[Piece], further: Iterator[Piece]) -> None:
    if quarry := quarry_of(battle, piece, itertools.chain(enemies, further)):
        _engage(battle, piece, quarry, enemies)
    elif enemies:
        if not piece.card.is_flying and (near := next(enemies_on_the_ground(battle, piece), None)):
            _go_near(battle, piece, near.hex, STANDING_BY)
    elif (spot := place_to_search(battle, piece)) is not None:
        _go_near(battle, piece, spot, 1)


def _is_to_leave(battle: BattleState, piece: Piece, stance: Stance) -> bool:
    """The unarmed and the badly hurt leave even if the side stays to fight."""
    if any(rule.counsels_leaving(battle, piece) for rule in battle.stage.specials):
        return True
    is_of_use = stance is not Stance.BREAK_THROUGH and piece.reach and 2 * piece.damage < piece.card.hull
    return not (is_of_use or any(rule.counsels_staying(battle, piece) for rule in battle.stage.specials))


def _drop(battle: BattleState, piece: Piece) -> bool:
    reach = reach_of(battle, piece)
    if piece.card.is_flying or (spot := landing_for(reach)) is None:
        return False
    go_to(reach, spot, None)
    return True


def _engage(battle: BattleState, piece: Piece, quarry: Piece, enemies: list[Piece]) -> None:
    """Until its side is in the fight it keeps to the line; or, if the side is holding, comes no nearer."""
    plan, away = plan_of(battle, piece.side), length(quarry.hex - piece.hex)
    is_holding = plan.stance is Stance.HOLD and plan.line > 0 and piece.status is Status.ACTIVE
    least = away if is_holding else min(away, plan.line - 1)
    reach = reach_of(battle, piece)
    if plan.stance is Stance.KEEP_RANGE and not piece.card.is_flying and piece.firepower(KEPT_RANGE):
        near = next(enemies_on_the_ground(battle, piece), quarry)
        if not _fight(reach, near, enemies, lambda distance: distance >= max(least, KEPT_RANGE)):
            go_to(reach, reach.toward(lambda spot: abs(length(near.hex - spot) - max(least, KEPT_RANGE))), near.hex)
        return
    if _fight(reach, quarry, enemies, lambda distance: distance >= least):
        return
    if is_holding:
        _take_cover(reach, quarry)
    else:
        _go_near(battle, piece, quarry.hex, max(1, least), reach)


def _take_cover(reach: Reach, quarry: Piece) -> None:
    here, cells = reach.piece.hex, reach.battle.board.cells
    spot = max(reach.gaits, key=lambda spot: (COVER.get(cells[spot].terrain, 0), -length(spot - here)), default=None)
    go_to(reach, spot, quarry.hex)


def _leave(battle: BattleState, piece: Piece, edge: Edge, enemies: list[Piece]) -> None:
    """It walks, and so can fire, only while an enemy is near and it is sound."""
    order, near = piece.order, [e for e in enemies if length(e.hex - piece.hex) <= min(FIGHTING_RANGE, piece.reach)]
    order.helm, order.goal = Helm.GOAL, Goal.EXIT
    is_fighting = any(battle.sight(piece, each) for each in near) and piece.damage < piece.card.hull / 3
    can_sprint = piece.mobility.sprint > piece.mobility.walk
    if can_sprint and (not is_fighting or reach_of(battle, piece, sprints=True).way_off(edge)):
        add_task(order, TaskKind.SPRINT, NOBODY, 0)


def _fight(reach: Reach, quarry: Piece, enemies: list[Piece], allows: Callable[[int], bool]) -> bool:
    """Go to where it can attack from, and say whether there is such a place."""
    if reach.piece.card.is_flying:
        _fly_over(reach, quarry)
        return True
    if (stand := best_stand(reach, quarry, enemies, allows)) and stand.blow in CHARGES:
        order = reach.piece.order
        clear_goal(order)
        order.helm, order.goal, order.mark, order.jump = Helm.GOAL, Goal.CHARGE, quarry.id, stand.gait is Gait.JUMP
    elif stand:
        go_to(reach, stand.hex, quarry.hex)
    return stand is not None


def _keep_range(battle: BattleState, piece: Piece) -> None:
    """Fire from the best hex at that range if there is one with a shot, and otherwise from as near it as may be."""
    order, mark = piece.order, battle.pieces[piece.order.mark]
    wanted = 1 if order.goal == Goal.INTERCEPT else max(1, round(order.distance))
    least = wanted if order.goal == Goal.KEEP else 1
    is_enemy = order.mark != NOBODY and battle.is_known_enemy(piece, mark)
    is_friend = order.mark != NOBODY and mark in battle.on_field(piece.side) and mark is not piece
    if piece.mobility.is_mobile and (is_enemy or is_friend):
        is_in_hurry = order.jump or task_of(order, TaskKind.SPRINT) or not is_enemy
        if is_in_hurry or not _fight(reach_of(battle, piece), mark, [], lambda distance: least <= distance <= wanted):
            reach = reach_of(battle, piece, sprints=task_of(order, TaskKind.SPRINT) is not None)
            spot = reach.toward(lambda h: max(0, (d := length(mark.hex - h)) - wanted, least - d), order.jump)
            go_to(reach, spot, mark.hex if is_enemy else None)
    if order.goal in RANGE_GOALS:
        order.helm = Helm.PLOTTED
        clear_goal(order)


def _go_near(battle: BattleState, piece: Piece, goal: Hex, near_enough: int, walk: Reach | None = None) -> None:
    """It sprints unless walking will do, or would leave it a chance of a shot."""
    distance = range_to(goal, near_enough)
    if piece.status is Status.ACTIVE and not distance(piece.hex):
        return
    is_close = length(goal - piece.hex) <= piece.mobility.walk + (
        min(piece.reach, STANDING_BY) if walk else near_enough
    )
    reach = (walk or reach_of(battle, piece)) if is_close else reach_of(battle, piece, sprints=True)
    go_to(reach, reach.toward(distance), goal)


def _fly_over(reach: Reach, quarry: Piece) -> None:
    battle, piece, start = reach.battle, reach.piece, reach.piece.hex
    passes = [
        spot
        for spot in (quarry.hex + step for step in (0, *within(OVERSHOOT)))
        if spot in reach.gaits and (quarry.hex in (spot, start) or quarry.hex - start in lines_along(spot - start)[0])
    ]
    inward = max(passes, key=lambda spot: 2 * length(spot - start) - length(spot - battle.board.middle), default=None)
    go_to(reach, reach.toward(range_to(quarry.hex)) if inward is None else inward, None)
    wanted = max(SAFE_ALTITUDE, quarry.altitude)
    if piece.order.task_count == 0 and piece.altitude != wanted:
        add_task(piece.order, TaskKind.CLIMB if piece.altitude < wanted else TaskKind.DIVE, NOBODY, 0)
