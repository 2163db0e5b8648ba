"""This module covers More Thrust's types of fighter. A group has one role at most, and any of the three refinements."""

from sim.core.rule import row, rule
from sim.fullthrust.rules.editions import Edition

FULL_STRENGTH = 6
FAST, HEAVY, LONG_RANGE, INTERCEPTOR, ATTACK, TORPEDO = (1 << bit for bit in range(6))
ROLES = INTERCEPTOR | ATTACK | TORPEDO
WORDS = {
    "fast": FAST,
    "heavy": HEAVY,
    "long-range": LONG_RANGE,
    "interceptor": INTERCEPTOR,
    "attack": ATTACK,
    "torpedo": TORPEDO,
}

# By edition.
STANDARD_PRICE = (20, 18)
SURCHARGES = (
    {FAST: 12, HEAVY: 12, LONG_RANGE: 12, INTERCEPTOR: 0, ATTACK: 6, TORPEDO: 18},
    {FAST: 6, HEAVY: 12, LONG_RANGE: 6, INTERCEPTOR: 0, ATTACK: 6, TORPEDO: 18},
)
MOVES = ((12.0, 18.0), (24.0, 36.0))  # and then by whether it is fast
ENDURANCES = ((3, 5), (6, 9))  # and then by whether it is long-range


@rule
def has_trait(traits: int, trait: int) -> bool:
    return traits & trait != 0


@rule
def move_of(edition: Edition, traits: int) -> float:
    return row(MOVES, edition)[1 if has_trait(traits, FAST) else 0]


@rule
def full_endurance(edition: Edition, traits: int) -> int:
    return row(ENDURANCES, edition)[1 if has_trait(traits, LONG_RANGE) else 0]


def group_price(edition: Edition, traits: int) -> int:
    return STANDARD_PRICE[edition] + sum(price for trait, price in SURCHARGES[edition].items() if traits & trait)


def group_name(traits: int) -> str:
    words = [word for word, trait in WORDS.items() if traits & trait]
    return " ".join([*words, "group" if traits & INTERCEPTOR else "fighter group"])
