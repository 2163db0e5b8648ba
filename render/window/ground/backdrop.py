"""This module says what the maps of a battle and of a campaign share: a picture that is kept, and rulers."""

from collections.abc import Callable, Hashable, Mapping

import pygame

from render.window import paint
from render.window.lettering import TINY, Look
from render.window.paint import Pair
from render.window.scene import Canvas
from sim.ground.state.grid import centre_of, hex_at

RULER = Look(TINY, paint.FAINT)


class Backdrop:
    """It keeps its last picture, for as long as the camera rests."""

    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))
        self._pictured: tuple[object, ...] = ()
        self._last: tuple[object, ...] = ()

    def draw(self, canvas: Canvas, draw_afresh: Callable[[Canvas], None], shows: Hashable = None) -> bool:
        """`shows` is whatever else the picture depends on. Return whether it had to be drawn afresh."""
        surface, camera, lettering = canvas
        view = (surface.size, *map(round, camera.to_screen(0, 0)), round(camera.scale, 2), lettering, shows)
        if view != self._last:  # the camera is moving, so a picture would not be worth keeping
            self._last = view
            surface.fill(paint.SPACE)
            draw_afresh(canvas)
            return True
        if is_stale := view != self._pictured:
            if self._picture.size != surface.size:
                self._picture = pygame.Surface(surface.size, depth=32)
            self._picture.fill(paint.SPACE)
            draw_afresh(canvas._replace(surface=self._picture))
            self._pictured = view
        surface.blit(self._picture)
        return is_stale


def draw_rulers(canvas: Canvas, corner: Pair, columns: Mapping[int, str], rows: Mapping[int, str]) -> None:
    """Draw rulers outside the map's north-west corner, or along the edges of the view when the map runs past them."""
    surface, camera, lettering = canvas
    (west, north), view = camera.to_screen(*corner), surface.get_rect()
    left, top = max(lettering.px(10), west - lettering.px(9)), max(lettering.px(8), north - lettering.px(8))
    marks = [(word, (camera.to_screen(*centre_of(hex_at(n, 1)))[0], top)) for n, word in columns.items()]
    marks += [(word, (left, camera.to_screen(*centre_of(hex_at(1, n)))[1])) for n, word in rows.items()]
    for word, at in marks:
        if paint.is_near(at) and view.collidepoint(at):
            image = lettering.render(word, RULER)
            box = image.get_rect(center=at)
            surface.fill(paint.SPACE, box.inflate(2, -4).clip(view))
            surface.blit(image, box)
