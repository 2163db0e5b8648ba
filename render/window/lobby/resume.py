"""This module holds the screen for a stored battle: to resume it, to take a side in it, or to watch it."""

import functools
from collections.abc import Iterator, Sequence

from rich.text import Text

from render.text.names import side_name
from render.text.page import line
from render.text.report import verdict
from render.text.scenario import briefing
from render.window.command.fixture import Fixture
from render.window.lobby.hall import Button, Hall
from render.window.lobby.posters import field_picture
from render.window.lobby.together import HostScreen
from render.window.panels.rows import GAP, Chip, Row
from render.window.screen import Host
from sim.core.names import listed, printable


class RecordScreen(Hall):
    """While a battle with secrets goes on, it shows only what the player's side knows, and asks before showing more."""

    def __init__(self, host: Host, fixture: Fixture) -> None:
        super().__init__(host)
        self._fixture, self._record = fixture, fixture.record
        self.title, self.motto = fixture.record.scenario.title, printable(fixture.source.name if fixture.source else "")
        self._players = fixture.players if fixture.record.outcome is None else ()
        self._is_secret = fixture.record.outcome is None and fixture.record.scenario.has_secret_units
        self._asked: Sequence[int] | None = None
        self._picture = field_picture(lambda: fixture.record, 0.55)

    def buttons(self) -> Sequence[Button]:
        watch = Button(
            "Watch", functools.partial(self._begin, ()), "See the whole of it, from the start", not self._players
        )
        whose = listed(self._record.scenario.sides[side] for side in self._players)
        resume = Button("Resume", functools.partial(self._begin, self._players), f"Go on as {whose}", True)
        if (game := self._fixture.source) and self._record.post:
            host = lambda: self.host.show(HostScreen(self.host, game, self._record.scenario))  # noqa: E731
            return [
                Button("Back", self.back, "Esc"),
                watch._replace(is_primary=False),
                Button("Host", host, "With the links that it had", True),
            ]
        return [Button("Back", self.back, "Esc"), watch, *[resume] * bool(self._players)]

    def menu_rows(self) -> Iterator[Row]:
        scenario = self._record.scenario
        if self._asked is not None:
            go_on = functools.partial(self.host.show_battle, self._fixture, self._asked)
            yield Row(
                Text("This battle is not over, and that would show you what a side is not meant to know.", "yellow")
            )
            yield from (Row(Text(), chips=[Chip("Lift the fog", go_on), Chip("Keep it", self._think_again, True)]), GAP)
        yield from [Row(self._picture), GAP] if not self._is_secret or len(self._players) == 1 else []
        yield from (Row(verdict(self._record)), GAP)
        for side in range(len(scenario.sides)) if self._record.outcome is None else ():
            if self._players != (side,):
                yield Row(line("Command ", side_name(scenario, side)), functools.partial(self._begin, (side,)))

    def page_rows(self) -> Iterator[Row]:
        if self._is_secret and len(self._players) != 1:
            return iter([Row(Text(self._record.scenario.heading.briefing))])
        return map(Row, briefing(self._record.scenario, self._players[0] if self._is_secret else None))

    def _begin(self, sides: Sequence[int]) -> None:
        is_someone_s = bool(self._players) or self._record.post is not None
        if self._is_secret and is_someone_s and not (sides and set(sides) <= set(self._players)):
            self._asked = sides
            self.fill()
        else:
            self.host.show_battle(self._fixture, sides)

    def _think_again(self) -> None:
        self._asked = None
        self.fill()
