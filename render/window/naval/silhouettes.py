"""This module holds a shape and a size for each class of ship.

The first side's ships have a pointed bow and a stripe along the keel. The second's have a forked bow and bars across.
Further sides mix those, and are told apart by their badges.
"""

import functools
import math
import zlib
from collections.abc import Callable
from typing import NamedTuple

import pygame

from render.window import paint
from render.window.paint import Colour, Pair
from sim.core.scenario import Unit

Outline = tuple[Pair, ...]

# Each is the starboard half, from the bow to the stern. A side builds in the way of one of these navies.
NAVIES: tuple[dict[str, Outline], ...] = (
    {  # arrowheads
        "escort": ((0, 1), (0.2, 0.35), (0.24, -0.2), (0.62, -0.85), (0.18, -0.62), (0, -0.8)),
        "cruiser": (
            (0, 1),
            (0.22, 0.5),
            (0.22, 0.05),
            (0.52, -0.2),
            (0.56, -0.8),
            (0.26, -0.58),
            (0.2, -0.95),
            (0, -0.95),
        ),
        "capital": (
            *((0, 1), (0.2, 0.66), (0.3, 0.3), (0.46, 0.14), (0.46, -0.1), (0.34, -0.16), (0.34, -0.3)),
            *((0.62, -0.5), (0.62, -0.95), (0.3, -0.95), (0.24, -0.82), (0, -0.88)),
        ),
    },
    {  # forks
        "escort": (
            (0, 0.3),
            (0.18, 1),
            (0.32, 0.3),
            (0.26, -0.3),
            (0.56, -0.55),
            (0.46, -0.9),
            (0.16, -0.7),
            (0, -0.85),
        ),
        "cruiser": (
            *((0, 0.35), (0.13, 0.4), (0.15, 1), (0.32, 0.88), (0.38, 0.1), (0.24, -0.1), (0.58, -0.45), (0.58, -0.9)),
            *((0.3, -0.72), (0, -0.9)),
        ),
        "capital": (
            *(
                (0, 0.42),
                (0.13, 0.48),
                (0.15, 1),
                (0.38, 0.92),
                (0.44, 0.3),
                (0.64, 0.15),
                (0.64, -0.25),
                (0.42, -0.35),
            ),
            *((0.42, -0.6), (0.58, -0.95), (0.2, -0.85), (0, -0.95)),
        ),
    },
    {  # rays
        "escort": ((0, 0.8), (0.26, 0.68), (0.48, 0.26), (0.66, -0.4), (0.35, -0.2), (0.13, -0.45), (0, -1)),
        "cruiser": (
            (0, 1),
            (0.22, 0.88),
            (0.34, 0.5),
            (0.68, 0.1),
            (0.76, -0.48),
            (0.42, -0.25),
            (0.26, -0.55),
            (0.1, -0.7),
            (0, -1),
        ),
        "capital": (
            *((0, 1), (0.3, 0.92), (0.52, 0.62), (0.6, 0.2), (0.8, -0.1), (0.76, -0.64), (0.5, -0.42), (0.38, -0.8)),
            *((0.16, -0.68), (0, -1)),
        ),
    },
    {  # hammerheads
        "escort": (
            (0, 0.9),
            (0.46, 0.9),
            (0.46, 0.56),
            (0.14, 0.46),
            (0.14, -0.4),
            (0.32, -0.5),
            (0.32, -0.9),
            (0, -0.9),
        ),
        "cruiser": (
            *((0, 1), (0.52, 0.92), (0.52, 0.6), (0.16, 0.5), (0.16, 0.16), (0.34, 0.1), (0.34, -0.2), (0.16, -0.26)),
            *((0.42, -0.55), (0.42, -0.95), (0, -0.95)),
        ),
        "capital": (
            *((0, 1), (0.6, 0.94), (0.6, 0.58), (0.24, 0.48), (0.24, 0.28), (0.48, 0.22), (0.48, -0.3), (0.26, -0.36)),
            *((0.58, -0.6), (0.58, -0.97), (0, -0.97)),
        ),
    },
)
BOWS: tuple[Callable[[float], Outline], ...] = (
    lambda beam: ((0, 1),),
    lambda beam: ((0, 0.55), (0.75 * beam + 0.06, 1)),
    lambda beam: ((0, 1), (0.7 * beam, 0.94)),
    lambda beam: ((0, 1), (beam + 0.22, 1), (beam + 0.22, 0.8)),
)
"""Every navy builds the other kinds alike, but for the bow."""
HULLS: dict[str, Outline] = {
    "supership": ((0.3, 0.7), (0.36, 0.2), (0.6, 0.0), (0.6, -0.4), (0.44, -0.5), (0.62, -0.95), (0, -0.85)),
    "merchant": ((0.2, 0.75), (0.12, 0.5), (0.42, 0.5), (0.42, -0.5), (0.12, -0.5), (0.26, -0.95), (0, -0.95)),
    "warship": (
        *((0.2, 0.72), (0.2, 0.42), (0.31, 0.34), (0.31, -0.2), (0.2, -0.3), (0.2, -0.46)),
        *((0.4, -0.6), (0.4, -0.95), (0.14, -0.95), (0, -0.85)),
    ),
    "jumpship": (
        *((0.19, 0.9), (0.22, 0.7), (0.08, 0.52), (0.08, -0.3), (0.17, -0.36), (0.17, -0.55)),
        *((0.06, -0.62), (0.62, -0.8), (0.66, -0.96), (0, -0.84)),
    ),
    "dropship": ((0.42, 0.8), (0.7, 0.4), (0.76, -0.1), (0.6, -0.52), (0.72, -0.9), (0.36, -0.74), (0, -0.8)),
    "small craft": ((0.4, 0.6), (0.4, -0.2), (0.75, -0.45), (0.75, -0.85), (0, -0.7)),
    "station": (
        *((0.16, 0.9), (0.16, 0.5), (0.5, 0.42), (0.58, 0.14), (1.05, 0.14), (1.05, -0.14), (0.58, -0.14)),
        *((0.5, -0.42), (0.16, -0.5), (0.16, -0.95), (0, -0.95)),
    ),
    **dict.fromkeys(["squadron", "fighter group"], ((0.25, 0.1), (0.85, -0.75), (0, -0.4))),
}
FIGHTER_SIZE = 0.46
FORMATION = ((0, 0.6), (-0.55, 0.05), (0.55, 0.05), (-0.72, -0.62), (0.72, -0.62), (0, -0.45))
LENGTHS = {
    "warship": (13, 0.16),
    "jumpship": (19, 0),
    "dropship": (5, 0.1),
    "small craft": (6, 0),
    "squadron": (10, 0),
    "fighter group": (10, 0),
}
TURRETS = {"escort": 1, "cruiser": 2, "capital": 3, "supership": 4, "warship": 3}
ENGINE: Colour = (255, 240, 200)
USUAL_LENGTH = (3, 2.7)  # half of it in pixels: so many, and so many more for the root of its hull
LONGEST = 26
OVERSAMPLING = 2
RIM = 3
ANGLE_STEP = 3


class Paintwork(NamedTuple):
    side: int
    fill: Colour
    edge: Colour


Model = tuple[str, str, int, Paintwork]  # kind, design, fighters


def half_length(unit: Unit) -> float:
    least, growth = LENGTHS.get(unit.kind, USUAL_LENGTH)
    return min(LONGEST, least + growth * math.sqrt(unit.hull))


def silhouette(unit: Unit, fighters: int, paintwork: Paintwork, size: float, heading: float) -> pygame.Surface:
    model = unit.kind, "" if fighters else unit.design, min(fighters, len(FORMATION)), paintwork
    return _turned(model, round(size), round(heading / ANGLE_STEP) * ANGLE_STEP % 360)


@functools.lru_cache(maxsize=4096)
def _turned(model: Model, size: int, angle: int) -> pygame.Surface:
    """Shrink an upright picture of up to twice the size, which is quicker than drawing the ship afresh."""
    drawn = 1 << size.bit_length()
    return pygame.transform.rotozoom(_upright(model, drawn), -angle, size / drawn)


@functools.lru_cache(maxsize=1024)
def _upright(model: Model, size: int) -> pygame.Surface:
    kind, design, fighters, paintwork = model
    is_hollow = paintwork.fill == paint.SPACE
    width = 2 * math.ceil(1.15 * size) + 6
    large = pygame.Surface((OVERSAMPLING * width, OVERSAMPLING * width), pygame.SRCALPHA)
    large.fill((*paint.SPACE, 0))
    centre, forward = pygame.Vector2(large.get_rect().center), pygame.Vector2(0, -OVERSAMPLING * size)
    starboard = forward.rotate(90)

    def placed(outline: Outline) -> list[pygame.Vector2]:
        return [centre + starboard * x + forward * y for x, y in outline]

    for hull in _hulls(kind, design, fighters, paintwork.side):
        for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):  # a dark rim, to part it from whatever it overlaps
            pygame.draw.polygon(large, paint.SPACE, [point + RIM * pygame.Vector2(dx, dy) for point in placed(hull)])
        pygame.draw.polygon(large, paintwork.fill, placed(hull))
        if not is_hollow and not fighters:  # lit from starboard
            pygame.draw.polygon(large, paint.dimmed(paintwork.fill, 0.62), placed(hull[len(hull) // 2 :]))
        pygame.draw.lines(large, paintwork.edge, True, placed(hull), max(OVERSAMPLING, size // 5 if is_hollow else 0))
    if not fighters and not is_hollow:
        stern, turrets = _hulls(kind, design, 0, paintwork.side)[0], TURRETS.get(kind, 0)
        stern_y = stern[len(stern) // 2][1]
        pygame.draw.polygon(
            large, ENGINE, placed(((-0.13, stern_y + 0.06), (0.13, stern_y + 0.06), (0, stern_y - 0.14)))
        )
        for spot in placed(tuple((0, 0.34 - 0.9 * (number + 0.5) / turrets) for number in range(turrets))):
            pygame.draw.circle(large, paint.dimmed(paintwork.fill, 0.2), spot, OVERSAMPLING * size * 0.11)
    return pygame.transform.smoothscale(large, (width, width))


@functools.lru_cache(maxsize=256)
def _hulls(kind: str, design: str, fighters: int, side: int) -> list[Outline]:
    """Designs of one kind differ in their beam, and in where they are broadest."""
    lot = zlib.crc32(design.encode())
    beam, taper, navy = 0.76 + 0.08 * (lot % 4), 0.14 * (lot // 4 % 3 - 1), side % len(NAVIES)
    whole = (
        (*BOWS[navy](HULLS[kind][0][0]), *HULLS[kind])
        if kind in HULLS
        else NAVIES[navy].get(kind, NAVIES[navy]["cruiser"])
    )
    half = [(x * (beam + taper * y), y) for x, y in whole]
    outline = (*half, *((-x, y) for x, y in reversed(half)))
    if not fighters:
        return [outline]
    return [
        tuple((dx + FIGHTER_SIZE * x, dy + FIGHTER_SIZE * y) for x, y in outline) for dx, dy in FORMATION[:fighters]
    ]
