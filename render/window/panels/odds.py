"""This module holds the graph above the timeline: each side's chance after every turn, drawn as the figures come in."""

import itertools
from collections.abc import Callable

import pygame

from render.window import paint
from render.window.layout import Layout
from render.window.lettering import SMALL, TINY, Lettering, Look
from render.window.playback import Playback
from sim.batch.background_odds import Book
from sim.batch.odds import ending_of
from sim.batch.tally import Rates
from sim.compiler.progress import compiling_in_words
from sim.core.scenario import Scenario
from sim.core.victory import BOTH

TITLE = "Odds under the bots"
NOTE = Look(TINY, paint.FAINT)
STRENGTH = 0.62  # of a side's colour
SMOOTHING = 2


class OddsGraph:
    """The first side's chance hangs from the top and the second's rises from the foot. Any others pile on in turn."""

    def __init__(
        self, book: Book, layout: Layout, x_of: Callable[[float], float], lettering: Lettering, playback: Playback
    ) -> None:
        self.book, self._key, self._x_of, self._lettering, self._playback = (
            book,
            layout.odds_key,
            x_of,
            lettering,
            playback,
        )
        self._ending, self._sides = ending_of(playback.record), playback.record.scenario.contenders
        self._leaders = list(map(playback.record.scenario.leader_of, self._sides))
        left, right, top = (
            round(x_of(0)),
            round(x_of(max(1, playback.timeline.turns))),
            layout.graph.top + lettering.px(6),
        )
        self.plot = pygame.Rect(left, top, right - left, layout.graph.bottom - top)
        self._image, self._drawn = pygame.Surface(self.plot.size), list[Rates | None]()

    def in_words(self, turn: int) -> str:
        rates = self.book.turns[turn] if turn < len(self.book.turns) else None
        if rates is None:
            return ""
        shares = [
            f"{name} {count / rates.battles:.0%}"
            for name, count in rates.winners.items()
            if count or name in self._sides
        ]
        failed = f", of which {len(rates.failures):,} raised an error" if rates.failures else ""
        return f"Odds afterwards {', '.join(shares)}, from {rates.battles:,} play-outs{failed}"

    def draw(self, surface: pygame.Surface) -> None:
        turns, plot = [*self.book.turns, *self._ending], self.plot
        if turns != self._drawn:
            self._image = draw_odds(plot.size, self._playback.record.scenario, turns, self._lettering)
            self._drawn = turns
        surface.blit(self._image, plot)
        surface.fill(paint.INK, (self._x_of(self._playback.timeline.time), plot.top, 1, plot.height))
        book = self.book
        if book.trouble or not any(book.turns):
            wait = compiling_in_words().rstrip(".") if book.is_compiling else "Playing it out"
            words = f"No more odds: {book.trouble}" if book.trouble else wait
            self._lettering.write(surface, words, Look(SMALL), center=plot.center)
        self._draw_key(surface, turns[self._playback.timeline.moment.shown])

    def _draw_key(self, surface: pygame.Surface, now: Rates | None) -> None:
        lettering, key = self._lettering, self._key.inflate(-self._lettering.px(20), 0)
        upper, middle, lower = (self.plot.top + self.plot.height * share for share in (0.16, 0.5, 0.84))
        is_settled = self.book.is_done or self.book.trouble
        lettering.write(surface, TITLE, Look(SMALL), midleft=(key.left, upper))
        lettering.write(surface, "G hides them" if is_settled else "Rough as yet", NOTE, midleft=(key.left, middle))
        if now is None:
            return
        rest = now.battles - sum(now.winners[side] for side in self._sides)
        shared = now.winners.get(BOTH, 0)
        others = "Neither" if not shared else "Both" if shared == rest else "Both or neither"
        rows = [
            (name, paint.SIDES[side], now.winners[name]) for name, side in zip(self._sides, self._leaders, strict=True)
        ]
        if len(rows) == 2:
            placed = [(rows[0], upper), (rows[1], lower), *[((others, paint.FAINT, rest), middle)] * bool(rest)]
        else:  # there is room for the three likeliest
            placed = list(zip(sorted(rows, key=lambda row: -row[2]), (upper, middle, lower), strict=False))
        for (name, colour, count), y in placed:
            look = Look(SMALL, colour)
            lettering.write(surface, f"{count / now.battles:.0%}", look, midright=(key.right, y))
            shown = lettering.shortened(name, look, key.width // 2 - lettering.px(36))
            lettering.write(surface, shown, look, midright=(key.right - lettering.px(38), y))


def draw_odds(
    size: tuple[int, int], scenario: Scenario, turns: list[Rates | None], lettering: Lettering
) -> pygame.Surface:
    width, height, sides = size[0], SMOOTHING * size[1], scenario.contenders
    image = pygame.Surface((width, height))
    image.fill(paint.SPACE)
    # They come in from the first turn on, and the result must not be joined to them early.
    rates = list(filter(None, itertools.takewhile(bool, turns)))
    known = [(width * turn / max(1, len(turns) - 1), each) for turn, each in enumerate(rates)]
    if len(turns) == 1:
        known += [(width, each) for each in rates]
    if len(known) > 1:
        right = known[-1][0]
        image.fill(paint.RAISED, (0, 0, right, height))
        for number in reversed(range(len(sides))):
            edge, inwards = (height, -1) if number % 2 else (-1, 1)
            pile = sides[number % 2 : number + 1 : 2]
            shares = [(x, sum(each.winners[name] for name in pile) / each.battles) for x, each in known]
            outline = [(0, edge), *((x, edge + inwards * height * share) for x, share in shares), (right, edge)]
            pygame.draw.polygon(image, paint.dimmed(paint.SIDES[scenario.leader_of(sides[number])], STRENGTH), outline)
    image = pygame.transform.smoothscale(image, size)
    for x in range(0, width, lettering.px(8)):
        image.fill(paint.PANEL, (x, size[1] // 2, lettering.px(3), 1))
    return image
