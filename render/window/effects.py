"""This module covers fire, explosions and the other things that happen in a turn.

Each is a picture of its age, so time can run back.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from render.window import paint
from render.window.lettering import BOLD, SMALL, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas
from render.window.timeline import MOVING, RESULTS
from sim.core.events import Damaged, Event
from sim.core.scenario import Unit

TORPEDO: Colour = (150, 255, 170)
SHOT_SHARE = 0.55  # of the firing that one shot lasts
BEAM_FLIGHT, TORPEDO_FLIGHT = 0.25, 0.7  # of that, before it lands
FLASH = 0.2  # of a turn's showing
SPARKS = 9

Where = Callable[[int], Pair]


class Volley(NamedTuple):
    ship: int
    target: int
    is_torpedo: bool
    hits: bool
    delay: float  # from 0 to 1


class Happening(NamedTuple):
    ship: int
    start: float  # share of the turn's showing
    colour: Colour
    word: str
    other: int | None = None  # to which a line leads


class Effects:
    """These are the effects of one turn."""

    def __init__(
        self,
        happened: Sequence[Event],
        units: Sequence[Unit],
        shots: Iterable[tuple[int, int, bool, bool]],
        happenings: Iterable[Happening | None],
        wrecks: Mapping[int, float],
        flashes: Set[int] = frozenset(),
    ) -> None:
        """A shot is the first four fields of a volley. A wreck has its moment, and a flash is a lesser loss."""
        self._units, self.wrecks, self._flashes = units, wrecks, flashes
        hits: dict[tuple[int, int, bool], bool] = {}
        for ship, target, is_torpedo, is_hit in shots:
            hits[ship, target, is_torpedo] = hits.get((ship, target, is_torpedo), False) or is_hit
        self.damage: Counter[int] = Counter()
        for event in happened:
            if isinstance(event, Damaged):
                self.damage[event.ship] += event.points
        self.volleys = [Volley(*key, hit, (0.618 * number) % 1) for number, (key, hit) in enumerate(hits.items())]
        self.happenings = list({(each.ship, each.start): each for each in happenings if each}.values())

    @property
    def involved(self) -> set[int]:
        firing = {ship for volley in self.volleys for ship in (volley.ship, volley.target)}
        return firing | set(self.wrecks) | {each.ship for each in self.happenings}

    def draw_under(self, canvas: Canvas, share: float, where: Where, only: int | None, faint: float = 0.26) -> None:
        """Once the firing is over it stays, faintly, so that a paused turn can be read."""
        for volley, age in self._in_flight(share):
            self._draw_volley(canvas, volley, age, where)
        for volley in self.volleys if share >= RESULTS else ():
            is_picked = only in (volley.ship, volley.target)
            strength = (faint + 0.5 if is_picked else faint if only is None else 0.4 * faint) * (
                1 if volley.hits else 0.5
            )
            colour = paint.dimmed(paint.SIDES[self._units[volley.ship].side], strength)
            paint.hairline(canvas.surface, colour, (where(volley.ship), where(volley.target)))
        for ship in (ship for ship, start in self.wrecks.items() if share >= start + FLASH / 2):
            (x, y), arm = where(ship), canvas.lettering.px(4)
            for slope in (1, -1):
                colour = paint.dimmed(paint.SIDES[self._units[ship].side], 0.7)
                paint.stroke(canvas.surface, colour, (x - arm, y - slope * arm), (x + arm, y + slope * arm), 2)

    def draw_over(self, canvas: Canvas, share: float, where: Where) -> None:
        for volley, age in self._in_flight(share):
            arrival = TORPEDO_FLIGHT if volley.is_torpedo else BEAM_FLIGHT
            if volley.hits and age > arrival:
                size = canvas.lettering.px(24 if volley.is_torpedo else 16)
                paint.glow(canvas.surface, paint.BLAST, where(volley.target), size, 0.8 * (1 - age) / (1 - arrival))
        for ship, start in self.wrecks.items():
            explode(canvas, where(ship), 16 + min(40, 5 * math.sqrt(self._units[ship].hull)), (share - start) / FLASH)
        for ship in self._flashes - set(self.wrecks):
            explode(canvas, where(ship), 16, (share - RESULTS) / FLASH)
        for each in self.happenings:
            _draw_happening(canvas, each, (share - each.start) / (1.25 * FLASH), where)
        if 0 <= (age := (share - RESULTS) / (1 - RESULTS)) < 1:
            for ship in self.damage.keys() - self.wrecks.keys():
                _float_up(canvas, f"-{self.damage[ship]}", paint.BLAST, where(ship), age)

    def _in_flight(self, share: float) -> Iterator[tuple[Volley, float]]:
        firing = (share - MOVING) / (RESULTS - MOVING)
        for volley in self.volleys if 0 < firing < 1 else ():
            if 0 < (age := (firing - volley.delay * (1 - SHOT_SHARE)) / SHOT_SHARE) < 1:
                yield volley, age

    def _draw_volley(self, canvas: Canvas, volley: Volley, age: float, where: Where) -> None:
        surface, px = canvas.surface, canvas.lettering.px
        start, end = where(volley.ship), where(volley.target)
        if not volley.hits:
            end = end[0] + px(14) * math.sin(40 * volley.delay), end[1] + px(14) * math.cos(40 * volley.delay)
        colour = TORPEDO if volley.is_torpedo else paint.SIDES[self._units[volley.ship].side]
        arrival = TORPEDO_FLIGHT if volley.is_torpedo else BEAM_FLIGHT
        head = paint.between(start, end, min(1.0, age / arrival))
        if volley.is_torpedo and age < arrival:
            paint.stroke(surface, paint.dimmed(colour, 0.5), paint.between(start, head, 0.75), head)
            paint.glow(surface, colour, head, px(10))
        elif not volley.is_torpedo:
            strength = min(1.0, 2.5 * (1 - age)) * (1.0 if volley.hits else 0.45)
            core = paint.dimmed(paint.blend(colour, paint.WHITE, 0.4), strength)
            if volley.hits:
                paint.stroke(surface, paint.dimmed(colour, 0.4 * strength), start, head, px(2.6))
            paint.hairline(surface, core, (start, head))


def explode(canvas: Canvas, centre: Pair, size: float, age: float) -> None:
    """Nothing is drawn unless its age is from 0 to 1."""
    if not 0 <= age < 1:
        return
    surface, radius, (x, y) = canvas.surface, canvas.lettering.px(size), centre
    paint.glow(surface, paint.SUN, centre, 1.3 * radius, 1 - age)
    paint.glow(surface, paint.WHITE, centre, 0.7 * radius, 1 - 1.6 * age)
    paint.ring(surface, paint.dimmed(paint.BLAST, 0.8 * (1 - age)), centre, radius * math.sqrt(age))
    for spark in range(SPARKS):
        reach = radius * math.sqrt(age) * (0.6 + spark * 0.37 % 0.8)
        tip = x + reach * math.sin(2.4 * spark), y + reach * math.cos(2.4 * spark)
        paint.stroke(surface, paint.dimmed(paint.BLAST, 1.2 - age), paint.between(centre, tip, 0.8), tip)


def _draw_happening(canvas: Canvas, happening: Happening, age: float, where: Where) -> None:
    if not 0 <= age < 1:
        return
    surface, px, centre = canvas.surface, canvas.lettering.px, where(happening.ship)
    paint.ring(surface, paint.dimmed(happening.colour, 1 - age * age), centre, px(8 + 22 * age))
    if happening.colour == paint.JUMP:
        paint.glow(surface, paint.JUMP, centre, px(36), 1 - age)
    if happening.other is not None:
        paint.stroke(surface, paint.dimmed(happening.colour, 0.5), where(happening.other), centre)
        paint.glow(surface, happening.colour, paint.between(where(happening.other), centre, min(1, 1.5 * age)), px(8))
    _float_up(canvas, happening.word, happening.colour, (centre[0], centre[1] - px(14)), age)


def _float_up(canvas: Canvas, text: str, colour: Colour, at: Pair, age: float) -> None:
    surface, _, lettering = canvas
    if text and paint.is_near(at):
        x, y = at[0], at[1] - lettering.px(10 + 12 * age)
        lettering.write(surface, text, Look(SMALL, paint.BLACK, BOLD), midbottom=(x + 1, y + 1))
        lettering.write(surface, text, Look(SMALL, colour, BOLD), midbottom=(x, y))
