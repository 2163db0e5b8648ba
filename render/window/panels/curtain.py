"""This module draws the screen that hides one player's orders and fog from the next."""

import pygame

from render.window import paint
from render.window.lettering import BOLD, HUGE, LARGE, NORMAL, Lettering, Look


def draw_curtain(surface: pygame.Surface, lettering: Lettering, name: str, side: int, turn: int) -> None:
    (x, y), px = surface.get_rect().center, lettering.px
    surface.fill(paint.SPACE)
    paint.badge(surface, side, (x, y - px(100)), px(18))
    lettering.write(surface, f"{name} to play", Look(HUGE, paint.SIDES[side], BOLD), center=(x, y - px(40)))
    lettering.write(surface, f"Turn {turn}", Look(LARGE), center=(x, y))
    words = "When the others have looked away, click or press Enter."
    lettering.write(surface, words, Look(NORMAL, paint.FAINT), center=(x, y + px(40)))
