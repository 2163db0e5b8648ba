"""This module carries out one piece's move."""

from sim.core.events import Withdrew
from sim.core.orders import Goal, Helm, TaskKind, task_of
from sim.core.status import Status
from sim.ground.events import Balk, Gait, Moved
from sim.ground.profile import Blow
from sim.ground.rules.paths import range_to
from sim.ground.rules.reach import Reach, Route, reach_of
from sim.ground.rules.targeting import named_target, why_cannot_attack
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge, Hex, direction_of, length, place_of
from sim.ground.state.piece import Piece

OUTWARDS = {Edge.NORTH: 0, Edge.EAST: 1, Edge.SOUTH: 3, Edge.WEST: 4}


def take_move(battle: BattleState, piece: Piece) -> None:
    edge = None
    if not piece.is_withdrawing:
        battle.steer(battle, piece)
    elif piece.order.helm in (Helm.PLOTTED, Helm.GOAL) and not piece.order.withdraw:
        battle.balk(piece, Balk.MUST_WITHDRAW)
    order = piece.order
    if piece.is_withdrawing or order.withdraw or order.goal == Goal.EXIT:
        edge = _edge_to_leave_by(battle, piece)
    is_going = edge is not None or order.goal in (Goal.POINT, Goal.CHARGE, Goal.MOUNT)
    if is_going and not piece.mobility.is_mobile and not piece.is_withdrawing:
        battle.balk(piece, Balk.CANNOT_MOVE)
    route, stays_in_orbit = None, battle.stage.starts[piece.id].zone.is_drop and order.helm == Helm.PLOTTED
    if is_going or (piece.status is not Status.ACTIVE and not stays_in_orbit):
        sprints = task_of(order, TaskKind.SPRINT) is not None and order.goal != Goal.CHARGE
        route = _route(battle, reach_of(battle, piece, sprints), edge)
    if route is not None or piece.status is Status.ACTIVE:
        travel(battle, piece, route or Route([piece.hex], Gait.STILL))


def travel(battle: BattleState, piece: Piece, route: Route) -> None:
    enters = piece.status is Status.WAITING
    for special in battle.stage.specials:
        route = special.waylay(battle, piece, route)
    if not route.path:
        return
    piece.status, piece.gait = Status.ACTIVE, route.gait
    battle.put(piece, route.path[-1])
    if piece.card.is_flying:
        piece.gait = Gait.FLY
    riders = battle.riders_on(piece)
    for rider in riders:
        battle.put(rider, piece.hex)
    if enters or len(route.path) > 1 or route.leaves_by is not None:
        battle.emit(Moved(piece.id, route.gait, tuple(map(place_of, route.path)), enters, route.leaves_by))
    if route.leaves_by is not None:
        has_exited = route.leaves_by == exit_for(battle, piece)
        for each in (piece, *riders):
            each.status, each.has_exited, each.is_hidden = Status.WITHDRAWN, has_exited, False
            battle.emit(Withdrew(each.id))
        return
    piece.facing = _facing(battle, piece, route)
    for special in battle.stage.specials:
        special.after_move(battle, piece)


def exit_for(battle: BattleState, piece: Piece) -> Edge | None:
    """Return the edge that is its objective, if it may use it now."""
    return next((edge for rule in battle.stage.specials if (edge := rule.exit_for(battle, piece)) is not None), None)


def home_for(battle: BattleState, piece: Piece) -> Edge | None:
    return next((edge for rule in battle.stage.specials if (edge := rule.home_for(piece)) is not None), None)


def may_retreat(battle: BattleState, piece: Piece) -> bool:
    return all(rule.allows_retreat(battle, piece) for rule in battle.stage.specials)


def _edge_to_leave_by(battle: BattleState, piece: Piece) -> Edge | None:
    home, objective = home_for(battle, piece), exit_for(battle, piece)
    if piece.is_withdrawing:
        return home
    is_retreat = piece.order.withdraw and home is not None
    if is_retreat and not may_retreat(battle, piece):
        battle.balk(piece, Balk.MAY_NOT_RETREAT)
        return None
    if not is_retreat and objective is None:
        battle.balk(piece, Balk.NO_WAY_OUT)
    return home if is_retreat else objective


def _route(battle: BattleState, reach: Reach, edge: Edge | None) -> Route | None:
    piece, order, board = reach.piece, reach.piece.order, battle.board
    must_jump = order.jump and not piece.is_withdrawing
    if must_jump and not reach.jumps and reach.mobility.is_mobile:
        battle.balk(piece, Balk.CANNOT_JUMP)
    goal, distance = piece.hex, range_to(piece.hex)
    if edge is not None:
        if route := reach.way_off(edge):
            return route
        distance = lambda spot: board.gap(spot, edge)  # noqa: E731
    elif order.goal == Goal.POINT:
        if (found := board.find(order.x, order.y)) is None:
            battle.balk(piece, Balk.NO_WAY_THERE)
        goal = piece.hex if found is None else found
        distance = range_to(goal)
    elif order.goal in (Goal.CHARGE, Goal.MOUNT):
        mark = battle.pieces[order.mark]
        if order.goal == Goal.CHARGE and (route := _charge(battle, reach, mark)):
            return route
        is_there = battle.is_known_enemy(piece, mark) or (mark.side == piece.side and mark.status == Status.ACTIVE)
        distance = range_to(mark.hex, 1) if is_there else distance
    spot = reach.toward(distance, must_jump)
    if spot == piece.hex != goal and reach.mobility.is_mobile and length(goal - spot) > 1:
        battle.balk(piece, Balk.NO_WAY_THERE)
    return None if spot is None else reach.route_to(spot, must_jump)


def _charge(battle: BattleState, reach: Reach, target: Piece) -> Route | None:
    """A piece that cannot charge only closes."""
    piece = reach.piece
    blow = Blow.DEATH_FROM_ABOVE if piece.order.jump else Blow.CHARGE
    reason, spot = why_cannot_charge(battle, piece, target, blow), hex_to_charge_from(reach, target, blow)
    if reason or spot is None:
        battle.balk(piece, reason or Balk.OUT_OF_RANGE)
        return None
    piece.charging = target.id
    return reach.route_to(spot, piece.order.jump)


def hex_to_charge_from(reach: Reach, target: Piece, blow: Blow) -> Hex | None:
    walks = (spot for spot, gait in reach.gaits.items() if gait == Gait.WALK)
    spots = (spot for spot in (walks if blow == Blow.CHARGE else reach.jumps) if length(spot - target.hex) == 1)
    here, cells = reach.piece.hex, reach.battle.board.cells
    return min(
        spots, key=lambda spot: (abs(cells[spot].floor - cells[target.hex].floor), length(spot - here)), default=None
    )


def why_cannot_charge(battle: BattleState, piece: Piece, target: Piece, blow: Blow) -> Balk | None:
    if not battle.is_known_enemy(piece, target):
        return Balk.TARGET_GONE
    if not battle.profile.can_charge(piece) or target.card.is_flying:
        return Balk.CANNOT_CHARGE
    if battle.profile.charges_wait and target.gait == Gait.READY:
        return Balk.TARGET_YET_TO_MOVE
    if battle.profile.charges_wait and any(other.charging == target.id for other in battle.forces[piece.side]):
        return Balk.ALREADY_CHARGED
    return why_cannot_attack(battle, piece, target, blow)


def _facing(battle: BattleState, piece: Piece, route: Route) -> int:
    """Turning is free. Unless told otherwise it faces its target, or else the nearest enemy."""
    home = home_for(battle, piece) if piece.is_withdrawing else None
    if not piece.mobility.is_mobile:
        return piece.facing
    if home is not None:
        ahead = direction_of(route.path[-1] - route.path[0]) if len(route.path) > 1 else piece.facing
        return ahead if (home, ahead) in ((Edge.EAST, 2), (Edge.WEST, 5)) else OUTWARDS[home]
    if piece.card.is_flying:
        return direction_of(route.path[-1] - route.path[0]) if len(route.path) > 1 else piece.facing
    if ordered := task_of(piece.order, TaskKind.FACE):
        return ordered.number
    return usual_facing(battle, piece)


def usual_facing(battle: BattleState, piece: Piece) -> int:
    here, target = piece.hex, named_target(battle, piece) or battle.nearest_enemy(piece)
    return piece.facing if target is None or target.hex == here else direction_of(target.hex - here)
