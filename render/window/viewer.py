"""The battle screen: what each key and button does."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path

import pygame
from rich.text import Text

from render.text.names import side_name
from render.text.page import line
from render.window import paint
from render.window.chart import Chart
from render.window.command.commander import Commander
from render.window.command.fixture import Fixture
from render.window.layout import Layout
from render.window.lettering import SMALL, Lettering, Look
from render.window.panels.controls import Controls
from render.window.panels.notice import draw_notice
from render.window.panels.pages import briefing_rows, help_rows, result_rows
from render.window.panels.pane import Pane, Row
from render.window.panels.scrubber import Scrubber
from render.window.screen import Host
from render.window.sidebar import Sidebar, Tab
from render.window.stage import Stage
from sim.core.problems import refusal

Action = Callable[[], object]
QUESTION, QUESTION_ROWS = 380, 4  # a page of so few rows is only so wide
TRANSPORT = 300  # the width of the buttons for time, at a scale of 1


class Viewer:
    def __init__(self, host: Host, fixture: Fixture, side: int | None) -> None:
        self._host, self._fixture = host, fixture
        self.stage = Stage(fixture.record, side)
        self.timeline, self.chart = self.stage.timeline, Chart(self.stage)
        self.sidebar = Sidebar(self.chart)
        self.commander: Commander | None = None
        self.overlay: Pane | None = None
        self._overlay_rows: list[Row] = []
        self._was_at_end = False
        if side is not None:
            self._command(side, self.timeline.turns)

    @property
    def fixture(self) -> Fixture:
        """The battle as far as it has gone."""
        return self.commander.fixture if self.commander else self._fixture

    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None:
        self._size, self._lettering, timeline = size, lettering, self.timeline
        self.layout = layout = Layout(size, lettering, self.commander is not None)
        self.controls, self.chart.area = Controls(size, lettering), layout.map
        top, transport = layout.foot.centery - layout.button // 2, layout.foot.move_to(width=lettering.px(TRANSPORT))
        transport.left = 0
        time_buttons: dict[str, Action] = {
            "Back": timeline.step_back,
            "Play": timeline.toggle,
            "Step": timeline.step,
            "-": lambda: timeline.change_speed(-1),
            "": lambda: None,
            "+": lambda: timeline.change_speed(1),
        }
        areas = layout.row(transport, top, [2, 2.3, 2, 1, 1.5, 1])
        self._speed_area = areas[4]
        self._add_buttons(time_buttons, areas)
        page_buttons: dict[str, Action] = {"Take over": self._offer_sides, "Briefing": self._brief, "Help": self._help}
        self._add_buttons(page_buttons, layout.row(layout.sidebar, top, [1, 1, 1]))
        bar = pygame.Rect(transport.topright, (layout.map.right - transport.right, layout.foot.height))
        self.scrubber = Scrubber(bar, lettering, self.stage)
        self.sidebar.lay_out(layout, lettering, self.controls, self.commander is not None)
        if self.commander:
            upper = layout.commands.top + layout.gap
            self.controls.add_entry(layout.row(layout.commands, upper, [1])[0], "Or type her order", self._dictate)
            areas = layout.row(layout.commands, upper + layout.button + layout.gap, [2, 3, 4])
            self._add_buttons({"Undo": self._undo, "Save orders": self._save_orders, "Commit": self._commit}, areas)
        self._open(self._overlay_rows)

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        self._keep_up()
        if self.controls.handle(event) or self.scrubber.handle(event):
            return
        if (self.overlay and self.overlay.handle(event, pointer)) or self.sidebar.pane.handle(event, pointer):
            return
        if self.overlay and event.type == pygame.MOUSEBUTTONDOWN:
            self._open([])
        elif event.type == pygame.KEYDOWN and (action := self._keys(getattr(event, "mod", 0)).get(event.key)):
            action()
        elif event.type == pygame.KEYUP and event.key == pygame.K_o and self.chart.ordered is not None:
            self.controls.start_typing()  # not before, or the letter would be typed
        else:
            self.chart.handle(event, pointer)

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        self.timeline.tick(seconds)
        self._keep_up()
        layout, lettering = self.layout, self._lettering
        for area in (layout.tabs, layout.commands, layout.foot):
            surface.fill(paint.PANEL, area)
        self.chart.draw(surface, layout.scoreboard, lettering, seconds)
        self.sidebar.draw(surface)
        self.scrubber.draw(surface)
        lettering.write(surface, f"{self.timeline.speed:g}x", Look(SMALL), center=self._speed_area.center)
        self._set_buttons()
        self.controls.draw(surface, seconds)
        if self.overlay:
            self.overlay.draw(surface)
            pygame.draw.rect(surface, paint.CHOSEN, self.overlay.area, 1)
        elif hint := self.scrubber.hint() or self._prompt():
            field = surface.subsurface(layout.map)
            draw_notice(field, lettering, Text(hint), midbottom=(field.width / 2, field.height - lettering.px(20)))

    def _keys(self, modifiers: int) -> dict[int, Action]:
        timeline, chart = self.timeline, self.chart
        keys: dict[int, Action] = {
            pygame.K_SPACE: timeline.toggle,
            pygame.K_RIGHT: timeline.step,
            pygame.K_LEFT: timeline.step_back,
            pygame.K_UP: lambda: timeline.change_speed(1),
            pygame.K_DOWN: lambda: timeline.change_speed(-1),
            pygame.K_HOME: lambda: timeline.go_to(0),
            pygame.K_END: lambda: timeline.go_to(timeline.turns),
            pygame.K_TAB: lambda: chart.pick_next(-1 if modifiers & pygame.KMOD_SHIFT else 1),
            pygame.K_l: lambda: self.sidebar.turn_to(Tab.LOG),
            pygame.K_b: self._brief,
            pygame.K_t: self._offer_sides,
            pygame.K_ESCAPE: self._back_out,
            pygame.K_q: self._host.close,
            **dict.fromkeys([pygame.K_h, pygame.K_F1, pygame.K_SLASH, pygame.K_QUESTION], self._help),
            **dict.fromkeys([pygame.K_RETURN, pygame.K_KP_ENTER], self._commit),
            **dict.fromkeys([pygame.K_DELETE, pygame.K_BACKSPACE], self._leave_to_bot),
            pygame.K_z: self._undo,
            pygame.K_r: self._turn_about,
        }
        return keys | ({pygame.K_s: self._save_orders} if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META) else {})

    def _keep_up(self) -> None:
        """With the timeline: orders are given only at its end, and the end of the battle shows the result."""
        is_at_end, commander = self.timeline.is_at_end, self.commander
        self.chart.commander = commander if commander and is_at_end and not commander.is_over else None
        if is_at_end != self._was_at_end and self.stage.record.outcome is not None:
            again = Row(Text("Watch it again"), self.timeline.toggle, "Space")
            choices = [again, Row(Text("Look at the field"), lambda: self._open([]), "Esc")]
            self._open(result_rows(self.stage.record, choices) if is_at_end else [])
        self._was_at_end = is_at_end
        self.sidebar.refresh()

    def _add_buttons(self, actions: dict[str, Action], areas: list[pygame.Rect]) -> None:
        for (name, action), area in zip(actions.items(), areas, strict=True):
            if name:
                self.controls.add_button(name, area, action, is_primary=name == "Commit")

    def _set_buttons(self) -> None:
        controls, commander = self.controls, self.chart.commander
        controls.set_button("Play", text="Pause" if self.timeline.is_playing else "Play")
        if self.commander:
            controls.set_button("Undo", is_enabled=commander is not None and commander.can_undo)
            controls.set_button(
                "Commit", text=f"Commit turn {self.timeline.turns + 1}", is_enabled=commander is not None
            )

    def _prompt(self) -> str:
        if self.chart.commander:
            return (
                ""
                if self.chart.ordered is not None
                else "Click a ship, or press Tab, to give it orders. Enter commits the turn."
            )
        if self.commander and not self.timeline.is_playing and not self.timeline.is_at_end:
            return "This is the past. End returns to your orders, and T plays on from here."
        is_stopped = self.timeline.is_at_end and self.stage.record.outcome is None
        return "The record stops here. T takes over a side." if is_stopped else ""

    def _open(self, rows: Iterable[Row]) -> None:
        """A page over the map; with no rows, none."""
        self._overlay_rows, self.overlay = list(rows), None
        if self._overlay_rows:
            area = self.layout.overlay
            narrowing = self._lettering.px(QUESTION) - area.width if len(self._overlay_rows) <= QUESTION_ROWS else 0
            self.overlay = Pane(area.inflate(narrowing, 0), self._lettering)
            self.overlay.fill(self._overlay_rows)
            self.overlay.shrink_to_fit()

    def _read(self, rows: Iterable[Row]) -> None:
        """Pause for a page, or close it if it is the one that is open."""
        rows = list(rows)
        self.timeline.go_to(self.timeline.time)
        self._open([] if self._overlay_rows[:1] == rows[:1] else rows)

    def _brief(self) -> None:
        self._read(briefing_rows(self.stage.record))

    def _help(self) -> None:
        self._read(help_rows())

    def _back_out(self) -> None:
        if self.overlay:
            self._open([])
        elif self.chart.picked is not None:
            self.chart.picked = None
        else:
            self._host.leave()

    def _offer_sides(self) -> None:
        record, turn = self.stage.record, self.timeline.moment.shown
        turn -= record.outcome is not None and turn == self.timeline.turns
        self.timeline.go_to(turn)
        choices = [
            Row(line("The ", side_name(record.scenario, side), " side"), functools.partial(self._take_over, side, turn))
            for side in range(len(record.scenario.sides))
        ]
        self._was_at_end = self.timeline.is_at_end
        self._read([Row(Text(f"Give the orders for turn {turn + 1} and after, as", "bold")), *choices])

    def _take_over(self, side: int, turn: int) -> None:
        self._command(side, turn)
        self._overlay_rows = []
        self.lay_out(self._size, self._lettering)

    def _command(self, side: int, turn: int) -> None:
        self.commander = Commander(self.fixture, side, turn)
        self.stage.show(self.commander.record, side)
        self.timeline.go_to(turn)
        self.chart.picked, self.sidebar.tab = None, Tab.ORDERS

    def _commit(self) -> None:
        commander, timeline = self.chart.commander, self.timeline
        if commander is None:
            if self.commander and timeline.is_playing:
                timeline.go_to(timeline.turns)
            return
        try:
            commander.commit()
        finally:  # the turn stands even if it could not be saved
            self.stage.show(commander.record, commander.side)
            self.chart.picked = None
            timeline.step()

    def _undo(self) -> None:
        if self.chart.commander:
            self.chart.commander.undo()

    def _leave_to_bot(self) -> None:
        if self.chart.commander and self.chart.ordered is not None:
            self.chart.commander.leave_to_bot(self.chart.ordered)

    def _turn_about(self) -> None:
        commander, unit = self.chart.commander, self.chart.ordered
        if commander and unit is not None and (finishes := commander.finishes(unit)):
            move = commander.forecasts[unit].move
            commander.give(
                unit, next((each for each in finishes if move and each.course > move.course), finishes[0]).order
            )

    def _dictate(self, text: str) -> None:
        if self.chart.commander is None or self.chart.ordered is None:
            raise refusal("Pick one of your ships first.")
        self.chart.commander.dictate(self.chart.ordered, text.strip() or "auto")
        self.controls.let_go()

    def _save_orders(self) -> None:
        if self.commander:
            self._host.tell(f"Wrote {self.commander.save_orders(Path.cwd())}")
