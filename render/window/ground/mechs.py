"""This module draws 'Mechs. Weight gives the bulk, and the name of the chassis draws lots for the parts."""

import functools
import re
import zlib

from render.window.paint import Pair

Part = tuple[Pair, ...]

# Each is a right half, with y down, in units of which a counter's half-width is 10.
TORSOS: tuple[Part, ...] = (
    ((0, -8), (1.4, -8), (1.4, -5.6), (3.8, -5.6), (2.2, 1), (0, 1.6)),  # with a head
    ((0, -6.6), (2, -6.2), (3.8, -4), (3.4, -0.6), (1.6, 1.4), (0, 1.6)),  # hunched
    ((0, -5.4), (3.8, -6.4), (3.8, -1.4), (1.4, 1.4), (0, 1.6)),  # headless
    ((0, -8.4), (1.6, -5), (4.2, -4.4), (1.4, 1.4), (0, 1.6)),  # crested
)
ARMS: tuple[Part, ...] = (
    ((3, -5.4), (6.4, -5.4), (6.4, 1.6), (4.4, 1.6), (4.4, -2.8), (3, -2.8)),  # with hands
    ((3, -4.2), (7.4, -4.2), (7.4, -0.4), (4.8, -0.4), (4.8, -2.4), (3, -2.4)),  # pods
    ((3, -4.8), (6.2, -4.4), (6.2, 4), (5, 4), (4.6, -2), (3, -2.6)),  # long guns
    ((3, -3.6), (5.8, -2.6), (5.8, -0.6), (3, -1.4)),  # stubs
)
SHOULDERS: tuple[Part | None, ...] = (
    None,
    ((2.6, -8.2), (5.6, -8.2), (5.6, -4.6), (2.6, -4.6)),  # missile racks
    ((3, -8.6), (4.2, -8.6), (4.2, -4), (3, -4)),  # barrels
)
LEGS: tuple[Part, ...] = (
    ((0.4, 0.6), (2.4, 0.6), (3.6, 6.4), (4.6, 7.8), (1.2, 7.8)),  # upright
    ((0.6, 0.4), (2.6, 0), (5.2, 3.4), (3.6, 6.6), (5, 7.8), (1.6, 7.8), (3, 3.8)),  # a bird's
)


@functools.cache
def chassis_of(design: str) -> str:
    """Return "Awesome" for an AWS-9M Awesome, and "Timber Wolf" for any Timber Wolf."""
    return (
        " ".join(word for word in design.split() if re.fullmatch("[A-Za-z']{2,}", word) and word != "Prime") or design
    )


def mech_parts(chassis: str, weight: int) -> list[Part]:
    lot, bulk, parts = zlib.crc32(chassis.encode()), 0.66 + 0.115 * min(weight, 4), []
    for choices in (TORSOS, ARMS, SHOULDERS, LEGS):
        lot, choice = divmod(lot, len(choices))
        if part := choices[choice]:
            parts.append(tuple((x * bulk, y) for x, y in part))
    return parts
