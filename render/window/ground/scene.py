"""The ground scene: the units of a record on their map, and all that is drawn under and over them."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import cast

import pygame

from render.text.ground.story import is_interlude
from render.text.sheet import Zone
from render.window import paint
from render.window.camera import MARGIN
from render.window.effects import FLASH, Where, explode
from render.window.ground.counters import Counter, counter_image, draw_bar
from render.window.ground.effects import effects_of
from render.window.ground.landscape import Landscape, draw_marker
from render.window.ground.marches import Marches, Pose
from render.window.ground.shading import Shading
from render.window.labels import Label, Labeller
from render.window.lettering import BOLD, TINY, Look
from render.window.paint import Pair
from render.window.scene import Canvas, Focus, Mark, Turning
from render.window.timeline import MOVING, RESULTS, Moment
from sim.core.events import Destroyed, Withdrew
from sim.core.status import Status
from sim.files.records import Record
from sim.ground.events import StructureFell, StructureHit, WithdrawalBegun
from sim.ground.grid import STEPS, Hex, centre_of, hex_at, length
from sim.ground.piece import GroundSnapshot, PieceState
from sim.ground.scenario import GroundScenario
from sim.ground.specials.blinds import BLIND

SMALL_MAP = 600  # hexes, up to which the camera takes in the whole
LEAST_SPAN = 9  # hexes that it keeps in view otherwise
NAMES_FROM = 19  # pixels to a hex
LOOKS_PER_FRAME = 40  # while a picked unit moves, at what it will see when it stops
DUEL = (235, 195, 90)
AFTERGLOW = 0.7  # of the lines of fire, which must show against the ground


class GroundScene:
    def __init__(self, record: Record) -> None:
        self._record, self._scenario, self._labeller = record, cast(GroundScenario, record.scenario), Labeller()
        self._snapshots = [cast(GroundSnapshot, turn.snapshot) for turn in record.turns]
        self._stages = [stage.laid_out(self._snapshots[0].layout) for stage in self._scenario.stages]
        self._effects = [effects_of(turn.events, record.units) for turn in record.turns]
        self._symbols: dict[int, pygame.Rect] = {}
        self._marches = functools.lru_cache(maxsize=4)(self._plot_marches)
        self._landscape = functools.lru_cache(maxsize=3)(self._lay_landscape)
        self._shading = functools.lru_cache(maxsize=64)(_shading_of)
        self.marks = list(_marks(record))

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

    def where(self, unit: int) -> Pair | None:
        return self._symbols[unit].center if unit in self._symbols else None

    def unit_at(self, pixel: Pair) -> int | None:
        under = [unit for unit, box in self._symbols.items() if box.inflate(4, 4).collidepoint(pixel)]
        named = (unit for unit, box in self._labeller.boxes.items() if box.collidepoint(pixel))
        return min(under, key=lambda unit: math.dist(pixel, self._symbols[unit].center), default=next(named, None))

    def draw(self, canvas: Canvas, moment: Moment, focus: Focus) -> None:
        land, states, effects = self._land_at(moment), self._states(moment.turn), self._effects[moment.turn]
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
            effects.draw_under(canvas, moment.share, where, focus.unit, AFTERGLOW)
        self._draw_duels(canvas, self._states(moment.shown), pixels)
        view = canvas.surface.get_rect()
        seen = [pose for pose in poses if paint.is_near(pixels[pose.unit]) and view.collidepoint(pixels[pose.unit])]
        seen.sort(key=lambda pose: self._scenario.cards[pose.unit].is_flying)
        self._symbols = {pose.unit: self._draw_counter(canvas, pose, pixels[pose.unit], land.is_dark) for pose in seen}
        self._draw_riders(canvas, moment, {pose.unit for pose in poses})
        if focus.unit in self._symbols:
            box = self._symbols[focus.unit]
            paint.ring(canvas.surface, paint.WHITE, box.center, 0.62 * box.width + canvas.lettering.px(3), 2)
        dots = filter(paint.is_near, canvas.camera.all_to_screen(focus.reach))
        in_use = [*self._symbols.values(), *(pygame.Rect(x - 4, y - 4, 8, 8) for x, y in dots)]
        self._labeller.draw(
            canvas.surface, canvas.lettering, self._labels(canvas, seen, focus), in_use, is_on_ground=True
        )
        if len(self._scenario.stages) > 1:
            corner = canvas.lettering.px(8), canvas.surface.height - canvas.lettering.px(4)
            canvas.lettering.write(canvas.surface, land.stage.title, Look(face=BOLD), bottomleft=corner)
        if is_same_stage:
            effects.draw_over(canvas, moment.share, where)
            self._draw_demolition(canvas, moment, where)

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
        _draw_bands(canvas, at, focus.zones, paint.SIDES[side])
        if focus.move and paint.is_near(pixel := canvas.camera.to_screen(*at)):
            ghost = Counter(card.kind, side, is_hollow=True)
            image = counter_image(ghost, focus.move.course // 2 % 6, self._radius(canvas, picked.unit))
            canvas.surface.blit(image, image.get_rect(center=pixel))

    def _draw_traces(self, canvas: Canvas, moment: Moment, focus: Focus) -> None:
        """The wrecks of earlier turns, the mines that are known, and this turn's paths."""
        surface, camera, lettering = canvas
        states, units, arm = self._states(moment.turn - 1), self._record.units, max(2.0, camera.scale / 6)
        for unit in self._scenario.stages[self._stage_at(moment)].starts:
            if states[unit].status == Status.DESTROYED and unit not in self._snapshots[moment.turn].absent:
                (x, y), colour = camera.to_screen(*centre_of(states[unit].hex)), paint.SIDES[units[unit].side]
                for slope in (arm, -arm):
                    paint.stroke(surface, paint.dimmed(colour, 0.6), (x - arm, y - slope), (x + arm, y + slope), 2)
        for marker in self._snapshots[moment.shown].markers:
            draw_marker(canvas, marker)
        for mine in self._scenario.mines:
            at = camera.to_screen(*centre_of(hex_at(int(mine.x), int(mine.y))))
            paint.ring(surface, paint.SIDES[mine.side], at, arm)
            paint.ring(surface, paint.SIDES[mine.side], at, arm / 3, 0)
        for unit, march in self._marches(moment.turn).marches.items() if moment.share >= MOVING else ():
            colour = paint.dimmed(paint.SIDES[units[unit].side], 0.95 if unit == focus.unit else 0.5)
            path = camera.all_to_screen(march.path)
            paint.hairline(surface, colour, path)
            paint.ring(surface, colour, path[0], lettering.px(1.5), 0)

    def _draw_duels(self, canvas: Canvas, states: Sequence[PieceState], pixels: dict[int, Pair]) -> None:
        for unit in pixels:
            duel = states[unit].repute.duel
            if duel is not None and states[duel].controller != states[unit].controller:
                party = [n for n in pixels if states[n].repute.duel == duel and n != unit]
                for other in [n for n in party if states[n].controller != states[unit].controller][:1]:
                    _dashed(canvas, pixels[unit], pixels[other])

    def _radius(self, canvas: Canvas, unit: int) -> int:
        share = 0.27 + 0.035 * (2 if self._record.units[unit].kind == BLIND else self._scenario.cards[unit].size)
        return max(canvas.lettering.px(14 * share), round(min(canvas.camera.scale, canvas.lettering.px(70)) * share))

    def _draw_counter(self, canvas: Canvas, pose: Pose, at: Pair, is_dark: bool) -> pygame.Rect:
        surface, state, card = canvas.surface, pose.state, self._scenario.cards[pose.unit]
        radius, at = self._radius(canvas, pose.unit), (at[0], at[1] - pose.lift * 0.7 * canvas.camera.scale)
        if pose.lift:
            paint.glow(surface, paint.SUN, (at[0], at[1] + radius), radius, pose.lift)
        if is_dark and card.has_searchlight:
            paint.glow(surface, (120, 115, 80), at, 4 * radius, 0.7)
        is_hollow = state.is_hidden or state.status == Status.WAITING
        counter = Counter(
            self._record.units[pose.unit].kind,
            state.controller,
            card.is_flying,
            is_hollow,
            state.is_impaired,
        )
        image = counter_image(counter, pose.facing, radius)
        surface.blit(image, image.get_rect(center=at))
        box = pygame.Rect(0, 0, 2 * radius, 2 * radius).move_to(center=at)
        draw_bar(surface, box, card.hull, card.structure, state.damage)
        for pip in range(getattr(state, "heat", 0)):
            paint.ring(
                surface, paint.SUN, (box.left - 2, box.bottom - (pip + 0.5) * radius / 2), max(1.5, radius / 5), 0
            )
        return box

    def _draw_riders(self, canvas: Canvas, moment: Moment, on_foot: set[int]) -> None:
        for unit, state in enumerate(self._states(moment.shown)):
            if state.status == Status.CARRIED and state.carrier in self._symbols and unit not in on_foot:
                box, card = self._symbols[state.carrier], self._scenario.cards[unit]
                image = counter_image(Counter(card.kind, state.controller), state.facing, max(3, box.width // 4))
                canvas.surface.blit(image, image.get_rect(center=box.topright))
                self._symbols[unit] = pygame.Rect(0, 0, box.width // 2, box.width // 2).move_to(center=box.topright)

    def _labels(self, canvas: Canvas, poses: list[Pose], focus: Focus) -> Iterator[Label]:
        """From afar, only those that matter; and of a Point, only its first."""
        is_near, parties = canvas.camera.scale >= canvas.lettering.px(NAMES_FROM), set[tuple[int, ...]]()
        for pose in sorted(poses, key=lambda pose: (pose.unit != focus.unit, pose.unit not in focus.notes)):
            unit = self._record.units[pose.unit]
            box = self._symbols[pose.unit]
            start = self._scenario.start_of(pose.unit)
            party = next((s.parties[pose.unit] for s in self._scenario.stages if pose.unit in s.parties), None)
            if pose.unit == focus.unit:
                yield Label(pose.unit, unit.name, Look(TINY, paint.WHITE, BOLD), box)
            elif pose.unit in focus.notes:
                yield Label(pose.unit, f"{focus.notes[pose.unit]} {unit.name}", Look(TINY, paint.BLAST, BOLD), box)
            elif is_near and party not in parties:
                parties |= {party} if party else set()
                text = (start.formation if party else unit.name) + " (withdrawing)" * pose.state.is_withdrawing
                yield Label(pose.unit, text, Look(TINY, paint.blend(paint.SIDES[unit.side], paint.INK, 0.55)), box)

    def _draw_demolition(self, canvas: Canvas, moment: Moment, where: Where) -> None:
        for event in self._record.turns[moment.turn].events if moment.share >= MOVING else ():
            if isinstance(event, StructureHit | StructureFell):
                at = canvas.camera.to_screen(*centre_of(hex_at(*event.place)))
                if isinstance(event, StructureFell):
                    explode(canvas, at, 30, (moment.share - RESULTS) / FLASH)
                elif moment.share < RESULTS:
                    paint.stroke(canvas.surface, paint.BLAST, where(event.unit), at, 2)


def _shading_of(land: Landscape, start: Hex, height: int, reach: int) -> Shading:
    return Shading(land.board, land.stage.optics, start, height, reach)


def _draw_bands(canvas: Canvas, at: Pair, zones: Sequence[Zone], colour: paint.Colour) -> None:
    """Every hex at one range lies on a hexagon."""
    for zone in zones:
        rays = [pygame.Vector2(centre_of(step)) * (zone.far + 0.5) / length(step) + at for step in (*STEPS, STEPS[0])]
        corners = canvas.camera.all_to_screen((ray.x, ray.y) for ray in rays)
        paint.strokes(canvas.surface, paint.dimmed(colour, 0.75), corners)
        for corner in filter(paint.is_near, corners[:6]):
            spot = pygame.Vector2(corner).move_towards(canvas.camera.to_screen(*at), canvas.lettering.px(14))
            figure = "0*" if zone.damage < 1 else f"{zone.damage:g}"
            canvas.lettering.write(canvas.surface, figure, Look(TINY, colour, BOLD), center=(spot.x, spot.y))


def _dashed(canvas: Canvas, start: Pair, end: Pair) -> None:
    dashes = min(200, max(1, round(math.dist(start, end) / canvas.lettering.px(9))))
    for dash in range(dashes):
        paint.strokes(
            canvas.surface, DUEL, [paint.between(start, end, (dash + end_of) / dashes) for end_of in (0.2, 0.7)]
        )


def _marks(record: Record) -> Iterator[Mark]:
    for number, turn in enumerate(record.turns):
        for event in turn.events:
            match event:
                case Destroyed():
                    yield Mark(number, Turning.KILL, event.ship)
                case WithdrawalBegun():
                    yield Mark(number, Turning.ROUT, event.unit)
                case Withdrew():
                    yield Mark(number, Turning.JUMP, event.ship)
