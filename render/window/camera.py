"""This module converts from the field, in inches with y north, to the screen, in pixels with y down."""

from collections.abc import Iterable, Sequence

import attrs

from render.window.paint import Pair

MIN_SCALE = 0.0002
MAX_SCALE = 200.0
MARGIN = 4.0  # inches round the action
FILL = 0.9  # the share of the view that those take up
FOLLOW_SECONDS = 0.45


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

    def follow(self, points: Sequence[Pair], seconds: float) -> None:
        """Ease towards framing these points, unless the user has taken over."""
        if not self.is_following or not points:
            return
        xs, ys = [x for x, _ in points], [y for _, y in points]
        width, height = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
        scale = max(MIN_SCALE, FILL * min(self.size[0] / width, self.size[1] / height))
        share = min(1.0, seconds / FOLLOW_SECONDS)
        self.x += ((min(xs) + max(xs)) / 2 - self.x) * share
        self.y += ((min(ys) + max(ys)) / 2 - self.y) * share
        self.scale *= (scale / self.scale) ** share
