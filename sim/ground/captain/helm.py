"""This module turns `auto`, or a goal that concerns an enemy, into a plain move."""

import itertools
from collections.abc import Callable, Iterator

from sim.core.orders import Goal, Helm, TaskKind, add_task, clear_goal, task_of
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.ground.captain.aims import (
    console_for,
    goal_for,
    place_to_search,
    post_for,
    quarry_of,
    should_hold_ground,
    should_keep_back,
    should_lie_low,
)
from sim.ground.captain.footing import COVER, best_stand
from sim.ground.captain.landing import landing_for
from sim.ground.captain.plan import FIGHTING_RANGE, Stance, plan_of
from sim.ground.events import Gait
from sim.ground.rules.movement import exit_for, home_for, may_retreat
from sim.ground.rules.paths import range_to
from sim.ground.rules.reach import Reach, reach_of
from sim.ground.rules.riding import reach_on_dismounting
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge, Hex, direction_of, length, lines_along, place_of, within
from sim.ground.state.piece import Piece
from sim.ground.state.terrain import Terrain

RANGE_GOALS = (Goal.INTERCEPT, Goal.CLOSE, Goal.KEEP)
ENEMIES_HEEDED = 3  # the nearest, as threats
DISMOUNTING_RANGE = 4
STANDING_BY = 6  # from a fight that it may not join
SAFE_ALTITUDE = 1  # from which a fighter that loses control does not crash
OVERSHOOT = 4  # hexes that a fighter flies on past its quarry


def steer(battle: BattleState, piece: Piece) -> None:
    order = piece.order
    if piece.status is Status.CARRIED:
        _ride(battle, piece)
    elif order.helm == Helm.GOAL and order.goal in RANGE_GOALS:
        _keep_range(battle, piece)
    elif order.helm == Helm.AUTO:
        order.helm = Helm.PLOTTED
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
    elif should_keep_back(battle, piece) or should_lie_low(battle, piece) or should_hold_ground(battle, piece, enemies):
        return
    elif (post := post_for(battle, piece)) is not None:
        _go_near(battle, piece, post, 0)
    elif quarry := quarry_of(battle, piece, itertools.chain(enemies, further)):
        _engage(battle, piece, quarry, enemies)
    elif enemies:
        if not piece.card.is_flying and (near := next(_enemies_on_the_ground(battle, piece), None)):
            _go_near(battle, piece, near.hex, STANDING_BY)
    elif (spot := place_to_search(battle, piece)) is not None:
        _go_near(battle, piece, spot, 1)


def _is_to_leave(battle: BattleState, piece: Piece, stance: Stance) -> bool:
    """The unarmed and the badly hurt leave even if the side stays to fight."""
    is_of_use = stance is Stance.ATTACK and piece.reach and 2 * piece.damage < piece.card.hull
    return not (is_of_use or any(rule.counsels_staying(battle, piece) for rule in battle.stage.specials))


def _drop(battle: BattleState, piece: Piece) -> bool:
    reach = reach_of(battle, piece)
    if piece.card.is_flying or (spot := landing_for(reach)) is None:
        return False
    _go(reach, spot, None)
    return True


def _engage(battle: BattleState, piece: Piece, quarry: Piece, enemies: list[Piece]) -> None:
    """Until its side is in the fight it keeps to the line; or, if the side is holding, comes no nearer."""
    plan, away = plan_of(battle, piece.side), length(quarry.hex - piece.hex)
    is_holding = plan.stance is Stance.HOLD and plan.line > 0 and piece.status is Status.ACTIVE
    least = away if is_holding else min(away, plan.line - 1)
    reach = reach_of(battle, piece)
    if _fight(reach, quarry, enemies, lambda distance: distance >= least):
        return
    if is_holding:
        _take_cover(reach, quarry)
    else:
        _go_near(battle, piece, quarry.hex, max(1, least), reach)


def _take_cover(reach: Reach, quarry: Piece) -> None:
    here, cells = reach.piece.hex, reach.battle.board.cells
    spot = max(reach.gaits, key=lambda spot: (COVER.get(cells[spot].terrain, 0), -length(spot - here)), default=None)
    _go(reach, spot, quarry.hex)


def _enemies_on_the_ground(battle: BattleState, piece: Piece) -> Iterator[Piece]:
    return (each for each in battle.enemies_by_range(piece) if not each.card.is_flying)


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
    if stand := best_stand(reach, quarry, enemies, allows):
        _go(reach, stand.hex, quarry.hex)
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
            _go(reach, spot, mark.hex if is_enemy else None)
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
    _go(reach, reach.toward(distance), goal)


def _fly_over(reach: Reach, quarry: Piece) -> None:
    battle, piece, start = reach.battle, reach.piece, reach.piece.hex
    passes = [
        spot
        for spot in (quarry.hex + step for step in (0, *within(OVERSHOOT)))
        if spot in reach.gaits and (quarry.hex in (spot, start) or quarry.hex - start in lines_along(spot - start)[0])
    ]
    inward = max(passes, key=lambda spot: 2 * length(spot - start) - length(spot - battle.board.middle), default=None)
    _go(reach, reach.toward(range_to(quarry.hex)) if inward is None else inward, None)
    wanted = max(SAFE_ALTITUDE, quarry.altitude)
    if piece.order.task_count == 0 and piece.altitude != wanted:
        add_task(piece.order, TaskKind.CLIMB if piece.altitude < wanted else TaskKind.DIVE, NOBODY, 0)


def _ride(battle: BattleState, rider: Piece) -> None:
    order = rider.order
    is_getting_off = task_of(order, TaskKind.DISMOUNT) is not None
    if order.helm != Helm.AUTO and not (is_getting_off and order.goal in RANGE_GOALS):
        return
    order.helm, mark = Helm.PLOTTED, order.mark
    clear_goal(order)
    carrier = battle.pieces[rider.carrier or 0]
    is_stuck = carrier.is_lamed or carrier.is_withdrawing or (carrier.target is None and carrier.gait is Gait.STILL)
    if not (is_getting_off or is_stuck or any(battle.enemies_within(rider, DISMOUNTING_RANGE))):
        return
    marked = (each for each in _enemies_on_the_ground(battle, rider) if each.id == mark) if mark != NOBODY else iter(())
    quarry = next(marked, None) or quarry_of(battle, rider, _enemies_on_the_ground(battle, rider))
    if quarry and (is_getting_off or is_stuck or length(quarry.hex - rider.hex) <= DISMOUNTING_RANGE):
        if not is_getting_off:
            add_task(order, TaskKind.DISMOUNT, NOBODY, 0)
        reach = reach_on_dismounting(battle, rider)
        _go(reach, reach.toward(range_to(quarry.hex, 1)), None)


def _go(reach: Reach, spot: Hex | None, facing: Hex | None) -> None:
    piece, order = reach.piece, reach.piece.order
    clear_goal(order)
    order.helm = Helm.PLOTTED
    if spot is None:
        return
    if spot != piece.hex or reach.is_entering:
        order.helm, order.goal, (order.x, order.y) = Helm.GOAL, Goal.POINT, place_of(spot)
        order.jump = reach.gaits[spot] is Gait.JUMP or (order.jump and spot in reach.jumps)
    if reach.gaits[spot] is Gait.SPRINT and not task_of(order, TaskKind.SPRINT):
        add_task(order, TaskKind.SPRINT, NOBODY, 0)
    if facing is not None and facing != spot and not task_of(order, TaskKind.FACE):
        add_task(order, TaskKind.FACE, NOBODY, direction_of(facing - spot))
