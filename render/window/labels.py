"""This module covers setting names beside their units, so that none covers another."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pygame

from render.window import paint
from render.window.lettering import TINY, Lettering, Look

# Where a label may stand, best first: the direction, and which of the label's points faces the unit.
SLOTS = (
    (1, 0, "midleft"),
    (-1, 0, "midright"),
    (0, -1, "midbottom"),
    (0, 1, "midtop"),
    (0.8, -0.8, "bottomleft"),
    (0.8, 0.8, "topleft"),
    (-0.8, -0.8, "bottomright"),
    (-0.8, 0.8, "topright"),
)
REACHES = (1, 13, 26, 40)  # beyond the symbol; from the second on, a line leads back to it
NEAR = 2  # heights of a label within which another symbol could be taken for its own, so that it too has a line
LONGEST = 150
SHADE = (110, 110, 120)


class Label(NamedTuple):
    unit: int
    text: str
    look: Look
    symbol: pygame.Rect


class Labeller:
    """A label stays where it was while that is free and near, so that labels do not flicker."""

    def __init__(self) -> None:
        self.boxes: dict[int, pygame.Rect] = {}
        self._places: dict[int, int] = {}

    def draw(
        self,
        surface: pygame.Surface,
        lettering: Lettering,
        labels: Iterable[Label],
        in_use: list[pygame.Rect],
        is_on_ground: bool = False,
    ) -> None:
        """Draw the most important labels first.

        In space, those that find no room are counted, as "+3", beside one that did.
        """
        labels, edge = list(labels), surface.get_rect()
        taken = [label.symbol for label in labels] + in_use
        self.boxes, crowded, symbols = {}, [], [label.symbol for label in labels]
        for label in labels:
            image = lettering.render(lettering.shortened(label.text, label.look, lettering.px(LONGEST)), label.look)
            for place, box in self._boxes_for(label, image, lettering):
                if edge.contains(box) and box.inflate(lettering.px(2), -lettering.px(3)).collidelist(taken) < 0:
                    self._places[label.unit], self.boxes[label.unit] = place, box
                    taken.append(box.inflate(lettering.px(8), 0))
                    if (
                        place >= len(SLOTS)
                        or len(box.inflate(NEAR * box.height, box.height).collidelistall(symbols)) > 1
                    ):
                        _lead(surface, label, box, SLOTS[place % len(SLOTS)][2])
                    if is_on_ground:  # which is too busy to read against
                        surface.fill(SHADE, box.inflate(2, -2), special_flags=pygame.BLEND_RGB_MULT)
                    surface.blit(image, box)
                    break
            else:
                crowded.append(label.symbol.center)
        self._count(surface, lettering, [] if is_on_ground else crowded)

    def _boxes_for(
        self, label: Label, image: pygame.Surface, lettering: Lettering
    ) -> Iterator[tuple[int, pygame.Rect]]:
        last, places = self._places.get(label.unit, 0), range(len(SLOTS) * len(REACHES))
        nearer = last - last % len(SLOTS)
        (x, y), least = label.symbol.center, label.symbol.width / 2 + 1
        for place in itertools.chain(places[:nearer], [last], places[nearer:]):
            across, down, point = SLOTS[place % len(SLOTS)]
            reach = least + lettering.scale * REACHES[place // len(SLOTS)]
            yield place, image.get_rect(**{point: (x + across * reach, y + down * reach)})

    def _count(self, surface: pygame.Surface, lettering: Lettering, crowded: list[tuple[int, int]]) -> None:
        cell = lettering.px(120)
        first = {(x // cell, y // cell): (x, y) for x, y in reversed(crowded)}
        for key, count in Counter((x // cell, y // cell) for x, y in crowded).items():
            image = lettering.render(f"+{count}", Look(TINY))
            box = image.get_rect(center=first[key])
            pygame.draw.rect(surface, paint.RAISED, box.inflate(4, 0), border_radius=4)
            surface.blit(image, box)


def _lead(surface: pygame.Surface, label: Label, box: pygame.Rect, point: str) -> None:
    end, centre = pygame.Vector2(getattr(box, point)), pygame.Vector2(label.symbol.center)
    start, colour = centre.move_towards(end, label.symbol.width / 3), paint.dimmed(label.look.colour, 0.75)
    foot = min(box.bottomleft, box.bottomright, key=centre.distance_to), box.bottomleft, box.bottomright
    if centre.y > box.bottom or centre.x < box.left or centre.x > box.right:
        pygame.draw.lines(surface, colour, False, [start, *((x, y - 2) for x, y in foot)])
    else:
        pygame.draw.line(surface, colour, start, end)
