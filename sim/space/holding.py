"""Holding the field."""

from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.craft import Space, is_ship_in_action


@rule
def is_in_the_fight(space: Space, side: int) -> bool:
    """A side with ships still to arrive is not beaten."""
    for craft in space.ships:
        if craft.side == side and (is_ship_in_action(craft) or craft.status == Status.WAITING):
            return True
    return False


@rule
def find_holder(space: Space) -> tuple[bool, int]:
    """Whether a side is beaten; and if so the other, or NOBODY if both are."""
    first_stands, second_stands = is_in_the_fight(space, 0), is_in_the_fight(space, 1)
    return not (first_stands and second_stands), 0 if first_stands else 1 if second_stands else NOBODY
