"""This module draws a ship's diagram: her systems, with each weapon's arcs, and what is lost crossed off."""

import functools
import itertools
from collections.abc import Sequence

import attrs
import pygame

from render.text.sheet import Icon
from render.window import paint
from render.window.lettering import BOLD, TINY, Lettering, Look
from render.window.panels.rows import Picture, Spot

PITCH, BOW, STERN = 31, 26, 12  # at a scale of 1
USUAL_ABREAST = 5


def diagram(icons: Sequence[Icon], side: int) -> Picture:
    lost = [each.words for each in icons if each.is_lost]
    return Picture(functools.partial(_draw, icons, side), f"Crossed off: {', '.join(lost)}" * bool(lost))


def _draw(
    icons: Sequence[Icon], side: int, image: pygame.Surface, box: pygame.Rect, lettering: Lettering
) -> tuple[int, list[Spot]]:
    px, pitch = lettering.px, lettering.px(PITCH)
    most = min(box.width // pitch - 1, max(USUAL_ABREAST, len(icons) // 4))
    ranks = [rank for deck in range(3) for rank in _ranks([each for each in icons if each.deck == deck], most)]
    top = box.top + px(BOW)
    bottom, beam = top + len(ranks) * pitch, (max(map(len, ranks)) + 0.7) * pitch / 2
    starboard = [(0.0, box.top + px(2)), (max(len(ranks[0]) * pitch / 2, 0.6 * beam), top), (beam, top + 0.8 * pitch)]
    starboard += [(beam, bottom - px(4)), (0.85 * beam, bottom + px(STERN)), (0.55 * beam, bottom + px(4))]
    outline = [(box.centerx + way * x, y) for way in (1, -1) for x, y in starboard[::way]]
    pygame.draw.polygon(image, paint.dimmed(paint.SIDES[side], 0.12), outline)
    pygame.draw.aalines(image, paint.dimmed(paint.SIDES[side], 0.7), True, outline)
    spots = []
    for number, rank in enumerate(ranks):
        for place, icon in enumerate(rank):
            centre = box.centerx + (place - (len(rank) - 1) / 2) * pitch, top + (number + 0.5) * pitch
            cell = pygame.Rect(0, 0, pitch - px(4), pitch - px(4)).move_to(center=centre)
            image.blit(_image(attrs.evolve(icon, words=""), cell.width, lettering), cell)
            spots.append(Spot(cell, icon.words + " (out of action)" * icon.is_lost))
    return bottom + px(STERN + 4) - box.top, spots


def _ranks(icons: list[Icon], most: int) -> list[list[Icon]]:
    """They are as even as can be, and the longer lie aft."""
    count = -(-len(icons) // most)
    edges = [len(icons) * number // count for number in range(count + 1)] if icons else []
    return [icons[start:end] for start, end in itertools.pairwise(edges)]


@functools.lru_cache(maxsize=512)
def _image(icon: Icon, size: int, lettering: Lettering) -> pygame.Surface:
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    cell = image.get_rect()
    colour, radius = paint.dimmed(paint.INK, 0.4 if icon.is_lost else 1.0), cell.width / 2
    for first, last in icon.arcs:
        rim = (pygame.Vector2(0, -radius).rotate(first + (last - first) * step / 4) + cell.center for step in range(5))
        pygame.draw.polygon(image, paint.dimmed(paint.BLAST, 0.3 if icon.is_lost else 0.9), [cell.center, *rim])
    if icon.arcs:
        paint.ring(image, paint.PANEL, cell.center, 0.74 * radius, 0)
        paint.ring(image, paint.dimmed(colour, 0.5), cell.center, 0.74 * radius)
    else:
        pygame.draw.rect(image, paint.PANEL, cell.scale_by(0.88), border_radius=lettering.px(4))
        pygame.draw.rect(image, paint.dimmed(colour, 0.6), cell.scale_by(0.88), 1, lettering.px(4))
    lettering.write(image, icon.letters, Look(TINY, colour, BOLD), center=cell.center)
    if icon.is_lost:
        paint.cross(image, paint.DANGER, cell.scale_by(0.8), 2)
    return image
