"""This module holds the map as the user handles it: panning, zooming, picking units, and giving orders by pointing."""

import enum
import functools
import math
from collections.abc import Iterable, Sequence

import pygame
from rich.text import Text

from render.text.sheet import Sheet
from render.text.styles import sheet_of
from render.window import paint
from render.window.command.commander import Commander
from render.window.command.deployment import dragged
from render.window.command.pages import afloat, move_in_words
from render.window.command.planner import Planner
from render.window.lettering import Lettering
from render.window.paint import Pair
from render.window.panels.controls import with_control
from render.window.panels.roster import unit_in_words
from render.window.playback import Playback
from render.window.scene import Canvas, Focus, Scene
from sim.battle.seen import is_out_of_sight
from sim.core.advice import Move

ZOOM_STEP = 1.2
PAN_STEP = 60
DRAG = 5  # pixels that the pointer must move for a press to be a drag and not a click
CLOSER = 1.5  # times, which is worth moving the camera for when all is in view already
PANS = {pygame.K_w: (0, 1), pygame.K_a: (1, 0), pygame.K_s: (0, -1), pygame.K_d: (-1, 0)}
ZOOMS = {pygame.K_PLUS: 1, pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}


class Drag(enum.Enum):
    PAN = enum.auto()
    BOX = enum.auto()
    DEPLOY = enum.auto()


class MapView:
    def __init__(self, playback: Playback) -> None:
        self.playback, self.area = playback, pygame.Rect(0, 0, 1, 1)
        self.selection: tuple[int, ...] = ()
        self.planner: Planner | None = None  # while orders can be given
        self.pointed_at: Move | None = None
        self._pointer: Pair | None = None
        self._pressed_at: Pair | None = None
        self._drag: Drag | None = None
        self._framed: object = None
        self.frames = 0  # how often the camera has jumped
        self.sheet_after = functools.lru_cache(maxsize=2)(self._write_sheet)

    @property
    def commander(self) -> Commander | None:
        return self.planner.commander if self.planner else None

    @property
    def picked(self) -> int | None:
        """Return the unit that is picked, if it is the only one."""
        return self.selection[0] if len(self.selection) == 1 else None

    @property
    def ordered(self) -> list[int]:
        """Return those that are picked and can be given an order now."""
        return [unit for unit in self.selection if self.commander and unit in self.commander.forecasts]

    @property
    def deployable(self) -> list[int]:
        return self.planner.deployable if self.planner else []

    @property
    def sheet(self) -> Sheet | None:
        return self.sheet_after(self.playback.scene, self.playback.timeline.moment.shown, self.picked)

    @property
    def moves(self) -> Sequence[Move]:
        return self.planner.moves if self.planner else ()

    def follow_orders(self, commander: Commander | None) -> None:
        """Call this after any change of turn, of the units picked or of their orders."""
        if commander is None:
            self.planner, self.pointed_at = None, None
        elif self.planner is None or not self.planner.is_for(commander, self.selection):
            self.planner = Planner(commander, self.selection, self.planner)
            self.pointed_at = None

    def pick(self, units: Iterable[int]) -> None:
        """With Shift held, those of the user's own are added, or taken out if they are all in."""
        units = tuple(units)
        if self.commander and pygame.key.get_mods() & pygame.KMOD_SHIFT:
            own, had = [each for each in units if each in self.commander.forecasts], self.ordered
            units = tuple(n for n in had if n not in own) if set(own) <= set(had) else tuple(dict.fromkeys(had + own))
        self.selection = units

    def let_go(self) -> None:
        self.selection = ()

    def pick_next(self, step: int) -> None:
        states = self.playback.record.turns[self.playback.timeline.moment.shown].snapshot.units
        units = list(self.commander.forecasts) if self.commander else [n for n, s in enumerate(states) if s.on_field]
        if units:
            self.selection = (units[(units.index(self.picked) + step) % len(units) if self.picked in units else 0],)

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        at = (pointer[0] - self.area.left, pointer[1] - self.area.top)
        if event.type == pygame.MOUSEWHEEL and self.area.collidepoint(pointer):
            self.playback.camera.zoom(ZOOM_STEP**event.y, at)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._pressed_at, self._drag, self._button = (
                at if self.area.collidepoint(pointer) else None,
                None,
                event.button,
            )
        elif event.type == pygame.MOUSEMOTION and self._pressed_at and any(event.buttons):
            self._drag_to(self._pressed_at, at)
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed_at and event.button <= pygame.BUTTON_RIGHT:
            start, drag, self._pressed_at, self._drag = self._pressed_at, self._drag, None, None
            self._release(start, at, drag)
        elif event.type == pygame.KEYDOWN:
            self._press(event)

    def point(self, pointer: tuple[int, int] | None) -> None:
        """Note where the pointer is, or that something else has it."""
        is_here = pointer is not None and self.area.collidepoint(pointer)
        self._pointer = (pointer[0] - self.area.left, pointer[1] - self.area.top) if pointer and is_here else None
        self.pointed_at = self._move_at(self._pointer) if self._pointer and not self._drag else None

    def busy_spots(self) -> list[Pair]:
        """Return where on the screen there are units or dots."""
        states = self.playback.record.turns[self.playback.timeline.moment.shown].snapshot.units
        spots = [*(each.spot for each in states if each.on_field), *(move.path[-1] for move in self.moves)]
        return [(x + self.area.left, y + self.area.top) for x, y in self.playback.camera.all_to_screen(spots)]

    def tip(self) -> Text | None:
        record = self.playback.record
        if self.pointed_at and self.planner:
            return move_in_words(record, self.pointed_at, self.planner.prospect(self.pointed_at))
        unit = self._unit_under_pointer()
        return None if unit is None else unit_in_words(record, self.playback.timeline.moment.shown, unit)

    def draw(self, surface: pygame.Surface, top: pygame.Rect, lettering: Lettering, seconds: float) -> None:
        playback, field, sheet = self.playback, surface.subsurface(self.area), self.sheet
        focus = Focus(
            self.picked,
            sheet.zones if sheet else (),
            frozenset(self.selection),
            is_playing=playback.timeline.is_playing,
        )
        if self.planner is None:
            self._framed = None
            playback.follow(self.area.size, seconds)
            playback.draw(surface.subsurface(top), field, lettering, focus)
            return
        self._frame(self.planner)
        playback.draw(surface.subsurface(top), field, lettering, self.planner.focus(focus, self.pointed_at))
        canvas = Canvas(field, playback.camera, lettering)
        self.planner.draw(canvas, self.pointed_at, self._unit_under_pointer())
        if self._pressed_at and self._pointer and self._drag == Drag.BOX:
            pygame.draw.rect(field, paint.INK, _box(self._pressed_at, self._pointer), 1)
        elif self._pressed_at and self._pointer and self._drag == Drag.DEPLOY:
            self.planner.draw_dragged(canvas, self._shift(self._pressed_at, self._pointer))

    def _frame(self, planner: Planner) -> None:
        """While orders are given the camera never glides. It jumps if a pick needs that, and is otherwise still."""
        camera, scene, moment = self.playback.camera, self.playback.scene, self.playback.timeline.moment
        key = planner.commander, self.picked if self.ordered else None, self.area.size, camera.is_following
        if (
            key == self._framed
            or self._drag
            or (len(self.selection) > 1 and self._framed and camera.size == self.area.size)
        ):
            return
        self._framed, camera.size = key, self.area.size
        points = planner.field_of_command() if planner.moves else scene.action(moment, True) + planner.starts()
        if not points:
            return
        aim = camera.framing(points, bounds := scene.bounds(moment))
        if planner.moves and bounds:
            camera.follow(aim.filling(bounds, [move.path[-1] for move in planner.moves]), math.inf)
        elif not (planner.moves and camera.shows(points) and aim.scale < CLOSER * camera.scale):
            camera.follow(aim, math.inf)
        self.frames += 1

    def _write_sheet(self, scene: Scene, turn: int, unit: int | None) -> Sheet | None:
        """There is a scene for each record, so it serves to tell one's sheets from another's."""
        record = self.playback.record
        if unit is None or is_out_of_sight(record, unit, record.turns[turn].snapshot.units[unit]):
            return None
        return sheet_of(record, turn, unit)

    def _unit_under_pointer(self) -> int | None:
        return self._unit_at(self._pointer) if self._pointer and not self.pointed_at and not self._drag else None

    def _unit_at(self, pixel: Pair) -> int | None:
        """A ghost stands for its ship."""
        unit = self.playback.scene.unit_at(pixel)
        return self.planner.ghost_at(self.playback.camera, pixel) if unit is None and self.planner else unit

    def _move_at(self, pixel: Pair) -> Move | None:
        """Return the move at this pixel, unless another ship is nearer the pointer."""
        unit, symbols = self.playback.scene.unit_at(pixel), self.playback.scene.symbols
        nearer = math.dist(symbols[unit].center, pixel) + 1 if unit is not None and unit != self.picked else math.inf
        return self.planner.move_at(self.playback.camera, pixel, nearer) if self.planner else None

    def _drag_to(self, start: Pair, at: Pair) -> None:
        if self._drag is None and math.dist(at, start) > DRAG:
            is_picking, unit = (
                self.planner is not None and self._button == pygame.BUTTON_LEFT,
                self.playback.scene.unit_at(start),
            )
            self._drag = Drag.PAN if not is_picking else Drag.DEPLOY if unit in self.deployable else Drag.BOX
            if unit is not None and self._drag == Drag.DEPLOY and unit not in self.selection:
                self.selection = (unit,)
        if self._drag == Drag.PAN:
            self.playback.camera.pan(at[0] - start[0], at[1] - start[1])
            self._pressed_at = at

    def _release(self, start: Pair, at: Pair, drag: Drag | None) -> None:
        planner, symbols = self.planner, self.playback.scene.symbols
        if planner and drag == Drag.BOX:
            inside = (unit for unit, box in symbols.items() if _box(start, at).collidepoint(box.center))
            self.pick(sorted(set(inside) & set(afloat(planner.commander))))
        elif planner and drag == Drag.DEPLOY:
            self._framed = planner.commander, self.picked, self.area.size, self.playback.camera.is_following
            planner.commander.deploy(dragged(planner.commander.seen, planner.places(), self._shift(start, at)))
        elif planner and drag is None and self._button == pygame.BUTTON_RIGHT:
            planner.point_out(self._unit_at(at), self.playback.camera.to_field(at))
        elif planner and drag is None and (move := self._move_at(at)) and not pygame.key.get_mods() & pygame.KMOD_SHIFT:
            planner.commander.give({self.ordered[0]: move.order}, stands=False)
        elif drag is None and self._button == pygame.BUTTON_LEFT:
            unit = self.playback.scene.unit_at(at)
            self.pick(() if unit is None else (unit,))

    def _shift(self, start: Pair, end: Pair) -> Pair:
        return (end[0] - start[0]) / self.playback.camera.scale, (start[1] - end[1]) / self.playback.camera.scale

    def _press(self, event: pygame.Event) -> None:
        camera, key = self.playback.camera, event.key
        if self.planner and key == pygame.K_a and with_control(event):
            self.selection = tuple(afloat(self.planner.commander))
        elif self.planner and pygame.K_1 <= key <= pygame.K_9:
            self.selection = self.planner.group(key - pygame.K_0, is_naming=with_control(event))
        elif key in PANS:
            camera.pan(PANS[key][0] * PAN_STEP, PANS[key][1] * PAN_STEP)
        elif key in ZOOMS:
            camera.zoom(ZOOM_STEP ** ZOOMS[key], (camera.size[0] / 2, camera.size[1] / 2))
        elif key == pygame.K_f:
            camera.is_following, self._framed = True, None
        elif self.planner:
            self.planner.press(event)


def _box(corner: Pair, other: Pair) -> pygame.Rect:
    return pygame.Rect(corner, (0, 0)).union(other, (0, 0))
