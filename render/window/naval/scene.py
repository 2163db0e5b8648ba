"""This module holds the naval scene: the ships of a record, and all that is drawn under and over them."""

import functools
import itertools
import math
from typing import cast

import pygame

from render.window import paint
from render.window.labels import Label, Labeller
from render.window.lettering import BOLD, SMALL, TINY, Look
from render.window.naval.effects import effects_of
from render.window.naval.mines import draw_mines
from render.window.naval.objectives import draw_objectives, landmarks
from render.window.naval.ordnance import draw_ordnance
from render.window.naval.poses import DEGREES_PER_POINT, Flights, Pose
from render.window.naval.screens import draw_screens
from render.window.naval.silhouettes import Paintwork, half_length, silhouette
from render.window.naval.terrain import draw_terrain
from render.window.naval.zones import FieldOfFire
from render.window.paint import Pair
from render.window.scene import Canvas, Focus
from render.window.timeline import MOVING, Moment
from sim.core.advice import Move
from sim.core.scenario import Unit
from sim.core.status import Status
from sim.files.records import Record
from sim.space.scenario import NavalScenario

UNDER_WAY = (Status.ACTIVE, Status.WAITING, Status.CARRIED)  # the last two, of a craft in the turn that it appears
FULL_SIZE_SCALE = 15.0  # pixels to the inch at which a symbol has its own size
SMALLEST, LARGEST = 0.5, 1.3  # times that
NEAR = 14.0  # inches from a fight within which the camera takes in a bystander
FAN = 19  # pixels between symbols that share a spot


class NavalScene:
    def __init__(self, record: Record) -> None:
        self._record, self._scenario = record, cast(NavalScenario, record.scenario)
        self._flights, self._labeller = Flights(record), Labeller()
        self.effects = [effects_of(record, turn) for turn in range(len(record.turns))]
        self.symbols: dict[int, pygame.Rect] = {}

    def action(self, moment: Moment, is_whole: bool) -> list[Pair]:
        """Keep in view whoever fights in this turn, and whoever is near them; or, in a lull, everyone."""
        before, after = self._flights.states(moment.turn - 1), self._flights.states(moment.turn)
        effects = self.effects[moment.turn]
        ships = {ship for ship, state in enumerate(after) if state.status == Status.ACTIVE}
        if is_whole:
            ships |= {ship for ship, state in enumerate(after) if state.on_field}
        elif effects.volleys:
            xs, ys = zip(*((after[ship].x, after[ship].y) for ship in effects.involved), strict=True)
            fray = pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(2 * NEAR, 2 * NEAR)
            ships = {ship for ship in ships if fray.collidepoint(after[ship].x, after[ship].y)}
        ships |= set() if is_whole else effects.involved
        ends = [after, before] if moment.share < MOVING / 2 else [after]
        spots = [(states[ship].x, states[ship].y) for states in ends for ship in ships]
        return spots + (landmarks(self._scenario) if is_whole or moment.turn == 0 else [])

    def bounds(self, moment: Moment) -> pygame.FRect | None:
        return None

    def unit_at(self, pixel: Pair) -> int | None:
        under = [ship for ship, box in self.symbols.items() if box.inflate(8, 8).collidepoint(pixel)]
        named = (ship for ship, box in self._labeller.boxes.items() if box.collidepoint(pixel))
        return min(under, key=lambda ship: math.dist(pixel, self.symbols[ship].center), default=next(named, None))

    def draw(self, canvas: Canvas, moment: Moment, focus: Focus) -> None:
        _warm_up(self._record.units, canvas.lettering.scale)
        flights, effects = self._flights, self.effects[moment.turn]
        states = flights.states(moment.turn)
        poses = flights.poses(moment) + [flights.at_rest(moment.turn, ship, states[ship]) for ship in focus.arriving]
        pixels = {pose.ship: _pixel(canvas, pose) for pose in poses}

        def where(ship: int) -> Pair:
            return pixels.get(ship) or _pixel(canvas, flights.at_rest(moment.turn, ship, states[ship]))

        picked = next((pose for pose in poses if pose.ship == focus.unit), None)
        in_use = self._draw_ground(canvas, moment, focus, picked)
        for pose in poses:
            if pose.ship in focus.ghosts:
                self._draw_assumed(canvas, pose, pixels[pose.ship], focus)
            elif not focus.is_planning:
                strength = 1.0 if focus.unit is None else 2.0 if focus.unit == pose.ship else 0.55
                self._draw_wake(canvas, pose, moment, pixels[pose.ship], strength)
        draw_screens(canvas, self._record, moment)
        draw_mines(canvas, self._record, moment)
        draw_ordnance(canvas, self._record, moment, where)
        effects.draw_under(canvas, moment.share, where, focus)
        view = canvas.surface.get_rect()
        seen = [pose for pose in poses if paint.is_near(at := pixels[pose.ship]) and view.collidepoint(at)]
        seen.sort(key=lambda pose: (pose.ship != focus.unit, -half_length(self._record.units[pose.ship])))
        self.symbols = {pose.ship: self._draw_ship(canvas, pose, pixels[pose.ship]) for pose in seen}
        for box in (self.symbols[ship] for ship in focus.picked & self.symbols.keys()):
            paint.ring(canvas.surface, paint.WHITE, box.center, 0.55 * box.width + canvas.lettering.px(4))
        in_use += self._write_notes(canvas, focus)
        self._labeller.draw(
            canvas.surface, canvas.lettering, (self._label(pose, focus) for pose in seen if focus.has_names), in_use
        )
        effects.draw_over(canvas, moment.share, where, focus)

    def _draw_ground(self, canvas: Canvas, moment: Moment, focus: Focus, picked: Pose | None) -> list[pygame.Rect]:
        """Draw the terrain, and the picked ship's arcs and ghost. Return where no name should be written."""
        canvas.surface.fill(paint.SPACE)
        arcs, move = None, focus.move
        if picked and focus.zones:
            at = canvas.camera.to_screen(*(move.path[-1] if move else (picked.x, picked.y)))
            heading = move.course * DEGREES_PER_POINT if move else picked.heading
            colour = paint.SIDES[self._record.units[picked.ship].side]
            arcs = FieldOfFire(canvas, focus.zones, at, heading, colour, picked.state.is_on_hexes)
            arcs.shade(is_filled=not focus.is_playing)
        dots = filter(paint.is_near, canvas.camera.all_to_screen(focus.reach))
        drifted = max(0.0, moment.turn - 1 + min(1.0, moment.share / MOVING))
        in_use = draw_terrain(canvas, self._scenario.field, drifted) + draw_objectives(canvas, self._scenario)
        in_use += [pygame.Rect(x - 4, y - 4, 8, 8) for x, y in dots]
        if arcs:
            arcs.write_ranges(in_use)
        if arcs and not focus.is_planning:
            arcs.write_figures(in_use)
        if picked and move:
            self._draw_ghost(canvas, picked, move, paint.INK)
        return in_use

    def _draw_assumed(self, canvas: Canvas, pose: Pose, at: Pair, focus: Focus) -> None:
        """Draw where a ship is taken to end."""
        (surface, camera, lettering), move, note = canvas, focus.ghosts[pose.ship], focus.notes.get(pose.ship)
        colour = paint.dimmed(paint.SIDES[self._record.units[pose.ship].side], 0.7 if note else 0.35)
        end = camera.to_screen(*move.path[-1])
        paint.dashes(surface, paint.dimmed(colour, 0.6), at, end, lettering.px(3))
        self._draw_ghost(canvas, pose, move, colour)

    def _write_notes(self, canvas: Canvas, focus: Focus) -> list[pygame.Rect]:
        """Write over each ghost what she may expect there, the most first, where there is room. Return the boxes."""
        boxes: list[pygame.Rect] = []
        for ship in (each for each in focus.notes if each in focus.ghosts):
            x, y = canvas.camera.to_screen(*focus.ghosts[ship].path[-1])
            image = canvas.lettering.render(focus.notes[ship], Look(SMALL, paint.BLAST, BOLD))
            if (
                paint.is_near((x, y))
                and (box := image.get_rect(midbottom=(x, y - canvas.lettering.px(7)))).collidelist(boxes) < 0
            ):
                canvas.surface.fill(paint.SPACE, box.inflate(2, -4).clip(canvas.surface.get_rect()))
                canvas.surface.blit(image, box)
                boxes.append(box)
        return boxes

    def _draw_ghost(self, canvas: Canvas, pose: Pose, move: Move, colour: paint.Colour) -> None:
        unit, at = self._record.units[pose.ship], canvas.camera.to_screen(*move.path[-1])
        paintwork = Paintwork(unit.side, paint.SPACE, colour)
        size = half_length(unit) * _magnification(canvas)
        if paint.is_near(at):
            image = silhouette(unit, _fighters(unit, pose), paintwork, size, move.course * DEGREES_PER_POINT)
            canvas.surface.blit(image, image.get_rect(center=at))

    def _draw_wake(self, canvas: Canvas, pose: Pose, moment: Moment, at: Pair, strength: float) -> None:
        """Draw a ship's trail and its velocity, whose line ends where another turn like this would take it."""
        surface, camera, lettering = canvas
        colour = paint.SIDES[self._record.units[pose.ship].side]
        trail = camera.all_to_screen(self._flights.trail(pose.ship, moment))
        middle = len(trail) // 2
        paint.hairline(surface, paint.dimmed(colour, 0.12 * strength), trail[: middle + 1])
        paint.hairline(surface, paint.dimmed(colour, 0.22 * strength), trail[middle:])
        ahead = pygame.Vector2(pose.drift[0], -pose.drift[1]) * camera.scale
        if ahead.length() > lettering.px(10):
            tip, barb = ahead + at, -ahead.normalize() * lettering.px(5)
            arrow = [at, *((point.x, point.y) for point in (tip, tip + barb.rotate(25), tip + barb.rotate(-25), tip))]
            paint.hairline(surface, paint.dimmed(colour, 0.4 * strength), arrow)

    def _draw_ship(self, canvas: Canvas, pose: Pose, at: Pair) -> pygame.Rect:
        surface, px = canvas.surface, canvas.lettering.px
        unit, state = self._record.units[pose.ship], pose.state
        size, colour = max(3.0, half_length(unit) * _magnification(canvas)), paint.SIDES[unit.side]
        paintwork = _in_commission(unit) if state.status in UNDER_WAY else Paintwork(unit.side, paint.SPACE, colour)
        image = silhouette(unit, _fighters(unit, pose), paintwork, size, pose.heading)
        surface.blit(image, image.get_rect(center=at))
        box = pygame.Rect(0, 0, 1.9 * size, 1.9 * size).move_to(center=at)
        if state.status == Status.STRUCK:
            pygame.draw.line(surface, paint.WHITE, at, (at[0], box.top - px(6)))
            surface.fill(paint.WHITE, (at[0], box.top - px(6), px(8), px(5)))
        elif state.status not in UNDER_WAY:
            paint.badge(surface, state.controller, at, px(3))
        if len(self._scenario.sides) > 2:
            paint.badge(surface, unit.side, (box.left - px(2), box.top + px(2)), px(3.5))
        if state.damage and not unit.fighters:
            left, bar = (
                max(0.0, 1 - state.damage / unit.hull),
                pygame.Rect(box.left, at[1] + size + 1, box.width, px(2)),
            )
            surface.fill(paint.RAISED, bar)
            surface.fill(paint.blend(paint.DANGER, paint.SAFE, left), bar.move_to(width=max(1, bar.width * left)))
        return box

    def _label(self, pose: Pose, focus: Focus) -> Label:
        unit, status = self._record.units[pose.ship], pose.state.status
        look = Look(TINY, paint.blend(paint.SIDES[unit.side], paint.INK, 0.45))
        text = unit.name + ("" if status in UNDER_WAY else f" ({status.word})")
        if pose.ship in focus.notes and pose.ship not in focus.ghosts:
            text, look = f"{focus.notes[pose.ship]} {text}", Look(TINY, paint.BLAST, BOLD)
        is_picked = pose.ship == focus.unit
        return Label(pose.ship, text, Look(TINY, paint.WHITE, BOLD) if is_picked else look, self.symbols[pose.ship])


def _in_commission(unit: Unit) -> Paintwork:
    return Paintwork(unit.side, paint.SIDES[unit.side], paint.blend(paint.SIDES[unit.side], paint.WHITE, 0.25))


@functools.lru_cache(maxsize=1)
def _warm_up(units: tuple[Unit, ...], scale: float) -> None:
    """Draw the silhouettes ahead, rather than all in the frame in which the zoom first needs them."""
    for unit, times in itertools.product(units, (SMALLEST, 1, LARGEST)):
        for fighters in range(1, unit.fighters + 1) or [0]:
            silhouette(unit, fighters, _in_commission(unit), half_length(unit) * scale * times, 0)


def _fighters(unit: Unit, pose: Pose) -> int:
    return max(1, pose.state.flying) if unit.fighters else 0


def _magnification(canvas: Canvas) -> float:
    scale = canvas.lettering.scale
    return scale * min(LARGEST, max(SMALLEST, math.sqrt(canvas.camera.scale / scale / FULL_SIZE_SCALE)))


def _pixel(canvas: Canvas, pose: Pose) -> Pair:
    (x, y), fan = canvas.camera.to_screen(pose.x, pose.y), FAN * _magnification(canvas)
    return x + fan * pose.aside[0], y + fan * pose.aside[1]
