"""This module holds the pane beside the map, and its tabs; and in a wide window the roster, on the other side."""

import enum
import functools
from collections.abc import Callable

import pygame

from render.window.command.pages import book_rows, order_notes, order_rows
from render.window.layout import Layout
from render.window.lettering import Lettering
from render.window.map_view import MapView
from render.window.panels.controls import Controls
from render.window.panels.pages import clash_rows, fire_rows, log_rows, sheet_rows
from render.window.panels.pane import Pane
from render.window.panels.roster import roster_rows
from render.window.panels.rows import Row
from render.window.scene import Scene
from render.window.timeline import MOVING, RESULTS
from sim.battle.clashes import Clash

ROWS_PER_FRAME = 2


class Tab(enum.Enum):
    """Each has its name and its tip."""

    LOG = "Log", "What happened, roll by roll (L)"
    SHIPS = "Ships", "Every unit that is known"
    SHEET = "Sheet", "The record sheet of the unit that is picked"
    ORDERS = "Orders", "What those that are picked can be told"


class Sidebar:
    def __init__(self, map_view: MapView, open_clash: Callable[[Clash], None]) -> None:
        self.tab, self._map_view, self._open_clash = Tab.LOG, map_view, open_clash
        self._selection: tuple[int, ...] = ()
        self._is_behind = False
        self._log = functools.lru_cache(maxsize=2)(self._write_log)

    def lay_out(self, layout: Layout, lettering: Lettering, controls: Controls, is_commanding: bool) -> None:
        self.pane, self._controls = Pane(layout.pane, lettering), controls
        self.roster = Pane(layout.roster, lettering) if layout.roster.width else None
        self._showing: tuple[object, ...] = ()
        self._tabs = [tab for tab in Tab if is_commanding or tab != Tab.ORDERS]
        areas = layout.row(layout.tabs, layout.tabs.top + layout.gap // 2, [1] * len(self._tabs))
        for tab, area in zip(self._tabs, areas, strict=True):
            controls.add_button(tab.value[0], area, functools.partial(self.turn_to, tab), tab.value[1])

    @property
    def panes(self) -> list[Pane]:
        return [self.pane, *filter(None, [self.roster])]

    def turn_to(self, tab: Tab) -> None:
        self.tab = tab

    def refresh(self) -> None:
        """Fill the panes again if what they show has changed."""
        map_view, playback, moment = self._map_view, self._map_view.playback, self._map_view.playback.timeline.moment
        if map_view.selection != self._selection:
            self._selection, self.tab = map_view.selection, self._tab_for_pick()
        dot = map_view.pointed_at if self.tab == Tab.ORDERS else None
        page = self.tab, self._selection, moment.shown, self._landed()
        showing = (*page, playback.scene, map_view.planner, dot)
        if showing != self._showing:
            same_page = page[: 1 if self.tab == Tab.SHIPS else 4 if self.tab == Tab.LOG else 2]
            self.pane.fill(self._rows(), keep_place=self._showing[: len(same_page)] == same_page)
            if self.roster and showing[:-1] != self._showing[:-1]:
                self.roster.fill(self._roster_rows(), keep_place=True)
            self._showing, self._is_behind = showing, bool(self._showing)
        elif playback.timeline.is_playing and MOVING / 4 < moment.share < MOVING:
            # Write the next page while the ships move, since the results make a busier frame.
            (self._log if self.tab != Tab.SHEET else map_view.sheet_after)(playback.scene, moment.turn, map_view.picked)

    def draw(self, surface: pygame.Surface) -> None:
        """In play, new rows are written in one frame and set over the next few, so that none is late."""
        is_playing, noun = (
            self._map_view.playback.timeline.is_playing,
            self._map_view.playback.record.scenario.vocabulary.noun,
        )
        for pane in self.panes:
            pane.draw(
                surface, (0 if self._is_behind else ROWS_PER_FRAME) if is_playing and self._landed() is None else None
            )
        self._is_behind = False
        for tab in self._tabs:
            text = f"{noun.capitalize()}s" if tab == Tab.SHIPS else ""
            self._controls.set_button(tab.value[0], text=text, is_selected=tab == self.tab)

    def _landed(self) -> int | None:
        """Return how many barrages the log should tell of, while a turn is half shown and nothing is picked."""
        playback, moment = self._map_view.playback, self._map_view.playback.timeline.moment
        is_live = moment.share < RESULTS and self.tab in (Tab.LOG, Tab.ORDERS) and not self._selection
        return len(playback.scene.effects[moment.turn].landed_by(moment.share)) if is_live else None

    def _tab_for_pick(self) -> Tab:
        map_view = self._map_view
        if map_view.ordered or (not map_view.selection and map_view.commander):
            return Tab.ORDERS
        if not map_view.selection:
            return Tab.LOG if self.tab == Tab.SHEET else self.tab
        return Tab.SHEET

    def _rows(self) -> list[Row]:
        map_view, playback, planner = self._map_view, self._map_view.playback, self._map_view.planner
        moment = playback.timeline.moment
        if self.tab == Tab.ORDERS and planner and map_view.ordered:
            return list(order_rows(planner.commander, map_view.ordered, map_view.pointed_at))
        if self.tab == Tab.SHEET:
            return sheet_rows(
                map_view.sheet, 0 if map_view.picked is None else playback.record.units[map_view.picked].side
            )
        if self.tab == Tab.SHIPS or (self.tab == Tab.ORDERS and planner and not self.roster):
            return self._roster_rows()
        if self._landed() is not None:
            return fire_rows(playback.record, moment.turn, playback.scene.effects[moment.turn].landed_by(moment.share))
        return self._log(playback.scene, moment.shown, map_view.picked)

    def _roster_rows(self) -> list[Row]:
        map_view, commander, playback = self._map_view, self._map_view.commander, self._map_view.playback
        notes, turn = order_notes(commander) if commander else {}, playback.timeline.moment.shown
        units = roster_rows(playback.record, turn, map_view.selection, lambda unit: map_view.pick([unit]), notes)
        return [*(book_rows(commander, map_view.pick) if commander else ()), *units]

    def _write_log(self, scene: Scene, turn: int, unit: int | None) -> list[Row]:
        """There is a scene for each record, so it serves to tell one's pages from another's."""
        record = self._map_view.playback.record
        title, *rows = log_rows(record, turn, unit)
        return [title, *clash_rows(record, [turn], self._open_clash), *rows]
