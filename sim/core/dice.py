"""This module covers dice from sfc32, Chris Doty-Humphrey's Small Fast Counting generator.

No value exceeds 2**63, so Python's integers and int64 agree, and a seed means the same in every release.
"""

import attrs

from sim.core.rule import PLAIN_ONLY, for_the_record, rule

WORD = 0xFFFFFFFF
MAX_SEED = (1 << 63) - 1
RULES_STREAM = 0
PLAY_OUT_STREAM = 4000  # so that no play-out rolls the dice of the battle that it starts from
WAYS_TO_MAKE = (36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1)  # each total or more on two dice, out of 36


@attrs.define
class Dice:
    a: int = 0
    b: int = 0
    c: int = 0
    counter: int = 0
    on_table: list[int] = attrs.field(factory=list, eq=False, metadata=PLAIN_ONLY)
    """No event has yet accounted for these faces."""


@for_the_record
def show(dice: Dice, face: int) -> None:
    """Leave a face for the next event to pick up."""
    dice.on_table.append(face)


@rule
def draw(dice: Dice) -> int:
    """Return 32 random bits."""
    b, c = dice.b, dice.c
    result = (dice.a + b + dice.counter) & WORD
    dice.counter = (dice.counter + 1) & WORD
    dice.a = b ^ (b >> 9)
    dice.b = (c + (c << 3)) & WORD
    dice.c = (((c << 21) | (c >> 11)) + result) & WORD
    return result


@rule
def seed_dice(dice: Dice, seed: int, stream: int) -> None:
    dice.a, dice.b, dice.c, dice.counter = stream, seed & WORD, seed >> 32, 1
    for _ in range(15):
        draw(dice)


@rule
def roll(dice: Dice, sides: int) -> int:
    face = 1 + (draw(dice) * sides >> 32)
    show(dice, face)
    return face


@rule
def roll_total(dice: Dice, count: int, sides: int) -> int:
    total = 0
    for _ in range(count):
        total += roll(dice, sides)
    return total


@rule
def roll_2d6(dice: Dice) -> int:
    return roll(dice, 6) + roll(dice, 6)


@rule
def chance_of(need: int) -> float:
    """Return the chance of rolling this or more on two dice."""
    return 0.0 if need > 12 else WAYS_TO_MAKE[max(0, need)] / 36
