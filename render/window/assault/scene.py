"""This module holds the campaign scene: formations and ships on the chart, the settlements that each
side holds, and the clashes.
"""

import functools
from collections.abc import Iterator
from typing import cast

import pygame

from render.window import paint
from render.window.assault.atlas import BAND, CORNERS, Atlas
from render.window.assault.stacks import Stand, lay_out
from render.window.camera import MARGIN
from render.window.effects import FLASH, explode
from render.window.ground.counters import Counter, counter_at, draw_bar, draw_counter, ring_picked
from render.window.ground.effects import effects_of
from render.window.labels import Label, Labeller
from render.window.lettering import BOLD, SMALL, TINY, Look
from render.window.paint import Pair
from render.window.scene import Canvas, Focus
from render.window.timeline import MOVING, RESULTS, Moment
from sim.battle.clashes import clashes_of
from sim.campaigns.assault import events
from sim.campaigns.assault.scenario import AssaultScenario, Site
from sim.campaigns.assault.state import AssaultSnapshot
from sim.core.status import Status
from sim.files.records import Record
from sim.ground.events import Moved
from sim.ground.state.grid import centre_of, hex_at

NAMES_FROM = 60  # pixels to a hex
PLACES = 10_000  # from which labels of places are numbered, after those of units
WALLS = {Site.CITY: 3, Site.FORTRESS: 5, Site.BASE: 2}


class AssaultScene:
    def __init__(self, record: Record) -> None:
        self._record, self._scenario = record, cast(AssaultScenario, record.scenario)
        self._snapshots = [cast(AssaultSnapshot, turn.snapshot) for turn in record.turns]
        self._atlas, self._labeller, self._clashes = Atlas(self._scenario.campaign_map), Labeller(), clashes_of(record)
        self.effects = [effects_of(record, turn) for turn in range(len(record.turns))]
        self.symbols: dict[int, pygame.Rect] = {}
        self._stands = functools.lru_cache(maxsize=6)(self._lay_out)

    def action(self, moment: Moment, is_whole: bool) -> list[Pair]:
        """The system is left out while nothing moves in it."""
        campaign_map, turns = self._scenario.campaign_map, self._snapshots[max(0, moment.turn - 1) : moment.turn + 1]
        spots = {state.hex for each in turns for state in each.units if state.on_field}
        pairs = zip(turns[0].units, turns[-1].units, strict=True)
        moved = {s.hex for was, now in pairs if (was.hex, was.on_field) != (now.hex, now.on_field) for s in (was, now)}
        spots -= (
            set() if is_whole or moment.turn <= 1 or moved & campaign_map.system.keys() else campaign_map.system.keys()
        )
        spots |= {*campaign_map.orbits[-1:], *(each.hex for each in self._scenario.settlements)}
        spots |= {campaign_map.planet} if spots & campaign_map.system.keys() else set()
        spots |= {hex_at(1, 1), hex_at(campaign_map.columns, 1)} if is_whole or moment.turn <= 1 else set()
        xs, ys = zip(*map(centre_of, spots), strict=True)
        inset = MARGIN - 1.6
        return [(min(xs) + inset, min(ys) + inset - BAND / 2), (max(xs) - inset, max(ys) - inset)]

    def bounds(self, moment: Moment) -> pygame.FRect | None:
        return None

    def unit_at(self, pixel: Pair) -> int | None:
        return counter_at(self.symbols, pixel)

    def draw(self, canvas: Canvas, moment: Moment, focus: Focus) -> None:
        self._atlas.draw(canvas)
        stands = self._stands_at(moment)
        states = self._snapshots[moment.shown].units
        effects = self.effects[moment.turn]
        met = self._stands(moment.turn, is_before_losses=True)

        def where(unit: int) -> Pair:
            stand = stands.get(unit) or met.get(unit)
            return canvas.camera.to_screen(
                *(stand.at if stand else centre_of(self._snapshots[moment.turn].units[unit].hex))
            )

        places = list(self._draw_settlements(canvas, moment))
        self._draw_paths(canvas, moment, focus)
        effects.draw_under(canvas, min(moment.share, RESULTS + FLASH / 3), where, focus, 0.6)
        self.symbols = {
            unit: self._draw_counter(
                canvas, unit, where(unit), stand.radius, states[unit].damage, states[unit].is_supplied
            )
            for unit, stand in stands.items()
            if paint.is_near(where(unit))
        }
        for unit in focus.picked & self.symbols.keys():
            ring_picked(canvas, self.symbols[unit])
        labels = [*self._labels(canvas, focus), *self._draw_clashes(canvas, moment), *places]
        labels.sort(key=lambda label: label.unit != focus.unit and label.unit < PLACES)
        self._labeller.draw(canvas.surface, canvas.lettering, labels, list(self.symbols.values()), is_on_ground=True)
        effects.draw_over(canvas, moment.share, where, focus)

    def _lay_out(self, turn: int, is_before_losses: bool = False) -> dict[int, Stand]:
        before, after = self._snapshots[max(0, turn - 1)].units, self._snapshots[max(0, turn)].units
        landed = {each.unit for each in self._record.turns[max(0, turn)].events if isinstance(each, events.Landed)}
        fought = {
            n
            for n, state in enumerate(after)
            if state.status == Status.DESTROYED and (before[n].on_field or n in landed)
        }
        units = [n for n, state in enumerate(after) if state.on_field or (is_before_losses and n in fought)]
        return lay_out(self._scenario.campaign_map, self._atlas, after, units)

    def _stands_at(self, moment: Moment) -> dict[int, Stand]:
        if moment.share >= RESULTS:
            return self._stands(moment.turn)
        was, now = self._stands(moment.turn - 1), self._stands(moment.turn, is_before_losses=True)
        states, share, stands = self._snapshots[moment.turn - 1].units, min(1.0, moment.share / MOVING), {}
        for unit, end in now.items():
            carrier = states[unit].carrier
            if start := was.get(unit if carrier is None else carrier):
                stands[unit] = Stand(
                    paint.between(start.at, end.at, share), start.radius + (end.radius - start.radius) * share
                )
        return stands

    def _draw_settlements(self, canvas: Canvas, moment: Moment) -> Iterator[Label]:
        scale, holders = canvas.camera.scale, self._snapshots[moment.shown].holders
        for number, (each, holder) in enumerate(zip(self._scenario.settlements, holders, strict=False)):
            x, y = at = canvas.camera.to_screen(*centre_of(each.hex))
            if paint.is_near(at):
                outline = [(x + dx * scale, y + dy * scale) for dx, dy in CORNERS]
                pygame.draw.polygon(canvas.surface, paint.dimmed(paint.SIDES[holder], 0.3), outline)
                width = max(1, round(WALLS[each.site] * min(scale, 60) / 60))
                paint.strokes(
                    canvas.surface,
                    paint.dimmed(paint.SIDES[holder], 1 if each.is_objective else 0.6),
                    [*outline, outline[0]],
                    width,
                )
                look = Look(SMALL, paint.INK, BOLD) if each.is_objective else Look(TINY, paint.INK)
                yield Label(PLACES + number, each.name, look, pygame.Rect(0, 0, scale, scale).move_to(center=at))

    def _draw_paths(self, canvas: Canvas, moment: Moment, focus: Focus) -> None:
        surface = self._scenario.campaign_map.surface
        for event in self._record.turns[moment.turn].events if moment.share >= MOVING else ():
            if isinstance(event, Moved) and event.path and hex_at(*event.path[0]) in surface:
                colour = paint.dimmed(
                    paint.SIDES[self._record.units[event.unit].side], 1 if event.unit == focus.unit else 0.7
                )
                paint.strokes(
                    canvas.surface, colour, canvas.camera.all_to_screen(centre_of(hex_at(*p)) for p in event.path)
                )

    def _draw_counter(
        self, canvas: Canvas, number: int, at: Pair, size: float, damage: int, is_supplied: bool
    ) -> pygame.Rect:
        unit = self._record.units[number]
        radius = max(3, round(min(size * canvas.camera.scale, canvas.lettering.px(26))))
        counter = Counter(unit.kind, unit.side, unit.kind == "fighter", is_faded=not is_supplied)
        box = draw_counter(canvas.surface, counter, None, at, radius)
        draw_bar(canvas.surface, box, unit.hull, 0, damage)
        return box

    def _draw_clashes(self, canvas: Canvas, moment: Moment) -> Iterator[Label]:
        for clash in self._clashes if moment.share >= MOVING else ():
            at, scale = canvas.camera.to_screen(*centre_of(hex_at(*clash.event.place))), canvas.camera.scale
            if clash.turn == moment.turn and paint.is_near(at):
                paint.ring(canvas.surface, paint.BLAST, at, 0.66 * scale, 2)
                explode(canvas, at, 34, (moment.share - MOVING) / (RESULTS - MOVING))
                box = pygame.Rect(0, 0, scale, scale).move_to(center=at)
                yield Label(2 * PLACES + clash.number, f"Clash {clash.number}", Look(TINY, paint.BLAST, BOLD), box)

    def _labels(self, canvas: Canvas, focus: Focus) -> Iterator[Label]:
        """From afar, only the picked unit has a label."""
        is_near = canvas.camera.scale >= canvas.lettering.px(NAMES_FROM)
        for number, box in self.symbols.items():
            unit = self._record.units[number]
            if number == focus.unit:
                yield Label(number, unit.name, Look(TINY, paint.WHITE, BOLD), box)
            elif is_near:
                yield Label(number, unit.name, Look(TINY, paint.blend(paint.SIDES[unit.side], paint.INK, 0.55)), box)
