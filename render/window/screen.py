"""This module says what the window shows at one time, and what that may ask of the window."""

from typing import Protocol

import pygame

from render.window.command.fixture import Fixture
from render.window.lettering import Lettering
from sim.battle.thinking import Thinker


class Screen(Protocol):
    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None: ...

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        """An InputError is shown to the user."""

    def draw(self, surface: pygame.Surface, seconds: float) -> None: ...


class Host(Protocol):
    thinker: Thinker

    def show_battle(self, fixture: Fixture, side: int | None = None) -> None: ...

    def look_into(self, fixture: Fixture) -> None:
        """Show a clash of the campaign that is on show, until the user leaves it."""

    def leave(self) -> None:
        """Go back to the campaign; or else to the start screen if the user came by it, and otherwise close."""

    def close(self) -> None: ...

    def tell(self, message: str) -> None: ...
