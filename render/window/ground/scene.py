"""This module holds the ground scene: which map and which units each moment of a record shows, and in
what order they are drawn.
"""

import functools
import math
from collections.abc import Sequence
from typing import cast

import pygame

from render.text.ground.story import is_interlude
from render.window import paint
from render.window.camera import MARGIN
from render.window.ground import overlays
from render.window.ground.counters import counter_at, ring_picked
from render.window.ground.effects import effects_of
from render.window.ground.landscape import Landscape
from render.window.ground.marches import Marches, Pose
from render.window.ground.shading import Shading
from render.window.ground.units import Units
from render.window.labels import Labeller
from render.window.lettering import BOLD, Look
from render.window.paint import Pair
from render.window.scene import Canvas, Focus
from render.window.timeline import MOVING, RESULTS, Moment
from sim.core.status import Status
from sim.files.records import Record
from sim.ground.state.grid import Hex, centre_of
from sim.ground.state.piece import GroundSnapshot, PieceState
from sim.ground.state.scenario import GroundScenario

SMALL_MAP = 600  # hexes, up to which the camera takes in the whole
LEAST_SPAN = 9  # hexes that it keeps in view otherwise
BORDER = 3.4  # hexes that the view may take in beyond the map, for its rulers and its ways out
LOOKS_PER_FRAME = 40  # while a picked unit moves, at what it will see when it stops
AFTERGLOW = 0.7  # of the lines of fire, which must show against the ground


class GroundScene:
    def __init__(self, record: Record) -> None:
        self._record, self._scenario, self._labeller = record, cast(GroundScenario, record.scenario), Labeller()
        self._snapshots = [cast(GroundSnapshot, turn.snapshot) for turn in record.turns]
        self._stages = [stage.laid_out(self._snapshots[0].layout) for stage in self._scenario.stages]
        self.effects = [effects_of(record, turn) for turn in range(len(record.turns))]
        self._units = Units(record)
        self.symbols: dict[int, pygame.Rect] = {}
        self._marches = functools.lru_cache(maxsize=4)(self._plot_marches)
        self._landscape = functools.lru_cache(maxsize=3)(self._lay_landscape)
        self._shading = functools.lru_cache(maxsize=64)(_shading_of)

    def action(self, moment: Moment, is_whole: bool) -> list[Pair]:
        land, poses = self._land_at(moment), self._poses(moment._replace(share=max(moment.share, MOVING)))
        inset = MARGIN - 0.7
        if is_whole or len(land.board.cells) <= SMALL_MAP or not poses or moment.turn <= 1:
            return [(land.west + inset, land.north - inset), (land.east - inset, land.south + inset)]
        xs, ys = zip(*(pose.at for pose in poses), strict=True)
        x, y, half = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, LEAST_SPAN / 2
        return [
            (min(min(xs) + 2, x - half), min(min(ys) + 2, y - half)),
            (max(max(xs) - 2, x + half), max(max(ys) - 2, y + half)),
        ]

    def bounds(self, moment: Moment) -> pygame.FRect | None:
        land = self._land_at(moment)
        return pygame.FRect(land.west, land.south, land.east - land.west, land.north - land.south).inflate(
            BORDER, BORDER
        )

    def unit_at(self, pixel: Pair) -> int | None:
        under = counter_at(self.symbols, pixel)
        named = (unit for unit, box in self._labeller.boxes.items() if box.collidepoint(pixel))
        return next(named, None) if under is None else under

    def draw(self, canvas: Canvas, moment: Moment, focus: Focus) -> None:
        land, states, effects = self._land_at(moment), self._states(moment.turn), self.effects[moment.turn]
        poses = self._poses(moment)
        poses += [Pose(n, centre_of(states[n].hex), states[n].facing, 0, states[n]) for n in sorted(focus.arriving)]
        pixels = {pose.unit: canvas.camera.to_screen(*pose.at) for pose in poses}

        def where(unit: int) -> Pair:
            return pixels.get(unit) or canvas.camera.to_screen(*centre_of(states[unit].hex))

        picked = next((pose for pose in poses if pose.unit == focus.unit), None)
        self._draw_ground(canvas, land, moment, picked, focus)
        is_same_stage = self._stage_at(moment) == self._snapshots[max(0, moment.turn - 1)].stage
        if is_same_stage:
            self._draw_traces(canvas, moment, focus)
            effects.draw_under(canvas, moment.share, where, focus, AFTERGLOW)
        overlays.draw_duels(canvas, self._states(moment.shown), pixels)
        view = canvas.surface.get_rect()
        seen = [pose for pose in poses if paint.is_near(pixels[pose.unit]) and view.collidepoint(pixels[pose.unit])]
        seen.sort(key=lambda pose: self._scenario.cards[pose.unit].is_flying)
        self.symbols = {pose.unit: self._units.draw(canvas, pose, pixels[pose.unit], land.is_dark) for pose in seen}
        self.symbols |= self._units.draw_riders(canvas, self._states(moment.shown), self.symbols, pixels)
        for unit in focus.picked & self.symbols.keys():
            ring_picked(canvas, self.symbols[unit])
        dots = filter(paint.is_near, canvas.camera.all_to_screen(focus.reach))
        in_use = [*self.symbols.values(), *(pygame.Rect(x - 4, y - 4, 8, 8) for x, y in dots)]
        labels = self._units.labels(canvas, seen if focus.has_names else [], self.symbols, focus)
        self._labeller.draw(canvas.surface, canvas.lettering, labels, in_use, is_on_ground=True)
        if len(self._scenario.stages) > 1:
            corner = canvas.lettering.px(8), canvas.surface.height - canvas.lettering.px(4)
            canvas.lettering.write(canvas.surface, land.stage.title, Look(face=BOLD), bottomleft=corner)
        if is_same_stage:
            effects.draw_over(canvas, moment.share, where, focus)
            overlays.draw_demolition(canvas, self._record.turns[moment.turn].events, moment.share, where)

    def _states(self, turn: int) -> Sequence[PieceState]:
        return cast(Sequence[PieceState], self._snapshots[max(0, turn)].units)

    def _stage_at(self, moment: Moment) -> int:
        """In a series, the next battle appears only when the last turn of one has been shown."""
        is_shown = moment.share >= (RESULTS if is_interlude(self._record, moment.turn) else 1)
        return self._snapshots[moment.turn if is_shown else moment.turn - 1].stage

    def _land_at(self, moment: Moment) -> Landscape:
        stage, snapshot = self._stage_at(moment), self._snapshots[moment.shown]
        damage = snapshot.structures if snapshot.stage == stage else ()
        pairs = zip(self._stages[stage].structures, damage, strict=False)
        return self._landscape(stage, tuple(each.hex for each, points in pairs if points >= each.strength))

    def _lay_landscape(self, number: int, fallen: tuple[Hex, ...]) -> Landscape:
        stage = self._stages[number]
        return Landscape(stage, stage.board.with_rubble(fallen), self._scenario.sides)

    def _plot_marches(self, turn: int) -> Marches:
        board = self._scenario.stages[self._snapshots[max(0, turn - 1)].stage].board
        return Marches(board, self._record.turns[turn].events, self._states(turn - 1), self._states(turn))

    def _poses(self, moment: Moment) -> list[Pose]:
        marches, stage = self._marches(moment.turn), self._scenario.stages[self._stage_at(moment)]
        absent = self._snapshots[moment.shown].absent
        return [pose for unit in stage.starts if unit not in absent and (pose := marches.pose(unit, moment.share))]

    def _draw_ground(self, canvas: Canvas, land: Landscape, moment: Moment, picked: Pose | None, focus: Focus) -> None:
        if picked is None or not focus.zones:
            land.draw(canvas, frozenset())
            return
        at, card = focus.move.path[-1] if focus.move else picked.at, self._scenario.cards[picked.unit]
        spot = self._states(moment.turn)[picked.unit].hex
        spot = min(land.board.cells, key=lambda each: math.dist(centre_of(each), at)) if focus.move else spot
        shading = (
            self._shading(land, spot, card.height, round(focus.zones[-1].far)) if spot in land.board.cells else None
        )
        land.draw(canvas, shading.unseen if shading and moment.share >= MOVING else frozenset())
        if moment.share < MOVING:
            if shading:
                shading.look_ahead(LOOKS_PER_FRAME)
            return
        side = self._record.units[picked.unit].side
        overlays.draw_bands(canvas, at, focus.zones, paint.SIDES[side], not focus.is_planning)
        if focus.move and paint.is_near(pixel := canvas.camera.to_screen(*at)):
            self._units.draw_ghost(canvas, picked.unit, pixel, focus.move.course // 2 % 6)

    def _draw_traces(self, canvas: Canvas, moment: Moment, focus: Focus) -> None:
        """Draw the wrecks of earlier turns, the mines that are known, and this turn's paths."""
        states, units = self._states(moment.turn - 1), self._record.units
        for unit in self._scenario.stages[self._stage_at(moment)].starts:
            if states[unit].status == Status.DESTROYED and unit not in self._snapshots[moment.turn].absent:
                overlays.draw_wreck(canvas, states[unit].hex, units[unit].side)
        for marker in self._snapshots[moment.shown].markers:
            overlays.draw_marker(canvas, marker)
        for mine in self._scenario.mines:
            overlays.draw_mine(canvas, mine)
        for unit, march in (
            self._marches(moment.turn).marches.items() if moment.share >= MOVING and not focus.is_planning else ()
        ):
            overlays.draw_path(canvas, march.path, units[unit].side, unit == focus.unit)


def _shading_of(land: Landscape, start: Hex, height: int, reach: int) -> Shading:
    return Shading(land.board, land.stage.optics, start, height, reach)
