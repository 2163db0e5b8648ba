"""This module holds a page laid over the map: the briefing, help, the result, or a question."""

from collections.abc import Iterable

import pygame

from render.window import paint
from render.window.lettering import Lettering
from render.window.panels.pane import Pane
from render.window.panels.rows import Row

DISMISS = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER)
QUESTION, QUESTION_ROWS = 480, 6  # a page of so few rows is only so wide


class Overlay:
    def __init__(self) -> None:
        self.showing: str | None = None
        self._rows: dict[str, list[Row]] = {}
        self._panes: dict[str, Pane] = {}

    @property
    def pane(self) -> Pane | None:
        return None if self.showing is None else self._panes[self.showing]

    def lay_out(self, area: pygame.Rect, lettering: Lettering) -> None:
        self._area, self._lettering = area, lettering
        for name, rows in self._rows.items():
            self.prepare(name, rows)

    def prepare(self, name: str, rows: Iterable[Row], keep_place: bool = False) -> None:
        self._rows[name] = list(rows)
        if keep_place and name in self._panes and self._panes[name].area.height == self._area.height:
            self._panes[name].fill(self._rows[name], keep_place=True)
            return
        narrowing = self._lettering.px(QUESTION) - self._area.width if len(self._rows[name]) <= QUESTION_ROWS else 0
        pane = self._panes[name] = Pane(self._area.inflate(narrowing, 0), self._lettering)
        pane.fill(self._rows[name])
        pane.shrink_to_fit()

    def close(self) -> None:
        self.showing = None

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> bool:
        if self.pane is None:
            return False
        if self.pane.handle(event, pointer):
            return True
        is_dismissed = event.type == pygame.MOUSEBUTTONDOWN or (event.type == pygame.KEYDOWN and event.key in DISMISS)
        if is_dismissed:
            self.close()
        return is_dismissed

    def draw(self, surface: pygame.Surface) -> None:
        if self.pane is not None:
            self.pane.draw(surface)
            pygame.draw.rect(surface, paint.CHOSEN, self.pane.area, 1)
