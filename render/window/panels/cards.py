"""This module holds the cards that lie on the map and stop nothing: a turn's summary, a hint, and a lesson's prompt."""

from collections.abc import Callable, Iterable, Sequence

import pygame

from render.window import paint
from render.window.lettering import Lettering
from render.window.paint import Pair
from render.window.panels.pane import Pane
from render.window.panels.rows import Row

WIDTH, MARGIN = 370, 8  # at a scale of 1


class Card:
    """It is written again only when its key changes, and then takes the corner in which it hides least."""

    def __init__(self, *corners: str) -> None:
        self._corners = corners
        self._key: object = None
        self.pane: Pane | None = None

    def lay_out(self, field: pygame.Rect, lettering: Lettering) -> None:
        self._room, self._lettering = field.inflate(-2 * lettering.px(MARGIN), -2 * lettering.px(MARGIN)), lettering
        self._key, self.pane = None, None

    def show(
        self, key: Sequence[object] | None, rows: Callable[[], Iterable[Row]], spots: Callable[[], list[Pair]]
    ) -> None:
        if key == self._key:
            return
        self._key, self.pane, written = key, None, list(rows()) if key else []
        if written:
            area = pygame.Rect(0, 0, self._lettering.px(WIDTH), 0.6 * self._room.height)
            self.pane = Pane(area, self._lettering)
            self.pane.fill(written)
            self.pane.shrink_to_fit()
            busy, places = (
                spots(),
                [self.pane.area.move_to(**{each: getattr(self._room, each)}) for each in self._corners],
            )
            self.pane.move_to(
                topleft=min(places, key=lambda box: sum(map(box.inflate(30, 30).collidepoint, busy))).topleft
            )

    def draw(self, surface: pygame.Surface) -> None:
        if self.pane is not None:
            self.pane.draw(surface)
            pygame.draw.rect(surface, paint.LIT, self.pane.area, 1)
