"""This module covers holding the field."""

from sim.core.rule import NOBODY, rule
from sim.space.craft import Space, is_expected, is_ship_in_action
from sim.space.sides import is_hostile


@rule
def is_in_the_fight(space: Space, side: int) -> bool:
    """A side with ships still to arrive is not beaten, and one that has broken off is."""
    if space.sides[side].has_broken_off:
        return False
    for craft in space.ships:
        if craft.side == side and (is_ship_in_action(craft) or is_expected(space, craft)):
            return True
    return False


@rule
def find_holder(space: Space) -> tuple[bool, int]:
    """Return whether no two hostile sides are still in the fight, and if so the first that is, or NOBODY."""
    holder = NOBODY
    for side in range(len(space.sides)):
        if not is_in_the_fight(space, side):
            continue
        if holder == NOBODY:
            holder = side
        elif is_hostile(space.sides, holder, side):
            return False, NOBODY
    return True, holder
