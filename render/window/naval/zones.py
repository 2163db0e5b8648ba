"""A ship's arcs and ranges, shaded by what it can fire into each."""

import functools
import math
from collections.abc import Sequence

import pygame

from render.text.sheet import Zone
from render.window import paint
from render.window.lettering import TINY, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas

CURVE_STEPS = 12
FIGURE_ROOM = 26  # pixels
HEX_CORNER = 60  # degrees


def draw_zones(
    canvas: Canvas,
    zones: Sequence[Zone],
    at: Pair,
    heading: float,
    colour: Colour,
    on_hexes: bool,
    in_use: list[pygame.Rect],
) -> None:
    surface, camera, lettering = canvas
    (x, y), heaviest = camera.to_screen(*at), max(zone.damage for zone in zones)

    def point(angle: float, distance: float) -> Pair:
        if on_hexes and distance:  # every hex at one range lies on a hexagon
            off_the_flat = math.radians(angle % HEX_CORNER - HEX_CORNER / 2)
            distance = (distance + 0.5) * math.cos(math.radians(HEX_CORNER / 2)) / math.cos(off_the_flat)
        bearing, reach = math.radians(heading + angle), distance * camera.scale
        return x + reach * math.sin(bearing), y - reach * math.cos(bearing)

    shading, steps = _blank(surface.size), 1 if on_hexes else CURVE_STEPS
    shading.fill(paint.BLACK)
    outlines = []
    for zone in zones:
        angles = [zone.first + (zone.last - zone.first) * step / steps for step in range(steps + 1)]
        outline = [point(angle, zone.far) for angle in angles] + [point(angle, zone.near) for angle in angles[::-1]]
        if all(map(paint.is_near, outline)):
            outlines.append((zone, outline))
            pygame.draw.polygon(shading, paint.blend(paint.BLACK, colour, 0.02 + 0.1 * zone.damage / heaviest), outline)
    for _, outline in outlines:
        pygame.draw.lines(shading, paint.blend(paint.BLACK, colour, 0.2), True, outline)
    surface.blit(shading, special_flags=pygame.BLEND_RGB_ADD)

    room = lettering.px(FIGURE_ROOM) / camera.scale
    for zone, _ in outlines:
        if zone.far - zone.near > room:
            middle = point((zone.first + zone.last) / 2, zone.near + min(0.6 * (zone.far - zone.near), 4 * room))
            figure = f"{zone.damage:.{0 if on_hexes else 1}f}"
            image = lettering.render(figure, Look(TINY, paint.dimmed(colour, 0.75)))
            if (box := image.get_rect(center=middle)).collidelist(in_use) < 0:
                surface.blit(image, box)
    reaches = {zone.far: zone.first for zone, _ in sorted(outlines, key=lambda each: each[0].damage)}
    for reach, edge in reaches.items():
        if reach > room and not any(0 < other - reach < room for other in reaches):
            distance = f"{reach:g}" + (" hexes" if on_hexes else '"')
            lettering.write(surface, distance, Look(TINY, paint.FAINT), center=point(edge, reach))


@functools.lru_cache(maxsize=1)
def _blank(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, depth=32)
