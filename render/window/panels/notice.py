"""This module holds a line or two laid over the map."""

import pygame
from rich.text import Text

from render.window import paint
from render.window.lettering import TEXT, Lettering


def draw_notice(surface: pygame.Surface, lettering: Lettering, text: Text, **place: tuple[float, float]) -> None:
    """It is moved, if need be, to lie on the surface."""
    px, step = lettering.px, lettering.height(TEXT)
    lines = lettering.wrap(text, min(px(640), surface.width - px(40)), TEXT)
    width = max((x + lettering.width(word, look) for runs in lines for x, word, look in runs), default=0)
    box = pygame.Rect(0, 0, width + px(20), len(lines) * step + px(10)).move_to(**place).clamp(surface.get_rect())
    pygame.draw.rect(surface, paint.RAISED, box, border_radius=px(5))
    lettering.write_lines(surface, lines, box.left + px(10), box.top + px(5), step)
