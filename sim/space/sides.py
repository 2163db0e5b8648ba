"""This module holds the sides of a naval battle: who is hostile to whom, and what each has scored."""

from collections.abc import Sequence

import attrs

from sim.core.objectives import Award, Fate, Fated, bit_of, points_earned
from sim.core.rule import rule
from sim.core.status import Status

MAX_SIDES = 8


@attrs.define
class Side:
    team: int  # the sides of a team are allies
    score: float = 0.0
    initiative: int = 0  # its last roll


@rule
def first_other(side: int) -> int:
    """Return the side that holds a ship which a file or a referee says has struck."""
    return 1 if side == 0 else 0


@rule
def is_hostile(sides: Sequence[Side], side: int, other: int) -> bool:
    return sides[side].team != sides[other].team


@rule
def next_side(sides: Sequence[Side], side: int) -> int:
    return (side + 1) % len(sides)


@rule
def fate_of(status: Status) -> int:
    """Return the bit of the Fate that a craft's status gives it."""
    if status == Status.DESTROYED:
        return bit_of(Fate.DESTROYED)
    if status in (Status.STRUCK, Status.CAPTURED):
        return bit_of(Fate.STRUCK if status == Status.STRUCK else Fate.CAPTURED)
    if status in (Status.JUMPED, Status.WITHDRAWN):
        return bit_of(Fate.EXITED if status == Status.JUMPED else Fate.WITHDRAWN)
    return bit_of(Fate.FUNCTIONAL)


@rule
def add_up_scores(sides: Sequence[Side], awards: Sequence[Award], ships: Sequence[Fated]) -> None:
    for side in sides:
        side.score = 0.0
    for award in awards:
        points = points_earned(award, ships)
        for number in range(len(sides)):
            sides[number].score += -points if is_hostile(sides, number, award.side) else points
