"""This module writes the result page: the score, the odds, the coach's turning points, and what each unit did."""

import functools
from collections.abc import Iterator
from concurrent.futures import Future

import pygame
from rich.text import Text

from render.chart.fire import dealt_and_taken
from render.text.coach.review import better_way, cost_in_words
from render.text.coach.review import verdict as coachs_verdict
from render.text.names import side_name, unit_name
from render.text.naval.objectives import objective_lines
from render.text.page import line
from render.text.report import fates_in_words, rewards, verdict
from render.text.sheet import section
from render.window.command.fixture import Fixture
from render.window.lettering import LARGE, Lettering
from render.window.panels.odds import draw_odds
from render.window.panels.roster import class_of, hull_of
from render.window.panels.rows import GAP, Chip, Picture, Row, Spot
from render.window.playback import Playback
from render.window.reading_room import ReadingRoom
from render.window.screen import Host
from sim.batch.background_odds import Book
from sim.batch.odds import ending_of
from sim.battle.command import kept_command
from sim.coach.review import Review, review
from sim.core.problems import InputError
from sim.games import game_of

EFFORT = 0.25
GRAPH = 90  # at a scale of 1
COLUMNS = (("Class", 150), ("Dealt", 52), ("Took", 52), ("Kills", 46), ("Hull", 60), ("Fate", 190))


class Debrief:
    """In space, and if the window may work in the background, a lone player's battle is reviewed unasked."""

    def __init__(self, host: Host, fixture: Fixture, playback: Playback, pages: ReadingRoom, book: Book | None) -> None:
        self._host, self._fixture, self._playback, self._pages, self._book = host, fixture, playback, pages, book
        self.shown = playback.record
        self._thought: Future[Review] | None = None
        self._review: Review | None = None
        self._written: object = None
        is_quick = game_of(fixture.record.scenario).kernel is not None and host.background_odds is not None
        if len(fixture.players) == 1 and is_quick and fixture.is_whole:
            self._ask(fixture.players[0])

    def keep_up(self) -> bool:
        """Return whether the page needs writing."""
        if self._thought and self._thought.done():
            thought, self._thought = self._thought, None
            try:
                self._review = self._host.thinker.result(thought)
            except InputError as error:
                self._host.tell(str(error))
        state = self._thought, self._review is None, self._book and list(self._book.turns)
        was, self._written = self._written, state
        return was != state

    def rows(self) -> Iterator[Row]:
        record, timeline = self.shown, self._playback.timeline
        yield Row(verdict(record), size=LARGE)
        chips = [
            Chip("Watch it again", timeline.toggle, tip="Space"),
            Chip("Look at the field", self._pages.overlay.close, tip="Esc"),
            Chip("Leave", self._host.leave, tip="Go back to the start screen, or close the window"),
        ]
        if self._fixture.is_whole:
            save = Chip("Save the battle", self._pages.save, tip="Write its record, to share or to film")
            chips = [
                Chip("Rematch", self._rematch, True, "The same battle and commanders, with new dice"),
                save,
                *chips,
            ]
        yield from (GAP, Row(Text(), chips=chips))
        yield from map(Row, (*objective_lines(record, -1), *rewards(record)))
        if self._book is not None:
            yield from (GAP, Row(section("Each side's chance, turn by turn")), Row(Picture(self._draw_odds)))
        yield from self._turning_points() if self._fixture.is_whole else ()
        yield from self._ledger()

    def _ask(self, side: int) -> None:
        self._review = None
        self._thought = self._host.thinker.begin(functools.partial(review, self._fixture.record, side, EFFORT, 0))

    def _rematch(self) -> None:
        record = self._fixture.record
        self._host.begin_battle(record.scenario, *kept_command(record), self._fixture.players)

    def _draw_odds(self, image: pygame.Surface, box: pygame.Rect, lettering: Lettering) -> tuple[int, list[Spot]]:
        plot, turns = (
            box.move_to(height=lettering.px(GRAPH)),
            [*(self._book.turns if self._book else ()), *ending_of(self._fixture.record)],
        )
        image.blit(draw_odds(plot.size, self.shown.scenario, turns, lettering), plot)
        return plot.height, [
            Spot(plot, "The first side's chance hangs from the top, and the second's rises from the foot")
        ]

    def _turning_points(self) -> Iterator[Row]:
        scenario, found = self.shown.scenario, self._review
        yield from (GAP, Row(section("The coach's turning points")))
        if self._thought:
            yield Row(Text("The coach is going through the battle.", "dim"))
            return
        if found:
            yield Row(line(side_name(scenario, found.side), ": ", coachs_verdict(found)))
            for turn in sorted(found.mistakes, key=lambda each: each.turn):
                go_there = functools.partial(self._playback.timeline.go_to, turn.turn - 1)
                words = line((f"{cost_in_words(turn)}. ", "bold"), " ".join(better_way(turn)))
                yield Row(words, go_there, tip="Go to the start of that turn. T plays on from there.")
        sides = [side for side in range(len(scenario.sides)) if not found or side != found.side]
        tip = "Compare each turn's orders with the admiral's. A large ground battle takes minutes."
        yield Row(
            Text(), chips=[Chip(f"Review {scenario.sides[n]}", functools.partial(self._ask, n), tip=tip) for n in sides]
        )

    def _ledger(self) -> Iterator[Row]:
        record = self.shown
        (dealt, taken, kills), fates = dealt_and_taken(record), fates_in_words(record)
        tip = "What a target lost in a turn is shared among those that fired on it, by what they rolled"
        for side in range(len(record.scenario.sides)):
            yield GAP
            yield Row(
                section(record.scenario.sides[side]), tip=tip, cells=[(section(word), width) for word, width in COLUMNS]
            )
            for unit in sorted((n for n in fates if record.units[n].side == side), key=lambda unit: -dealt[unit]):
                figures = [Text(str(each[unit] or "-")) for each in (dealt, taken, kills)]
                cells = [Text(class_of(record, unit), "dim"), *figures, hull_of(record, -1, unit), Text(fates[unit])]
                yield Row(
                    unit_name(record.scenario, unit),
                    cells=[(cell, width) for cell, (_, width) in zip(cells, COLUMNS, strict=True)],
                )
