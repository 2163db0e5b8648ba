"""This module holds the pane beside the map, and its tabs."""

import enum
import functools
from collections.abc import Callable

import pygame

from render.window.command.pages import order_notes, order_rows
from render.window.layout import Layout
from render.window.lettering import Lettering
from render.window.map_view import MapView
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
    def __init__(self, map_view: MapView, open_clash: Callable[[Clash], None]) -> None:
        self.tab, self._map_view, self._open_clash = Tab.LOG, map_view, open_clash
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
        map_view, playback = self._map_view, self._map_view.playback
        if map_view.picked != self._picked:
            self._picked, self.tab = map_view.picked, self._tab_for_pick()
        drafts = map_view.commander.drafts if map_view.commander else None
        showing = (self.tab, map_view.picked, playback.timeline.moment.shown, playback.scene, drafts)
        if showing != self._showing:
            if showing[1:] != self._showing[1:]:
                map_view.refresh()
            same_page = showing[: 1 if self.tab == Tab.SHIPS else 3 if self.tab == Tab.LOG else 2]
            self.pane.fill(self._rows(), keep_place=self._showing[: len(same_page)] == same_page)
            self._showing, self._is_behind = showing, bool(self._showing)
        elif playback.timeline.is_playing and playback.timeline.moment.share > MOVING / 4:
            # Write the next page while the ships move, since the results make a busier frame.
            (self._log if self.tab == Tab.LOG else map_view.sheet_after)(
                playback.scene, playback.timeline.moment.turn, map_view.picked
            )

    def draw(self, surface: pygame.Surface) -> None:
        """In play, new rows are written in one frame and set over the next few, so that none is late."""
        self.pane.draw(
            surface, (0 if self._is_behind else ROWS_PER_FRAME) if self._map_view.playback.timeline.is_playing else None
        )
        self._is_behind = False
        for tab in self._tabs:
            text = (
                f"{self._map_view.playback.record.scenario.vocabulary.noun.capitalize()}s" if tab == Tab.SHIPS else ""
            )
            self._controls.set_button(tab.value, text=text, is_selected=tab == self.tab)

    def _tab_for_pick(self) -> Tab:
        map_view = self._map_view
        if map_view.ordered is not None or (map_view.picked is None and map_view.commander):
            return Tab.ORDERS
        if map_view.picked is None:
            return Tab.LOG if self.tab == Tab.SHEET else self.tab
        return Tab.SHEET

    def _rows(self) -> list[Row]:
        map_view, record, turn = (
            self._map_view,
            self._map_view.playback.record,
            self._map_view.playback.timeline.moment.shown,
        )
        if self.tab == Tab.ORDERS and map_view.commander and map_view.ordered is not None:
            return list(order_rows(record, map_view.commander, map_view.ordered))
        if self.tab == Tab.SHEET:
            return sheet_rows(map_view.sheet)
        if self.tab == Tab.SHIPS or (self.tab == Tab.ORDERS and map_view.commander):
            notes = order_notes(map_view.commander) if map_view.commander else {}
            return list(
                fleet_rows(record, turn, map_view.picked, functools.partial(setattr, map_view, "picked"), notes)
            )
        return self._log(map_view.playback.scene, turn, map_view.picked)

    def _write_log(self, scene: Scene, turn: int, unit: int | None) -> list[Row]:
        """There is a scene for each record, so it serves to tell one's pages from another's."""
        record = self._map_view.playback.record
        title, *rows = log_rows(record, turn, unit)
        return [title, *clash_rows(record, [turn], self._open_clash), *rows]
