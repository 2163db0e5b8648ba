"""This module says what is drawn on a ground map besides its units: traces of the fighting, duels and ranges."""

from collections.abc import Mapping, Sequence

import pygame

from render.text.sheet import Zone
from render.window import paint
from render.window.effects import FLASH, Where, explode
from render.window.lettering import BOLD, SMALL, TINY, Look
from render.window.paint import Pair
from render.window.scene import Canvas
from render.window.timeline import MOVING, RESULTS
from sim.core.events import Event
from sim.core.scenario import Mine
from sim.ground.events import StructureFell, StructureHit
from sim.ground.state.grid import STEPS, Hex, centre_of, hex_at, length
from sim.ground.state.piece import Marker, PieceState

DUEL = (235, 195, 90)


def draw_wreck(canvas: Canvas, spot: Hex, side: int) -> None:
    (x, y), arm = canvas.camera.to_screen(*centre_of(spot)), _arm(canvas)
    colour = paint.dimmed(paint.SIDES[side], 0.6)
    for slope in (arm, -arm):
        paint.stroke(canvas.surface, colour, (x - arm, y - slope), (x + arm, y + slope), 2)


def draw_mine(canvas: Canvas, mine: Mine) -> None:
    at = canvas.camera.to_screen(*centre_of(hex_at(int(mine.x), int(mine.y))))
    paint.ring(canvas.surface, paint.SIDES[mine.side], at, _arm(canvas))
    paint.ring(canvas.surface, paint.SIDES[mine.side], at, _arm(canvas) / 3, 0)


def draw_path(canvas: Canvas, path: Sequence[Pair], side: int, is_picked: bool) -> None:
    colour, pixels = paint.dimmed(paint.SIDES[side], 0.95 if is_picked else 0.5), canvas.camera.all_to_screen(path)
    paint.hairline(canvas.surface, colour, pixels)
    paint.ring(canvas.surface, colour, pixels[0], canvas.lettering.px(1.5), 0)


def draw_marker(canvas: Canvas, marker: Marker) -> None:
    surface, camera, lettering = canvas
    colour = paint.BLAST if marker.side is None else paint.SIDES[marker.side]
    (x, y) = camera.to_screen(*centre_of(marker.hex))
    if paint.is_near((x, y)):
        paint.ring(surface, colour, (x, y), 0.56 * camera.scale, 2)
        paint.badge(surface, 1, (x, y), 0.2 * camera.scale, colour)
        lettering.write(surface, marker.label.title(), Look(SMALL, colour, BOLD), midtop=(x, y + 0.6 * camera.scale))


def draw_duels(canvas: Canvas, states: Sequence[PieceState], pixels: Mapping[int, Pair]) -> None:
    for unit in pixels:
        duel = states[unit].repute.duel
        if duel is not None and states[duel].controller != states[unit].controller:
            party = [n for n in pixels if states[n].repute.duel == duel and n != unit]
            for other in [n for n in party if states[n].controller != states[unit].controller][:1]:
                paint.dashes(canvas.surface, DUEL, pixels[unit], pixels[other], canvas.lettering.px(4.5))


def draw_demolition(canvas: Canvas, happened: Sequence[Event], share: float, where: Where) -> None:
    for event in happened if share >= MOVING else ():
        if isinstance(event, (StructureHit, StructureFell)):
            at = canvas.camera.to_screen(*centre_of(hex_at(*event.place)))
            if isinstance(event, StructureFell):
                explode(canvas, at, 30, (share - RESULTS) / FLASH)
            elif share < RESULTS:
                paint.stroke(canvas.surface, paint.BLAST, where(event.unit), at, 2)


def draw_bands(canvas: Canvas, at: Pair, zones: Sequence[Zone], colour: paint.Colour, has_figures: bool) -> None:
    """Every hex at one range lies on a hexagon."""
    for zone in zones:
        rays = [pygame.Vector2(centre_of(step)) * (zone.far + 0.5) / length(step) + at for step in (*STEPS, STEPS[0])]
        corners = canvas.camera.all_to_screen((ray.x, ray.y) for ray in rays)
        paint.hairline(canvas.surface, paint.dimmed(colour, 0.75), corners)
        for corner in filter(paint.is_near, corners[:6] if has_figures else ()):
            spot = pygame.Vector2(corner).move_towards(canvas.camera.to_screen(*at), canvas.lettering.px(14))
            figure = "0*" if zone.damage < 1 else f"{zone.damage:g}"
            canvas.lettering.write(canvas.surface, figure, Look(TINY, colour, BOLD), center=(spot.x, spot.y))


def _arm(canvas: Canvas) -> float:
    return max(2.0, canvas.camera.scale / 6)
