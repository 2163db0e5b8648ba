"""This module holds a record on show: the map and the scoreboard above it, in a window or on any surface."""

import functools
import math
from typing import cast

import pygame
from rich.text import Text

from render.chart.marks import marks_of
from render.chart.news import announcements, barrage_in_words
from render.window.camera import Camera
from render.window.lettering import LARGE, NORMAL, Lettering
from render.window.panels.notice import draw_notice
from render.window.panels.scoreboard import draw_scoreboard
from render.window.scene import Canvas, Focus, Scene
from render.window.scenes import scene_of
from render.window.timeline import RESULTS, Moment, Timeline
from sim.battle.positions import known_standing, standing_after
from sim.battle.seen import SeenRecord, as_seen
from sim.core.victory import Outcome
from sim.files.records import Record

SCORED_AHEAD = 40  # turns, since scoring one can take longer than a frame


class Playback:
    def __init__(self, record: Record, side: int | None = None) -> None:
        self.timeline, self.camera = Timeline(0, lambda turn: len(self.scene.effects[turn].barrages)), Camera((1, 1))
        self._is_framed, self._scoreboard = False, functools.lru_cache(maxsize=1)(self._draw_scoreboard)
        self.show(record, side)

    def show(self, record: Record, side: int | None) -> None:
        """Show the same battle, gone further or cut short. With a side, only what it may know is kept."""
        turns = len(record.turns)
        self.record, self._standings = record if side is None else as_seen(record, side), dict[int, Outcome | None]()
        self.scene, self.timeline.turns = scene_of(self.record), turns - 1
        self.marks = marks_of(self.record)
        self.timeline.time = min(self.timeline.time, turns - 1)
        for turn in range(turns)[-2:] if isinstance(self.record, SeenRecord) else range(turns)[:SCORED_AHEAD]:
            self.standing_after(turn)

    def standing_after(self, turn: int) -> Outcome | None:
        """Return the score as far as it is known."""
        if turn not in self._standings:
            record = self.record
            is_partial = isinstance(record, SeenRecord) and record.outcome is None
            seen = cast(SeenRecord, record).observation(turn) if is_partial else None
            self._standings[turn] = known_standing(seen) if seen else standing_after(record, turn)
        return self._standings[turn]

    def _draw_scoreboard(
        self, scene: Scene, turn: int, shown: int, size: tuple[int, int], lettering: Lettering
    ) -> pygame.Surface:
        """There is a scene for each record, so it serves to tell one's scoreboards from another's."""
        image = pygame.Surface(size, depth=32)
        draw_scoreboard(image, lettering, self.record, Moment(turn, float(shown == turn)), self.standing_after(shown))
        return image

    def frame_afresh(self) -> None:
        """Forget where the camera has been, since that might tell one player what another looked at."""
        self._is_framed, self.camera.is_following = False, True

    def follow(self, size: tuple[int, int], seconds: float, is_whole: bool = False) -> None:
        self.camera.size, moment = size, self.timeline.moment
        if points := self.scene.action(moment, is_whole):
            aim = self.camera.framing(points, self.scene.bounds(moment))
            self.camera.follow(aim, seconds if self._is_framed else math.inf)
        self._is_framed = True

    def draw(self, top: pygame.Surface, field: pygame.Surface, lettering: Lettering, focus: Focus) -> None:
        moment = self.timeline.moment
        self.scene.draw(Canvas(field, self.camera, lettering), moment, focus)
        top.blit(self._scoreboard(self.scene, moment.turn, moment.shown, top.size, lettering))
        place = field.width / 2, lettering.px(10)
        if barrage := self.scene.effects[moment.turn].barrage_at(moment.share):
            draw_notice(field, lettering, barrage_in_words(self.record, barrage), NORMAL, midtop=place)
        elif RESULTS <= moment.share < 1 and (marks := [each for each in self.marks if each.turn == moment.turn]):
            draw_notice(field, lettering, Text("\n").join(announcements(self.record, marks)), LARGE, midtop=place)
