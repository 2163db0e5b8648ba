"""This module holds the map as the user handles it: panning and zooming, picking a ship, and plotting its move."""

import functools
import math
from collections.abc import Sequence

import pygame

from render.text.sheet import Sheet
from render.text.styles import sheet_of
from render.window.command.commander import Commander
from render.window.command.pages import move_in_words
from render.window.command.plotting import GRASP, draw_plans, draw_reach, move_at
from render.window.lettering import Lettering
from render.window.paint import Pair
from render.window.panels.notice import draw_notice
from render.window.playback import Playback
from render.window.scene import Canvas, Focus, Scene
from sim.battle.seen import is_out_of_sight
from sim.core.advice import Move
from sim.core.orders import Fire, Order
from sim.core.status import Status

ZOOM_STEP = 1.2
PAN_STEP = 60
DRAG = 5  # pixels that the pointer must move for a press to be a drag and not a click
PANS = {pygame.K_w: (0, 1), pygame.K_a: (1, 0), pygame.K_s: (0, -1), pygame.K_d: (-1, 0)}
ZOOMS = {pygame.K_PLUS: 1, pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}


class MapView:
    def __init__(self, playback: Playback) -> None:
        self.playback, self.area = playback, pygame.Rect(0, 0, 1, 1)
        self.picked: int | None = None
        self.commander: Commander | None = None  # while orders can be given
        self.sheet: Sheet | None = None
        self.moves: Sequence[Move] = ()
        self._pointer: Pair | None = None
        self._pressed_at: Pair | None = None
        self._is_dragging = False
        self.sheet_after = functools.lru_cache(maxsize=2)(self._write_sheet)

    @property
    def ordered(self) -> int | None:
        """Return the picked unit, if it can be given an order now."""
        return self.picked if self.commander and self.picked in self.commander.forecasts else None

    def refresh(self) -> None:
        """Call this after a change of turn, of the picked unit or of its order."""
        self.sheet = self.sheet_after(self.playback.scene, self.playback.timeline.moment.shown, self.picked)
        self.moves = self.commander.moves(self.ordered) if self.commander and self.ordered is not None else ()

    def pick_next(self, step: int) -> None:
        states = self.playback.record.turns[self.playback.timeline.moment.shown].snapshot.units
        units = list(self.commander.forecasts) if self.commander else [n for n, s in enumerate(states) if s.on_field]
        if units:
            self.picked = units[(units.index(self.picked) + step) % len(units) if self.picked in units else 0]

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        camera, at = self.playback.camera, (pointer[0] - self.area.left, pointer[1] - self.area.top)
        self._pointer = at if self.area.collidepoint(pointer) else None
        if event.type == pygame.MOUSEWHEEL and self._pointer:
            camera.zoom(ZOOM_STEP**event.y, at)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._pressed_at, self._is_dragging = self._pointer, False
        elif event.type == pygame.MOUSEMOTION and self._pressed_at and any(event.buttons):
            if self._is_dragging or math.dist(at, self._pressed_at) > DRAG:
                camera.pan(at[0] - self._pressed_at[0], at[1] - self._pressed_at[1])
                self._pressed_at, self._is_dragging = at, True
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed_at and event.button <= pygame.BUTTON_RIGHT:
            self._pressed_at = None
            if not self._is_dragging:
                (self._aim_at if event.button == pygame.BUTTON_RIGHT else self._click)(at)
        elif event.type == pygame.KEYDOWN:
            self._press(event.key)

    def draw(self, surface: pygame.Surface, top: pygame.Rect, lettering: Lettering, seconds: float) -> None:
        playback, field, commander = self.playback, surface.subsurface(self.area), self.commander
        playback.follow(self.area.size, seconds, self._field_of_command() if commander else None)
        pointed_at = self._move_at(self._pointer) if self._pointer else None
        playback.draw(surface.subsurface(top), field, lettering, self._focus(pointed_at))
        if commander:
            canvas = Canvas(field, playback.camera, lettering)
            draw_plans(canvas, playback.scene, commander, self.picked)
            draw_reach(canvas, self.moves, pointed_at)
        if pointed_at and self._pointer:
            corner = self._pointer[0] + lettering.px(22), self._pointer[1] + lettering.px(22)
            draw_notice(field, lettering, move_in_words(playback.record, pointed_at), topleft=corner)

    def _write_sheet(self, scene: Scene, turn: int, unit: int | None) -> Sheet | None:
        """There is a scene for each record, so it serves to tell one's sheets from another's."""
        record = self.playback.record
        if unit is None or is_out_of_sight(record, unit, record.turns[turn].snapshot.units[unit]):
            return None
        return sheet_of(record, turn, unit)

    def _field_of_command(self) -> list[Pair]:
        """Return the points of the picked ship's reach, or else of both sides, with those about to arrive."""
        if self.moves:
            return [spot for move in self.moves for spot in (move.path[0], move.path[-1])]
        moves = (forecast.move for forecast in self.commander.forecasts.values()) if self.commander else ()
        return self.playback.scene.action(self.playback.timeline.moment, True) + [
            move.path[0] for move in moves if move
        ]

    def _focus(self, pointed_at: Move | None) -> Focus:
        forecasts = self.commander.forecasts if self.commander else {}
        states = self.playback.record.turns[-1].snapshot.units
        forecast = None if self.picked is None else forecasts.get(self.picked)
        return Focus(
            self.picked,
            self.sheet.zones if self.sheet else (),
            pointed_at or (forecast.move if forecast else None),
            [move.path[-1] for move in self.moves],
            {shot.target: f"{shot.damage:.1f}" for shot in forecast.shots} if forecast and not pointed_at else {},
            frozenset(unit for unit in forecasts if states[unit].status == Status.WAITING),
        )

    def _move_at(self, pixel: Pair) -> Move | None:
        """Return the move at this pixel, unless another ship is nearer the pointer."""
        scene = self.playback.scene
        unit = scene.unit_at(pixel)
        ship = None if unit is None or unit == self.picked else scene.where(unit)
        return move_at(
            self.moves, self.playback.camera, pixel, min(GRASP, math.dist(ship, pixel) + 1) if ship else GRASP
        )

    def _click(self, pixel: Pair) -> None:
        move = self._move_at(pixel)
        if move and self.commander and self.ordered is not None:
            self.commander.give(self.ordered, move.order)
        else:
            self.picked = self.playback.scene.unit_at(pixel)

    def _aim_at(self, pixel: Pair) -> None:
        target = self.playback.scene.unit_at(pixel)
        if self.commander and self.ordered is not None and target is not None:
            self.commander.toggle(self.ordered, Order(fire=Fire.AT_TARGET, target=target))

    def _press(self, key: int) -> None:
        camera = self.playback.camera
        if key in PANS:
            camera.pan(PANS[key][0] * PAN_STEP, PANS[key][1] * PAN_STEP)
        elif key in ZOOMS:
            camera.zoom(ZOOM_STEP ** ZOOMS[key], (camera.size[0] / 2, camera.size[1] / 2))
        elif key == pygame.K_f:
            camera.is_following = True
