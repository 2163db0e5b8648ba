"""This module holds the battle screen: its parts, and the keys and buttons for watching."""

import math
from collections.abc import Sequence

import pygame
from rich.text import Text

from render.window import paint
from render.window.command.desk import Desk
from render.window.command.fixture import Fixture
from render.window.command.plotting import draw_hint
from render.window.command.table import LocalTable, Table
from render.window.debrief import Debrief
from render.window.layout import Layout
from render.window.lettering import SMALL, Lettering, Look
from render.window.map_view import MapView
from render.window.panels.cards import Card
from render.window.panels.controls import Controls, is_save
from render.window.panels.curtain import draw_curtain
from render.window.panels.notice import draw_notice, draw_tip
from render.window.panels.odds import OddsGraph
from render.window.panels.pages import summary_rows
from render.window.panels.pane import Pane
from render.window.panels.rows import Action
from render.window.panels.scrubber import Scrubber
from render.window.playback import Playback
from render.window.reading_room import ReadingRoom
from render.window.scene import Canvas
from render.window.screen import Host
from render.window.sidebar import Sidebar, Tab
from sim.batch.background_odds import Book
from sim.batch.odds import positions_of
from sim.battle.command import without_admirals
from sim.files.records import Record
from sim.games import game_of

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
TIP_AFTER = 0.35  # seconds that the pointer must rest, but on a dot
FASTEST_HEARD = 2.0


class Viewer:
    def __init__(self, host: Host, fixture: Fixture, table: Table | None = None) -> None:
        self._host, self._fixture = host, fixture
        self._book: tuple[Record, Book] | None = None
        self.playback = Playback(fixture.record)
        self.timeline, self.map_view = self.playback.timeline, MapView(self.playback)
        self.timeline.speed = host.settings.speed
        self.pages = ReadingRoom(host, self.playback, lambda: self.fixture, self._take_over)
        self.overlay, self.sidebar = self.pages.overlay, Sidebar(self.map_view, self.pages.open_clash)
        self.summary, self.advice = Card("topleft", "topright"), Card("bottomleft", "bottomright", "topleft")
        self.desk: Desk | None = None
        self.debrief: Debrief | None = None
        self._was_at_end, self._pointer, self._rested = False, (0, 0), 0.0
        self._dismissed = 0.0  # the time whose summary a watcher has put away
        if table is not None:
            self._sit_at(table)

    @property
    def fixture(self) -> Fixture:
        """Return the battle as far as it has gone."""
        return self.desk.table.fixture if self.desk else self._fixture

    @property
    def is_typing(self) -> bool:
        return self.controls.is_busy

    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None:
        self._size, self._lettering, timeline, pages = size, lettering, self.timeline, self.pages
        book = self._open_book() if self._shows_odds else None
        self.layout = layout = Layout(size, lettering, self.desk is not None, book is not None)
        self.controls, self.map_view.area = Controls(size, lettering), layout.map
        top = layout.foot.centery - layout.button // 2
        *areas, self._speed_area, faster = layout.row(layout.transport, top, [2, 2.3, 2, 1, 1.5, 1])
        buttons: dict[str, tuple[Action, str]] = {
            "Back": (timeline.step_back, "Go back a turn (Left)"),
            "Play": (timeline.toggle, "Play or pause (Space)"),
            "Step": (timeline.step, "Play one turn (Right)"),
            "-": (lambda: self._change_speed(-1), "Slower (Down)"),
            "+": (lambda: self._change_speed(1), "Faster (Up)"),
            "Take over": (self._offer_sides, "Command a side from the turn that is showing (T)"),
            "Briefing": (pages.brief, "How to win, the forces and the rules (B)"),
            "Help": (pages.help, "The keys, the symbols and the settings (H)"),
        }
        for name, area in zip(buttons, [*areas, faster, *layout.row(layout.sidebar, top, [1, 1, 1])], strict=True):
            self.controls.add_button(name, area, *buttons[name])
        self.scrubber = Scrubber(layout.scrubber, lettering, self.playback, layout.graph)
        self.graph = OddsGraph(book, layout, self.scrubber.x_of, lettering, self.playback) if book else None
        self.sidebar.lay_out(layout, lettering, self.controls, self.desk is not None)
        self.overlay.lay_out(layout.overlay, lettering)
        for card in (self.summary, self.advice):
            card.lay_out(layout.map.move_to(height=layout.map.height - layout.foot.height), lettering)
        if self.desk:
            self.desk.lay_out(layout, self.controls)

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        self._pointer, self._rested = pointer, self._rested * (pointer == self._pointer)
        if self.desk and self.desk.curtain is not None:
            if event.type == pygame.MOUSEBUTTONDOWN or (event.type == pygame.KEYDOWN and event.key in ENTER):
                self.desk.lift_curtain()
            return
        self._keep_up()
        if self.controls.handle(event) or self.scrubber.handle(event) or self.overlay.handle(event, pointer):
            return
        if event.type != pygame.KEYDOWN and any(pane.handle(event, pointer) for pane in self._cards):
            return
        if any(pane.handle(event, pointer) for pane in self.sidebar.panes):
            return
        if action := (self.desk and self.desk.action_for(event)) or self._action_for(event):
            action()
        else:
            self.map_view.handle(event, pointer)

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        self._play(seconds)
        if self.desk:
            self.desk.keep_up()
        if self.desk and self.desk.curtain is not None:
            draw_curtain(
                surface, self._lettering, self.desk.curtain, self.desk.commander.side, self.desk.commander.clerk.turn
            )
            return
        self._keep_up()
        layout, lettering = self.layout, self._lettering
        for area in (layout.tabs, layout.commands, layout.odds, layout.foot):
            surface.fill(paint.PANEL, area)
        self.map_view.draw(surface, layout.scoreboard, lettering, seconds)
        field = surface.subsurface(layout.map)
        if self.desk and self.desk.hint and self.desk.hint.advice and self.map_view.planner:
            draw_hint(Canvas(field, self.playback.camera, lettering), self.desk.hint.forecasts.values())
        for part in (self.sidebar, self.scrubber, self.graph, self.summary, self.advice):
            if part:
                part.draw(surface)
        lettering.write(surface, f"{self.timeline.speed:g}x", Look(SMALL), center=self._speed_area.center)
        self.controls.set_button("Play", text="Pause" if self.timeline.is_playing else "Play")
        if self.desk:
            self.desk.set_buttons()
        self.controls.draw(surface, seconds)
        self.overlay.draw(surface)
        hint = self.scrubber.hint(self.graph.in_words if self.graph else None) or self._prompt()
        if self.overlay.showing is None and hint:
            draw_notice(field, lettering, Text(hint), midbottom=(field.width / 2, field.height - lettering.px(20)))
        self._rested += seconds
        if (self._rested >= TIP_AFTER or self.map_view.pointed_at) and (tip := self.tip()):
            draw_tip(surface, lettering, tip, self._pointer)

    def tip(self) -> Text | None:
        panes = [*filter(None, [self.overlay.pane]), *self._cards, *self.sidebar.panes]
        under = next((pane for pane in panes if pane.area.collidepoint(self._pointer)), None)
        words = under.tip_at(self._pointer) if under else self.controls.tip_at(self._pointer)
        return Text(words) if words else self.map_view.tip()

    @property
    def _cards(self) -> list[Pane]:
        return [card.pane for card in (self.summary, self.advice) if card.pane]

    def _play(self, seconds: float) -> None:
        """Move time on, with the sounds that it passes."""
        before, timeline = self.timeline.time, self.timeline
        timeline.tick(seconds)
        if before < timeline.time and timeline.speed <= FASTEST_HEARD:
            turn = timeline.moment.turn
            for cue in {
                cue
                for share, cue in self.playback.scene.effects[turn].cues()
                if before <= turn - 1 + share < timeline.time
            }:
                self._host.sound(cue)

    def _action_for(self, event: pygame.Event) -> Action | None:
        if event.type != pygame.KEYDOWN:
            return None
        timeline = self.timeline
        keys: dict[int, Action] = {
            pygame.K_SPACE: timeline.toggle,
            pygame.K_RIGHT: timeline.step,
            pygame.K_LEFT: timeline.step_back,
            pygame.K_UP: lambda: self._change_speed(1),
            pygame.K_DOWN: lambda: self._change_speed(-1),
            pygame.K_HOME: lambda: timeline.go_to(0),
            pygame.K_END: lambda: timeline.go_to(timeline.turns),
            pygame.K_TAB: lambda: self.map_view.pick_next(-1 if event.mod & pygame.KMOD_SHIFT else 1),
            pygame.K_l: lambda: self.sidebar.turn_to(Tab.LOG),
            pygame.K_b: self.pages.brief,
            pygame.K_c: self.pages.offer_clashes,
            pygame.K_g: self._toggle_odds,
            pygame.K_t: self._offer_sides,
            pygame.K_ESCAPE: self._back_out,
            pygame.K_q: self._host.close,
            **dict.fromkeys(ENTER, timeline.skip),
            **dict.fromkeys([pygame.K_h, pygame.K_F1, pygame.K_SLASH, pygame.K_QUESTION], self.pages.help),
        }
        return self.pages.save if is_save(event) else keys.get(event.key)

    def _keep_up(self) -> None:
        """Follow the timeline: orders are given only at its end, and the end of the battle shows the result."""
        is_at_end, record, desk = self.timeline.is_at_end, self.playback.record, self.desk
        if self._shows_odds != (self.graph is not None):
            self.lay_out(self._size, self._lettering)
        if record.outcome is None:
            self.debrief = None
        elif is_at_end:
            self._debrief(record)
        if is_at_end != self._was_at_end and record.outcome is not None:
            self.overlay.showing = "result" if is_at_end else None
        self._was_at_end = is_at_end
        self.scrubber.marked_until = self.timeline.turns - 1 if desk and desk.has_news and not is_at_end else math.inf
        self.map_view.follow_orders(desk.commander if desk and desk.takes_orders else None)
        is_covered = self.overlay.pane or any(pane.area.collidepoint(self._pointer) for pane in self._cards)
        self.map_view.point(None if is_covered else self._pointer)
        self._deal_cards()
        self.sidebar.refresh()

    def _debrief(self, record: Record) -> None:
        if self.debrief is None or self.debrief.shown is not record:
            self.debrief = Debrief(
                self._host, self.fixture, self.playback, self.pages, self._open_book() if self.graph else None
            )
        if self.debrief.keep_up():
            self.overlay.prepare("result", self.debrief.rows(), keep_place=True)

    def _deal_cards(self) -> None:
        desk, timeline = self.desk, self.timeline
        if desk and timeline.is_at_end and self.map_view.selection:
            desk.has_news = False
        is_paused_after = timeline.time > 0 and timeline.moment.share == 1 and not timeline.is_playing
        has_news = (
            desk.has_news and timeline.is_at_end if desk else is_paused_after and self._dismissed != timeline.time
        )
        is_shown = has_news and self.overlay.showing is None and not self.map_view.selection
        rows = lambda: summary_rows(self.playback, timeline.moment.turn, self._dismiss_summary)  # noqa: E731
        view, spots = (self.map_view.selection, self.map_view.frames), self.map_view.busy_spots
        self.summary.show((self.playback.scene, timeline.time, view) if is_shown else None, rows, spots)
        if desk and desk.takes_orders and (hint := desk.hint):
            key = hint, hint.advice is None, view
            self.advice.show(key, lambda: hint.rows(desk.take_hint, desk.dismiss_hint), spots)
        elif desk and desk.takes_orders and (teacher := desk.teacher):
            self.advice.show((teacher, teacher.place, view), teacher.rows, spots)
        else:
            self.advice.show(None, list, spots)

    def _dismiss_summary(self) -> None:
        self._dismissed = self.timeline.time
        if self.desk:
            self.desk.has_news = False

    @property
    def _why_cannot_show_odds(self) -> str:
        if self._host.background_odds is None:
            return "This window was opened without odds."
        if game_of(self.playback.record.scenario).kernel is None:
            return "Only naval battles have odds here. For any other, save a record and use `jumppoint odds`."
        is_secret = self.desk is not None and (self.playback.record.outcome is None or not self.fixture.is_whole)
        return "The odds would tell what your side cannot know. They appear when the battle ends." if is_secret else ""

    @property
    def _shows_odds(self) -> bool:
        is_news = self.desk is not None and self.desk.has_news and not self.timeline.is_at_end
        return self._host.settings.shows_odds and not self._why_cannot_show_odds and not is_news

    def _toggle_odds(self) -> None:
        if self._why_cannot_show_odds:
            self._host.tell(self._why_cannot_show_odds)
        else:
            self._host.set(shows_odds=not self._host.settings.shows_odds)

    def _change_speed(self, notches: int) -> None:
        self.timeline.change_speed(notches)
        self._host.set(speed=self.timeline.speed)

    def _open_book(self) -> Book | None:
        fixture, odds = self.fixture, self._host.background_odds
        if odds is not None and (self._book is None or self._book[0] is not fixture.record):
            positions = positions_of(without_admirals(fixture.record, *range(len(fixture.record.bots))))
            self._book = fixture.record, odds.open_book(positions)
        return self._book and self._book[1]

    def _prompt(self) -> str:
        if self.desk:
            return self.desk.prompt()
        is_stopped = self.timeline.is_at_end and self.playback.record.outcome is None
        return "The record stops here. T takes over a side." if is_stopped else ""

    def _back_out(self) -> None:
        if self.desk and self.desk.hint:
            self.desk.dismiss_hint()
        elif self.map_view.selection:
            self.map_view.let_go()
        elif self.summary.pane:
            self._dismiss_summary()
        else:
            self._host.leave()

    def _offer_sides(self) -> None:
        self.pages.offer_sides(self.desk.table.sides if self.desk else ())

    def _take_over(self, sides: Sequence[int], turn: int) -> None:
        """A side that stays in the player's hands keeps the orders that it has been given."""
        was, fixture = self.desk, self.fixture
        table = LocalTable(fixture, tuple(sides), turn, self._host.thinker)
        for side in sides if was and turn == len(fixture.record.turns) - 1 else ():
            if was and side in was.table.sides:
                table.keep(side, was.table.seat(side).text)
        self._sit_at(table)
        self.overlay.close()
        self.lay_out(self._size, self._lettering)

    def _sit_at(self, table: Table) -> None:
        self.desk, self.sidebar.tab = Desk(table, self.map_view, self._host), Tab.ORDERS
