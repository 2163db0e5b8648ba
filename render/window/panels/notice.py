"""This module holds a line or two laid over the map."""

import pygame
from rich.text import Text

from render.window import paint
from render.window.lettering import TEXT, Lettering
from render.window.paint import Pair

TIP = 340  # the widest, at a scale of 1


def draw_notice(
    surface: pygame.Surface, lettering: Lettering, text: Text, size: int = TEXT, widest: int = 640, **place: Pair
) -> pygame.Rect:
    """It is moved, if need be, to lie on the surface."""
    px, step = lettering.px, lettering.height(size)
    lines = lettering.wrap(text, min(px(widest), surface.width - px(40)), size)
    width = max((x + lettering.width(word, look) for runs in lines for x, word, look in runs), default=0)
    box = pygame.Rect(0, 0, width + px(20), len(lines) * step + px(10)).move_to(**place).clamp(surface.get_rect())
    pygame.draw.rect(surface, paint.RAISED, box, border_radius=px(5))
    pygame.draw.rect(surface, paint.CHOSEN, box, 1, border_radius=px(5))
    lettering.write_lines(surface, lines, box.left + px(10), box.top + px(5), step)
    return box


def draw_tip(surface: pygame.Surface, lettering: Lettering, text: Text, pointer: Pair) -> None:
    """It keeps to the side of the pointer that has more room."""
    (x, y), gap = pointer, lettering.px(18)
    is_left, is_above = x > 0.7 * surface.width, y > 0.8 * surface.height
    corner = ("bottom" if is_above else "top") + ("right" if is_left else "left")
    at = x - gap if is_left else x + gap, y - gap if is_above else y + gap
    draw_notice(surface, lettering, text, TEXT, TIP, **{corner: at})
