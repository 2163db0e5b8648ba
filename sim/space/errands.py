"""This module says what the objectives ask of each craft, for its side's bot and for its helmsman."""

import math

from sim.core.rule import NOBODY, rule
from sim.space.craft import Craft, Space, is_at_large
from sim.space.field import EAST_EDGE, EVERY_EDGE, NORTH_EDGE, SOUTH_EDGE, WEST_EDGE, Effect, Field
from sim.space.geometry import length
from sim.space.objectives import ANY_POINT, MOST_COUNTED, Aim
from sim.space.scoring import counts_for, is_achieved
from sim.space.sides import is_hostile
from sim.space.terrain import nearest_region

KEEN = 3  # times the worth of another enemy
BEYOND = 100.0  # inches past an edge, to steer for


@rule
def is_at_stake(space: Space, number: int, craft: Craft) -> bool:
    """Say whether an objective counts a craft, and has more to ask of it."""
    objective = space.objectives[number]
    if craft.stakes >> number & 1 == 0 or 0 < objective.last_turn <= space.result.turn:
        return False
    if objective.aim == Aim.DELIVER:
        return not counts_for(space, number, craft)
    return objective.aim != Aim.HOLD or not is_achieved(space, number)


@rule
def errand_of(space: Space, craft: Craft) -> int:
    """Return the first of its own side's objectives that asks a craft to be somewhere, or NOBODY."""
    for number in range(min(MOST_COUNTED, len(space.objectives)) if craft.stakes != 0 and is_at_large(craft) else 0):
        objective = space.objectives[number]
        is_errand = objective.aim in (Aim.DELIVER, Aim.EXIT, Aim.HOLD, Aim.SURVIVE)
        if is_errand and objective.side == craft.side and is_at_stake(space, number, craft):
            return number
    return NOBODY


@rule
def stakes_in(space: Space, craft: Craft, side: int) -> tuple[bool, int, bool]:
    """Say whether the objectives that a side knows would have it guard a craft; how keenly attack it; and capture it.

    A cargo that is only worth its price has no escort, and is no more of a target than a warship.
    """
    is_ward, interest, is_prize = False, 0, False
    is_enemy = is_hostile(space.sides, side, craft.side)
    for number in range(min(MOST_COUNTED, len(space.objectives))):
        objective = space.objectives[number]
        is_known = objective.side == side or not objective.is_secret
        if not is_known or objective.aim == Aim.HOLD or not is_at_stake(space, number, craft):
            continue
        is_ours = not is_hostile(space.sides, side, objective.side)
        is_ward |= objective.is_written and not is_enemy
        if is_enemy and is_ours == (objective.aim in (Aim.DESTROY, Aim.DISABLE, Aim.CAPTURE)):
            interest = max(interest, KEEN if objective.is_written else 1)
        is_prize |= is_ours and objective.aim == Aim.CAPTURE
    return is_ward, interest, is_prize


@rule
def ways_out_of(space: Space, craft: Craft) -> tuple[int, int]:
    """Return the edges and the jump point by which a craft would withdraw: those of its errand, or else any."""
    errand = errand_of(space, craft)
    if errand == NOBODY or space.objectives[errand].aim != Aim.EXIT:
        return EVERY_EDGE, ANY_POINT
    return space.objectives[errand].edges, space.objectives[errand].jump_point


@rule
def nearest_way_out(field: Field, edges: int, jump_point: int, x: float, y: float) -> tuple[int, int]:
    """Of these ways out, return the nearest: an edge and NOBODY, or 0 and a jump point, or else 0 and NOBODY."""
    point = nearest_region(field, Effect.JUMP_POINT, x, y) if jump_point == ANY_POINT else jump_point
    shortest, nearest = math.inf, 0
    if point != NOBODY:
        shortest = length(field.regions[point].x - x, field.regions[point].y - y)
    rim = field.edges
    for edge, gap in (
        (WEST_EDGE, x - rim.west),
        (EAST_EDGE, rim.east - x),
        (SOUTH_EDGE, y - rim.south),
        (NORTH_EDGE, rim.north - y),
    ):
        if edges & edge != 0 and gap < shortest:
            shortest, nearest = gap, edge
    return nearest, point if nearest == 0 else NOBODY


@rule
def past_the_edge(field: Field, edge: int, x: float, y: float) -> tuple[float, float]:
    if edge in (WEST_EDGE, EAST_EDGE):
        return field.edges.west - BEYOND if edge == WEST_EDGE else field.edges.east + BEYOND, y
    return x, field.edges.south - BEYOND if edge == SOUTH_EDGE else field.edges.north + BEYOND
