"""This module holds a ground battle's units as they are drawn: each one's counter, with its damage,
heat and rider, and its name.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import cast

import pygame

from render.window import paint
from render.window.ground.counters import Counter, draw_bar, draw_counter
from render.window.ground.marches import Pose
from render.window.ground.mechs import chassis_of
from render.window.labels import Label
from render.window.lettering import BOLD, TINY, Look
from render.window.paint import Pair
from render.window.scene import Canvas, Focus
from sim.core.status import Status
from sim.files.records import Record
from sim.ground.specials.blinds import BLIND
from sim.ground.state.piece import PieceState
from sim.ground.state.scenario import GroundScenario

NAMES_FROM = 19  # pixels to a hex

Boxes = Mapping[int, pygame.Rect]
"""These are the boxes of the counters that have been drawn, by unit."""


class Units:
    def __init__(self, record: Record) -> None:
        self._units, self._scenario = record.units, cast(GroundScenario, record.scenario)
        self._parties = {unit: party for stage in self._scenario.stages for unit, party in stage.parties.items()}

    def draw(self, canvas: Canvas, pose: Pose, at: Pair, is_dark: bool) -> pygame.Rect:
        surface, state, card = canvas.surface, pose.state, self._scenario.cards[pose.unit]
        radius, at = self._radius(canvas, pose.unit), (at[0], at[1] - pose.lift * 0.7 * canvas.camera.scale)
        if pose.lift:
            paint.glow(surface, paint.SUN, (at[0], at[1] + radius), radius, pose.lift)
        if is_dark and card.has_searchlight:
            paint.glow(surface, (120, 115, 80), at, 4 * radius, 0.7)
        is_hollow = state.is_hidden or state.status == Status.WAITING
        counter = Counter(self._units[pose.unit].kind, state.controller, card.is_flying, is_hollow, state.is_impaired)
        counter = (
            counter._replace(weight=card.size, chassis=chassis_of(card.name)) if counter.kind == "mech" else counter
        )
        box = draw_counter(surface, counter, pose.facing, at, radius)
        draw_bar(surface, box, card.hull, card.structure, state.damage)
        for pip in range(getattr(state, "heat", 0)):
            spot = box.left - 2, box.bottom - (pip + 0.5) * radius / 2
            paint.ring(surface, paint.SUN, spot, max(1.5, radius / 5), 0)
        return box

    def draw_ghost(self, canvas: Canvas, unit: int, at: Pair, facing: int) -> None:
        """Draw where a planned move would end."""
        ghost = Counter(self._scenario.cards[unit].kind, self._units[unit].side, is_hollow=True)
        draw_counter(canvas.surface, ghost, facing, at, self._radius(canvas, unit))

    def draw_riders(self, canvas: Canvas, states: Sequence[PieceState], boxes: Boxes, on_foot: Container[int]) -> Boxes:
        riders = {}
        for unit, state in enumerate(states):
            box = None if state.carrier is None else boxes.get(state.carrier)
            if box and state.status == Status.CARRIED and unit not in on_foot:
                counter = Counter(self._scenario.cards[unit].kind, state.controller)
                riders[unit] = draw_counter(canvas.surface, counter, state.facing, box.topright, max(3, box.width // 4))
        return riders

    def labels(self, canvas: Canvas, poses: list[Pose], boxes: Boxes, focus: Focus) -> Iterator[Label]:
        """From afar, only the counters that matter have labels; and of a Point, only its first."""
        is_near, parties = canvas.camera.scale >= canvas.lettering.px(NAMES_FROM), set[tuple[int, ...]]()
        for pose in sorted(poses, key=lambda pose: (pose.unit != focus.unit, pose.unit not in focus.notes)):
            unit, box, party = self._units[pose.unit], boxes[pose.unit], self._parties.get(pose.unit)
            if pose.unit == focus.unit:
                yield Label(pose.unit, unit.name, Look(TINY, paint.WHITE, BOLD), box)
            elif pose.unit in focus.notes:
                yield Label(pose.unit, f"{focus.notes[pose.unit]} {unit.name}", Look(TINY, paint.BLAST, BOLD), box)
            elif is_near and party not in parties:
                parties |= {party} if party else set()
                name = self._scenario.start_of(pose.unit).formation if party else unit.name
                text = name + " (withdrawing)" * pose.state.is_withdrawing
                yield Label(pose.unit, text, Look(TINY, paint.blend(paint.SIDES[unit.side], paint.INK, 0.55)), box)

    def _radius(self, canvas: Canvas, unit: int) -> int:
        share = 0.29 + 0.045 * (2 if self._units[unit].kind == BLIND else self._scenario.cards[unit].size)
        return max(canvas.lettering.px(14 * share), round(min(canvas.camera.scale, canvas.lettering.px(70)) * share))
