"""This module holds the start screen: scenarios and saved battles, to watch or to command."""

import functools
import time
from pathlib import Path

import pygame
from rich.text import Text

from render.text.page import line
from render.text.report import verdict
from render.text.scenario import briefing
from render.text.sheet import section
from render.window import paint
from render.window.command.fixture import Fixture
from render.window.command.saves import recent_saves
from render.window.layout import Layout
from render.window.lettering import BOLD, HUGE, NORMAL, Lettering, Look
from render.window.panels.controls import Controls
from render.window.panels.pages import GAP
from render.window.panels.pane import Pane, Row
from render.window.screen import Host
from sim.battle.battle import Battle
from sim.core.names import printable
from sim.files.kinds import is_record
from sim.files.records import load_record
from sim.files.scenarios import load_scenario, shipped

WATCH, COMMAND = "Watch", ("Command the first side", "Command the second side")
BANNER, MENU = 84, 330  # at a scale of 1


class StartScreen:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._titles = {each.name: each.title for each in shipped()}
        self._saves = {str(path): time.localtime(path.stat().st_mtime) for path in recent_saves()}
        self._load(next(iter(self._titles)))

    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None:
        (width, height), px, layout = size, lettering.px, Layout(size, lettering, False)
        self._lettering, self.controls, top = lettering, Controls(size, lettering), px(BANNER)
        depth = height - top - layout.foot.height
        self.menu = Pane(pygame.Rect(px(16), top, px(MENU), depth), lettering, NORMAL)
        self.page = Pane(pygame.Rect(px(MENU + 28), top, width - px(MENU + 44), depth), lettering)
        below = layout.foot.centery - layout.button // 2
        left = layout.row(self.menu.area.inflate(2 * layout.gap, 0), below, [2, 1])
        right = layout.row(self.page.area.inflate(2 * layout.gap, 0), below, [1, 1, 1])
        self.controls.add_button("Open a file", left[0], self._choose_file)
        self.controls.add_button("Quit", left[1], self._host.close)
        self.controls.add_button(WATCH, right[0], lambda: self._begin(None), is_primary=True)
        for side, name in enumerate(COMMAND):
            self.controls.add_button(name, right[1 + side], functools.partial(self._begin, side))
        self._fill()

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        if self.controls.handle(event) or self.page.handle(event, pointer) or self.menu.handle(event, pointer):
            return
        if event.type == pygame.DROPFILE:
            self._pick(event.file)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._begin(self._fixture.players_side if self._fixture.record.outcome is None else None)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            sources = [*self._saves, *self._titles]
            place = sources.index(self._source) if self._source in sources else 0
            self._pick(sources[(place + (1 if event.key == pygame.K_DOWN else -1)) % len(sources)])
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_q):
            self._host.close()

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        lettering, px = self._lettering, self._lettering.px
        surface.fill(paint.SPACE)
        paint.glow(surface, paint.SUN, (0, 0), px(260), 0.7)
        title = lettering.write(surface, "Jumppoint", Look(HUGE, face=BOLD), midleft=(px(24), px(BANNER / 2)))
        motto = "Watch a battle, wind it back, and take command from any turn."
        lettering.write(surface, motto, Look(NORMAL, paint.FAINT), midleft=(self.page.area.left, title.centery))
        self.menu.draw(surface)
        self.page.draw(surface)
        self.controls.draw(surface, seconds)

    def _choose_file(self) -> None:
        self.controls.choose_file("Open a record or a scenario", self._pick)

    def _load(self, source: str) -> None:
        if source not in self._titles and is_record(Path(source)):
            self._fixture = Fixture(load_record(source), source=Path(source))
        else:
            self._fixture = Fixture(Battle(load_scenario(source)).record)
        self._source = source

    def _pick(self, source: str) -> None:
        self._load(source)
        self._fill()

    def _fill(self) -> None:
        def choice(source: str, title: str, note: str = "") -> Row:
            return Row(Text(printable(title)), functools.partial(self._pick, source), note, source == self._source)

        saves = [choice(save, Path(save).stem, time.strftime("%d %b %H:%M", at)) for save, at in self._saves.items()]
        rows = [Row(section("Saved battles")), *saves, GAP] if saves else []
        rows += [Row(section("Scenarios")), *(choice(name, title) for name, title in self._titles.items())]
        self.menu.fill(rows, keep_place=True)
        self.menu.reveal(next((number for number, row in enumerate(rows) if row.is_chosen), 0))
        record, source = self._fixture.record, self._fixture.source
        state = [Row(line(printable(source.name), ": ", verdict(record))), GAP] if source else []
        self.page.fill([*state, *map(Row, briefing(record.scenario))])
        for side, name in enumerate(COMMAND):
            verb = "Resume as" if side == self._fixture.players_side else "Command"
            text = f"{verb} {record.scenario.sides[side][:24]}"
            self.controls.set_button(name, text=text, is_enabled=record.outcome is None)

    def _begin(self, side: int | None) -> None:
        fixture = self._fixture
        if side is None and fixture.source is None:
            battle = Battle.resume(fixture.record)
            battle.run()
            fixture = Fixture(battle.record)
        self._host.show_battle(fixture, side)
