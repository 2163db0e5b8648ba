"""The pane beside the map, and its tabs."""

import enum
import functools
from collections.abc import Callable

import pygame

from render.window.chart import Chart
from render.window.command.pages import order_notes, order_rows
from render.window.layout import Layout
from render.window.lettering import Lettering
from render.window.panels.controls import Controls
from render.window.panels.pages import clash_rows, fleet_rows, log_rows, sheet_rows
from render.window.panels.pane import Pane, Row
from render.window.scene import Scene
from render.window.timeline import MOVING
from sim.battle.clashes import Clash

ROWS_PER_FRAME = 3


class Tab(enum.Enum):
    LOG = "Log"
    SHIPS = "Ships"
    SHEET = "Sheet"
    ORDERS = "Orders"


class Sidebar:
    def __init__(self, chart: Chart, open_clash: Callable[[Clash], None]) -> None:
        self.tab, self._chart, self._open_clash = Tab.LOG, chart, open_clash
        self._picked: int | None = None
        self._showing: tuple[object, ...] = ()
        self._is_behind = False
        self._log = functools.lru_cache(maxsize=2)(self._write_log)

    def lay_out(self, layout: Layout, lettering: Lettering, controls: Controls, is_commanding: bool) -> None:
        self.pane, self._controls, self._showing = Pane(layout.pane, lettering), controls, ()
        self._tabs = [tab for tab in Tab if is_commanding or tab != Tab.ORDERS]
        areas = layout.row(layout.tabs, layout.tabs.top + layout.gap // 2, [1] * len(self._tabs))
        for tab, area in zip(self._tabs, areas, strict=True):
            controls.add_button(tab.value, area, functools.partial(self.turn_to, tab))

    def turn_to(self, tab: Tab) -> None:
        self.tab = tab

    def refresh(self) -> None:
        """Fill the pane again if what it shows has changed."""
        chart, stage = self._chart, self._chart.stage
        if chart.picked != self._picked:
            self._picked, self.tab = chart.picked, self._tab_for_pick()
        drafts = chart.commander.drafts if chart.commander else None
        showing = (self.tab, chart.picked, stage.timeline.moment.shown, stage.scene, drafts)
        if showing != self._showing:
            if showing[1:] != self._showing[1:]:
                chart.refresh()
            same_page = showing[: 1 if self.tab == Tab.SHIPS else 3 if self.tab == Tab.LOG else 2]
            self.pane.fill(self._rows(), keep_place=self._showing[: len(same_page)] == same_page)
            self._showing, self._is_behind = showing, bool(self._showing)
        elif stage.timeline.is_playing and stage.timeline.moment.share > MOVING / 4:
            # Write the next page while the ships move, since the results make a busier frame.
            (self._log if self.tab == Tab.LOG else chart.sheet_after)(
                stage.scene, stage.timeline.moment.turn, chart.picked
            )

    def draw(self, surface: pygame.Surface) -> None:
        """In play, new rows are written in one frame and set over the next few, so that none is late."""
        self.pane.draw(
            surface, (0 if self._is_behind else ROWS_PER_FRAME) if self._chart.stage.timeline.is_playing else None
        )
        self._is_behind = False
        for tab in self._tabs:
            text = f"{self._chart.stage.record.scenario.vocabulary.noun.capitalize()}s" if tab == Tab.SHIPS else ""
            self._controls.set_button(tab.value, text=text, is_selected=tab == self.tab)

    def _tab_for_pick(self) -> Tab:
        chart = self._chart
        if chart.ordered is not None or (chart.picked is None and chart.commander):
            return Tab.ORDERS
        if chart.picked is None:
            return Tab.LOG if self.tab == Tab.SHEET else self.tab
        return Tab.SHEET

    def _rows(self) -> list[Row]:
        chart, record, turn = self._chart, self._chart.stage.record, self._chart.stage.timeline.moment.shown
        if self.tab == Tab.ORDERS and chart.commander and chart.ordered is not None:
            return list(order_rows(record, chart.commander, chart.ordered))
        if self.tab == Tab.SHEET:
            return sheet_rows(chart.sheet)
        if self.tab == Tab.SHIPS or (self.tab == Tab.ORDERS and chart.commander):
            notes = order_notes(chart.commander) if chart.commander else {}
            return list(fleet_rows(record, turn, chart.picked, functools.partial(setattr, chart, "picked"), notes))
        return self._log(chart.stage.scene, turn, chart.picked)

    def _write_log(self, scene: Scene, turn: int, unit: int | None) -> list[Row]:
        """There is a scene for each record, so it serves to tell one's pages from another's."""
        record = self._chart.stage.record
        title, *rows = log_rows(record, turn, unit)
        return [title, *clash_rows(record, [turn], self._open_clash), *rows]
