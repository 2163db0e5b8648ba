"""This module holds the battle screen: its parts, and the keys and buttons for watching."""

import functools
from pathlib import Path

import pygame
from rich.text import Text

from render.text.names import side_name
from render.text.page import line
from render.window import paint
from render.window.command.commander import Commander
from render.window.command.desk import Desk
from render.window.command.fixture import Fixture
from render.window.layout import Layout
from render.window.lettering import SMALL, Lettering, Look
from render.window.map_view import MapView
from render.window.panels.controls import Action, Controls, is_save
from render.window.panels.notice import draw_notice
from render.window.panels.odds import OddsGraph
from render.window.panels.overlay import Overlay
from render.window.panels.pages import briefing_rows, clash_rows, help_rows, result_rows
from render.window.panels.pane import Row
from render.window.panels.scrubber import Scrubber
from render.window.playback import Playback
from render.window.screen import Host
from render.window.sidebar import Sidebar, Tab
from sim.batch.background_odds import BackgroundOdds, Book
from sim.batch.odds import positions_of
from sim.battle.clashes import Clash, open_clash
from sim.battle.command import without_admirals
from sim.files.disk import file_word, unused_path
from sim.files.records import Record, write_record
from sim.files.writing import NEW
from sim.games import game_of


class Viewer:
    def __init__(
        self, host: Host, fixture: Fixture, side: int | None, background_odds: BackgroundOdds | None = None
    ) -> None:
        self._host, self._fixture, self._background_odds = host, fixture, background_odds
        self._wants_odds = True
        self._book: tuple[Record, Book] | None = None
        self.playback = Playback(fixture.record, side)
        self.timeline, self.map_view, self.overlay = self.playback.timeline, MapView(self.playback), Overlay()
        self.sidebar = Sidebar(self.map_view, self._open)
        self.desk: Desk | None = None
        self._result_of: Record | None = None
        self._was_at_end = False
        if side is not None:
            self._command(side, self.timeline.turns)

    @property
    def fixture(self) -> Fixture:
        """Return the battle as far as it has gone."""
        return self.desk.commander.fixture if self.desk else self._fixture

    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None:
        self._size, self._lettering, timeline = size, lettering, self.timeline
        book = self._open_book() if self._shows_odds else None
        self.layout = layout = Layout(size, lettering, self.desk is not None, book is not None)
        self.controls, self.map_view.area = Controls(size, lettering), layout.map
        top = layout.foot.centery - layout.button // 2
        *areas, self._speed_area, faster = layout.row(layout.transport, top, [2, 2.3, 2, 1, 1.5, 1])
        buttons: dict[str, Action] = {
            "Back": timeline.step_back,
            "Play": timeline.toggle,
            "Step": timeline.step,
            "-": lambda: timeline.change_speed(-1),
            "+": lambda: timeline.change_speed(1),
            "Take over": self._offer_sides,
            "Briefing": self._brief,
            "Help": self._help,
        }
        for name, area in zip(buttons, [*areas, faster, *layout.row(layout.sidebar, top, [1, 1, 1])], strict=True):
            self.controls.add_button(name, area, buttons[name])
        self.scrubber = Scrubber(layout.scrubber, lettering, self.playback, layout.graph)
        self.graph = OddsGraph(book, layout, self.scrubber.x_of, lettering, self.playback) if book else None
        self.sidebar.lay_out(layout, lettering, self.controls, self.desk is not None)
        self.overlay.lay_out(layout.overlay, lettering)
        if self.desk:
            self.desk.lay_out(layout, self.controls)

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        self._keep_up()
        if self.controls.handle(event) or self.scrubber.handle(event):
            return
        if self.overlay.handle(event, pointer) or self.sidebar.pane.handle(event, pointer):
            return
        if action := (self.desk and self.desk.action_for(event)) or self._action_for(event):
            action()
        else:
            self.map_view.handle(event, pointer)

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        self.timeline.tick(seconds)
        if self.desk:
            self.desk.keep_up()
        self._keep_up()
        layout, lettering = self.layout, self._lettering
        for area in (layout.tabs, layout.commands, layout.odds, layout.foot):
            surface.fill(paint.PANEL, area)
        self.map_view.draw(surface, layout.scoreboard, lettering, seconds)
        self.sidebar.draw(surface)
        self.scrubber.draw(surface)
        if self.graph:
            self.graph.draw(surface)
        lettering.write(surface, f"{self.timeline.speed:g}x", Look(SMALL), center=self._speed_area.center)
        self.controls.set_button("Play", text="Pause" if self.timeline.is_playing else "Play")
        if self.desk:
            self.desk.set_buttons()
        self.controls.draw(surface, seconds)
        self.overlay.draw(surface)
        hint = self.scrubber.hint(self.graph.in_words if self.graph else None) or self._prompt()
        if self.overlay.showing is None and hint:
            field = surface.subsurface(layout.map)
            draw_notice(field, lettering, Text(hint), midbottom=(field.width / 2, field.height - lettering.px(20)))

    def _action_for(self, event: pygame.Event) -> Action | None:
        if event.type != pygame.KEYDOWN:
            return None
        timeline = self.timeline
        keys: dict[int, Action] = {
            pygame.K_SPACE: timeline.toggle,
            pygame.K_RIGHT: timeline.step,
            pygame.K_LEFT: timeline.step_back,
            pygame.K_UP: lambda: timeline.change_speed(1),
            pygame.K_DOWN: lambda: timeline.change_speed(-1),
            pygame.K_HOME: lambda: timeline.go_to(0),
            pygame.K_END: lambda: timeline.go_to(timeline.turns),
            pygame.K_TAB: lambda: self.map_view.pick_next(-1 if event.mod & pygame.KMOD_SHIFT else 1),
            pygame.K_l: lambda: self.sidebar.turn_to(Tab.LOG),
            pygame.K_b: self._brief,
            pygame.K_c: self._offer_clashes,
            pygame.K_g: self._toggle_odds,
            pygame.K_t: self._offer_sides,
            pygame.K_ESCAPE: self._back_out,
            pygame.K_q: self._host.close,
            **dict.fromkeys([pygame.K_h, pygame.K_F1, pygame.K_SLASH, pygame.K_QUESTION], self._help),
        }
        return self._save if is_save(event) else keys.get(event.key)

    def _keep_up(self) -> None:
        """Follow the timeline: orders are given only at its end, and the end of the battle shows the result."""
        is_at_end, record = self.timeline.is_at_end, self.playback.record
        self.map_view.commander = self.desk.commander if self.desk and is_at_end and record.outcome is None else None
        if record.outcome is not None and record is not self._result_of:
            choices = [
                Row(Text("Watch it again"), self.timeline.toggle, "Space"),
                Row(Text("Look at the field"), self.overlay.close, "Esc"),
                Row(Text("Save the battle, to share or to film"), self._save, "" if self.desk else "Ctrl+S"),
            ]
            self.overlay.prepare("result", result_rows(record, choices))
            self._result_of = record
        if is_at_end != self._was_at_end and record.outcome is not None:
            self.overlay.showing = "result" if is_at_end else None
        self._was_at_end = is_at_end
        if self._shows_odds != (self.graph is not None):
            self.lay_out(self._size, self._lettering)
        self.sidebar.refresh()

    @property
    def _why_cannot_show_odds(self) -> str:
        if self._background_odds is None:
            return "This window was opened without odds."
        if game_of(self.playback.record.scenario).kernel is None:
            return "Only naval battles have odds here. For any other, save a record and use `jumppoint odds`."
        is_secret = self.desk is not None and self.playback.record.outcome is None
        return "The odds would tell what your side cannot know. They appear when the battle ends." if is_secret else ""

    @property
    def _shows_odds(self) -> bool:
        return self._wants_odds and not self._why_cannot_show_odds

    def _toggle_odds(self) -> None:
        if self._why_cannot_show_odds:
            self._host.tell(self._why_cannot_show_odds)
        else:
            self._wants_odds = not self._wants_odds

    def _open_book(self) -> Book | None:
        fixture = self.fixture
        if self._background_odds is not None and (self._book is None or self._book[0] is not fixture.record):
            positions = positions_of(without_admirals(fixture.record, *range(len(fixture.record.bots))))
            self._book = fixture.record, self._background_odds.open_book(positions)
        return self._book and self._book[1]

    def _prompt(self) -> str:
        if self.desk:
            return self.desk.prompt()
        is_stopped = self.timeline.is_at_end and self.playback.record.outcome is None
        return "The record stops here. T takes over a side." if is_stopped else ""

    def _read(self, name: str, rows: list[Row]) -> None:
        """Pause for a page, or close it if it is the one that is open."""
        self.timeline.go_to(self.timeline.time)
        self.overlay.prepare(name, rows)
        self.overlay.showing = None if self.overlay.showing == name else name

    def _brief(self) -> None:
        self._read("briefing", briefing_rows(self.playback.record))

    def _help(self) -> None:
        self._read("help", list(help_rows(self.playback.record)))

    def _save(self) -> None:
        record = self.fixture.record
        seed = "" if record.public_seed is None else f"-{record.public_seed}"
        path = unused_path(Path.cwd(), f"{file_word(record.scenario.name) or 'battle'}{seed}", ".json")
        write_record(record, path, NEW)
        self._host.tell(f"Wrote {path}\n`jumppoint watch` opens it, and `jumppoint export` makes a picture or a film.")

    def _back_out(self) -> None:
        if self.map_view.picked is None:
            self._host.leave()
        self.map_view.picked = None

    def _offer_clashes(self) -> None:
        if rows := clash_rows(self.playback.record, range(self.timeline.turns + 1), self._open):
            self._read("clashes", rows)

    def _open(self, clash: Clash) -> None:
        self.overlay.close()
        self._host.look_into(Fixture(open_clash(self.playback.record, clash)))

    def _offer_sides(self) -> None:
        record, turn = self.playback.record, self.timeline.moment.shown
        turn -= record.outcome is not None and turn == self.timeline.turns
        self.timeline.go_to(turn)
        self._keep_up()
        choices = [
            Row(line("The ", side_name(record.scenario, side), " side"), functools.partial(self._take_over, side, turn))
            for side in range(len(record.scenario.sides))
        ]
        self._read("sides", [Row(Text(f"Give the orders for turn {turn + 1} and after, as", "bold")), *choices])

    def _take_over(self, side: int, turn: int) -> None:
        self._command(side, turn)
        self.overlay.close()
        self.lay_out(self._size, self._lettering)

    def _command(self, side: int, turn: int) -> None:
        self.desk = Desk(Commander(self.fixture, side, turn), self.map_view, self._host)
        self.playback.show(self.desk.commander.record, side)
        self.timeline.go_to(turn)
        self.map_view.picked, self.sidebar.tab = None, Tab.ORDERS
