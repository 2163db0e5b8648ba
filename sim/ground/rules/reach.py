"""This module covers every hex in which a piece could end its move, and how it would get there."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import attrs

from sim.core.orders import NO_LIMIT
from sim.core.status import Status
from sim.ground.events import Gait
from sim.ground.rules.paths import FAR, find_way, landings, spread, steps_on, traced
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge, Hex, length, within
from sim.ground.state.piece import Mobility, Piece
from sim.ground.state.terrain import Terrain

ROAD_BONUS = 1
DOORS_TRIED = 8  # hexes to either side


class Route(NamedTuple):
    path: list[Hex]  # from where the piece is, or from the hex by which it enters
    gait: Gait
    leaves_by: Edge | None = None


@attrs.define
class Reach:
    """It goes by what the piece's side knows, so it may lead into a hidden enemy."""

    battle: BattleState
    piece: Piece
    mobility: Mobility
    gaits: dict[Hex, Gait] = attrs.Factory(dict)  # the least hurried way to each hex that is free
    jumps: Collection[Hex] = ()
    _spare: dict[Hex, int] = attrs.Factory(dict)  # the points left in each hex that it can pass through
    _came_from: Mapping[Hex, Hex] = attrs.Factory(dict)
    _by_road: dict[Hex, Hex] = attrs.Factory(dict)
    _road_only: set[Hex] = attrs.Factory(set)
    _sprint_extra: int = 0

    @property
    def is_entering(self) -> bool:
        return self.piece.status is Status.WAITING

    def route_to(self, spot: Hex, must_jump: bool = False) -> Route:
        gait = Gait.JUMP if must_jump and spot in self.jumps else self.gaits[spot]
        if gait in (Gait.WALK, Gait.SPRINT):
            return Route(self._walk_to(spot), gait)
        is_one_hex = gait in (Gait.STILL, Gait.DROP) or (self.is_entering and gait == Gait.CRAWL)
        return Route([spot] if is_one_hex else [self.piece.hex, spot], gait)

    def toward(self, distance: Callable[[Hex], int], must_jump: bool = False) -> Hex | None:
        """Return the hex that leaves the least still to go."""
        piece, spots = self.piece, self.jumps if must_jump and self.jumps else self.gaits
        if piece.order.top_speed != NO_LIMIT and not self.is_entering:
            spots = [spot for spot in spots if length(spot - piece.hex) <= piece.order.top_speed]
        if arrived := [spot for spot in spots if distance(spot) == 0]:
            return min(arrived, key=lambda spot: (self.gaits[spot], length(spot - piece.hex)))
        way = {}
        if not piece.card.is_flying and Gait.DROP not in self.gaits.values():
            steps = steps_on(self.battle.board, piece.card.locomotion, self.mobility.jump)
            way = find_way(steps, piece.hex, distance)
            if way.keys() & spots <= {piece.hex}:  # no jump is long enough for that way
                way = find_way(steps_on(self.battle.board, piece.card.locomotion), piece.hex, distance)
        return min(spots, key=lambda spot: (way.get(spot, FAR), distance(spot), self.gaits[spot]), default=None)

    def way_off(self, edge: Edge) -> Route | None:
        """Stepping off the map costs a point."""
        piece, board = self.piece, self.battle.board
        if self.is_entering or not self.mobility.is_mobile:
            return None
        if board.gap(piece.hex, edge) == 0:
            return Route([piece.hex], Gait.FLY if piece.card.is_flying else Gait.WALK, edge)
        spare, spot = max(((n, spot) for spot, n in self._spare.items() if not board.gap(spot, edge)), default=(0, 0))
        if spare:
            gait = Gait.WALK if spare > self._sprint_extra else Gait.SPRINT
            return Route(self._walk_to(spot), gait, edge)
        gait, longest = (Gait.FLY, self.mobility.walk) if piece.card.is_flying else (Gait.JUMP, self.mobility.jump)
        for spot in self.gaits if piece.card.is_flying else self.jumps:
            if board.gap(spot, edge) == 0 and length(spot - piece.hex) < longest:
                return Route([piece.hex, spot], gait, edge)
        return None

    def _walk_to(self, spot: Hex) -> list[Hex]:
        return traced(self._by_road if spot in self._road_only else self._came_from, spot)


def reach_of(
    battle: BattleState, piece: Piece, sprints: bool = False, mobility: Mobility | None = None, any_door: bool = False
) -> Reach:
    """Unless `any_door`, a piece that enters tries only the part of its edge near its own place or its goal."""
    reach = Reach(battle, piece, mobility or piece.mobility)
    board, mobility = battle.board, reach.mobility
    if piece.card.is_flying:
        spots = (piece.hex + step for step in (0, *within(mobility.walk)))
        reach.gaits = {spot: Gait.FLY for spot in spots if spot in board.cells}
        return reach
    zone, budget = battle.stage.starts[piece.id].zone, mobility.sprint if sprints else mobility.walk
    furthest = max(budget + ROAD_BONUS, mobility.jump)
    if reach.is_entering and (any_door or zone.is_drop):
        furthest = board.columns + board.rows
    elif reach.is_entering:
        furthest += length(_goal(reach) - piece.hex) + _door_range(budget)
    enemies, friends = battle.hexes_held(piece, furthest), battle.hexes_held(piece, furthest, are_friends=True)
    if reach.is_entering and zone.is_drop:
        landing = sorted(spot for spot in zone.hexes - enemies if piece.card.locomotion.can_land(board.cells[spot]))
        reach.gaits = dict.fromkeys(landing, Gait.DROP)
    elif mobility.is_mobile or reach.is_entering:
        _walk(reach, enemies, budget, any_door)
    if mobility.jump and not reach.is_entering:
        spots = (spot for spot in landings(board, piece.card.locomotion, piece.hex, mobility.jump))
        reach.jumps = dict.fromkeys(spot for spot in spots if spot not in enemies and spot not in friends)
        reach.gaits |= {spot: Gait.JUMP for spot in reach.jumps if reach.gaits.get(spot) is not Gait.WALK}
    if not reach.is_entering:
        reach.gaits[piece.hex] = Gait.STILL
    for spot in friends:
        reach.gaits.pop(spot, None)
    return reach


def _goal(reach: Reach) -> Hex:
    return reach.battle.board.find(reach.piece.order.x, reach.piece.order.y) or reach.piece.hex


def _door_range(budget: int) -> int:
    return max(DOORS_TRIED, budget)


def _walk(reach: Reach, enemies: set[Hex], budget: int, any_door: bool) -> None:
    piece, board, walk = reach.piece, reach.battle.board, reach.mobility.walk
    locomotion, cells = piece.card.locomotion, board.cells
    steps, reach._sprint_extra = steps_on(board, locomotion), budget - walk
    origins, first_steps = {piece.hex: 0}, {piece.hex + step: cost for step, cost in steps[piece.hex]}
    if reach.is_entering:
        zone = reach.battle.entrance_of(piece)
        near = (spot + step for spot in {piece.hex, _goal(reach)} for step in (0, *within(_door_range(budget))))
        doors = sorted((zone.hexes if any_door else zone.hexes.intersection(near)) - enemies)
        origins = {spot: cost for spot in doors if (cost := locomotion.cost(cells[spot], cells[spot]))}
        first_steps = origins
    costs, reach._came_from = steps.spread(origins, budget, enemies)
    if locomotion.gains_on_roads:

        def is_road(spot: Hex) -> bool:
            return cells[spot].terrain == Terrain.ROAD

        on_road = {spot: cost for spot, cost in origins.items() if is_road(spot)}
        by_road, reach._by_road = spread(steps, on_road, budget + ROAD_BONUS, is_road, enemies)
        reach._road_only = {spot for spot, cost in by_road.items() if cost - ROAD_BONUS < costs.get(spot, FAR)}
        costs = {**costs, **{spot: by_road[spot] - ROAD_BONUS for spot in by_road if spot in reach._road_only}}
    reach._spare = {spot: budget - cost for spot, cost in costs.items()}
    reach.gaits = {spot: Gait.WALK if cost <= walk else Gait.SPRINT for spot, cost in costs.items()}
    reach.gaits |= {spot: Gait.CRAWL for spot in first_steps if spot not in costs and spot not in enemies}
