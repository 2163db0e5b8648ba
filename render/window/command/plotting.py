"""This module covers orders on the map: where the picked ship can go, and what every ship means to do."""

import math
from collections.abc import Sequence

from render.window import paint
from render.window.camera import Camera
from render.window.command.commander import Commander
from render.window.paint import Colour, Pair
from render.window.scene import Canvas, Scene
from sim.core.advice import Move

GRASP = 14  # pixels from a dot within which the pointer takes it


def colour_of(move: Move) -> Colour:
    return paint.DANGER if move.dangers else paint.WARNING if move.costs else paint.SAFE


def move_at(moves: Sequence[Move], camera: Camera, pixel: Pair, within: float) -> Move | None:
    spot = camera.to_field(pixel)
    nearest = min(moves, key=lambda move: math.dist(move.path[-1], spot), default=None)
    return nearest if nearest and math.dist(nearest.path[-1], spot) * camera.scale <= within else None


def draw_plans(canvas: Canvas, scene: Scene, commander: Commander, picked: int | None) -> None:
    """The user's own plots are bright, and the bot's faint."""
    surface, camera, lettering = canvas
    for unit, forecast in commander.forecasts.items():
        if (move := forecast.move) and (unit in commander.drafts or unit == picked or move.dangers):
            colour = paint.dimmed(colour_of(move), 0.9 if unit in commander.drafts else 0.45)
            path = camera.all_to_screen(move.path)
            paint.strokes(surface, colour, path)
            paint.ring(surface, colour, path[-1], lettering.px(4))
            if (
                unit in commander.drafts
                and forecast.order.target >= 0
                and (target := scene.where(forecast.order.target))
            ):
                paint.stroke(surface, paint.dimmed(paint.BLAST, 0.7 if unit == picked else 0.3), path[-1], target)


def draw_reach(canvas: Canvas, moves: Sequence[Move], pointed_at: Move | None) -> None:
    surface, camera, lettering = canvas
    size = min(lettering.px(3), max(1.5, camera.scale / 6))
    for move in moves:
        x, y = at = camera.to_screen(*move.path[-1])
        if move.dangers:
            for slope in (size, -size):
                paint.stroke(surface, paint.DANGER, (x - size, y - slope), (x + size, y + slope), 2)
        else:
            paint.ring(surface, colour_of(move), at, size, 1 if move.costs else 0)
    if pointed_at:
        paint.strokes(surface, colour_of(pointed_at), camera.all_to_screen(pointed_at.path), 2)
