"""This module holds the window and its event loop."""

import contextlib
import gc
import os

import pygame
from rich.text import Text

from render.window.command.fixture import Fixture
from render.window.lettering import DESIGN_SIZE, Lettering, scale_for
from render.window.panels.notice import draw_notice
from render.window.screen import Screen
from render.window.start import StartScreen
from render.window.viewer import Viewer
from sim.batch.background_odds import BackgroundOdds
from sim.battle.thinking import Thinker
from sim.core.names import printable
from sim.core.problems import InputError, refusal
from sim.orders.syntax import OrderError

LEAST_SIZE = (960, 540)
FRAMES_PER_SECOND = 60
LONGEST_FRAME = 0.25  # seconds; a battle does not run on while the window is stalled
NOTICE_SECONDS = 7.0
LONGEST_NOTICE = 600
NOT_REPEATED = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_SPACE)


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
        self, fixture: Fixture | None = None, side: int | None = None, background_odds: BackgroundOdds | None = None
    ) -> None:
        self._background_odds, self.thinker = background_odds, Thinker()
        self.is_open, self.notice, self._notice_left = True, "", 0.0
        self.viewer: Viewer | None = None  # the last that was shown, other than for a clash
        self._held: set[int] = set()
        self._came_by_start = fixture is None
        self._pointer, self._size, self._lettering = (0, 0), (0, 0), Lettering(1.0)
        self.screen: Screen = StartScreen(self) if fixture is None else self._viewer_for(fixture, side)
        self.window = pygame.Window("Jumppoint", DESIGN_SIZE, resizable=True)
        self.window.minimum_size = LEAST_SIZE
        pygame.key.set_repeat(350, 40)

    def run(self) -> None:
        clock = pygame.time.Clock()
        with contextlib.closing(self.thinker):
            while self.is_open:
                self.frame(min(LONGEST_FRAME, clock.tick(FRAMES_PER_SECOND) / 1000))
        self.window.destroy()

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            self._lay_out()
            self._handle(event)
        surface = self._lay_out()
        if self._size == surface.size:
            self.screen.draw(surface, seconds)
        self._notice_left -= seconds
        if self._notice_left > 0:
            place = surface.width * 0.37, self._lettering.px(76)
            draw_notice(surface, self._lettering, Text(self.notice, "yellow"), midtop=place)
        self.window.flip()

    def show_battle(self, fixture: Fixture, side: int | None = None) -> None:
        self.screen, self._size = self._viewer_for(fixture, side), (0, 0)

    def wait_on(self, screen: Screen) -> None:
        """Show a screen that will show a battle, in place of the start screen."""
        self.screen, self._size, self._came_by_start = screen, (0, 0), False

    def look_into(self, fixture: Fixture) -> None:
        self.screen, self._size = Viewer(self, fixture, None, self._background_odds), (0, 0)
        self.tell("Esc goes back to the campaign.")

    def leave(self) -> None:
        if self.viewer is not None and isinstance(self.screen, Viewer) and self.screen is not self.viewer:
            self.screen, self._size, self._notice_left = self.viewer, (0, 0), 0.0
        elif self._came_by_start and self.screen is self.viewer:
            self.screen, self._size = StartScreen(self), (0, 0)
        else:
            self.close()

    def close(self) -> None:
        self.is_open = False

    def tell(self, message: str) -> None:
        self.notice, self._notice_left = printable(message)[:LONGEST_NOTICE], NOTICE_SECONDS

    def _viewer_for(self, fixture: Fixture, side: int | None) -> Viewer:
        self.viewer = Viewer(self, fixture, side, self._background_odds)
        gc.unfreeze()
        gc.collect()
        gc.freeze()  # or each full collection would look through the whole record, and drop three frames
        return self.viewer

    def _lay_out(self) -> pygame.Surface:
        """A window manager may ignore the least size. Below it, nothing is drawn."""
        surface = self.window.get_surface()
        size = max(surface.width, LEAST_SIZE[0]), max(surface.height, LEAST_SIZE[1])
        if size != self._size:
            if scale_for(size) != self._lettering.scale:
                self._lettering = Lettering(scale_for(size))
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
        try:
            self.screen.handle(event, self._pointer)
        except InputError as error:
            self.tell(str(error))
        except OrderError as error:
            self.tell("\n".join(error.args))
