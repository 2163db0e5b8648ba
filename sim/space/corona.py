"""The sun's damage bands, in play and before it."""

from sim.core.dice import Dice, roll
from sim.core.rule import rule
from sim.space.field import Field
from sim.space.geometry import at_most


@rule
def corona_damage(field: Field, x: float) -> int:
    """For ending a turn here."""
    for band in field.corona[: field.corona_bands]:
        if at_most(x, band.up_to):
            return band.damage
    return 0


@rule
def heat_band(field: Field, x: float) -> int:
    """Which set-up band this lies in, or -1."""
    for number in range(field.heat_bands):
        band = field.heat[number]
        if at_most(x, band.up_to) and not at_most(x, band.above):
            return number
    return -1


@rule
def roll_heat(field: Field, dice: Dice, number: int) -> int:
    band = field.heat[number]
    face = roll(dice, band.die)
    if band.only_on_one:
        return 1 if face == 1 else 0
    return face


def bars_mines(field: Field, x: float) -> bool:
    """One point destroys a mine, so none may be laid where damage is certain."""
    number = heat_band(field, x)
    return corona_damage(field, x) > 0 or (number >= 0 and not field.heat[number].only_on_one)
