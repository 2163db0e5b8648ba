"""The map under the units: its hexes and their levels, its structures' names, its ways out, and rulers."""

import math
from collections.abc import Iterable, Sequence

import pygame

from render.window import paint
from render.window.ground.tiles import Tile, shadow, tile_image
from render.window.lettering import BOLD, SMALL, TINY, Lettering, Look
from render.window.paint import Pair
from render.window.scene import Canvas
from sim.core.hexes import ROW_HEIGHT
from sim.core.rule import NOBODY
from sim.ground.board import Board
from sim.ground.grid import STEPS, Edge, Hex, centre_of, hex_at
from sim.ground.piece import Marker
from sim.ground.scenario import Stage
from sim.ground.terrain import BUILDINGS, Cell, Terrain

LEVELS_FROM = 22  # pixels to a hex at which levels are written
RULER_ROOM = 22
LEVEL = Look(TINY, (232, 220, 186))


class Landscape:
    """One board's. It keeps its last picture, for as long as the camera rests."""

    def __init__(self, stage: Stage, board: Board, sides: Sequence[str]) -> None:
        self.stage, self.board, self._sides = stage, board, sides
        self.is_dark = stage.is_dark
        kinds: dict[Tile, int] = {}
        self._hexes = [(*centre_of(spot), kinds.setdefault(self._tile(spot), len(kinds))) for spot in board.cells]
        self._tiles = list(kinds)
        (self.west, self.north), (east, _) = centre_of(hex_at(1, 1)), centre_of(hex_at(board.columns, 1))
        self.east, self.south = east, self.north - board.rows + 0.5
        self._picture = pygame.Surface((0, 0))
        self._pictured: tuple[object, ...] = ()

    def draw(self, canvas: Canvas, unseen: frozenset[Hex]) -> None:
        surface, camera, lettering = canvas
        view = (surface.size, *map(round, camera.to_screen(0, 0)), round(camera.scale, 2), lettering, unseen)
        if view != self._pictured:
            if self._picture.size != surface.size:
                self._picture = pygame.Surface(surface.size, depth=32)
            self._paint(canvas._replace(surface=self._picture), unseen)
            self._pictured = view
        surface.blit(self._picture)

    def _tile(self, spot: Hex) -> Tile:
        cells, cell = self.board.cells, self.board.cells[spot]
        drops = tuple(max(0, cell.level - cells.get(spot + step, cell).level) for step in STEPS)
        return Tile(cell, drops, self.is_dark)

    def _paint(self, canvas: Canvas, unseen: Iterable[Hex]) -> None:
        surface, camera, lettering = canvas
        surface.fill(paint.SPACE)
        scale, (left, top), (width, height) = camera.scale, camera.to_screen(0, 0), surface.size
        size = max(2, math.ceil(scale))
        shade = shadow(size)
        across, down = shade.width / 2, shade.height / 2
        (west, north), (east, south) = camera.to_field((-size, -size)), camera.to_field((width + size, height + size))
        showing = [each for each in self._hexes if west < each[0] < east and south < each[1] < north]
        images = {kind: tile_image(self._tiles[kind], size) for kind in {kind for _, _, kind in showing}}
        surface.fblits([(images[kind], (left + x * scale - across, top - y * scale - down)) for x, y, kind in showing])
        if scale >= lettering.px(LEVELS_FROM):
            figures = {
                kind: found for kind in images if (found := _figure_on(self._tiles[kind].cell, lettering, scale))
            }
            marked = ((figures[kind], left + x * scale, top - y * scale) for x, y, kind in showing if kind in figures)
            surface.fblits([(image, (px + dx, py + dy)) for (image, dx, dy), px, py in marked])
        spots = camera.all_to_screen(map(centre_of, unseen))
        surface.fblits([(shade, (px - across, py - down)) for px, py in spots if paint.is_near((px, py))])
        for each in self.stage.structures:
            at = camera.to_screen(*centre_of(each.hex))
            if self.board.cells[each.hex].terrain == Terrain.CONSOLE and paint.is_near(at):
                lettering.write(surface, each.name[:3], Look(SMALL, paint.WARNING, BOLD), center=at)
        self._draw_ways_out(canvas)
        self._draw_rulers(canvas)

    def _draw_ways_out(self, canvas: Canvas) -> None:
        surface, camera, lettering = canvas
        (west, north), (east, south) = camera.all_to_screen(
            [(self.west - 0.8, self.north + 0.7), (self.east + 0.8, self.south - 0.7)]
        )
        corners: list[Pair] = [(west, north), (east, north), (east, south), (west, south)]
        ways = sorted((way for rule in self.stage.specials for way in rule.ways_out()), key=lambda way: way.is_exit)
        for edge in Edge:
            if not (here := [way for way in ways if way.edge == edge]) or not all(map(paint.is_near, corners)):
                continue
            colour = paint.SAFE if here[-1].is_exit else paint.dimmed(paint.SIDES[here[-1].side], 0.7)
            start, end = corners[edge], corners[(edge + 1) % 4]
            paint.stroke(surface, colour, start, end, lettering.px(3))
            names = {"Either side" if w.side == NOBODY else self._sides[w.side][:24]: w.is_exit for w in here}
            words = ", ".join(f"{name} {'exits' if is_exit else 'withdraws'}" for name, is_exit in names.items())
            image = pygame.transform.rotate(lettering.render(words, Look(TINY, colour)), (0, -90, 0, 90)[edge])
            out = pygame.Vector2(0, -lettering.px(10 if edge in (Edge.EAST, Edge.SOUTH) else 26)).rotate(90 * edge)
            surface.blit(image, image.get_rect(center=out + paint.between(start, end, 0.5)))

    def _draw_rulers(self, canvas: Canvas) -> None:
        """Beside the map, or along the edges of the view when the map runs past them."""
        surface, camera, lettering = canvas
        west, north = camera.to_screen(self.west - 0.9, self.north + 0.8)
        left = max(lettering.px(10), west - lettering.px(9))
        top = max(lettering.px(8), north - lettering.px(8))
        look = Look(TINY, paint.FAINT)
        every = next((n for n in (1, 2, 5, 10, 20) if n * camera.scale * ROW_HEIGHT >= lettering.px(RULER_ROOM)), 100)
        marks = [
            (n, (camera.to_screen(*centre_of(hex_at(n, 1)))[0], top))
            for n in range(every, self.board.columns + 1, every)
        ]
        marks += [
            (n, (left, camera.to_screen(*centre_of(hex_at(1, n)))[1])) for n in range(every, self.board.rows + 1, every)
        ]
        for number, at in marks:
            if paint.is_near(at):
                image = lettering.render(str(number), look)
                surface.fill(paint.SPACE, image.get_rect(center=at).inflate(2, -4).clip(surface.get_rect()))
                surface.blit(image, image.get_rect(center=at))


def _figure_on(cell: Cell, lettering: Lettering, scale: float) -> tuple[pygame.Surface, float, float] | None:
    """A building's height or the ground's level, and its corner from the middle of the hex."""
    if cell.terrain in BUILDINGS:
        image, drop = lettering.render(str(cell.top - cell.level), Look(TINY, paint.WHITE)), 0.0
    elif cell.level:
        image, drop = lettering.render(str(cell.level), LEVEL), 0.22 * scale
    else:
        return None
    return image, -image.width / 2, drop - image.height / 2


def draw_marker(canvas: Canvas, marker: Marker) -> None:
    surface, camera, lettering = canvas
    colour = paint.BLAST if marker.side is None else paint.SIDES[marker.side]
    (x, y) = camera.to_screen(*centre_of(marker.hex))
    if paint.is_near((x, y)):
        paint.ring(surface, colour, (x, y), 0.56 * camera.scale, 2)
        paint.badge(surface, 1, (x, y), 0.2 * camera.scale, colour)
        lettering.write(surface, marker.label.title(), Look(SMALL, colour, BOLD), midtop=(x, y + 0.6 * camera.scale))
