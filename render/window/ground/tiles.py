"""This module holds the picture of one hex. Each is drawn large once, and shrunk to the zoom."""

import bisect
import functools
import math
from typing import NamedTuple

import pygame

from render.window import paint
from render.window.paint import Colour, Pair
from sim.ground.state.terrain import BUILDINGS, Cell, Terrain

SIZE = 120  # pixels between opposite sides, as first drawn
RADIUS = SIZE / math.sqrt(3)
CENTRE = pygame.Vector2(round(RADIUS) + 2, SIZE / 2 + 2)
CLEAR: Colour = (255, 0, 255)
"""A tile's corners are keyed out with this, which is several times quicker to draw than any blending."""
HEIGHTS = sorted({math.ceil(2 * 1.07**step) for step in range(70)})
"""Tiles come in these sizes only, and overlap a little in between, so that a zoom seldom needs new ones."""
SHADE: Colour = (120, 122, 134)

LOWLAND: Colour = (52, 60, 44)
HIGHLAND: Colour = (150, 128, 92)
DEPRESSION: Colour = (22, 28, 30)
PALEST_AT, DARKEST_AT = 6, -3  # levels
FLOORS = {
    Terrain.ROAD: (74, 76, 82),
    Terrain.SHALLOW_WATER: (36, 72, 108),
    Terrain.DEEP_WATER: (22, 46, 86),
    Terrain.WALL: (24, 26, 34),
    Terrain.DUCTWAY: (24, 26, 34),
}
LEAF: Colour = (44, 104, 54)
STONE: Colour = (150, 146, 136)
ROOFS = dict(zip(BUILDINGS, ((160, 140, 116), (140, 118, 100), (112, 112, 124), (84, 90, 112)), strict=True))
FITTINGS = {
    Terrain.WALL: ((66, 70, 88), 14),
    Terrain.BARRICADE: ((150, 112, 72), 0),
    Terrain.DUCTWAY: ((120, 190, 200), 12),
    Terrain.OPEN_DOOR: (paint.SAFE, 10),
    Terrain.LOCKED_DOOR: (paint.WARNING, 0),
}
"""Each fitting has a colour, and the width of its outline if it is not filled."""
NIGHT: Colour = (158, 162, 186)
TREES = {Terrain.LIGHT_WOODS: (3, 24, 17), Terrain.HEAVY_WOODS: (6, 33, 19)}  # how many, how far out, and how large


class Tile(NamedTuple):
    cell: Cell
    drops: tuple[int, ...]  # the levels down to each neighbour
    is_dark: bool


def corner(number: float, share: float = 1.0) -> Pair:
    """Corner 0 begins the north side, and they go clockwise."""
    x, y = CENTRE + pygame.Vector2(0, -RADIUS * share).rotate(60 * number - 30)
    return x, y


def middle_of(height: int) -> Pair:
    """Return the middle of a tile's picture."""
    return math.ceil(2 * CENTRE.x * height / SIZE) / 2, math.ceil(2 * CENTRE.y * height / SIZE) / 2


def ground_colour(level: int) -> Colour:
    if level < 0:
        return paint.blend(LOWLAND, DEPRESSION, level / DARKEST_AT)
    return paint.blend(LOWLAND, HIGHLAND, math.sqrt(level / PALEST_AT))


def height_for(scale: float) -> int:
    return HEIGHTS[min(bisect.bisect_left(HEIGHTS, scale), len(HEIGHTS) - 1)]


@functools.lru_cache(maxsize=8192)
def tile_image(tile: Tile, height: int, is_shaded: bool) -> pygame.Surface:
    source = _full_size(tile) if height > SIZE / 2 else _half_size(tile)
    image = pygame.transform.smoothscale(source, [round(2 * each) for each in middle_of(height)])
    if is_shaded:
        image.fill(SHADE, special_flags=pygame.BLEND_RGB_MULT)
    image.blit(_corners(*image.size))
    image.set_colorkey(CLEAR, pygame.RLEACCEL)
    return image


@functools.cache
def _corners(across: int, down: int) -> pygame.Surface:
    image = pygame.Surface((across, down), depth=32)
    image.fill(CLEAR)
    outline = [corner(n, 1 + 1.5 / down) for n in range(6)]
    pygame.draw.polygon(
        image, paint.BLACK, [(x * across / (2 * CENTRE.x), y * down / (2 * CENTRE.y)) for x, y in outline]
    )
    image.set_colorkey(paint.BLACK, pygame.RLEACCEL)
    return image


@functools.lru_cache(maxsize=1024)
def _half_size(tile: Tile) -> pygame.Surface:
    return pygame.transform.smoothscale_by(_full_size(tile), 0.5)


@functools.lru_cache(maxsize=1024)
def _full_size(tile: Tile) -> pygame.Surface:
    cell, image = tile.cell, pygame.Surface(2 * CENTRE, depth=32)
    floor = FLOORS.get(cell.terrain) or ground_colour(cell.level)
    image.fill(paint.blend(floor, paint.BLACK, 0.22))
    outline = [corner(n, 1.02) for n in range(6)]
    pygame.draw.polygon(image, floor, outline)
    pygame.draw.polygon(image, paint.blend(floor, paint.BLACK, 0.22), outline, 4)
    for side, drop in enumerate(tile.drops):
        if drop > 0:
            inner = 0.92 - 0.06 * min(drop, 3)
            slope = [corner(side, 1.02), corner(side + 1, 1.02), corner(side + 1, inner), corner(side, inner)]
            pygame.draw.polygon(image, paint.blend(floor, paint.BLACK, 0.3 + 0.15 * min(drop, 3)), slope)
    _draw_feature(image, cell, floor)
    if tile.is_dark:
        image.fill(NIGHT, special_flags=pygame.BLEND_RGB_MULT)
    return image


def _draw_feature(image: pygame.Surface, cell: Cell, floor: Colour) -> None:
    terrain, (x, y) = cell.terrain, CENTRE
    if terrain in TREES:
        count, reach, size = TREES[terrain]
        leaf = paint.blend(LEAF, paint.BLACK, 0.22 * (count > 3))
        spots = [CENTRE + pygame.Vector2(0, -reach).rotate(360 * n / count + 20) for n in range(count)]
        for spot in spots + [CENTRE] * (count > 3):
            pygame.draw.circle(image, paint.blend(leaf, paint.BLACK, 0.45), spot + pygame.Vector2(2, 3), size)
            pygame.draw.circle(image, leaf, spot, size)
    elif terrain in (Terrain.ROUGH, Terrain.RUBBLE):
        for n in range(9):
            spot = CENTRE + pygame.Vector2(0, 12 + 3.4 * n).rotate(137 * n)
            stone = [spot + pygame.Vector2(0, 8).rotate(50 * n + 120 * k) for k in range(3)]
            pygame.draw.polygon(image, paint.blend(floor, STONE, 0.5 if terrain == Terrain.ROUGH else 0.85), stone)
    elif cell.floor < cell.level:
        for row in (-14, 14):
            wave = [(x + 6 * n - 27, y + row + 3 * math.sin(1.4 * n)) for n in range(10)]
            pygame.draw.lines(image, paint.blend(floor, paint.WHITE, 0.13), False, wave, 3)
    elif terrain in ROOFS:
        pygame.draw.rect(image, paint.blend(floor, paint.BLACK, 0.6), (x - 32, y - 30, 72, 72))
        pygame.draw.rect(image, ROOFS[terrain], (x - 36, y - 36, 72, 72))
        pygame.draw.rect(image, paint.blend(ROOFS[terrain], paint.BLACK, 0.35), (x - 28, y - 28, 56, 56), 3)
    elif terrain == Terrain.STATUE:
        pygame.draw.rect(image, paint.blend(STONE, paint.BLACK, 0.35), (x - 20, y + 14, 40, 14))
        pygame.draw.polygon(image, STONE, [(x - 9, y + 14), (x - 15, y - 16), (x + 15, y - 16), (x + 9, y + 14)])
        pygame.draw.circle(image, STONE, (x, y - 26), 9)
    elif terrain == Terrain.HULK:
        pygame.draw.circle(image, paint.WARNING, CENTRE, 50)
        pygame.draw.circle(image, paint.blend(STONE, paint.BLACK, 0.45), CENTRE, 45)
        pygame.draw.circle(image, paint.blend(STONE, paint.BLACK, 0.2), CENTRE, 26, 5)
    elif terrain in FITTINGS:
        colour, width = FITTINGS[terrain]
        pygame.draw.rect(image, colour, (x - 40, y - 32, 80, 64), width, border_radius=8)
    elif terrain == Terrain.CONSOLE:
        pygame.draw.rect(image, paint.WARNING, (x - 38, y - 34, 76, 68), border_radius=8)
        pygame.draw.rect(image, paint.PANEL, (x - 32, y - 28, 64, 56), border_radius=5)
