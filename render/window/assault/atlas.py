"""This holds the picture of a campaign's chart: the surface, the orbit zones under it, and the system beside it."""

import math
import string

import pygame

from render.window import paint
from render.window.ground.backdrop import Backdrop, draw_rulers
from render.window.lettering import BOLD, SMALL, TINY, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas
from sim.campaigns.assault.places import CampaignMap, Land
from sim.core.hexes import ROW_HEIGHT
from sim.ground.state.grid import Hex, centre_of, hex_at, place_of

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
    def __init__(self, campaign_map: CampaignMap) -> None:
        self._campaign_map, self._backdrop = campaign_map, Backdrop()
        self._zones = {
            zone: [centre_of(spot)[0] for spot in campaign_map.surface if campaign_map.zone_over(spot) == zone]
            for zone in campaign_map.orbits
        }

    def band_of(self, zone: Hex) -> tuple[float, float, float]:
        """Return a zone's west and east ends, and its middle from north to south."""
        level = centre_of(hex_at(1, place_of(zone)[1]))[1] - 0.25
        return min(self._zones[zone]) - ROW_HEIGHT / 2, max(self._zones[zone]) + ROW_HEIGHT / 2, level

    def draw(self, canvas: Canvas) -> None:
        self._backdrop.draw(canvas, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        for draw in (self._draw_surface, self._draw_orbits, self._draw_system, self._draw_rulers):
            draw(canvas)

    def _draw_surface(self, canvas: Canvas) -> None:
        scale = canvas.camera.scale
        view = canvas.surface.get_rect().inflate(2 * scale, 2 * scale)
        for spot, land in self._campaign_map.surface.items():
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
        for zone in self._campaign_map.orbits:
            west, east, level = self.band_of(zone)
            corners = camera.all_to_screen(
                [(west, level + BAND), (east, level + BAND), (east, level - BAND), (west, level - BAND)]
            )
            if all(map(paint.is_near, corners)):
                pygame.draw.polygon(surface, paint.PANEL, corners)
                paint.hairline(surface, paint.CHOSEN, [*corners, corners[0]])
                lettering.write(
                    surface, self._campaign_map.names[zone], FAINT, midtop=paint.between(corners[2], corners[3], 0.5)
                )
            if zone != self._campaign_map.orbits[0]:
                paint.hairline(
                    surface, paint.CHOSEN, [corners[0], camera.to_screen(west, centre_of(hex_at(1, 1))[1] + 0.5)]
                )

    def _draw_system(self, canvas: Canvas) -> None:
        (surface, camera, lettering), campaign_map = canvas, self._campaign_map
        for spot, figures in campaign_map.system.items():
            x, y = at = camera.to_screen(*centre_of(spot))
            outline = [(x + dx * camera.scale, y + dy * camera.scale) for dx, dy in (*CORNERS, CORNERS[0])]
            paint.hairline(surface, paint.RAISED, outline)
            if not paint.is_near(at):
                continue
            if spot == campaign_map.planet:
                paint.ring(surface, COLOURS[Land.WATER], at, 0.32 * camera.scale, 0)
                paint.ring(surface, paint.INK, at, 0.32 * camera.scale)
            elif spot in campaign_map.jump_points:
                paint.ring(surface, paint.JUMP, at, 0.42 * camera.scale)
                lettering.write(
                    surface,
                    campaign_map.names[spot][:24],
                    Look(SMALL, paint.JUMP, BOLD),
                    midbottom=(x, y - camera.scale / 2),
                )
            elif camera.scale >= lettering.px(36):
                lettering.write(surface, figures, Look(TINY, paint.CHOSEN), center=at)

    def _draw_rulers(self, canvas: Canvas) -> None:
        (x, y), every = centre_of(hex_at(1, 1)), math.ceil(canvas.lettering.px(18) / canvas.camera.scale / ROW_HEIGHT)
        columns = {n: str(n) for n in range(every, self._campaign_map.columns + 1, every)}
        rows = dict(enumerate(string.ascii_uppercase[: self._campaign_map.rows], 1))
        draw_rulers(canvas, (x - 0.7, y + 0.6), columns, rows)
