"""A record on show: the map and the scoreboard above it, in a window or on any surface."""

import math

import pygame

from render.window.camera import Camera
from render.window.lettering import Lettering
from render.window.paint import Pair
from render.window.panels.scoreboard import draw_scoreboard
from render.window.scene import Canvas, Focus
from render.window.scenes import scene_of
from render.window.timeline import Timeline
from sim.battle.positions import standing_after
from sim.battle.secrecy import as_seen
from sim.core.victory import Outcome
from sim.files.records import Record


class Playback:
    def __init__(self, record: Record, side: int | None = None) -> None:
        self.timeline, self.camera = Timeline(0), Camera((1, 1))
        self.standings: list[Outcome] = []
        self._is_framed = False
        self.show(record, side)

    def show(self, record: Record, side: int | None) -> None:
        """The same battle, gone further or cut short. With a side, only what it may know is kept."""
        turns = len(record.turns)
        self.standings[turns:] = [standing_after(record, turn) for turn in range(len(self.standings), turns)]
        self.record = record if side is None else as_seen(record, side)
        self.scene, self.timeline.turns = scene_of(self.record), turns - 1
        self.timeline.time = min(self.timeline.time, turns - 1)

    def follow(self, size: tuple[int, int], seconds: float, points: list[Pair] | None = None) -> None:
        self.camera.size = size
        self.camera.follow(
            points or self.scene.action(self.timeline.moment, False), seconds if self._is_framed else math.inf
        )
        self._is_framed = True

    def draw(self, top: pygame.Surface, field: pygame.Surface, lettering: Lettering, focus: Focus) -> None:
        moment = self.timeline.moment
        self.scene.draw(Canvas(field, self.camera, lettering), moment, focus)
        draw_scoreboard(top, lettering, self.record, moment, self.standings[moment.shown])
