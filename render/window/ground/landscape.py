"""This holds the map under the units: its hexes and their levels, its structures' names, its ways out, and rulers."""

import collections
import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from render.window import paint
from render.window.ground.backdrop import Backdrop, draw_rulers
from render.window.ground.tiles import HEIGHTS, SIZE, Tile, height_for, middle_of, tile_image
from render.window.lettering import BOLD, SMALL, TINY, Lettering, Look
from render.window.paint import Pair
from render.window.scene import Canvas
from sim.core.hexes import ROW_HEIGHT
from sim.core.rule import NOBODY
from sim.ground.state.board import Board
from sim.ground.state.grid import STEPS, Edge, Hex, centre_of, hex_at
from sim.ground.state.scenario import Stage
from sim.ground.state.terrain import BUILDINGS, Cell, Terrain

LEVELS_FROM = 22  # pixels to a hex at which levels are written
RULER_ROOM = 22
TILES_PER_FRAME = 40
LEVEL = Look(TINY, (232, 220, 186))


class Strip(NamedTuple):
    """A strip is the part of a column that is in view."""

    hexes: range
    kinds: list[int]  # of tile
    corners: list[Pair]  # of their pictures, on the screen


class Landscape:
    """A landscape paints one board."""

    def __init__(self, stage: Stage, board: Board, sides: Sequence[str]) -> None:
        self.stage, self.board, self._sides = stage, board, sides
        self.is_dark = stage.is_dark
        kinds: dict[Tile, int] = {}
        self._columns = [
            [kinds.setdefault(self._tile(hex_at(column, row)), len(kinds)) for row in range(1, board.rows + 1)]
            for column in range(1, board.columns + 1)
        ]
        self._tiles = list(kinds)
        self._unready: Iterator[pygame.Surface] | None = None
        (self.west, self.north), (east, _) = centre_of(hex_at(1, 1)), centre_of(hex_at(board.columns, 1))
        self.east, self.south = east, self.north - board.rows + 0.5
        self._backdrop = Backdrop()

    def draw(self, canvas: Canvas, unseen: frozenset[Hex]) -> None:
        """A frame in which nothing needs painting makes some of the tiles that a zoom would want."""
        if self._unready is None:
            scale = canvas.camera.scale
            near = sorted(
                (n for n in HEIGHTS if scale / 1.2 <= n <= min(3 * scale, SIZE)), key=lambda n: abs(n - scale)
            )
            self._unready = (
                tile_image(tile, n, is_shaded) for n in near for tile in self._tiles for is_shaded in (False, True)
            )
        if not self._backdrop.draw(canvas, lambda picture: self._paint(picture, unseen), unseen):
            collections.deque(itertools.islice(self._unready, TILES_PER_FRAME), 0)

    def _tile(self, spot: Hex) -> Tile:
        cells, cell = self.board.cells, self.board.cells[spot]
        drops = tuple(max(0, cell.level - cells.get(spot + step, cell).level) for step in STEPS)
        return Tile(cell, drops, self.is_dark)

    def _paint(self, canvas: Canvas, unseen: frozenset[Hex]) -> None:
        surface, camera, lettering = canvas
        size, strips = height_for(camera.scale), self._strips(canvas)
        images = functools.cache(lambda kind, is_shaded: tile_image(self._tiles[kind], size, is_shaded))
        for strip in strips:
            shown = map(images, strip.kinds, map(unseen.__contains__, strip.hexes))
            surface.fblits(zip(shown, strip.corners, strict=True))
        if camera.scale >= lettering.px(LEVELS_FROM):
            kinds = set().union(*(each.kinds for each in strips))
            figures = {kind: found for kind in kinds if (found := _figure_on(self._tiles[kind].cell, lettering, size))}
            placed = (pair for each in strips for pair in zip(map(figures.get, each.kinds), each.corners, strict=True))
            surface.fblits([(figure[0], (x + figure[1], y + figure[2])) for figure, (x, y) in placed if figure])
        for each in self.stage.structures:
            at = camera.to_screen(*centre_of(each.hex))
            if self.board.cells[each.hex].terrain == Terrain.CONSOLE and paint.is_near(at):
                lettering.write(surface, each.name[:3], Look(SMALL, paint.WARNING, BOLD), center=at)
        self._draw_ways_out(canvas)
        self._draw_rulers(canvas)

    def _strips(self, canvas: Canvas) -> list[Strip]:
        """Work a column at a time, since the whole map is painted in every frame in which the camera moves."""
        (width, height), scale = canvas.surface.size, canvas.camera.scale
        (across, down), strips = middle_of(height_for(scale)), []
        for column, kinds in enumerate(self._columns, 1):
            x, top = canvas.camera.to_screen(*centre_of(first := hex_at(column, 1)))
            rows = range(max(0, math.floor(-top / scale)), min(len(kinds), math.ceil((height - top) / scale) + 1))
            if rows and -scale < x < width + scale:
                corners = [(x - across, top - down + row * scale) for row in rows]
                hexes = range(first - rows.start, first - rows.stop, -1)
                strips.append(Strip(hexes, kinds[rows.start : rows.stop], corners))
        return strips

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
        pitch, room = canvas.camera.scale * ROW_HEIGHT, canvas.lettering.px(RULER_ROOM)
        every = next((n for n in (1, 2, 5, 10, 20) if n * pitch >= room), 100)
        ends = self.board.columns, self.board.rows
        columns, rows = ({n: str(n) for n in range(every, last + 1, every)} for last in ends)
        draw_rulers(canvas, (self.west - 0.9, self.north + 0.8), columns, rows)


def _figure_on(cell: Cell, lettering: Lettering, size: int) -> tuple[pygame.Surface, float, float] | None:
    """Return a building's height or the ground's level as a picture, and its corner from that of the tile."""
    if cell.terrain in BUILDINGS:
        image, drop = lettering.render(str(cell.top - cell.level), Look(TINY, paint.WHITE)), 0.0
    elif cell.level:
        image, drop = lettering.render(str(cell.level), LEVEL), 0.22 * size
    else:
        return None
    across, down = middle_of(size)
    return image, across - image.width / 2, down + drop - image.height / 2
