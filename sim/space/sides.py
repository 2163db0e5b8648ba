"""This module holds the sides of a naval battle, and says who is hostile to whom."""

from collections.abc import Sequence

import attrs

from sim.core.rule import rule


@attrs.define
class Side:
    team: int  # the sides of a team are allies
    is_scored_for: bool = False  # a positive score favours its team
    breaks_off_at: int = 0  # the percentage of its points lost; 0 if it never does
    has_broken_off: bool = False
    initiative: int = 0  # its last roll
    initiative_bonus: int = 0


@rule
def is_hostile(sides: Sequence[Side], side: int, other: int) -> bool:
    return sides[side].team != sides[other].team


@rule
def next_side(sides: Sequence[Side], side: int) -> int:
    return (side + 1) % len(sides)


@rule
def first_hostile(sides: Sequence[Side], side: int) -> int:
    """Return the side that holds a ship of this one, where nothing says which has taken her."""
    other = next_side(sides, side)
    while not is_hostile(sides, side, other):
        other = next_side(sides, other)
    return other
