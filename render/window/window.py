"""This module holds the window and its event loop."""

import contextlib
import functools
import gc
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs
import pygame
from rich.text import Text

from render.window.command.fixture import Fixture
from render.window.command.table import LocalTable, Table
from render.window.lettering import Lettering, scale_in_a_window
from render.window.lobby.start import StartScreen
from render.window.lobby.waiting import WaitingScreen
from render.window.panels.notice import draw_notice
from render.window.screen import Launcher, Screen
from render.window.settings import TEXT_SIZES, load_settings, save_settings
from render.window.sound import Cue, Speaker
from render.window.viewer import Viewer
from sim.batch.background_odds import BackgroundOdds
from sim.battle.battle import Battle
from sim.battle.command import appoint
from sim.battle.seeds import pick_seed
from sim.battle.thinking import Thinker
from sim.core.names import printable
from sim.core.problems import InputError, refusal
from sim.core.scenario import Scenario
from sim.orders.plan import Plan
from sim.orders.syntax import OrderError

LEAST_SIZE = (960, 540)
FRAME = (16, 60)
FRAMES_PER_SECOND = 60
LONGEST_FRAME = 0.25  # seconds; a battle does not run on while the window is stalled
NOTICE_SECONDS = 7.0
LONGEST_NOTICE = 600
NOT_REPEATED = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_SPACE, pygame.K_F11, pygame.K_i)


def open_display() -> None:
    """With no screen SDL falls back to drawing nowhere, which only someone who named that driver can want."""
    try:
        pygame.display.init()
        has_screen = pygame.display.get_driver() not in ("offscreen", "dummy") or "SDL_VIDEODRIVER" in os.environ
    except pygame.error:
        has_screen = False
    if not has_screen:
        raise refusal("there is no display to open a window on; use `jumppoint run`, or `jumppoint export`")
    pygame.font.init()


class Window:
    """With no battle, the window opens on the start screen."""

    def __init__(
        self,
        fixture: Fixture | None = None,
        sides: Sequence[int] = (),
        background_odds: BackgroundOdds | None = None,
        launcher: Launcher | None = None,
        table: Table | None = None,
    ) -> None:
        self.background_odds, self.launcher = background_odds, launcher
        self.thinker, self.settings = Thinker(), load_settings()
        self.is_open, self.notice, self._notice_left = True, "", 0.0
        self.viewer: Viewer | None = None  # the last that was shown, other than for a clash
        self._held: set[int] = set()
        self._speaker, self._came_by_start = Speaker(), fixture is None and table is None
        self._pointer, self._size, self._lettering = (0, 0), (0, 0), Lettering(1.0)
        self.screen: Screen = StartScreen(self)
        if fixture is not None:
            self.show_battle(fixture, sides)
        elif table is not None:
            self.sit_at(table)
        self.window = pygame.Window("Jumppoint", _fitted(self.settings.size), resizable=True)
        self.window.minimum_size = LEAST_SIZE
        if self.settings.is_fullscreen:
            self.window.set_fullscreen(desktop=True)
        pygame.key.set_repeat(350, 40)

    def run(self) -> None:
        clock, opened_at = pygame.time.Clock(), self.window.size
        with contextlib.closing(self.thinker):
            while self.is_open:
                self.frame(min(LONGEST_FRAME, clock.tick(FRAMES_PER_SECOND) / 1000))
        if not self.settings.is_fullscreen and self.window.size != opened_at:
            self.set(size=self.window.size)
        self.window.destroy()

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            self._lay_out()
            self._handle(event)
        surface = self._lay_out()
        if self._size == surface.size:
            with self._telling():
                self.screen.draw(surface, seconds)
        self._notice_left -= seconds
        if self._notice_left > 0:
            place = surface.width * 0.37, self._lettering.px(100)
            draw_notice(surface, self._lettering, Text(self.notice, "yellow"), midtop=place)
        self.window.flip()

    def show(self, screen: Screen) -> None:
        self.screen, self._size, self._notice_left = screen, (0, 0), 0.0

    def show_alone(self, screen: Screen) -> None:
        """Show a screen in place of the start screen, so that leaving it closes the window."""
        self._came_by_start = False
        self.show(screen)

    def begin_battle(
        self, scenario: Scenario, plans: Sequence[Plan], bots: Mapping[str, str], sides: Sequence[int]
    ) -> None:
        begin = functools.partial(Battle, scenario, seed=pick_seed(None), orders=plans, bots=bots)
        has_admiral = bool(appoint(scenario, plans, bots).admirals)
        then = lambda record: self.show_battle(Fixture(record), sides)  # noqa: E731
        self.show(WaitingScreen(self, scenario, begin, 0 if sides else None, then, has_admiral))

    def show_battle(self, fixture: Fixture, sides: Sequence[int] = ()) -> None:
        table = LocalTable(fixture, tuple(sides), len(fixture.record.turns) - 1, self.thinker) if sides else None
        self._show_viewer(Viewer(self, fixture, table))

    def sit_at(self, table: Table) -> None:
        self._show_viewer(Viewer(self, table.fixture, table))

    def look_into(self, fixture: Fixture) -> None:
        self.show(Viewer(self, fixture))
        self.tell("Esc goes back to the campaign.")

    def leave(self) -> None:
        if self.viewer is not None and isinstance(self.screen, Viewer) and self.screen is not self.viewer:
            self.show(self.viewer)
        elif self._came_by_start:
            self.show(StartScreen(self))
        else:
            self.close()

    def close(self) -> None:
        self.is_open = False

    def tell(self, message: str) -> None:
        self.notice, self._notice_left = printable(message)[:LONGEST_NOTICE], NOTICE_SECONDS

    def sound(self, cue: Cue) -> None:
        if not self.settings.is_muted:
            self._speaker.play(cue)

    def set(self, **changes: Any) -> None:
        was, self.settings = self.settings, attrs.evolve(self.settings, **changes)
        save_settings(self.settings)
        if self.settings.is_fullscreen and not was.is_fullscreen:
            self.window.set_fullscreen(desktop=True)
        elif was.is_fullscreen and not self.settings.is_fullscreen:
            self.window.set_windowed()
        self._size = self._size if self.settings.text == was.text else (0, 0)

    def _show_viewer(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.show(viewer)
        gc.unfreeze()
        gc.collect()
        gc.freeze()  # or each full collection would look through the whole record, and drop three frames

    def _lay_out(self) -> pygame.Surface:
        """A window manager may ignore the least size. Below it, nothing is drawn."""
        surface = self.window.get_surface()
        size = max(surface.width, LEAST_SIZE[0]), max(surface.height, LEAST_SIZE[1])
        if size != self._size:
            if (scale := scale_in_a_window(size, TEXT_SIZES[self.settings.text])) != self._lettering.scale:
                self._lettering = Lettering(scale)
            self._size = size
            self.screen.lay_out(size, self._lettering)
        return surface

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.close()
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer = event.pos
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN and event.key in NOT_REPEATED:
            if event.key in self._held:
                return
            self._held.add(event.key)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.set(is_fullscreen=not self.settings.is_fullscreen)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_m and not self.screen.is_typing:
            self.set(is_muted=not self.settings.is_muted)
            self.tell("Sound is muted." if self.settings.is_muted else "Sound is on.")
        else:
            with self._telling():
                self.screen.handle(event, self._pointer)

    @contextlib.contextmanager
    def _telling(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.tell(str(error))
        except OrderError as error:
            self.tell("\n".join(error.args))


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    """Leave room on the screen for a title bar and a task bar."""
    screen = pygame.display.get_desktop_sizes()[0] if pygame.display.get_driver() != "dummy" else (math.inf, math.inf)
    width, height = (
        int(max(least, min(each, most - spare)))
        for each, least, most, spare in zip(size, LEAST_SIZE, screen, FRAME, strict=True)
    )
    return width, height
