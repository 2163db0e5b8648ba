"""This module covers colours, and strokes that are safe at any zoom."""

import functools
import math
from collections.abc import Sequence

import pygame

Colour = tuple[int, int, int]
Pair = tuple[float, float]

BLACK: Colour = (0, 0, 0)
SPACE: Colour = (7, 9, 18)
GRID: Colour = (22, 27, 44)
PANEL: Colour = (17, 21, 35)
RAISED: Colour = (32, 39, 62)
CHOSEN: Colour = (48, 70, 116)
LIT: Colour = (46, 98, 168)
INK: Colour = (222, 226, 236)
WHITE: Colour = (255, 255, 255)
FAINT: Colour = (140, 150, 175)
SUN: Colour = (255, 120, 30)
JUMP: Colour = (180, 150, 255)
BLAST: Colour = (255, 220, 130)
SAFE: Colour = (120, 225, 150)
WARNING: Colour = (255, 196, 80)
DANGER: Colour = (255, 80, 110)
SIDES: tuple[Colour, ...] = (
    *((90, 200, 255), (255, 118, 98), (255, 255, 180), (135, 75, 255)),
    *((150, 210, 30), (255, 180, 195), (30, 120, 195), (150, 105, 135)),
)
"""They were picked to stay apart under each kind of colour blindness."""
BADGES: tuple[tuple[Pair, ...], ...] = (
    (),  # a disc
    ((-1, 0), (0, -1), (1, 0), (0, 1)),
    ((-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75)),
    ((0, -1), (1, 0.8), (-1, 0.8)),
    ((0, 1), (1, -0.8), (-1, -0.8)),
    ((-1, -1), (1, 1), (1, -1), (-1, 1)),  # a bow tie
    ((-1.2, -0.35), (1.2, -0.35), (1.2, 0.35), (-1.2, 0.35)),
    ((-0.35, -1.2), (0.35, -1.2), (0.35, 1.2), (-0.35, 1.2)),
)

OFF_SCREEN = 20_000  # pixels; pygame is slow to draw far beyond its surface


@functools.lru_cache(maxsize=4096)
def blend(a: Colour, b: Colour, share: float) -> Colour:
    share = min(max(share, 0.0), 1.0)
    return round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share), round(a[2] + (b[2] - a[2]) * share)


def dimmed(colour: Colour, strength: float) -> Colour:
    return blend(SPACE, colour, strength)


def is_near(point: Pair) -> bool:
    return abs(point[0]) < OFF_SCREEN and abs(point[1]) < OFF_SCREEN


def between(start: Pair, end: Pair, share: float) -> Pair:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def stroke(surface: pygame.Surface, colour: Colour, start: Pair, end: Pair, width: int = 1) -> None:
    strokes(surface, colour, (start, end), width)


def strokes(surface: pygame.Surface, colour: Colour, points: Sequence[Pair], width: int = 1) -> None:
    if len(points) > 1 and all(map(is_near, points)):
        if width > 1:
            pygame.draw.lines(surface, colour, False, points, width)
        elif len(points) == 2:  # for which pygame's aalines does not always draw the same ends
            pygame.draw.aaline(surface, colour, points[0], points[1])
        else:
            pygame.draw.aalines(surface, colour, False, points)


def hairline(surface: pygame.Surface, colour: Colour, points: Sequence[Pair]) -> None:
    """Faint lines are many, so they are not smoothed, which is much quicker."""
    if len(points) > 1 and all(map(is_near, points)):
        pygame.draw.lines(surface, colour, False, points)


def dashes(surface: pygame.Surface, colour: Colour, start: Pair, end: Pair, dash: float, width: int = 1) -> None:
    if is_near(start) and is_near(end) and (shown := surface.get_rect().clipline(start, end)):
        count = max(1, round(math.dist(*shown) / (2 * dash)))
        for step in range(count):
            ends = (between(*shown, (step + share) / count) for share in (0.0, 0.5))
            pygame.draw.line(surface, colour, next(ends), next(ends), width)


def cross(surface: pygame.Surface, colour: Colour, box: pygame.Rect, width: int = 1) -> None:
    stroke(surface, colour, box.topleft, box.bottomright, width)
    stroke(surface, colour, box.bottomleft, box.topright, width)


def ring(surface: pygame.Surface, colour: Colour, centre: Pair, radius: float, width: int = 1) -> None:
    """A width of 0 fills the ring."""
    if is_near(centre) and radius < OFF_SCREEN:
        pygame.draw.aacircle(surface, colour, centre, max(1.0, radius), width)


def dashed_ring(surface: pygame.Surface, colour: Colour, centre: Pair, radius: float) -> None:
    count = 2 * min(60, max(6, int(radius / 3)))
    spots = [centre + pygame.Vector2(radius, 0).rotate(360 * step / count) for step in range(count)]
    for start, end in zip(spots[::2], spots[1::2], strict=True):
        stroke(surface, colour, (start.x, start.y), (end.x, end.y))


def badge(surface: pygame.Surface, side: int, centre: Pair, radius: float, colour: Colour | None = None) -> None:
    """Each side has a shape of its own."""
    if side == 0:
        ring(surface, colour or SIDES[side], centre, radius, 0)
    else:
        corners = [(centre[0] + 1.25 * radius * x, centre[1] + 1.25 * radius * y) for x, y in BADGES[side]]
        pygame.draw.polygon(surface, colour or SIDES[side], corners)


def glow(surface: pygame.Surface, colour: Colour, centre: Pair, radius: float, strength: float = 1.0) -> None:
    """Draw light that adds to what is under it."""
    if is_near(centre) and strength > 0:
        image = _glow(blend(BLACK, colour, round(8 * strength) / 8), max(2, 2 * round(radius / 2)))
        surface.blit(image, image.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)


@functools.lru_cache(maxsize=1024)
def _glow(colour: Colour, radius: int) -> pygame.Surface:
    image = pygame.transform.smoothscale(_white_glow(), (2 * radius, 2 * radius))
    tint = pygame.Surface(image.size, depth=32)
    tint.fill(colour)
    image.blit(tint, special_flags=pygame.BLEND_RGB_MULT)
    return image


@functools.cache
def _white_glow(radius: int = 48) -> pygame.Surface:
    image = pygame.Surface((2 * radius, 2 * radius), depth=32)
    for step in range(radius, 0, -1):
        pygame.draw.circle(image, blend(BLACK, WHITE, 1.2 * (1 - step / radius) ** 2), (radius, radius), step)
    return image
