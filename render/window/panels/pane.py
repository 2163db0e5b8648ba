"""This module holds a scrolling list of rows: wrapped text, gauges, and choices. Only the rows in view are ever set."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import attrs
import pygame
from rich.text import Text

from render.text.sheet import Gauge
from render.window import paint
from render.window.lettering import SMALL, TEXT, Lettering, Look

Content = Text | Gauge
MOST_BOXES = 25
ROWS_PER_NOTCH = 3


@attrs.frozen
class Row:
    content: Content | Callable[[], Content]
    action: Callable[[], object] | None = None
    note: str = ""  # at its right
    is_chosen: bool = False
    is_plain: bool = False  # it has an action, but does not look like a button


class Pane:
    def __init__(self, area: pygame.Rect, lettering: Lettering, size: int = TEXT) -> None:
        self.area, self._lettering, self._size = area, lettering, size
        self.rows: Sequence[Row] = ()
        self.boxes: dict[int, pygame.Rect] = {}  # of the rows in view, on the screen
        self._first, self._hover = 0, -1
        self._is_dragged = False
        self._image = pygame.Surface(area.size, depth=32)
        self._reset()

    def fill(self, rows: Sequence[Row], keep_place: bool = False) -> None:
        self.rows = rows
        self._reset()
        self._first = min(self._first, max(0, len(rows) - 1)) if keep_place else 0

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
                if self._hover >= 0 and not self._is_dragged and (action := self.rows[self._hover].action):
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
        self.boxes, top = {}, px(8)
        for number in range(self._first, len(self.rows)):
            if top >= image.height:
                break
            box = self._set_row(number, pygame.Rect(px(8), top, image.width - px(22), 0))
            self.boxes[number], top = box.move(self.area.topleft), box.bottom + px(2)
            yield
        if self._is_long:
            start, share = self._first / len(self.rows), len(self.boxes) / (len(self.rows) + 1)
            thumb = (image.width - px(9), start * image.height, px(5), max(px(20), share * image.height))
            pygame.draw.rect(image, paint.CHOSEN, thumb, border_radius=px(2))

    def _set_row(self, number: int, box: pygame.Rect) -> pygame.Rect:
        row, lettering, px = self.rows[number], self._lettering, self._lettering.px
        content, step = row.content() if callable(row.content) else row.content, lettering.height(self._size)
        if isinstance(content, Gauge):
            box.height = step
            self._set_gauge(content, box)
            return box
        is_button, note = row.action is not None and not row.is_plain, Look(SMALL, paint.FAINT)
        inset = px(3) if is_button else 0
        room = box.width - 4 * inset - (lettering.width(row.note, note) + px(8) if row.note else 0)
        lines = lettering.wrap(content, room, self._size)
        box.height = len(lines) * step + 2 * inset if content else step // 2
        if is_button or row.is_chosen or number == self._hover:
            shade = paint.blend(
                paint.CHOSEN if row.is_chosen else paint.RAISED, paint.INK, 0.12 * (number == self._hover)
            )
            pygame.draw.rect(self._image, shade, box.inflate(0 if is_button else px(6), 0), border_radius=px(3))
        lettering.write_lines(self._image, lines, box.left + 2 * inset, box.top + inset, step)
        lettering.write(self._image, row.note, note, midright=(box.right - 2 * inset, box.top + inset + step / 2))
        return box

    def _set_gauge(self, gauge: Gauge, box: pygame.Rect) -> None:
        lettering, image, px = self._lettering, self._image, self._lettering.px
        look = Look(SMALL)
        labels = [row.content.label for row in self.rows if isinstance(row.content, Gauge)]
        room = min(box.width // 2, px(10) + max(lettering.width(label, look) for label in [gauge.label, *labels]))
        lettering.write(image, lettering.shortened(gauge.label, look, room - px(4)), look, midleft=box.midleft)
        lettering.write(image, f"{gauge.left}/{gauge.whole}", Look(SMALL, paint.FAINT), midright=box.midright)
        bar = pygame.Rect(box.left + room, box.centery - px(5), box.width - room - px(54), px(11))
        colour = paint.blend(paint.WARNING, paint.SAFE, gauge.left / max(1, gauge.whole))
        if gauge.whole > MOST_BOXES:
            image.fill(paint.RAISED, bar)
            image.fill(colour, (bar.topleft, (bar.width * gauge.left / gauge.whole, bar.height)))
            return
        pitch = min(px(14), bar.width // max(1, gauge.whole))
        for number in range(gauge.whole):
            cell = pygame.Rect(bar.left + number * pitch, bar.top, pitch - px(2), bar.height)
            is_lost = number < gauge.whole - gauge.left
            image.fill(paint.RAISED if is_lost else paint.SAFE, cell)
            if is_lost:
                paint.stroke(image, paint.DANGER, (cell.left, cell.bottom - 1), (cell.right - 1, cell.top))
