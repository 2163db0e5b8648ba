"""This module covers text, and every other size, at the window's scale. The fonts are those that pygame_gui ships."""

import functools
import itertools
import re
import string
from collections.abc import Iterator
from importlib import resources
from typing import NamedTuple

import pygame
from rich.text import Text

from render.text.page import SIDE_STYLES, TableRow
from render.window import paint
from render.window.paint import Colour, Pair

TINY, SMALL, TEXT, NORMAL, LARGE, HUGE = 11, 12, 13, 14, 17, 30  # at a scale of 1
DESIGN_SIZE = (1280, 720)
LEAST_SCALE = 0.8
GROWTH, FULL_HD, ROOMIEST = 0.3, 1.5, 1.2
REGULAR, BOLD, MONO, EAST_ASIAN = (
    "NotoSans-Regular.ttf",
    "NotoSans-Bold.ttf",
    "FiraCode-Regular.ttf",
    "NotoSansJP-Regular.otf",
)
FIRST_EAST_ASIAN = "\u2e80"
STOPS = (",", ".", ":")  # which stay with the word before, though its colour may differ
LONGEST_RUN = 300  # characters
COLOURS = dict(zip(SIDE_STYLES, paint.SIDES, strict=True)) | {
    "dim": paint.FAINT,
    "yellow": paint.WARNING,
    "magenta": paint.DANGER,
    "green": paint.SAFE,
}


class Look(NamedTuple):
    size: int = NORMAL
    colour: Colour = paint.INK
    face: str = REGULAR
    is_struck_out: bool = False


Run = tuple[int, str, Look]  # how far across it starts, its letters, and how they look


def scale_in_a_window(size: tuple[int, int], preference: float) -> float:
    """Up to a full HD screen, most of any more room goes to show more. Beyond that, pixels are only finer."""
    fit = scale_for(size)
    usual = min(fit, max(1 + GROWTH * (fit - 1), fit * (1 + GROWTH * (FULL_HD - 1)) / FULL_HD))
    return max(LEAST_SCALE, round(20 * min(usual * preference, ROOMIEST * fit)) / 20)


def scale_for(size: tuple[int, int]) -> float:
    """Return the scale at which a picture is the same as at the design size."""
    return max(LEAST_SCALE, round(20 * min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])) / 20)


class Lettering:
    """Fonts die with pygame, so each window has its own."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self._font = functools.cache(self._open_font)
        self.render = functools.lru_cache(maxsize=4096)(self._render)
        self.width = functools.lru_cache(maxsize=16384)(self._width)
        for size, face in itertools.product((TINY, SMALL, TEXT, NORMAL, LARGE), (REGULAR, BOLD)):
            self._render(
                string.ascii_letters + string.digits + string.punctuation, Look(size, face=face)
            )  # a font is slow over each letter at first

    def px(self, size: float) -> int:
        return int(size * self.scale + 0.5) or 1

    def height(self, size: int = NORMAL) -> int:
        return self.px(1.36 * size)

    def write(self, surface: pygame.Surface, text: str, look: Look, **place: Pair) -> pygame.Rect:
        """`place` is one of a rectangle's points, such as topleft=(8, 8)."""
        image = self.render(text, look)
        box = image.get_rect(**place)
        surface.blit(image, box)
        return box

    def shortened(self, text: str, look: Look, room: int) -> str:
        text = text[:LONGEST_RUN]
        while len(text) > 1 and self.width(text, look) > room:
            text = text[: max(2, len(text) * (room + 20) // self.width(text, look))]
            text = text[:-2] + "\u2026"
        return text

    def wrap(self, text: Text, room: int, size: int = NORMAL) -> list[list[Run]]:
        """Break text into lines no wider than `room`. Those after the first hang a little under an indent."""
        look = Look(SMALL, face=MONO) if isinstance(text, TableRow) else Look(size)
        indent = (len(text.plain) - len(text.plain.lstrip(" "))) * self.width(" ", look)
        margin = indent + self.px(10) if indent else 0
        lines: list[list[Run]] = [[]]
        x, words = 0, list(self._words(text, look, room - margin))
        for (word, word_look), (following, _) in itertools.pairwise([*words, ("", look)]):
            stop = self.width(".", look) if following.startswith(STOPS) else 0
            if word == "\n" or (x > margin and x + self.width(word.rstrip(), word_look) + stop > room):
                lines.append([])
                x = margin
            if word != "\n":
                lines[-1].append((x, word, word_look))
                x += self.width(word, word_look)
        return lines

    def write_lines(self, surface: pygame.Surface, lines: list[list[Run]], left: int, top: int, step: int) -> None:
        for number, runs in enumerate(lines):
            for x, word, look in runs:
                self.write(surface, word.rstrip(" "), look, midleft=(left + x, top + (number + 0.5) * step))

    def _words(self, text: Text, look: Look, room: int) -> Iterator[tuple[str, Look]]:
        plain, spans = text.plain, text.spans
        edges = sorted({0, len(plain), *(span.start for span in spans), *(span.end for span in spans)})
        for start, end in itertools.pairwise(edges):
            styles = " ".join([str(text.style), *(str(span.style) for span in spans if span.start <= start < span.end)])
            styled = _styled(look, styles)
            for word in re.findall(r"\n|[^ \n]+ *| +", plain[start:end]):
                pieces = [word] if self.width(word.rstrip(), styled) <= room else list(word)
                yield from ((piece, styled) for piece in pieces)

    def _open_font(self, face: str, size: int) -> pygame.Font:
        return pygame.Font(str(resources.files("pygame_gui") / "data" / face), self.px(size))

    def _font_for(self, text: str, look: Look) -> pygame.Font:
        return self._font(EAST_ASIAN if max(text, default="") >= FIRST_EAST_ASIAN else look.face, look.size)

    def _width(self, text: str, look: Look) -> int:
        """Measure the picture that will be wanted anyway, since setting a word takes as long as drawing it."""
        word = text.rstrip(" ")
        space = self.render(" ", look._replace(colour=paint.INK)).width if word != text else 0
        return self.render(word, look).width + space * (len(text) - len(word))

    def _render(self, text: str, look: Look) -> pygame.Surface:
        try:
            image = self._font_for(text, look).render(text[:LONGEST_RUN], True, look.colour)
        except pygame.error:  # it has no width
            return pygame.Surface((0, 0))
        if look.is_struck_out:
            image.fill(look.colour, (0, image.height * 0.55, image.width, 1))
        return image


@functools.lru_cache(maxsize=256)
def _styled(look: Look, styles: str) -> Look:
    words = styles.split()
    colour = next((COLOURS[word] for word in reversed(words) if word in COLOURS), look.colour)
    return Look(look.size, colour, BOLD if "bold" in words and look.face != MONO else look.face, "strike" in words)
