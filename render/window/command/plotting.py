"""This module covers orders on the map: where a ship can go and how she would fare, and what every ship means to do.

A heavy line is this turn's move under your order, and a thin one the bot's. Long dashes lead to a goal that stands,
and gold dots to a target.
"""

import math
import statistics
from collections.abc import Collection, Iterable, Mapping, Sequence

import attrs
import pygame

from render.window import paint
from render.window.camera import Camera
from render.window.command.commander import Commander
from render.window.lettering import TINY, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas
from sim.core.advice import Forecast, Move, Prospect, Spot
from sim.core.orders import Goal
from sim.core.rule import NOBODY
from sim.core.scenario import Place, Scenario
from sim.ground.state.grid import centre_of, hex_at
from sim.space.scenario import NavalScenario

GRASP = 14  # pixels from a dot within which the pointer takes it
FIGURES_FROM = 34  # pixels between dots, at which there is room for their figures
HINT: Colour = paint.JUMP


def colour_of(move: Move) -> Colour:
    return paint.DANGER if move.dangers else paint.WARNING if move.costs else paint.SAFE


def move_at(moves: Sequence[Move], camera: Camera, pixel: Pair, within: float) -> Move | None:
    spot = camera.to_field(pixel)
    nearest = min(moves, key=lambda move: math.dist(move.path[-1], spot), default=None)
    return nearest if nearest and math.dist(nearest.path[-1], spot) * camera.scale <= within else None


def spot_of(scenario: Scenario, x: float, y: float) -> Spot:
    """Return the point of the plane that users call so."""
    if isinstance(scenario, NavalScenario):
        return scenario.spot_of(Place(x, y, 12, 0))[:2]
    return centre_of(hex_at(int(x), int(y)))


def draw_plans(canvas: Canvas, commander: Commander, picked: Collection[int], ghosts: Mapping[int, Move]) -> None:
    surface, camera, lettering = canvas
    states, px = commander.seen.turns[-1].snapshot.units, lettering.px
    firers: dict[tuple[int, float], list[Pair]] = {}  # one line serves for all those with one target
    guides = {each.members[0] for each in commander.book.groups}

    def end_of(unit: int) -> Pair:
        move = commander.forecasts[unit].move if unit in commander.forecasts else ghosts.get(unit)
        return camera.to_screen(*(move.path[-1] if move else states[unit].spot))

    for unit, forecast in commander.forecasts.items():
        if (move := forecast.move) is None:
            continue
        order, strength = commander.order_of(unit), 1.0 if unit in picked or not picked else 0.5
        path, is_steered = camera.all_to_screen(move.path), bool(order.helm)
        colour = paint.dimmed(colour_of(move), strength * (0.9 if is_steered or move.dangers else 0.4))
        paint.strokes(surface, colour, path, px(2) if is_steered else 1)
        paint.ring(surface, colour, path[-1], px(3))
        is_follower = any(each.formation for each in commander.book.given.get(unit, ())) and unit not in guides
        if order.goal == Goal.POINT and not is_follower:
            _draw_goal(
                canvas, path[-1], camera.to_screen(*spot_of(commander.clerk.scenario, order.x, order.y)), strength
            )
        elif order.mark != NOBODY and not is_follower:
            _draw_goal(canvas, path[-1], end_of(order.mark), strength)
        if order.target != NOBODY:
            firers.setdefault((order.target, strength), []).append(path[-1])
    for (target, strength), spots in firers.items():
        gold, middle = (
            paint.dimmed(paint.BLAST, 0.8 * strength),
            [statistics.fmean(each) for each in zip(*spots, strict=True)],
        )
        paint.dashes(surface, gold, min(spots, key=lambda spot: math.dist(spot, middle)), end_of(target), px(2))
        paint.ring(surface, gold, end_of(target), px(13))


def draw_hint(canvas: Canvas, forecasts: Iterable[Forecast]) -> None:
    for path in (canvas.camera.all_to_screen(each.move.path) for each in forecasts if each.move):
        paint.strokes(canvas.surface, HINT, path, canvas.lettering.px(2))
        paint.ring(canvas.surface, HINT, path[-1], canvas.lettering.px(4), 0)


def draw_could_be(canvas: Canvas, outline: Sequence[Spot], side: int) -> None:
    pixels = canvas.camera.all_to_screen([*outline, *outline[:1]])
    paint.hairline(canvas.surface, paint.dimmed(paint.SIDES[side], 0.33), pixels)


def outline_of(spots: Iterable[Spot]) -> list[Spot]:
    """Return the corners of the least convex shape that holds them."""

    def half(points: Iterable[Spot]) -> list[Spot]:
        kept: list[Spot] = []
        for point in points:
            while len(kept) > 1 and (pygame.Vector2(kept[-1]) - kept[-2]).cross(pygame.Vector2(point) - kept[-2]) <= 0:
                kept.pop()
            kept.append(point)
        return kept[:-1]

    points = sorted(set(spots))
    return half(points) + half(reversed(points))


@attrs.frozen
class Reach:
    """Each of a unit's moves has a dot, between bars for what it would deal there and what it would take."""

    canvas: Canvas
    moves: Sequence[Move]
    prospects: Sequence[Prospect]  # of as many as have been worked out

    def draw(self, pointed_at: Move | None) -> None:
        surface, camera, lettering = self.canvas
        most = max(map(_dealt, self.prospects), default=0), max((each.taken for each in self.prospects), default=0)
        size, view = min(lettering.px(3), max(1.5, camera.scale / 6)), surface.get_rect()
        for number, move in enumerate(self.moves):
            if not view.collidepoint(at := camera.to_screen(*move.path[-1])):
                continue
            if number < len(self.prospects):
                self._draw_prospect(at, self.prospects[number], most)
            if move.dangers:
                paint.cross(surface, paint.DANGER, pygame.Rect(0, 0, 2 * size, 2 * size).move_to(center=at), 2)
            else:
                pygame.draw.circle(surface, colour_of(move), at, size, 1 if move.costs else 0)
        if pointed_at:
            paint.strokes(surface, paint.WHITE, camera.all_to_screen(pointed_at.path), 2)

    def _draw_prospect(self, at: Pair, prospect: Prospect, most: tuple[float, float]) -> None:
        """Each bar is measured against the tallest of its colour."""
        surface, camera, lettering = self.canvas
        tallest, width = (
            min(lettering.px(18), max(8, 0.85 * camera.scale)),
            2 + (camera.scale > 12) + (camera.scale > 30),
        )
        for figure, colour, way in ((_dealt(prospect), paint.BLAST, -1), (prospect.taken, paint.DANGER, 1)):
            if figure > 0:
                height = math.ceil(tallest * figure / most[way > 0])
                bar = pygame.Rect(0, 0, width, height).move_to(midbottom=(at[0] + way * (width / 2 + 3), at[1] + 3))
                surface.fill(colour, bar.clip(surface.get_rect()))
            if figure > 0 and camera.scale >= lettering.px(FIGURES_FROM):
                corner = {"topright" if way < 0 else "topleft": (at[0] + way, at[1] + 2)}
                lettering.write(surface, f"{figure:.{0 if figure >= 3 else 1}f}", Look(TINY - 1, colour), **corner)


def _dealt(prospect: Prospect) -> float:
    return prospect.shots[0].damage if prospect.shots else 0.0


def _draw_goal(canvas: Canvas, start: Pair, goal: Pair, strength: float) -> None:
    colour, px = paint.dimmed(paint.SAFE, 0.6 * strength), canvas.lettering.px
    if math.dist(start, goal) > 1 and paint.is_near(goal):
        paint.dashes(canvas.surface, colour, start, goal, px(7))
        paint.badge(canvas.surface, 1, goal, px(4), colour)
