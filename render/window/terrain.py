"""The field behind the ships: grid, corona and jump point."""

import math

import pygame

from render.window import paint
from render.window.camera import Camera
from render.window.paint import Lettering
from sim.space.field import FATAL, Chart, Field
from sim.space.hexmove import ROW_HEIGHT

GRID_PIXELS = 70  # the least between two lines
HEX_PIXELS = 11  # the least across a hex for the hexes to be drawn


def draw_terrain(surface: pygame.Surface, camera: Camera, lettering: Lettering, field: Field) -> None:
    surface.fill(paint.SPACE)
    width, height = surface.get_size()
    edges = [min(max(camera.to_screen(band.up_to, 0)[0], 0), width) for band in field.corona]
    for number, (west, east) in enumerate(zip([0, *edges], edges, strict=False)):
        heat = 1 - number / len(edges)
        surface.fill(paint.blend(paint.SPACE, paint.SUN, 0.06 + 0.7 * heat * heat), (west, 0, east - west + 1, height))
    if field.chart.columns:
        _draw_hexes(surface, camera, field.chart)
    else:
        _draw_grid(surface, camera, lettering)
    for band, west, east in zip(field.corona, [0, *edges], edges, strict=False):
        if east - west > GRID_PIXELS:
            text = "destroyed" if band.damage == FATAL else f"{band.damage} a turn"
            lettering.write(surface, text, paint.SMALL, paint.BLAST, topright=(east - 6, 6))
    if (point := field.jump_point).exists:
        centre, radius = camera.to_screen(point.x, point.y), point.radius * camera.scale
        if surface.get_rect().inflate(2 * radius, 2 * radius).collidepoint(centre):
            pygame.draw.aacircle(surface, paint.JUMP, centre, max(3, radius), 1)
            lettering.write(
                surface, "jump point", paint.SMALL, paint.JUMP, midbottom=(centre[0], centre[1] - radius - 3)
            )


def _draw_grid(surface: pygame.Surface, camera: Camera, lettering: Lettering) -> None:
    width, height = surface.get_size()
    power = 10 ** math.floor(math.log10(GRID_PIXELS / camera.scale))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * camera.scale >= GRID_PIXELS)
    (west, north), (east, south) = camera.to_field((0, 0)), camera.to_field((width, height))
    for number in range(math.ceil(west / step), math.floor(east / step) + 1)[:width]:
        x = camera.to_screen(number * step, 0)[0]
        surface.fill(paint.GRID, (x, 0, 1, height), pygame.BLEND_RGB_ADD)
        lettering.write(surface, f"{number * step:g}", paint.SMALL, paint.FAINT, bottomleft=(x + 3, height - 2))
    for number in range(math.ceil(south / step), math.floor(north / step) + 1)[:height]:
        y = camera.to_screen(0, number * step)[1]
        surface.fill(paint.GRID, (0, y, width, 1), pygame.BLEND_RGB_ADD)
        if y < height - 16:
            lettering.write(surface, f"{number * step:g}", paint.SMALL, paint.FAINT, bottomleft=(3, y - 1))


def _draw_hexes(surface: pygame.Surface, camera: Camera, chart: Chart) -> None:
    """The map's edge and, unless they would be a blur, its hexes."""
    (west, north), (east, south) = camera.to_field((0, 0)), camera.to_field(surface.get_size())
    rows = range(max(0, int(south / ROW_HEIGHT) - 1), min(chart.rows, int(north / ROW_HEIGHT) + 2))
    columns = range(max(0, int(west) - 1), min(chart.columns, int(east) + 2))
    for row in rows if camera.scale >= HEX_PIXELS and columns else ():
        shift, y, third = row % 2 / 2, row * ROW_HEIGHT, ROW_HEIGHT / 3
        xs = [half / 2 + shift for half in range(2 * columns.start - 1, 2 * columns.stop)]
        for side in (1, -1):
            zigzag = [camera.to_screen(x, y + side * third * (1 + number % 2)) for number, x in enumerate(xs)]
            pygame.draw.lines(surface, paint.GRID, False, zigzag)
        for x in xs[::2]:
            pygame.draw.line(surface, paint.GRID, camera.to_screen(x, y - third), camera.to_screen(x, y + third))
    left, top = camera.to_screen(-0.5, (chart.rows - 1 / 3) * ROW_HEIGHT)
    right, bottom = camera.to_screen(chart.columns, -2 / 3 * ROW_HEIGHT)
    edge = pygame.FRect(left, top, right - left, bottom - top).clip(surface.get_rect().inflate(4, 4))
    pygame.draw.rect(surface, paint.FAINT, edge, 1)
