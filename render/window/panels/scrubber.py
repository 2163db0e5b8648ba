"""This module holds the timeline's bar: drag along it to any moment.

Kills, strikes and jumps are marked above and below it, by side.
"""

import functools
import math
from collections import Counter
from collections.abc import Callable

import pygame

from render.chart.marks import Mark, Turning
from render.chart.news import announcements
from render.window import paint
from render.window.lettering import TINY, Lettering, Look
from render.window.paint import Colour, Pair
from render.window.playback import Playback
from render.window.scene import Scene

SNAP = 5  # pixels within which a drag settles on the end of a turn


class Scrubber:
    def __init__(self, area: pygame.Rect, lettering: Lettering, playback: Playback, graph: pygame.Rect) -> None:
        """The graph above the timeline can be dragged along too."""
        self._area, self._lettering, self._playback = area.union(graph), lettering, playback
        self._bar = area.inflate(-lettering.px(24), 0)
        self._is_held, self._foot, self._marks_image = False, area, functools.lru_cache(maxsize=1)(self._draw_marks)
        self.marked_until = math.inf  # the last turn whose marks may be shown
        self._hover: int | None = None

    def x_of(self, time: float) -> float:
        return self._bar.left + self._bar.width * time / max(1, self._playback.timeline.turns)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._is_held = self._area.collidepoint(event.pos)
        elif event.type == pygame.MOUSEMOTION:
            self._hover = math.ceil(self._time_at(event.pos[0])) if self._area.collidepoint(event.pos) else None
        elif event.type == pygame.MOUSEBUTTONUP and self._is_held:
            self._is_held = False
            return True
        else:
            return False
        if self._is_held:
            self._playback.timeline.go_to(self._time_at(event.pos[0]))
        return self._is_held

    def hint(self, odds_after: Callable[[int], str] | None = None) -> str:
        """Return what the marks under the pointer stand for, and the odds there."""
        if self._hover is None:
            return ""
        marks = [mark for mark in self._marks if mark.turn == self._hover]
        parts = [each.plain for each in announcements(self._playback.record, marks)]
        words = " ".join(filter(None, (*parts, odds_after and odds_after(self._hover))))
        return words and f"{f'Turn {self._hover}' if self._hover else 'Set-up'}: {words}"

    def draw(self, surface: pygame.Surface) -> None:
        timeline, bar, px = self._playback.timeline, self._bar, self._lettering.px
        now, pitch = self.x_of(timeline.time), self.x_of(1) - bar.left
        surface.fill(paint.RAISED, (bar.left, bar.centery - px(7), bar.width, px(14)))
        surface.fill(paint.CHOSEN, (bar.left, bar.centery - px(7), now - bar.left, px(14)))
        every = math.ceil(px(24) / pitch)
        for turn in range(every, timeline.turns + 1, every):
            surface.fill(paint.PANEL, (self.x_of(turn), bar.centery - px(7), 1, px(14)))
            self._lettering.write(
                surface, str(turn), Look(TINY, paint.FAINT), midright=(self.x_of(turn) - px(6), bar.centery)
            )
        surface.blit(self._marks_image(self._playback.scene, self.marked_until), self._foot)
        pygame.draw.rect(surface, paint.INK, (now - px(2), bar.centery - px(11), px(4), px(22)), border_radius=px(2))

    @property
    def _marks(self) -> list[Mark]:
        return [mark for mark in self._playback.marks if mark.turn <= self.marked_until]

    def _draw_marks(self, scene: Scene, until: float) -> pygame.Surface:
        """There is a scene for each record, so it serves to tell one's marks from another's."""
        surface, pitch = pygame.Surface(self._foot.size, depth=32), self.x_of(1) - self._bar.left
        surface.fill(paint.PANEL)
        units, px = self._playback.record.units, self._lettering.px
        marks = dict.fromkeys((mark.turn, units[mark.unit].side, mark.kind) for mark in self._marks)
        placed: Counter[tuple[int, int]] = Counter()
        for turn, side, kind in marks:
            x = self.x_of(turn) - self._foot.left - px(5) - placed[turn, side % 2] * min(px(11), pitch / len(Turning))
            placed[turn, side % 2] += 1
            _draw_mark(
                surface,
                kind,
                paint.SIDES[side],
                (x, self._foot.height / 2 + px(15) * (2 * (side % 2) - 1)),
                px(3.5),
            )
        surface.set_colorkey(paint.PANEL, pygame.RLEACCEL)
        return surface

    def _time_at(self, x: float) -> float:
        turns = self._playback.timeline.turns
        time = min(max((x - self._bar.left) / self._bar.width, 0), 1) * turns
        return round(time) if abs(self.x_of(round(time)) - x) <= SNAP else time


def _draw_mark(surface: pygame.Surface, kind: Turning, colour: Colour, centre: Pair, size: int) -> None:
    x, y = centre
    if kind == Turning.KILL:
        for slope in (1, -1):
            paint.stroke(surface, colour, (x - size, y - slope * size), (x + size, y + slope * size), 2)
    elif kind in (Turning.STRIKE, Turning.CAPTURE, Turning.ROUT):
        surface.fill(colour, (x - size, y - size, 1, 2 * size + 1))
        surface.fill(paint.WHITE, (x - size + 1, y - size, 2 * size - 1, size + 1))
    else:
        paint.ring(surface, colour, centre, size + 0.5)
