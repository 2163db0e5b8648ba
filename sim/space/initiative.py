"""Rolling for which side goes first."""

from sim.core.dice import roll_total
from sim.core.events import InitiativeWon, emit
from sim.core.rule import rule
from sim.space.craft import Space


@rule
def roll_initiative(space: Space, dice: int) -> int:
    """The side that rolls higher on so many dice. Ties are rolled again."""
    first, second = 0, 0
    while first == second:
        first, second = roll_total(space.dice, dice, 6), roll_total(space.dice, dice, 6)
    side = 0 if first > second else 1
    emit(space.log, InitiativeWon(side))
    return side
