"""This module holds the rows of a pane, and sets them: wrapped text, columns, choices, gauges and pictures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import attrs
import pygame
from rich.text import Text

from render.text.sheet import Gauge
from render.window import paint
from render.window.lettering import SMALL, Lettering, Look

Action = Callable[[], object]
MOST_BOXES = 25
NOTE = Look(SMALL, paint.FAINT)


class Spot(NamedTuple):
    """A spot is a part of a row that can be pointed at."""

    box: pygame.Rect
    tip: str
    action: Action | None = None
    label: str = ""


class Picture(NamedTuple):
    """It is drawn from the top of a box, and returns its height and its spots."""

    draw: Callable[[pygame.Surface, pygame.Rect, Lettering], tuple[int, list[Spot]]]
    words: str = ""  # for what it shows


class Chip(NamedTuple):
    """A chip is one of some small buttons in a row."""

    label: str
    action: Action
    is_chosen: bool = False
    tip: str = ""


Content = Text | Gauge | Picture


@attrs.frozen
class Row:
    content: Content | Callable[[], Content]
    action: Action | None = None
    note: str = ""  # at its right
    is_chosen: bool = False
    is_plain: bool = False  # it has an action, but does not look like a button
    tip: str = ""
    cells: Sequence[tuple[Text, int]] = ()  # to its right, each with its width at a scale of 1, which keep it to a line
    chips: Sequence[Chip] = ()
    size: int | None = None


GAP = Row(Text())


@attrs.frozen
class Typesetter:
    image: pygame.Surface
    lettering: Lettering
    size: int
    gauge_labels: Sequence[str]

    def set(self, row: Row, box: pygame.Rect, is_pointed_at: bool) -> tuple[int, list[Spot]]:
        """Return the row's height, and its spots."""
        content = row.content() if callable(row.content) else row.content
        if isinstance(content, Gauge):
            return self._set_gauge(content, box.move_to(height=self.lettering.height(self.size))), []
        if isinstance(content, Picture):
            height, spots = content.draw(self.image, box, self.lettering)
            if row.is_chosen or is_pointed_at:
                edge = paint.INK if row.is_chosen else paint.FAINT
                pygame.draw.rect(self.image, edge, box.move_to(height=height), 1, self.lettering.px(3))
            return height, spots
        if row.chips:
            return self._set_chips(content, row.chips, box)
        return self._set_text(content, row, box, is_pointed_at), []

    def _set_text(self, text: Text, row: Row, box: pygame.Rect, is_pointed_at: bool) -> int:
        lettering, px, size = self.lettering, self.lettering.px, row.size or self.size
        is_button, step = row.action is not None and not row.is_plain, lettering.height(size)
        inset = px(3) if is_button else 0
        room = box.width - 4 * inset - (lettering.width(row.note, NOTE) + px(8) if row.note else 0)
        room -= sum(px(width) for _, width in row.cells)
        lines = [self._one_line(text, room, size)] if row.cells else lettering.wrap(text, room, size)
        box = box.move_to(height=len(lines) * step + 2 * inset if text or row.cells else step // 2)
        if is_button or row.is_chosen or is_pointed_at:
            shade = paint.blend(paint.CHOSEN if row.is_chosen else paint.RAISED, paint.INK, 0.12 * is_pointed_at)
            pygame.draw.rect(self.image, shade, box.inflate(0 if is_button else px(6), 0), border_radius=px(3))
        left, top = box.left + 2 * inset, box.top + inset
        lettering.write_lines(self.image, lines, left, top, step)
        for cell, width in row.cells:
            runs = self._one_line(cell, px(width - 4), SMALL)
            lettering.write_lines(self.image, [runs], left + room + px(4), top, step)
            room += px(width)
        lettering.write(self.image, row.note, NOTE, midright=(box.right - 2 * inset, top + step / 2))
        return box.height

    def _one_line(self, text: Text, room: int, size: int) -> list[tuple[int, str, Look]]:
        runs = []
        for x, word, look in self.lettering.wrap(text, 1_000_000, size)[0]:
            if x < room - self.lettering.px(8):
                runs.append((x, self.lettering.shortened(word.rstrip(), look, room - x), look))
        return runs

    def _set_chips(self, label: Text, chips: Sequence[Chip], box: pygame.Rect) -> tuple[int, list[Spot]]:
        """They run on from the label, which has a third of the row."""
        lettering, px, look = self.lettering, self.lettering.px, Look(self.size)
        step, left = lettering.height(self.size) + px(6), box.left + box.width // 3 * bool(label)
        lettering.write_lines(self.image, [self._one_line(label, box.width // 3, self.size)], box.left, box.top, step)
        spots, (x, y) = [], (left, box.top)
        for chip in chips:
            words = lettering.shortened(chip.label, look, box.right - left - px(16))
            width = lettering.width(words, look) + px(16)
            x, y = (left, y + step + px(3)) if x > left and x + width > box.right else (x, y)
            area = pygame.Rect(x, y, width, step)
            pygame.draw.rect(self.image, paint.LIT if chip.is_chosen else paint.RAISED, area, border_radius=px(3))
            lettering.write(self.image, words, look, center=area.center)
            spots.append(Spot(area, chip.tip, chip.action, chip.label))
            x += width + px(3)
        return y + step + px(1) - box.top, spots

    def _set_gauge(self, gauge: Gauge, box: pygame.Rect) -> int:
        lettering, image, px, look = self.lettering, self.image, self.lettering.px, Look(SMALL)
        widest = max(lettering.width(label, look) for label in [gauge.label, *self.gauge_labels])
        room = min(box.width // 2, px(10) + widest)
        lettering.write(image, lettering.shortened(gauge.label, look, room - px(4)), look, midleft=box.midleft)
        lettering.write(image, f"{gauge.left}/{gauge.whole}", NOTE, midright=box.midright)
        bar = pygame.Rect(box.left + room, box.centery - px(5), box.width - room - px(54), px(11))
        if gauge.whole > MOST_BOXES:
            image.fill(paint.RAISED, bar)
            colour = paint.blend(paint.WARNING, paint.SAFE, gauge.left / gauge.whole)
            image.fill(colour, (bar.topleft, (bar.width * gauge.left / gauge.whole, bar.height)))
            return box.height
        pitch = min(px(14), bar.width // max(1, gauge.whole))
        for number in range(gauge.whole):
            cell = pygame.Rect(bar.left + number * pitch, bar.top, pitch - px(2), bar.height)
            is_lost = number < gauge.whole - gauge.left
            image.fill(paint.RAISED if is_lost else paint.SAFE, cell)
            if is_lost:
                paint.cross(image, paint.DANGER, cell.inflate(-1, -1))
        return box.height
