"""This module holds a scrolling list of rows. Only those in view are ever set."""

import itertools
from collections.abc import Iterator, Sequence

import pygame

from render.text.sheet import Gauge
from render.window import paint
from render.window.lettering import TEXT, Lettering
from render.window.panels.rows import Row, Spot, Typesetter

ROWS_PER_NOTCH = 3


class Pane:
    def __init__(self, area: pygame.Rect, lettering: Lettering, size: int = TEXT) -> None:
        self.area, self._lettering, self._size = area, lettering, size
        self.rows: Sequence[Row] = ()
        self.boxes: dict[int, pygame.Rect] = {}  # of the rows in view, on the screen
        self.spots: list[Spot] = []  # of the chips and icons in view, on the screen
        self._first, self._hover = 0, -1
        self._is_dragged = False
        self._image = pygame.Surface(area.size, depth=32)
        self._reset()

    def fill(self, rows: Sequence[Row], keep_place: bool = False) -> None:
        self.rows = rows
        self._reset()
        self._hover = self._hover if keep_place and self._hover < len(rows) else -1
        self._first = min(self._first, max(0, len(rows) - 1)) if keep_place else 0

    @property
    def has_pictures(self) -> bool:
        """Say whether it is a list of pictures, each of which may be slow the first time."""
        return bool(self.rows) and callable(self.rows[0].content) and self._hover < 0

    def tip_at(self, pointer: tuple[int, int]) -> str:
        if not self.area.collidepoint(pointer):
            return ""
        rows = (
            self.rows[row].tip for row, box in self.boxes.items() if row < len(self.rows) and box.collidepoint(pointer)
        )
        return next(filter(None, (*(each.tip for each in self.spots if each.box.collidepoint(pointer)), *rows)), "")

    def move_to(self, **place: tuple[int, int]) -> None:
        self.area = self.area.move_to(**place)
        self._reset()
        self._set()

    def shrink_to_fit(self) -> None:
        self._set()
        if not self._is_long:
            height = (
                max((box.bottom for box in self.boxes.values()), default=0) - self.area.top + self._lettering.px(10)
            )
            self.area = self.area.inflate(0, height - self.area.height)
            self._image = pygame.Surface(self.area.size, depth=32)
            self._reset()
            self._set()

    def scroll(self, rows: int) -> None:
        self._set()
        last = len(self.rows) - 1
        if rows < 0 or last not in self.boxes or self.boxes[last].bottom > self.area.bottom:
            self._first = min(max(0, self._first + rows), max(0, last - len(self.boxes) // 2))
            self._reset()

    def reveal(self, number: int) -> None:
        """Scroll until that row is in view, whole."""
        for first in range(min(self._first, number), number + 1):
            self._first = first
            self._reset()
            self._set()
            if number in self.boxes and self.boxes[number].bottom <= self.area.bottom:
                return

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> bool:
        """Return whether the event was the pane's."""
        is_inside = self.area.collidepoint(pointer)
        if event.type == pygame.MOUSEMOTION:
            self._point_at(pointer)
            return self._is_dragged
        if event.type == pygame.MOUSEBUTTONUP:
            self._is_dragged = False
        elif event.type == pygame.MOUSEWHEEL and is_inside:
            self.scroll(-ROWS_PER_NOTCH * event.y)
            return True
        elif event.type == pygame.MOUSEBUTTONDOWN and is_inside:
            if event.button == pygame.BUTTON_LEFT:
                self._is_dragged = self._is_long and pointer[0] > self.area.right - self._lettering.px(12)
                self._point_at(pointer)
                actions = [each.action for each in self.spots if each.box.collidepoint(pointer)]
                actions += [self.rows[self._hover].action] if self._hover >= 0 else []
                if not self._is_dragged and (action := next(filter(None, actions), None)):
                    action()
            return True
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self.scroll(max(1, len(self.boxes) - 2) * (1 if event.key == pygame.K_PAGEDOWN else -1))
            return True
        return False

    def draw(self, surface: pygame.Surface, most_rows: int | None = None) -> None:
        """Setting text is slow, so it may be spread over some frames."""
        self._set(most_rows)
        surface.blit(self._image, self.area)

    @property
    def _is_long(self) -> bool:
        return len(self.boxes) < len(self.rows) or any(box.bottom > self.area.bottom for box in self.boxes.values())

    def _point_at(self, pointer: tuple[int, int]) -> None:
        if self._is_dragged:
            first = int(len(self.rows) * (pointer[1] - self.area.top) / self.area.height) - len(self.boxes) // 2
            self.scroll(first - self._first)
        if self.area.collidepoint(pointer):
            self._set()
        under = (row for row, box in self.boxes.items() if box.clip(self.area).collidepoint(pointer))
        hover = next((row for row in under if row < len(self.rows) and self.rows[row].action), -1)
        if hover != self._hover:
            self._hover = hover
            self._reset()

    def _reset(self) -> None:
        self._unset_rows = self._set_rows()

    def _set(self, most_rows: int | None = None) -> None:
        for _ in itertools.islice(self._unset_rows, most_rows):
            pass

    def _set_rows(self) -> Iterator[None]:
        image, px = self._image, self._lettering.px
        image.fill(paint.PANEL)
        self.boxes, self.spots, top = {}, [], px(8)
        labels = [row.content.label for row in self.rows if isinstance(row.content, Gauge)]
        setter = Typesetter(image, self._lettering, self._size, labels)
        for number in range(self._first, len(self.rows)):
            if top >= image.height:
                break
            box = pygame.Rect(px(8), top, image.width - px(22), 0)
            box.height, spots = setter.set(self.rows[number], box, number == self._hover)
            self.spots += (each._replace(box=each.box.move(self.area.topleft)) for each in spots)
            self.boxes[number], top = box.move(self.area.topleft), box.bottom + px(2)
            yield
        if self._is_long:
            start, share = self._first / len(self.rows), len(self.boxes) / (len(self.rows) + 1)
            thumb = (image.width - px(9), start * image.height, px(5), max(px(20), share * image.height))
            pygame.draw.rect(image, paint.CHOSEN, thumb, border_radius=px(2))
