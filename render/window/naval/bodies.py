"""This module draws rocks, dust, planets and suns, each at its true size."""

import functools
import math
import random
from collections.abc import Iterator

import pygame

from render.window import paint
from render.window.lettering import TINY, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas
from sim.space.field import FATAL, Effect, Field, Region
from sim.space.gravity import ORBIT_RADII, rings_of
from sim.space.obstacles import centre_on

ROCK: Colour = (150, 138, 124)
DUST: Colour = (92, 70, 128)
WORLDS: tuple[Colour, ...] = ((84, 140, 176), (190, 140, 96), (110, 156, 120))
CORNERS, PUFFS, MOST_PEBBLES = 14, 26, 140
BLUR = 10  # pixels
LIGHT = pygame.Vector2(-0.6, -0.8)  # on the screen


def draw_bodies(canvas: Canvas, field: Field, time: float) -> list[pygame.Rect]:
    """Draw them where they have drifted to by a time, in turns. Return where their names are."""
    surface, camera, lettering = canvas
    seen = []
    for number, region in enumerate(each for each in field.regions if each.is_obstacle):
        at, radius = camera.to_screen(*centre_on(region, time)), max(2.0, region.radius * camera.scale)
        reach = radius + rings_of(region) * region.ring * camera.scale + radius * (region.effect == Effect.PLANET)
        if reach < paint.OFF_SCREEN and surface.get_rect().inflate(2 * reach, 2 * reach).collidepoint(at):
            seen.append((region, number, at, radius))
    for effect, draw in PAINTERS.items():
        for region, number, at, radius in (each for each in seen if each[0].effect == effect):
            _draw_pull(canvas, region, at)
            draw(surface, region, number, at, radius)
    names = ((region, _label(region), (x, y + radius + 2)) for region, _, (x, y), radius in seen)
    return [lettering.write(surface, text, Look(TINY, paint.FAINT), midtop=at) for _, text, at in names if text]


def _label(region: Region) -> str:
    if region.effect == Effect.CORONA:
        return "destroyed" if region.damage == FATAL else f"{region.damage} a turn"
    return region.name or ("" if region.effect == Effect.ASTEROID else region.effect.word)


def _draw_pull(canvas: Canvas, region: Region, at: Pair) -> None:
    """Draw a body's rings of gravity and its orbit, or an arrow for a turn's drift."""
    surface, scale = canvas.surface, canvas.camera.scale
    for ring in range(1, rings_of(region) + 1):
        paint.ring(
            surface, paint.dimmed(paint.FAINT, 0.42 - 0.08 * ring), at, (region.radius + ring * region.ring) * scale
        )
    if region.ring and region.effect == Effect.PLANET:
        paint.dashed_ring(surface, paint.dimmed(paint.SAFE, 0.45), at, ORBIT_RADII * region.radius * scale)
    if drift := pygame.Vector2(region.dx, -region.dy) * scale:
        rim = at + drift.normalize() * region.radius * scale
        tip, barb = rim + drift, -drift.normalize() * 5
        points = (rim, tip, tip + barb.rotate(25), tip + barb.rotate(-25), tip)
        paint.hairline(surface, paint.dimmed(ROCK, 0.7), [(each.x, each.y) for each in points])


@functools.lru_cache(maxsize=1024)
def _scatter(number: int, count: int) -> list[tuple[float, float, float]]:
    """Return points spread evenly over a disc of radius 1, each with a lot from 0 to 1."""
    lots = random.Random(number)
    spots = (pygame.Vector2(math.sqrt(lots.random()), 0).rotate(360 * lots.random()) for _ in range(count))
    return [(spot.x, spot.y, lots.random()) for spot in spots]


def _outline(number: int, at: Pair | pygame.Vector2, radius: float) -> Iterator[pygame.Vector2]:
    for corner, (_, _, lot) in enumerate(_scatter(number, CORNERS)):
        yield at + pygame.Vector2(radius * (0.88 + 0.16 * lot), 0).rotate(360 * corner / CORNERS)


def _draw_asteroid(surface: pygame.Surface, region: Region, number: int, at: Pair, radius: float) -> None:
    for size, light in ((1.0, 0.38), (0.84, 0.58), (0.6, 0.72)):
        centre = at + LIGHT * radius * 0.8 * (1 - size)
        pygame.draw.polygon(surface, paint.dimmed(ROCK, light), list(_outline(number, centre, radius * size)))
    for x, y, lot in _scatter(-number - 1, 5) if radius > 8 else ():
        paint.ring(
            surface,
            paint.dimmed(ROCK, 0.42),
            (at[0] + 0.6 * x * radius, at[1] + 0.6 * y * radius),
            radius * (0.06 + 0.1 * lot),
            0,
        )
    pygame.draw.aalines(surface, paint.dimmed(ROCK, 0.8), True, list(_outline(number, at, radius)))


def _draw_rubble(surface: pygame.Surface, region: Region, number: int, at: Pair, radius: float) -> None:
    paint.dashed_ring(surface, paint.dimmed(ROCK, 0.4), at, radius)
    for x, y, lot in _scatter(number, min(MOST_PEBBLES, 12 + int(3 * region.radius**2))):
        size = max(1.0, radius / region.radius * (0.05 + 0.22 * lot**3))
        paint.ring(
            surface,
            paint.dimmed(ROCK, 0.35 + 0.4 * lot),
            (at[0] + 0.95 * x * radius, at[1] + 0.95 * y * radius),
            size,
            0,
        )


def _haze(surface: pygame.Surface, at: Pair, radius: float, discs: list[tuple[float, float, float, Colour]]) -> None:
    """Add soft light to a circle. Each disc has its centre and radius as shares of the circle's."""
    box = pygame.FRect(0, 0, 2 * radius + 4 * BLUR, 2 * radius + 4 * BLUR).move_to(center=at).clip(surface.get_rect())
    small = pygame.Surface((box.width // BLUR + 1, box.height // BLUR + 1), depth=32)
    for x, y, size, colour in discs:
        centre = (at[0] + x * radius - box.x) / BLUR, (at[1] + y * radius - box.y) / BLUR
        paint.ring(small, colour, centre, size * radius / BLUR, 0)
    large = pygame.transform.smoothscale_by(pygame.transform.box_blur(small, 1), BLUR)
    surface.blit(large, box.topleft, special_flags=pygame.BLEND_RGB_ADD)


def _draw_dust(surface: pygame.Surface, region: Region, number: int, at: Pair, radius: float) -> None:
    puffs = sorted(_scatter(number, PUFFS), key=lambda puff: puff[2])
    discs = [
        (0.7 * x, 0.7 * y, 0.32 - 0.16 * lot, paint.blend(paint.BLACK, DUST, 0.34 + 0.3 * lot)) for x, y, lot in puffs
    ]
    _haze(surface, at, radius, [(0, 0, 0.97, paint.blend(paint.BLACK, DUST, 0.26)), *discs])
    paint.dashed_ring(surface, paint.dimmed(DUST, 0.9), at, radius)


def _draw_corona(surface: pygame.Surface, region: Region, number: int, at: Pair, radius: float) -> None:
    _haze(
        surface,
        at,
        radius,
        [(0, 0, 1 - step / 8, paint.blend(paint.BLACK, paint.SUN, 0.12 + 0.025 * step)) for step in range(6)],
    )
    paint.ring(surface, paint.dimmed(paint.SUN, 0.6), at, radius)


def _draw_globe(surface: pygame.Surface, region: Region, number: int, at: Pair, radius: float) -> None:
    """A planet is lit from one side, and a sun from within."""
    is_sun, steps = region.effect == Effect.SUN, min(24, 3 + int(radius / 4))
    dark, light = (
        (paint.SUN, (255, 246, 200)) if is_sun else (paint.dimmed(WORLDS[number % 3], 0.22), WORLDS[number % 3])
    )
    for step in range(steps):
        share = step / steps
        centre = at + LIGHT * radius * share * 0.5 * (not is_sun)
        paint.ring(
            surface, paint.blend(dark, light, math.sqrt(share)), (centre.x, centre.y), radius * (1 - 0.85 * share), 0
        )
    paint.ring(surface, paint.dimmed(light, 0.7), at, radius)


PAINTERS = {
    Effect.CORONA: _draw_corona,
    Effect.DUST_CLOUD: _draw_dust,
    Effect.ASTEROID_FIELD: _draw_rubble,
    Effect.SUN: _draw_globe,
    Effect.PLANET: _draw_globe,
    Effect.ASTEROID: _draw_asteroid,
}
"""They are drawn in this order."""
