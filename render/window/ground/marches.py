"""This module says where each unit is at any moment of a ground turn. They set off in the order in which they moved."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import attrs
import pygame

from render.window import paint
from render.window.paint import Pair
from render.window.timeline import MOVING, RESULTS
from sim.core.events import Event
from sim.core.status import Status
from sim.ground.events import Dismounted, Gait, Moved
from sim.ground.rules.movement import OUTWARDS
from sim.ground.state.board import Board
from sim.ground.state.grid import Edge, centre_of, direction_of, hex_at
from sim.ground.state.piece import PieceState

STAGGER = 0.45  # of the moving, between the first to set off and the last
BEYOND = {Edge.NORTH: (0, 1.5), Edge.EAST: (1.5, 0), Edge.SOUTH: (0, -1.5), Edge.WEST: (-1.5, 0)}


class March(NamedTuple):
    path: list[Pair]
    facings: list[int]  # along each step
    gait: Gait
    start: float  # share of the moving


class Pose(NamedTuple):
    unit: int
    at: Pair
    facing: int
    lift: float  # from 0 to 1, in a jump
    state: PieceState


class Marches:
    def __init__(
        self, board: Board, happened: Sequence[Event], before: Sequence[PieceState], after: Sequence[PieceState]
    ) -> None:
        self._before, self._after = before, after
        whole: dict[int, Moved] = {}
        for move in (event for event in happened if isinstance(event, Moved)):
            first = whole.setdefault(move.unit, move)  # a unit may also run for cover in a turn in which it moves
            whole[move.unit] = attrs.evolve(
                first, path=first.path + move.path[1:] * (first is not move), leaves_by=move.leaves_by
            )
        moves = list(whole.values())
        self.marches = {move.unit: _march(board, move, STAGGER * n / len(moves)) for n, move in enumerate(moves)}
        self._dropped = {event.unit for event in happened if isinstance(event, Dismounted)}

    def pose(self, unit: int, share: float) -> Pose | None:
        """Return None if the unit is not to be seen."""
        was, now, march = self._before[unit], self._after[unit], self.marches.get(unit)
        state, moved = now if share >= RESULTS else was, min(1.0, share / MOVING)
        if share >= RESULTS:
            return Pose(unit, centre_of(now.hex), now.facing, 0, now) if now.status == Status.ACTIVE else None
        if march is None:
            is_there = was.status == Status.ACTIVE and (now.status != Status.CARRIED or moved < 1)
            is_found = was.status == Status.WAITING and now.status in (Status.ACTIVE, Status.DESTROYED) and moved == 1
            facing = now.facing if moved == 1 else was.facing
            return Pose(unit, centre_of(now.hex), facing, 0, now if is_found else was) if is_there or is_found else None
        along = min(max((moved - march.start) / (1 - STAGGER), 0.0), 1.0)
        if (along == 1 and now.status in (Status.WITHDRAWN, Status.CARRIED)) or (
            was.status != Status.ACTIVE and along < (0.8 if unit in self._dropped else 0.01)
        ):
            return None
        step, part = divmod(along * (len(march.path) - 1), 1)
        at = paint.between(march.path[int(step)], march.path[min(int(step) + 1, len(march.path) - 1)], part)
        facing = was.facing if along == 0 else now.facing if along == 1 else march.facings[int(step)]
        return Pose(unit, at, facing, 4 * along * (1 - along) * (march.gait == Gait.JUMP), state)


def _march(board: Board, move: Moved, start: float) -> March:
    spots = [hex_at(*place) for place in move.path]
    path, facings = list(map(centre_of, spots)), [direction_of(b - a) for a, b in itertools.pairwise(spots)]
    if move.gait == Gait.DROP:
        path.insert(0, (path[0][0], path[0][1] + 3))
        facings.append(3)
    elif move.enters:
        edge = min(Edge, key=lambda edge: board.gap(spots[0], edge))
        path.insert(0, _beyond(path[0], edge))
        facings.insert(0, facings[0] if facings else (OUTWARDS[edge] + 3) % 6)
    if move.leaves_by is not None:
        path.append(_beyond(path[-1], move.leaves_by))
        facings.append(OUTWARDS[move.leaves_by])
    return March(path, [*facings, 0], move.gait, start)


def _beyond(spot: Pair, edge: Edge) -> Pair:
    x, y = pygame.Vector2(spot) + BEYOND[edge]
    return x, y
