"""This module rolls for which side goes first."""

from sim.core.dice import roll_total
from sim.core.events import InitiativeWon, emit
from sim.core.rule import rule
from sim.space.craft import Space


@rule
def roll_initiative(space: Space, dice: int) -> int:
    """Return the side that rolls highest on so many dice. On a tie for the highest, all roll again."""
    winner, is_tied = 0, True
    while is_tied:
        winner, is_tied = 0, False
        for number, side in enumerate(space.sides):
            side.initiative = roll_total(space.dice, dice, 6) + side.initiative_bonus
            if side.initiative > space.sides[winner].initiative:
                winner, is_tied = number, False
            elif number != winner and side.initiative == space.sides[winner].initiative:
                is_tied = True
    emit(space.log, InitiativeWon(winner))
    return winner
