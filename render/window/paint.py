"""Colours and lettering."""

import functools

import pygame

Colour = tuple[int, int, int]

SPACE: Colour = (7, 9, 18)
GRID: Colour = (22, 27, 44)
PANEL: Colour = (16, 20, 34)
INK: Colour = (222, 226, 236)
FAINT: Colour = (135, 144, 168)
SUN: Colour = (255, 120, 30)
JUMP: Colour = (170, 140, 255)
BLAST: Colour = (255, 220, 130)
SIDES: tuple[Colour, ...] = ((90, 200, 255), (255, 105, 105))

SMALL, NORMAL, LARGE = 17, 22, 32


def blend(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * min(max(share, 0.0), 1.0)) for x, y in zip(a, b, strict=True))
    return red, green, blue


class Lettering:
    """Fonts die with pygame, so each window has its own."""

    def __init__(self) -> None:
        self._fonts = {size: pygame.font.Font(None, size) for size in (SMALL, NORMAL, LARGE)}
        self.render = functools.lru_cache(maxsize=2048)(self._render)

    def _render(self, text: str, size: int, colour: Colour) -> pygame.Surface:
        return self._fonts[size].render(text[:300], True, colour)

    def write(
        self, surface: pygame.Surface, text: str, size: int, colour: Colour, **place: tuple[float, float]
    ) -> None:
        """`place` is one of a rectangle's points, such as topleft=(8, 8)."""
        image = self.render(text, size, colour)
        surface.blit(image, image.get_rect(**place))
