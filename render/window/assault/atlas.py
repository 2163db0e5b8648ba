"""The picture of a campaign's chart: the surface, the orbit zones under it, and the system beside it."""

import math
import string

import pygame

from render.window import paint
from render.window.lettering import BOLD, SMALL, TINY, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas
from sim.campaigns.assault.chart import Chart, Land
from sim.core.hexes import ROW_HEIGHT
from sim.ground.grid import Hex, centre_of, hex_at, place_of

COLOURS: dict[Land, Colour] = {
    Land.PLAINS: (78, 92, 54),
    Land.WOODS: (36, 74, 44),
    Land.MOUNTAINS: (98, 88, 82),
    Land.WATER: (44, 88, 96),
    Land.DESERT: (124, 104, 62),
    Land.ARCTIC: (104, 116, 132),
    Land.OCEAN: (14, 30, 58),
}
SIGNS: dict[Land, tuple[tuple[Pair, ...], ...]] = {
    Land.WOODS: (
        ((-0.2, 0.12), (-0.1, -0.14), (0, 0.12), (-0.2, 0.12)),
        ((0.04, 0.2), (0.14, -0.06), (0.24, 0.2), (0.04, 0.2)),
    ),
    Land.MOUNTAINS: (((-0.3, 0.18), (-0.08, -0.22), (0.06, 0.04), (0.15, -0.1), (0.3, 0.18)),),
    Land.WATER: (((-0.24, -0.08), (0.1, -0.08)), ((-0.1, 0.1), (0.24, 0.1))),
}
CORNERS = [(math.cos(math.pi * n / 3) / math.sqrt(3), math.sin(math.pi * n / 3) / math.sqrt(3)) for n in range(6)]
BAND = 0.9  # half the height of an orbit zone, in hexes
FAINT = Look(TINY, paint.FAINT)


class Atlas:
    """It keeps its last picture, for as long as the camera rests."""

    def __init__(self, chart: Chart) -> None:
        self._chart, self._picture = chart, pygame.Surface((0, 0))
        self._pictured: tuple[object, ...] = ()
        self._zones = {
            zone: [centre_of(spot)[0] for spot in chart.surface if chart.zone_over(spot) == zone]
            for zone in chart.orbits
        }

    def band_of(self, zone: Hex) -> tuple[float, float, float]:
        """Its west and east ends, and its middle from north to south."""
        level = centre_of(hex_at(1, place_of(zone)[1]))[1] - 0.25
        return min(self._zones[zone]) - ROW_HEIGHT / 2, max(self._zones[zone]) + ROW_HEIGHT / 2, level

    def draw(self, canvas: Canvas) -> None:
        surface, camera, lettering = canvas
        view = (surface.size, *map(round, camera.to_screen(0, 0)), round(camera.scale, 2), lettering)
        if view != self._pictured:
            if self._picture.size != surface.size:
                self._picture = pygame.Surface(surface.size, depth=32)
            self._picture.fill(paint.SPACE)
            for draw in (self._draw_surface, self._draw_orbits, self._draw_system, self._draw_rulers):
                draw(canvas._replace(surface=self._picture))
            self._pictured = view
        surface.blit(self._picture)

    def _draw_surface(self, canvas: Canvas) -> None:
        scale = canvas.camera.scale
        view = canvas.surface.get_rect().inflate(2 * canvas.camera.scale, 2 * canvas.camera.scale)
        for spot, land in self._chart.surface.items():
            x, y = at = canvas.camera.to_screen(*centre_of(spot))
            if paint.is_near(at) and view.collidepoint(at):
                outline = [(x + dx * scale, y + dy * scale) for dx, dy in CORNERS]
                pygame.draw.polygon(canvas.surface, COLOURS[land], outline)
                pygame.draw.lines(canvas.surface, paint.blend(COLOURS[land], paint.BLACK, 0.25), True, outline)
                for sign in SIGNS.get(land, ()):
                    points = [(x + dx * scale, y + dy * scale) for dx, dy in sign]
                    paint.strokes(canvas.surface, paint.blend(COLOURS[land], paint.WHITE, 0.22), points)

    def _draw_orbits(self, canvas: Canvas) -> None:
        surface, camera, lettering = canvas
        for zone in self._chart.orbits:
            west, east, level = self.band_of(zone)
            corners = camera.all_to_screen(
                [(west, level + BAND), (east, level + BAND), (east, level - BAND), (west, level - BAND)]
            )
            if all(map(paint.is_near, corners)):
                pygame.draw.polygon(surface, paint.PANEL, corners)
                paint.hairline(surface, paint.CHOSEN, [*corners, corners[0]])
                lettering.write(
                    surface, self._chart.names[zone], FAINT, midtop=paint.between(corners[2], corners[3], 0.5)
                )
            if zone != self._chart.orbits[0]:
                paint.hairline(
                    surface, paint.CHOSEN, [corners[0], camera.to_screen(west, centre_of(hex_at(1, 1))[1] + 0.5)]
                )

    def _draw_system(self, canvas: Canvas) -> None:
        (surface, camera, lettering), chart = canvas, self._chart
        for spot, figures in chart.system.items():
            x, y = at = camera.to_screen(*centre_of(spot))
            outline = [(x + dx * camera.scale, y + dy * camera.scale) for dx, dy in (*CORNERS, CORNERS[0])]
            paint.hairline(surface, paint.RAISED, outline)
            if not paint.is_near(at):
                continue
            if spot == chart.planet:
                paint.ring(surface, COLOURS[Land.WATER], at, 0.32 * camera.scale, 0)
                paint.ring(surface, paint.INK, at, 0.32 * camera.scale)
            elif spot in chart.jump_points:
                paint.ring(surface, paint.JUMP, at, 0.42 * camera.scale)
                lettering.write(
                    surface, chart.names[spot][:24], Look(SMALL, paint.JUMP, BOLD), midbottom=(x, y - camera.scale / 2)
                )
            elif camera.scale >= lettering.px(36):
                lettering.write(surface, figures, Look(TINY, paint.CHOSEN), center=at)

    def _draw_rulers(self, canvas: Canvas) -> None:
        """Beside the map, or along the edges of the view when the map runs past them."""
        (surface, camera, lettering), chart = canvas, self._chart
        (x, y), every = centre_of(hex_at(1, 1)), max(1, math.ceil(lettering.px(18) / camera.scale / ROW_HEIGHT))
        west, north = camera.to_screen(x - 0.7, y + 0.6)
        left, top = max(lettering.px(9), west - lettering.px(7)), max(lettering.px(8), north - lettering.px(7))
        marks = {
            str(n): (camera.to_screen(*centre_of(hex_at(n, 1)))[0], top) for n in range(every, chart.columns + 1, every)
        }
        for row, letter in enumerate(string.ascii_uppercase[: chart.rows], 1):
            marks[letter] = left, camera.to_screen(*centre_of(hex_at(1, row)))[1]
        for word, at in marks.items():
            if paint.is_near(at):
                box = lettering.render(word, FAINT).get_rect(center=at)
                surface.fill(paint.SPACE, box.inflate(2, -4).clip(surface.get_rect()))
                lettering.write(surface, word, FAINT, center=at)
