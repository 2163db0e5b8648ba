"""This module covers fire, explosions and the other things that happen in a turn.

Each is a picture of its age, so time can run back.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from render.chart.fire import Barrage, Volley
from render.window import paint
from render.window.lettering import BOLD, LARGE, SMALL, Look
from render.window.paint import Colour, Pair
from render.window.scene import Canvas, Focus
from render.window.sound import Cue
from render.window.timeline import MOVING, RESULTS
from sim.core.scenario import Unit

TORPEDO: Colour = (150, 255, 170)
SHOT_SHARE = 0.7  # of its barrage that one shot lasts
BEAM_FLIGHT, TORPEDO_FLIGHT = 0.25, 0.55  # of that, before it lands
LANDED = 0.4  # of a barrage, after which its damage shows
FLASH = 0.2  # of a turn's showing
SPARKS = 9
HEAVIEST_BEAM = 5  # pixels

Where = Callable[[int], Pair]


class Happening(NamedTuple):
    ship: int
    start: float  # share of the turn's showing
    colour: Colour
    word: str
    other: int | None = None  # to which a line leads


class Effects:
    """These are the effects of one turn. Its fire plays a target at a time."""

    def __init__(
        self,
        barrages: Sequence[Barrage],
        units: Sequence[Unit],
        happenings: Iterable[Happening | None],
        wrecks: Mapping[int, float],
        flashes: Set[int] = frozenset(),
    ) -> None:
        """A wreck has its moment, and a flash is a lesser loss."""
        self.barrages, self._units, self.wrecks, self._flashes = barrages, units, wrecks, flashes
        self.volleys = [volley for each in barrages for volley in each.volleys]
        self.happenings = list({(each.ship, each.start): each for each in happenings if each}.values())

    @property
    def involved(self) -> set[int]:
        firing = {ship for volley in self.volleys for ship in (volley.ship, volley.target)}
        return firing | set(self.wrecks) | {each.ship for each in self.happenings}

    def landed_by(self, share: float) -> Sequence[Barrage]:
        return self.barrages[: max(0, math.floor(self._place_at(share) + 1 - LANDED))]

    def barrage_at(self, share: float) -> Barrage | None:
        place = self._place_at(share)
        return self.barrages[int(place)] if 0 < place < len(self.barrages) else None

    def cues(self) -> Iterator[tuple[float, Cue]]:
        """Yield each sound with its share of the turn's showing."""
        step = (RESULTS - MOVING) / max(1, len(self.barrages))
        for number, each in enumerate(self.barrages):
            yield MOVING + step * number, Cue.TORPEDO if each.volleys[0].is_torpedo else Cue.BEAM
            yield from [(MOVING + step * (number + LANDED), Cue.HIT)] * (each.damage > 0)
        yield from ((start, Cue.BLAST) for start in set(self.wrecks.values()))
        yield from (
            (start, Cue.BELL) for start in {each.start for each in self.happenings if each.colour == paint.WHITE}
        )

    def draw_under(self, canvas: Canvas, share: float, where: Where, focus: Focus, faint: float = 0.26) -> None:
        """Once the firing is over it stays, faintly, so that a paused turn can be read."""
        for volley, age, lot in self._in_flight(share):
            self._draw_volley(canvas, volley, age, lot, where)
        for volley in self.volleys if share >= RESULTS and not focus.is_planning else ():
            is_picked = focus.unit in (volley.ship, volley.target)
            strength = faint + 0.5 if is_picked else faint if focus.unit is None else 0.4 * faint
            colour = paint.dimmed(paint.SIDES[self._units[volley.ship].side], strength * (1 if volley.rolled else 0.5))
            paint.hairline(canvas.surface, colour, (where(volley.ship), where(volley.target)))
        for ship in (ship for ship, start in self.wrecks.items() if share >= start + FLASH / 2):
            (x, y), arm = where(ship), canvas.lettering.px(4)
            for slope in (1, -1):
                colour = paint.dimmed(paint.SIDES[self._units[ship].side], 0.7)
                paint.stroke(canvas.surface, colour, (x - arm, y - slope * arm), (x + arm, y + slope * arm), 2)

    def draw_over(self, canvas: Canvas, share: float, where: Where, focus: Focus) -> None:
        px, now = canvas.lettering.px, self.barrage_at(share)
        if now is not None:
            age = self._place_at(share) % 1
            paint.ring(canvas.surface, paint.dimmed(paint.WHITE, 0.8), where(now.target), px(22), 1)
            if now.is_fatal:
                explode(canvas, where(now.target), 30, (age - LANDED) / (1 - LANDED))
            elif now.damage and age > LANDED / 2:
                size = px(min(34, 14 + 3 * math.sqrt(now.damage)))
                paint.glow(canvas.surface, paint.BLAST, where(now.target), size, 1.1 - age)
        for ship, start in self.wrecks.items():
            explode(canvas, where(ship), 16 + min(40, 5 * math.sqrt(self._units[ship].hull)), (share - start) / FLASH)
        for ship in self._flashes - set(self.wrecks):
            explode(canvas, where(ship), 16, (share - RESULTS) / FLASH)
        for happening in self.happenings:
            _draw_happening(canvas, happening, (share - happening.start) / (1.25 * FLASH), where)
        for each in () if focus.is_planning else self.landed_by(share):
            if each.damage or each is now:
                figure = f"-{each.damage}" if each.damage else "miss"
                colour = paint.DANGER if each.is_fatal else paint.BLAST
                _float_up(canvas, figure, Look(LARGE if each is now else SMALL, colour, BOLD), where(each.target), 0.2)

    def _place_at(self, share: float) -> float:
        """Return how many barrages have been played."""
        return (share - MOVING) / (RESULTS - MOVING) * len(self.barrages)

    def _in_flight(self, share: float) -> Iterator[tuple[Volley, float, float]]:
        barrage = self.barrage_at(share)
        for number, volley in enumerate(barrage.volleys if barrage else ()):
            lot = 0.618 * number % 1
            if 0 < (age := (self._place_at(share) % 1 - lot * (1 - SHOT_SHARE)) / SHOT_SHARE) < 1:
                yield volley, age, lot

    def _draw_volley(self, canvas: Canvas, volley: Volley, age: float, lot: float, where: Where) -> None:
        """A beam is as heavy as its damage, and one that misses goes wide."""
        surface, px = canvas.surface, canvas.lettering.px
        start, end = where(volley.ship), where(volley.target)
        if not volley.rolled:
            end = end[0] + px(14) * math.sin(40 * lot), end[1] + px(14) * math.cos(40 * lot)
        colour = TORPEDO if volley.is_torpedo else paint.SIDES[self._units[volley.ship].side]
        arrival = TORPEDO_FLIGHT if volley.is_torpedo else BEAM_FLIGHT
        head = paint.between(start, end, min(1.0, age / arrival))
        if volley.is_torpedo and age < arrival:
            paint.stroke(surface, paint.dimmed(colour, 0.5), paint.between(start, head, 0.75), head)
            paint.glow(surface, colour, head, px(10))
        elif not volley.is_torpedo:
            strength = min(1.0, 2.5 * (1 - age)) * (1.0 if volley.rolled else 0.45)
            if volley.rolled:
                weight = min(HEAVIEST_BEAM, 1 + math.sqrt(volley.rolled))
                paint.stroke(surface, paint.dimmed(colour, 0.6 * strength), start, head, px(weight))
            paint.hairline(surface, paint.dimmed(paint.blend(colour, paint.WHITE, 0.4), strength), (start, head))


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
    _float_up(canvas, happening.word, Look(SMALL, happening.colour, BOLD), (centre[0], centre[1] - px(14)), age)


def _float_up(canvas: Canvas, text: str, look: Look, at: Pair, age: float) -> None:
    surface, _, lettering = canvas
    if text and paint.is_near(at):
        x, y = at[0], at[1] - lettering.px(10 + 12 * age)
        lettering.write(surface, text, look._replace(colour=paint.BLACK), midbottom=(x + 1, y + 1))
        lettering.write(surface, text, look, midbottom=(x, y))
