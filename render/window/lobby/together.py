"""This module holds the screens for playing with people elsewhere: hosting a game, and joining one."""

import functools
import webbrowser
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pygame
from rich.text import Text

from render.text.page import line
from render.window.command.remote import RemoteTable
from render.window.command.saves import saves_folder
from render.window.lettering import Lettering
from render.window.lobby.hall import Button, Hall
from render.window.panels.rows import GAP, Chip, Row
from render.window.screen import Host
from sim.battle.post.turns import start_game
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.files.disk import file_word, unused_path
from sim.files.records import write_record
from sim.files.writing import NEW, make_folder

HOW = (
    "Send each player their own link, and no other. They can open it in a browser, or use Join in this window.",
    "A turn plays when every side has sent its orders. The referee's page can play it sooner, undo it, and make links.",
    "The game is hosted while this window is open. To go on later, open it from the saved battles: its links are kept.",
)


def begin_game(host: Host, scenario: Scenario, bots: Mapping[str, str]) -> None:
    make_folder(saves_folder())
    path = unused_path(saves_folder(), f"{file_word(scenario.name)}-hosted", ".json")
    write_record(start_game(scenario, None, (), bots)[0], path, NEW)
    host.show(HostScreen(host, path, scenario))


class HostScreen(Hall):
    motto, menu_share = "Hosted from this machine", 0.62

    def __init__(self, host: Host, game: Path, scenario: Scenario) -> None:
        super().__init__(host)
        self.title, self._game, self._sides = scenario.title, game, scenario.sides
        self._serve(is_open=False)

    def buttons(self) -> Sequence[Button]:
        open_page = functools.partial(self._browse, "Referee")
        return [
            Button("Back", self.back, "The game stays hosted"),
            Button("Referee's page", open_page, "In your browser", True),
        ]

    def menu_rows(self) -> Iterator[Row]:
        reaches = {"This machine": False, "My network": True}
        tip = "On your network, anyone who can read its traffic can read a link"
        chips = [
            Chip(words, functools.partial(self._change, each), each == self._is_open, tip)
            for words, each in reaches.items()
        ]
        yield Row(Text("Who can reach it"), chips=chips)
        for whose, link in self.links.items():
            chips = [
                Chip("Copy the link", functools.partial(self._copy, whose)),
                Chip("Open in a browser", functools.partial(self._browse, whose)),
            ]
            if whose not in ("Referee", "Spectator"):
                chips.append(
                    Chip("Play here", functools.partial(self._join, link), True, "Copy the others' links first")
                )
            yield from (GAP, Row(Text(whose, "bold"), chips=chips), Row(Text(link, "dim")))

    def page_rows(self) -> Iterator[Row]:
        for words in (*HOW, f"It is saved in {self._game}"):
            yield from (Row(line(words)), GAP)

    def _serve(self, is_open: bool) -> None:
        if self.host.launcher is None:
            raise refusal("this window cannot host; use `jumppoint host`")
        self.links, self._is_open = self.host.launcher(self._game, is_open), is_open

    def _change(self, is_open: bool) -> None:
        self._serve(is_open)
        self.fill()

    def _copy(self, whose: str) -> None:
        pygame.scrap.put_text(self.links[whose])
        self.host.tell(f"The link for {whose} is on the clipboard.")

    def _browse(self, whose: str) -> None:
        if not webbrowser.open(self.links[whose]):
            self.host.tell("No browser could be opened; copy the link.")

    def _join(self, link: str) -> None:
        self.host.sit_at(RemoteTable(link))


class JoinScreen(Hall):
    title, motto, menu_share = "Join a game", "Somebody else hosts it, and has sent you a link.", 0.62

    def buttons(self) -> Sequence[Button]:
        return [Button("Back", self.back, "Esc"), Button("Join", self._join, "Enter", True)]

    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None:
        super().lay_out(size, lettering)
        area = self.menu.area.inflate(-lettering.px(16), 0).move(0, lettering.px(40)).move_to(height=lettering.px(32))
        self.controls.add_entry(area, "http://", lambda text: self._join(), "Ctrl+V pastes")
        self.controls.start_typing()

    def menu_rows(self) -> Iterator[Row]:
        yield Row(Text("Paste your side's link here."))

    def page_rows(self) -> Iterator[Row]:
        yield Row(Text("You can change your orders until the turn plays, leave at any time, and go on in a browser."))

    def _join(self) -> None:
        self.host.sit_at(RemoteTable(self.controls.entry.get_text() if self.controls.entry else ""))
