"""This module holds the start screen: saved battles, and the scenarios by game and campaign."""

import functools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import pygame
from rich.text import Text

from render.text.report import verdict
from render.text.sheet import section
from render.window.command.fixture import Fixture
from render.window.command.saves import recent_saves
from render.window.lobby.hall import Button, Hall
from render.window.lobby.posters import Poster, set_up_of
from render.window.lobby.quick import QuickScreen
from render.window.lobby.resume import RecordScreen
from render.window.lobby.set_up import SetUpScreen, begin_lesson
from render.window.lobby.together import JoinScreen
from render.window.panels.help import settings_rows
from render.window.panels.rows import GAP, Picture, Row
from render.window.screen import Host
from sim.core.names import printable
from sim.core.problems import InputError
from sim.files.importers import importer_of
from sim.files.kinds import is_record
from sim.files.records import Record, load_record
from sim.files.scenarios import load_scenario, shipped

SAVED, SETTINGS = ("", "Saved battles"), ("", "Settings")
GAMES = {
    "full-thrust": "Full Thrust",
    "battlespace": "BattleSpace",
    **dict.fromkeys(["alpha-strike", "alpha-strike-series"], "Alpha Strike"),
    **dict.fromkeys(["battleforce", "battleforce-linked", "planetary-assault"], "BattleForce"),
}
OTHER_GAMES, NO_CAMPAIGN = "Skirmishes", "Single battles"


@functools.cache
def _poster(name: str, title: str) -> Poster:
    return Poster(title, lambda: set_up_of(load_scenario(name)))


class StartScreen(Hall):
    motto, menu_share = "Command a fleet, or watch one. Wind the battle back, and take over from any turn.", 0.24

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._shelves: dict[tuple[str, str], dict[str, Poster]] = {}
        for path in recent_saves():
            saved = time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))
            poster = Poster(
                printable(path.stem), functools.partial(load_record, path), functools.partial(_state_of, saved)
            )
            self._shelves.setdefault(SAVED, {})[str(path)] = poster
        for each in sorted(
            shipped(), key=lambda each: ([*GAMES.values(), OTHER_GAMES].index(_game(each.rules)), not each.has_lesson)
        ):
            shelf = self._shelves.setdefault((_game(each.rules), each.campaign or NO_CAMPAIGN), {})
            shelf[each.name] = _poster(each.name, each.title)
        self._shelf = next(iter(self._shelves))
        self._source = next(iter(self._shelves[self._shelf]))

    def buttons(self) -> Sequence[Button]:
        return [
            Button("Quit", self.host.close, "Q"),
            Button("Open a file", self._choose_file, "A record, a scenario or a fleet. You can also drop one here."),
            Button("Join", lambda: self.host.show(JoinScreen(self.host)), "Play in a game that somebody else hosts"),
            Button(
                "Host", lambda: self._open(self._source, True), "Host the battle that is lit, for players elsewhere"
            ),
            Button("Learn to play", self._learn, "A first battle, of five minutes"),
            Button("Quick battle", lambda: self.host.show(QuickScreen(self.host)), "Two fleets, to a points total"),
            Button(
                "Next", lambda: self._open(self._source), "Go on with the battle that is lit (Enter)", is_primary=True
            ),
        ]

    def menu_rows(self) -> Iterator[Row]:
        game = ""
        for key in [*self._shelves, SETTINGS]:
            yield from [GAP, *[Row(section(key[0]))] * bool(key[0])] if key[0] != game else []
            game, count = key[0], str(len(self._shelves.get(key, ())) or "")
            yield Row(Text(key[1]), functools.partial(self._turn_to, key), count, key == self._shelf)

    def page_rows(self) -> Iterator[Row]:
        if self._shelf == SETTINGS:
            yield from settings_rows(self.host, self.fill)
        for source, poster in self._shelves.get(self._shelf, {}).items():
            yield Row(
                functools.partial(_picture, poster),
                functools.partial(self._open, source),
                is_chosen=source == self._source,
            )

    def back(self) -> None:
        self.host.close()

    def drop(self, file: str, pointer: tuple[int, int]) -> None:
        self._open(file)

    def press(self, key: int) -> None:
        if key == pygame.K_q:
            self.host.close()
        elif key in (pygame.K_UP, pygame.K_DOWN):
            places = [(shelf, source) for shelf, posters in self._shelves.items() for source in posters]
            now = next(number for number, (_, source) in enumerate(places) if source == self._source)
            self._shelf, self._source = places[(now + (1 if key == pygame.K_DOWN else -1)) % len(places)]
            self.fill()
            self.page.reveal(list(self._shelves[self._shelf]).index(self._source))

    def _turn_to(self, shelf: tuple[str, str]) -> None:
        self._shelf, self._source = shelf, next(iter(self._shelves.get(shelf, [self._source])))
        self.fill(keep_place=False)

    def _choose_file(self) -> None:
        self.controls.choose_file(
            "Open a record, a scenario or a fleet", (".json", ".toml", ".xml", ".blk"), self._open
        )

    def _learn(self) -> None:
        begin_lesson(self.host, load_scenario(next(each.name for each in shipped() if each.has_lesson)))

    def _open(self, source: str, is_hosted: bool = False) -> None:
        is_shipped, path = any(each.name == source for each in shipped()), Path(source)
        if not is_shipped and is_record(path):
            self.host.show(RecordScreen(self.host, Fixture(load_record(source), source=path)))
        elif not is_shipped and (path.is_dir() or importer_of(path)):
            self.host.show(QuickScreen(self.host, source))
        else:
            self.host.show(SetUpScreen(self.host, load_scenario(source), is_hosted=is_hosted))


def _game(rules: str) -> str:
    return GAMES.get(rules, OTHER_GAMES)


def _state_of(saved: str, record: Record) -> str:
    return f"{record.scenario.title}, saved {saved}. {verdict(record).plain}"


def _picture(poster: Poster) -> Picture | Text:
    """A save that cannot be read says why."""
    try:
        return poster.picture
    except InputError as error:
        return Text(printable(str(error)), "yellow")
