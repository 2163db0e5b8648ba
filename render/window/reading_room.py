"""This module opens the pages that lie over a battle: its briefing, help, its clashes, and the choice of a side."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from rich.text import Text

from render.text.names import side_name
from render.text.page import joined, line
from render.window.command.fixture import Fixture
from render.window.panels.help import help_rows, settings_rows
from render.window.panels.overlay import Overlay
from render.window.panels.pages import briefing_rows, clash_rows
from render.window.panels.rows import GAP, Row
from render.window.playback import Playback
from render.window.screen import Host
from sim.battle.clashes import Clash, open_clash
from sim.core.problems import refusal
from sim.files.disk import file_word, unused_path
from sim.files.records import write_record
from sim.files.writing import NEW

HOSTED = "this game is hosted elsewhere, and only its referee has the whole of it"


class ReadingRoom:
    def __init__(
        self,
        host: Host,
        playback: Playback,
        fixture: Callable[[], Fixture],
        take_over: Callable[[Sequence[int], int], None],
    ) -> None:
        self._host, self._playback, self._fixture, self._take_over = host, playback, fixture, take_over
        self.overlay = Overlay()

    def brief(self) -> None:
        self._read("briefing", briefing_rows(self._playback.record))

    def help(self) -> None:
        def rows() -> list[Row]:
            again = lambda: self.overlay.prepare("help", rows(), keep_place=True)  # noqa: E731
            return [*settings_rows(self._host, again), GAP, *help_rows(self._playback.record.scenario)]

        self._read("help", rows())

    def save(self) -> None:
        if not self._fixture().is_whole:
            raise refusal(HOSTED)
        record = self._fixture().record
        seed = "" if record.public_seed is None else f"-{record.public_seed}"
        path = unused_path(Path.cwd(), f"{file_word(record.scenario.name) or 'battle'}{seed}", ".json")
        write_record(record, path, NEW)
        self._host.tell(f"Wrote {path}\n`jumppoint watch` opens it, and `jumppoint export` makes a picture or a film.")

    def offer_clashes(self) -> None:
        if rows := clash_rows(self._playback.record, range(self._playback.timeline.turns + 1), self.open_clash):
            self._read("clashes", rows)

    def open_clash(self, clash: Clash) -> None:
        self.overlay.close()
        self._host.look_into(Fixture(open_clash(self._playback.record, clash)))

    def offer_sides(self, held: Sequence[int]) -> None:
        if not self._fixture().is_whole:
            raise refusal(HOSTED)
        record, timeline = self._playback.record, self._playback.timeline
        turn = timeline.moment.shown
        turn -= record.outcome is not None and turn == timeline.turns
        timeline.go_to(turn)
        question = Row(Text(f"Give the orders for turn {turn + 1} and after, as", "bold"))
        self._read("sides", [question, *self._sides(() if record.outcome else held, turn)])

    def _sides(self, held: Sequence[int], turn: int) -> Iterator[Row]:
        """A player who has a side already is told what changing sides would cost."""
        scenario, is_now = self._playback.record.scenario, turn == self._playback.timeline.turns
        own = joined(side_name(scenario, side) for side in held) if held else Text()
        for side in range(len(scenario.sides)):
            name = line("The ", side_name(scenario, side), " side")
            if not held or side in held:
                yield Row(name, functools.partial(self._take_over, held or [side], turn))
                continue
            both = line(name, " as well", (". Your orders are kept." * is_now, "dim"))
            yield Row(both, functools.partial(self._take_over, sorted([*held, side]), turn))
            instead = line(
                name, " instead", (". The bot takes over ", "dim"), own, (", and your orders are dropped.", "dim")
            )
            yield Row(instead, functools.partial(self._take_over, [side], turn))
        if scenario.has_secret_units and 0 < len(held) < len(scenario.sides):
            yield Row(Text("You would see what that side knows, and yours does not.", "yellow"))

    def _read(self, name: str, rows: Iterable[Row]) -> None:
        """Pause for a page, or close it if it is the one that is open."""
        self._playback.timeline.go_to(self._playback.timeline.time)
        self.overlay.prepare(name, rows)
        self.overlay.showing = None if self.overlay.showing == name else name
