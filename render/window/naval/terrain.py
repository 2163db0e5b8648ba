"""This module holds the field behind the ships: stars, corona, grid or hexes, the table, and the jump points."""

import functools
import math
import random

import pygame

from render.window import paint
from render.window.camera import Camera
from render.window.lettering import SMALL, TINY, Look
from render.window.naval.bodies import draw_bodies
from render.window.paint import Colour
from render.window.scene import Canvas
from sim.core.hexes import ROW_HEIGHT
from sim.space.field import FATAL, Effect, Field, MapSize, Region

GRID_PIXELS = 80  # the least between two lines
HEX_PIXELS = 9  # the least across a hex for the hexes to be drawn
STARS = 170
STARS_DRIFT = 1.2  # pixels for each inch that the camera moves
HALO = 25.0  # inches beyond the corona that its light reaches
SHADE_PIXELS = 6


def draw_terrain(canvas: Canvas, field: Field, time: float) -> list[pygame.Rect]:
    """Draw the terrain over whatever shading there is. Return where it has written among the ships."""
    _draw_stars(canvas.surface, canvas.camera)
    if corona := [each for each in field.regions_with(Effect.CORONA) if each.is_band]:
        _draw_corona(canvas, corona)
    if field.map_size.columns:
        _draw_hexes(canvas, field.map_size)
    else:
        _draw_grid(canvas)
        _draw_table(canvas, field)
    written = draw_bodies(canvas, field, time)
    return written + [box for each in field.regions_with(Effect.JUMP_POINT) for box in _draw_jump_point(canvas, each)]


def _draw_table(canvas: Canvas, field: Field) -> None:
    if field.has_edges:
        edges = field.edges
        (left, top), (right, bottom) = canvas.camera.all_to_screen(
            [(edges.west, edges.north), (edges.east, edges.south)]
        )
        table = pygame.FRect(left, top, right - left, bottom - top).clip(canvas.surface.get_rect().inflate(4, 4))
        pygame.draw.rect(canvas.surface, paint.dimmed(paint.FAINT, 0.6), table, 1)


@functools.cache
def _stars() -> list[tuple[float, float, float, Colour]]:
    lots = random.Random(0)
    depths = [lots.random() ** 2 for _ in range(STARS)]
    return [(lots.random(), lots.random(), depth, paint.dimmed(paint.INK, 0.16 + 0.34 * depth)) for depth in depths]


def _draw_stars(surface: pygame.Surface, camera: Camera) -> None:
    width, height = surface.size
    for x, y, depth, colour in _stars():
        across, down = x * width - camera.x * STARS_DRIFT * depth, y * height + camera.y * STARS_DRIFT * depth
        surface.set_at((int(across % width), int(down % height)), colour)


def _corona_colour(corona: list[Region], x: float) -> Colour:
    """The corona is brighter at each band's edge, and towards the sun within it."""
    edges = [band.up_to for band in corona]
    if x > edges[-1]:
        return paint.dimmed(paint.SUN, 0.07 * max(0.0, 1 - (x - edges[-1]) / HALO) ** 2)
    number = next(number for number, edge in enumerate(edges) if x <= edge)
    depth = min(1.0, (edges[number] - x) / max(1.0, edges[number] - edges[number - 1] if number else HALO))
    heat = (len(edges) - 1 - number + 0.6 * depth) / len(edges)
    return paint.blend(paint.dimmed(paint.SUN, 0.15 + 1.0 * heat**1.4), paint.BLAST, 3 * (heat - 0.7))


def _draw_corona(canvas: Canvas, corona: list[Region]) -> None:
    surface, camera, lettering = canvas
    width, height = surface.size
    lit = int(min(width, max(0, camera.to_screen(corona[-1].up_to + HALO, 0)[0])))
    edges = [int(min(max(camera.to_screen(band.up_to, 0)[0], -1), width)) for band in corona]
    strip = pygame.Surface((lit, 1), depth=32)
    for west, east in zip([0, *edges], [*edges, lit], strict=True):
        for x in range(max(0, west), east, SHADE_PIXELS):
            strip.fill(_corona_colour(corona, camera.to_field((x + 1, 0))[0]), (x, 0, SHADE_PIXELS, 1))
    strip.fill(paint.SPACE, special_flags=pygame.BLEND_RGB_SUB)
    surface.fblits([(strip, (0, y)) for y in range(height)], pygame.BLEND_RGB_ADD)
    for band, west, east in zip(corona, [0, *edges], edges, strict=False):
        shade = _corona_colour(corona, band.up_to)
        surface.fill(paint.blend(shade, paint.BLAST, 0.3), (east, 0, 1, height) if east >= 0 else (0, 0, 0, 0))
        text = "destroyed" if band.damage == FATAL else f"{band.damage} a turn"
        look = Look(SMALL, paint.BLAST if shade[0] < 200 else paint.SPACE)
        if east - west > lettering.width(text, look) + 8:
            lettering.write(surface, text, look, topright=(east - 5, 5))


def _draw_jump_point(canvas: Canvas, point: Region) -> list[pygame.Rect]:
    surface, camera, lettering = canvas
    (x, y), radius = camera.to_screen(point.x, point.y), max(3, point.radius * camera.scale)
    if surface.get_rect().inflate(2 * radius + 40, 2 * radius + 40).collidepoint(x, y):
        paint.glow(surface, paint.JUMP, (x, y), min(radius, lettering.px(90)), 0.4)
        paint.ring(surface, paint.JUMP, (x, y), radius)
        return [
            lettering.write(surface, point.name or "jump point", Look(SMALL, paint.JUMP), midbottom=(x, y - radius - 2))
        ]
    return []


def _draw_grid(canvas: Canvas) -> None:
    surface, camera, lettering = canvas
    (width, height), least, look = surface.size, lettering.px(GRID_PIXELS), Look(TINY, paint.dimmed(paint.FAINT, 0.8))
    power = 10 ** math.floor(math.log10(least / camera.scale))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * camera.scale >= least)
    (west, north), (east, south) = camera.to_field((0, 0)), camera.to_field((width, height))
    for number in range(math.ceil(west / step), math.floor(east / step) + 1)[:width]:
        x = camera.to_screen(number * step, 0)[0]
        surface.fill((11, 13, 19), (x, 0, 1, height), pygame.BLEND_RGB_ADD)
        if x > lettering.px(30):
            lettering.write(surface, f"{number * step:g}", look, bottomleft=(x + 3, height - 2))
    for number in range(math.ceil(south / step), math.floor(north / step) + 1)[:height]:
        y = camera.to_screen(0, number * step)[1]
        surface.fill((11, 13, 19), (0, y, width, 1), pygame.BLEND_RGB_ADD)
        lettering.write(surface, f"{number * step:g}", look, bottomleft=(3, y - 1))


def _draw_hexes(canvas: Canvas, map_size: MapSize) -> None:
    """Draw the map's edge and, unless they would be a blur, its hexes. One row is drawn, and copied to the rest."""
    surface, camera, lettering = canvas
    (west, north), (east, south) = camera.to_field((0, 0)), camera.to_field(surface.size)
    rows = range(max(0, int(south / ROW_HEIGHT) - 1), min(map_size.rows, int(north / ROW_HEIGHT) + 2))
    columns = range(max(0, int(west) - 1), min(map_size.columns, int(east) + 2))
    if camera.scale >= HEX_PIXELS and columns:
        image = _row_of_hexes(len(columns), camera.scale)
        corners = [(columns.start - 0.5 + row % 2 / 2, (row + 2 / 3) * ROW_HEIGHT) for row in rows]
        surface.fblits([(image, corner) for corner in camera.all_to_screen(corners)])
    left, top = camera.to_screen(-0.5, (map_size.rows - 1 / 3) * ROW_HEIGHT)
    right, bottom = camera.to_screen(map_size.columns, -2 / 3 * ROW_HEIGHT)
    edge = pygame.FRect(left, top, right - left, bottom - top).clip(surface.get_rect().inflate(4, 4))
    pygame.draw.rect(surface, paint.dimmed(paint.FAINT, 0.6), edge, 1)
    every, look = 5 * math.ceil(lettering.px(12) / camera.scale), Look(TINY, paint.dimmed(paint.FAINT, 0.8))
    for column in range(columns.start + -columns.start % every, columns.stop, every):
        lettering.write(surface, str(column), look, midbottom=(camera.to_screen(column, 0)[0], surface.height - 2))
    for row in range(rows.start + -rows.start % every, rows.stop, every):
        lettering.write(surface, str(row), look, midleft=(3, camera.to_screen(0, row * ROW_HEIGHT)[1]))


@functools.lru_cache(maxsize=1)
def _row_of_hexes(count: int, across: float) -> pygame.Surface:
    """Draw the tops and the sides of a row of hexes."""
    third = across * ROW_HEIGHT / 3
    image = pygame.Surface((count * across + 2, 3 * third + 2), depth=32)
    pygame.draw.lines(image, paint.GRID, False, [(n * across / 2, third * (1 - n % 2)) for n in range(2 * count + 1)])
    for number in range(count + 1):
        image.fill(paint.GRID, (number * across, third, 1, 2 * third + 1))
    image.set_colorkey(paint.BLACK, pygame.RLEACCEL)
    return image
