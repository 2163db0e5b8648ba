"""This module converts from the field, in inches with y north, to the screen, in pixels with y down."""

import math
from collections.abc import Iterable, Sequence

import attrs
import pygame

from render.window.paint import Pair

MIN_SCALE = 0.0002
MAX_SCALE = 200.0
MARGIN = 4.0  # inches round the action
FILL = 0.9  # the share of the view that those take up
FOLLOW_SECONDS = 0.45
NEAR = 2  # pixels


@attrs.define
class Camera:
    size: tuple[int, int]
    x: float = 0.0
    y: float = 0.0
    scale: float = 5.0  # pixels to the inch
    is_following: bool = True

    def to_screen(self, x: float, y: float) -> Pair:
        return self.size[0] / 2 + (x - self.x) * self.scale, self.size[1] / 2 - (y - self.y) * self.scale

    def all_to_screen(self, spots: Iterable[Pair]) -> list[Pair]:
        return [self.to_screen(x, y) for x, y in spots]

    def to_field(self, pixel: Pair) -> Pair:
        return self.x + (pixel[0] - self.size[0] / 2) / self.scale, self.y - (pixel[1] - self.size[1] / 2) / self.scale

    def pan(self, right: float, down: float) -> None:
        """Drag the field by so many pixels."""
        self.x, self.y, self.is_following = self.x - right / self.scale, self.y + down / self.scale, False

    def zoom(self, factor: float, about: Pair) -> None:
        """The spot under `about` stays there."""
        spot = self.to_field(about)
        self.scale = min(max(self.scale * factor, MIN_SCALE), MAX_SCALE)
        now = self.to_screen(*spot)
        self.pan(about[0] - now[0], about[1] - now[1])

    def shows(self, points: Iterable[Pair]) -> bool:
        view = pygame.FRect((0, 0), self.size).scale_by((1 + FILL) / 2)
        return all(map(view.collidepoint, self.all_to_screen(points)))

    def framing(self, points: Sequence[Pair], bounds: pygame.FRect | None) -> "Camera":
        """Return a camera that has these points in view, and as little as may be beyond the bounds."""
        xs, ys = [x for x, _ in points], [y for _, y in points]
        width, height = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
        scale = max(MIN_SCALE, FILL * min(self.size[0] / width, self.size[1] / height))
        view = pygame.FRect(0, 0, self.size[0] / scale, self.size[1] / scale)
        view.center = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        x, y = view.clamp(bounds).center if bounds else ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
        return Camera(self.size, x, y, scale)

    def filling(self, bounds: pygame.FRect, points: Sequence[Pair]) -> "Camera":
        """Return it zoomed in until the bounds fill the view, as far as these points can stay in it."""
        kept = pygame.FRect(points[0], (0, 0)).unionall([(each, (0, 0)) for each in points]).inflate(2, 2)
        fills = max(self.size[0] / bounds.width, self.size[1] / bounds.height)
        scale = max(self.scale, min(fills, self.size[0] / kept.width, self.size[1] / kept.height))
        view = pygame.FRect(0, 0, self.size[0] / scale, self.size[1] / scale).move_to(center=(self.x, self.y))
        inside = kept.clamp(view)
        return Camera(self.size, *view.move(kept.x - inside.x, kept.y - inside.y).clamp(bounds).center, scale)

    def follow(self, aim: "Camera", seconds: float) -> None:
        """Ease towards another camera's view, unless the user has taken over."""
        if not self.is_following:
            return
        is_there = math.dist(self.to_screen(*aim.to_field((0, 0))), (0, 0)) + abs(self.x - aim.x) * self.scale < NEAR
        share = 1.0 if is_there else min(1.0, seconds / FOLLOW_SECONDS)
        self.x, self.y = self.x + (aim.x - self.x) * share, self.y + (aim.y - self.y) * share
        self.scale = aim.scale if share == 1 else self.scale * (aim.scale / self.scale) ** share
