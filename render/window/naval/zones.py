"""This module holds a ship's arcs and ranges, shaded by what it can fire into each."""

import math
from collections.abc import Sequence

import attrs
import pygame

from render.text.sheet import Zone
from render.window import paint
from render.window.lettering import TINY, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas

CURVE_STEP, HEX_STEP = 5, 30  # degrees between the corners of an outline
FIGURE_ROOM = 26  # pixels


@attrs.frozen
class FieldOfFire:
    canvas: Canvas
    zones: Sequence[Zone]
    centre: Pair  # on the screen
    heading: float
    colour: Colour
    is_on_hexes: bool

    def shade(self, is_filled: bool) -> None:
        surface, heaviest = self.canvas.surface, max(zone.damage for zone in self.zones)
        step, view = HEX_STEP if self.is_on_hexes else CURVE_STEP, surface.get_rect()
        for zone in self.zones:
            rays = [self._ray(angle) for angle in range(round(zone.first), round(zone.last) + 1, step)]
            outline = self._points(rays, zone.far) + self._points(rays[::-1], zone.near)
            xs, ys = zip(*outline, strict=True)
            corner, far_corner = (min(xs), min(ys)), (max(xs), max(ys))
            is_near = paint.is_near(corner) and paint.is_near(far_corner)
            if is_near and view.colliderect(corner, (far_corner[0] - corner[0], far_corner[1] - corner[1])):
                if is_filled:
                    pygame.draw.polygon(
                        surface, paint.dimmed(self.colour, 0.02 + 0.1 * zone.damage / heaviest), outline
                    )
                pygame.draw.lines(surface, paint.dimmed(self.colour, 0.26), True, outline)

    def write_figures(self, in_use: list[pygame.Rect]) -> None:
        for zone in (each for each in self.zones if each.far - each.near > self._room):
            figure, depth = f"{zone.damage:.{0 if self.is_on_hexes else 1}f}", 0.6 * (zone.far - zone.near)
            middle = self._ray((zone.first + zone.last) / 2), zone.near + min(depth, 4 * self._room)
            self._write(figure, paint.dimmed(self.colour, 0.75), *middle, in_use)

    def write_ranges(self, in_use: list[pygame.Rect]) -> None:
        reaches = {zone.far: zone.first for zone in sorted(self.zones, key=lambda zone: zone.damage)}
        for reach, edge in reaches.items():
            if reach > self._room and not any(0 < other - reach < self._room for other in reaches):
                words = f"{reach:g}" + (" hexes" if self.is_on_hexes else '"')
                self._write(words, paint.FAINT, self._ray(edge), reach, in_use)

    @property
    def _room(self) -> float:
        return self.canvas.lettering.px(FIGURE_ROOM) / self.canvas.camera.scale

    def _write(self, text: str, colour: Colour, ray: Pair, distance: float, in_use: list[pygame.Rect]) -> None:
        image, middle = self.canvas.lettering.render(text, Look(TINY, colour)), self._points([ray], distance)[0]
        if paint.is_near(middle) and (box := image.get_rect(center=middle)).collidelist(in_use) < 0:
            self.canvas.surface.blit(image, box)

    def _ray(self, angle: float) -> Pair:
        """Return the pixels for one inch or hex of range. Every hex at one range lies on a hexagon."""
        bearing, scale = math.radians(self.heading + angle), self.canvas.camera.scale
        if self.is_on_hexes:
            scale *= math.cos(math.radians(HEX_STEP)) / math.cos(math.radians(angle % (2 * HEX_STEP) - HEX_STEP))
        return scale * math.sin(bearing), -scale * math.cos(bearing)

    def _points(self, rays: list[Pair], distance: float) -> list[Pair]:
        (x, y), reach = self.centre, distance + (0.5 if self.is_on_hexes else 0)
        return [(x + dx * reach, y + dy * reach) for dx, dy in rays] if distance else [(x, y)]
