"""This holds a unit's counter: its side's shape and colour, a picture of its kind, and a point for its facing."""

import functools
import math
from collections.abc import Mapping
from typing import NamedTuple

import pygame

from render.window import paint
from render.window.ground.mechs import mech_parts
from render.window.paint import Colour, Pair
from render.window.scene import Canvas

HALF = 64  # pixels from the middle to the edge, as first drawn
BODY = 42  # and to the edge of the counter itself

# The right half of each picture, from the top, in units of which the body's half-width is 10.
_TROOPER = ((0, -7), (2.2, -6), (2.2, -3.6), (5, -2.6), (5, 2), (3, 2), (3, 7), (0.8, 7), (0, 3))
_DROPSHIP = ((0, -8), (4, -6.6), (6.4, -2), (5.6, 3), (7.4, 7.4), (5, 7.4), (3.4, 5), (0, 6))
PICTURES: dict[str, tuple[Pair, ...]] = {
    "protomech": ((0, -4), (3.4, -7.6), (2.6, -3), (6, -1), (5, 2), (2.4, 0), (4.6, 7), (1.6, 7), (0, 3)),
    "vehicle": (
        (0, -8),
        (0.8, -8),
        (0.8, -3),
        (3.4, -3),
        (3.4, -5),
        (6.4, -5),
        (6.4, 6),
        (3.4, 6),
        (3.4, 4.4),
        (0, 4.4),
    ),
    "infantry": ((0, -1.6), (5, -6.6), (6.6, -5), (1.6, 0), (6.6, 5), (5, 6.6), (0, 1.6)),
    "blind": ((0, -2), (2, 0), (0, 2)),
    "battle armour": _TROOPER,
    "artillery": ((0, -8), (1.2, -8), (1.2, -1), (4, 0), (4, 3), (7, 7), (5, 7.6), (0, 3.6)),
    "dropship": _DROPSHIP,
    "transport": _DROPSHIP,
    "assault ship": ((0, -8), (2.4, -2), (7, 5), (7, 7), (0, 4.6)),
    "warship": ((0, -9), (1.8, -6), (1.8, -1), (3.6, 0), (3.6, 8), (0, 7)),
    "fortress": ((0, -6), (1.4, -6), (1.4, -3.6), (3.6, -3.6), (3.6, -6), (6.4, -6), (6.4, 6), (2, 6), (2, 2), (0, 1)),
    "fighter": ((0, -14), (2.4, -4), (12, 6), (12, 9), (3, 6), (4.6, 12), (0, 10)),
}


class Counter(NamedTuple):
    kind: str
    side: int
    is_flying: bool = False
    is_hollow: bool = False
    is_faded: bool = False
    weight: int = 2  # from 1 for a light 'Mech to 4 for an assault
    chassis: str = ""


@functools.lru_cache(maxsize=1024)
def _image(counter: Counter, facing: int | None, radius: int) -> pygame.Surface:
    """The radius is that of the counter's body."""
    size = max(4, round(2 * HALF * radius / BODY))
    return pygame.transform.smoothscale(_full_size(counter, facing), (size, size))


@functools.lru_cache(maxsize=512)
def _full_size(counter: Counter, facing: int | None) -> pygame.Surface:
    image, centre = pygame.Surface((2 * HALF, 2 * HALF), pygame.SRCALPHA, 32), pygame.Vector2(HALF, HALF)
    colour = paint.blend(paint.SIDES[counter.side], paint.RAISED, 0.45 * counter.is_faded)
    half = PICTURES["fighter"] if counter.is_flying else PICTURES.get(counter.kind, _TROOPER)
    picture = [pygame.Vector2(x, y) * BODY / 10 for x, y in (*half, *((-x, y) for x, y in reversed(half)))]
    if counter.is_flying:
        outline = [centre + point.rotate(60 * (facing or 0)) for point in picture]
        pygame.draw.polygon(image, colour, outline)
        pygame.draw.polygon(image, paint.WHITE, outline, 3)
        return image
    if facing is not None:
        point = [centre + pygame.Vector2(x, y).rotate(60 * facing) for x, y in ((-22, -34), (0, -HALF + 1), (22, -34))]
        pygame.draw.polygon(image, paint.WHITE, point)
        pygame.draw.polygon(image, paint.BLACK, point, 3)
    _draw_body(image, counter.side, paint.BLACK, BODY + 3)
    _draw_body(image, counter.side, colour, BODY)
    if counter.is_hollow:
        _draw_body(image, counter.side, paint.PANEL, BODY - 6)
    for part in mech_parts(counter.chassis, counter.weight) if counter.kind == "mech" else [half]:
        for way in (1, -1):
            outline = [centre + pygame.Vector2(way * x, y) * BODY / 10 for x, y in part]
            pygame.draw.polygon(image, colour if counter.is_hollow else paint.SPACE, outline)
    return image


def draw_counter(surface: pygame.Surface, counter: Counter, facing: int | None, at: Pair, radius: int) -> pygame.Rect:
    """Return the box of its body."""
    image = _image(counter, facing, radius)
    surface.blit(image, image.get_rect(center=at))
    return pygame.Rect(0, 0, 2 * radius, 2 * radius).move_to(center=at)


def ring_picked(canvas: Canvas, box: pygame.Rect) -> None:
    paint.ring(canvas.surface, paint.WHITE, box.center, 0.62 * box.width + canvas.lettering.px(3), 2)


def counter_at(boxes: Mapping[int, pygame.Rect], pixel: Pair) -> int | None:
    under = [unit for unit, box in boxes.items() if box.inflate(4, 4).collidepoint(pixel)]
    return min(under, key=lambda unit: math.dist(pixel, boxes[unit].center), default=None)


def draw_bar(surface: pygame.Surface, box: pygame.Rect, hull: int, structure: int, damage: int) -> None:
    """Under a damaged counter, draw what is left of it, with its structure in amber."""
    if damage:
        bar = pygame.Rect(box.left, box.bottom, box.width, max(2, box.width // 8))
        surface.fill(paint.BLACK, bar.inflate(2, 2))
        for colour, points in ((paint.SAFE, hull), (paint.WARNING, structure)):
            surface.fill(colour, bar.move_to(width=math.ceil(bar.width * min(points, hull - damage) / hull)))


def _draw_body(image: pygame.Surface, side: int, colour: Colour, radius: int) -> None:
    if side % 2 == 0:
        pygame.draw.circle(image, colour, (HALF, HALF), radius)
    else:
        half = radius - 4
        pygame.draw.rect(image, colour, (HALF - half, HALF - half, 2 * half, 2 * half), border_radius=9)
