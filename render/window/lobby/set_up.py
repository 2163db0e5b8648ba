"""This module holds the set-up screen: who commands each side, the options, and the briefing."""

import functools
from collections.abc import Callable, Iterator, Sequence

from rich.text import Text

from render.text.names import side_name
from render.text.scenario import briefing
from render.text.sheet import section
from render.window.lobby.hall import Button, Hall
from render.window.lobby.posters import field_picture, set_up_of, size_in_words
from render.window.lobby.together import begin_game
from render.window.panels.rows import GAP, Chip, Row
from render.window.screen import Host
from render.window.settings import OPPONENTS
from sim.core.scenario import Option, Scenario
from sim.files.scenarios import with_options
from sim.orders.reader import read_plan

PERSON = "person"
COMMANDERS = {
    PERSON: "Several at this window take turns, behind a hand-over screen",
    "cadet": "A beginner, who wins about one battle in five against the captain",
    "captain": "The usual bot, which looks one move ahead",
    "admiral": "It searches, by playing the battle out many times from what its side knows",
}
STEPS = (-10, -1, 1, 10)


def begin_lesson(host: Host, scenario: Scenario) -> None:
    lesson = scenario.heading.lesson
    plans = [read_plan(lesson.opponent, scenario, "the lesson")] if lesson and lesson.opponent else []
    host.begin_battle(scenario, plans, {}, (0,))


class SetUpScreen(Hall):
    def __init__(
        self, host: Host, scenario: Scenario, go_back: Callable[[], object] | None = None, is_hosted: bool = False
    ) -> None:
        super().__init__(host)
        self._as_loaded, self._go_back, self.title = scenario, go_back or host.leave, scenario.title
        self._options: dict[str, bool | int | str] = {}
        self._is_hosted = is_hosted
        self.commanders = [PERSON, *[PERSON if is_hosted else host.settings.opponent] * (len(scenario.sides) - 1)]
        self._take(scenario)

    def buttons(self) -> Sequence[Button]:
        return [
            Button("Back", self.back, "Esc"),
            Button("Host", self._host_it, "Give each person a link, to play from anywhere", self._is_hosted),
            Button("Begin", self._begin, "Play at this window. With no person, you watch.", not self._is_hosted),
        ]

    def back(self) -> None:
        self._go_back()

    def menu_rows(self) -> Iterator[Row]:
        scenario = self.scenario
        yield Row(section("Who commands"))
        for side, chosen in enumerate(self.commanders):
            chips = [
                Chip(name.capitalize(), functools.partial(self._appoint, side, name), name == chosen, tip)
                for name, tip in COMMANDERS.items()
            ]
            yield Row(side_name(scenario, side), chips=chips)
        yield from (GAP, Row(section("Options")))
        yield from map(
            self._option_row, sorted(scenario.settings, key=lambda each: each.key not in ("fog_of_war", "blinds"))
        )

    def page_rows(self) -> Iterator[Row]:
        """A player is not shown the other side's secrets before the battle."""
        people = [side for side, each in enumerate(self.commanders) if each == PERSON]
        has_secrets = self.scenario.has_secret_units or self.scenario.has_secret_objectives
        if has_secrets and len(people) > 1:
            yield Row(Text(self.scenario.heading.briefing))
            yield from (GAP, Row(Text("Each of you can read your own briefing in the battle, with B.", "dim")))
            return
        yield from [Row(self._picture)] if people in ([], [0]) or not self.scenario.has_secret_units else []
        yield from map(
            Row, briefing(self.scenario, people[0] if has_secrets and people else None, has_options=False)[1:]
        )

    def _take(self, scenario: Scenario) -> None:
        self.scenario, self.motto = scenario, size_in_words(scenario)
        self._picture = field_picture(functools.partial(set_up_of, scenario), 0.34)

    def _option_row(self, option: Option) -> Row:
        def chip(label: str, value: bool | int | str) -> Chip:
            return Chip(label, functools.partial(self._set, option.key, value), value == option.value)

        if isinstance(option.value, bool):
            chips = [chip("Off", False), chip("On", True)]
        elif isinstance(option.value, int):
            chips = [chip(f"{step:+}", option.value + step) for step in STEPS]
            chips.insert(len(STEPS) // 2, chip(str(option.value), option.value))
        else:
            chips = [chip(word.capitalize(), word) for word in option.words]
        tip = f"{option.meaning[0].upper()}{option.meaning[1:]}: {option.accepts}"
        return Row(Text(option.key.replace("_", " ").capitalize()), chips=chips, tip=tip)

    def _set(self, key: str, value: bool | int | str) -> None:
        self._take(with_options(self._as_loaded, self._options | {key: value}))
        self._options[key] = value
        self.fill()

    def _appoint(self, side: int, name: str) -> None:
        self.commanders[side] = name
        if name in OPPONENTS and PERSON in self.commanders:
            self.host.set(opponent=name)
        self.fill()

    @property
    def _bots(self) -> dict[str, str]:
        return {side: each for side, each in zip(self.scenario.sides, self.commanders, strict=True) if each != PERSON}

    def _host_it(self) -> None:
        begin_game(self.host, self.scenario, self._bots)

    def _begin(self) -> None:
        people = tuple(side for side, each in enumerate(self.commanders) if each == PERSON)
        if self.scenario.heading.lesson and people == (0,):
            begin_lesson(self.host, self.scenario)
        else:
            self.host.begin_battle(self.scenario, [], self._bots, people)
