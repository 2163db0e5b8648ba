"""This module says what the window shows at one time, and what that may ask of the window."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

import pygame

from render.window.command.fixture import Fixture
from render.window.command.table import Table
from render.window.lettering import Lettering
from render.window.settings import Settings
from render.window.sound import Cue
from sim.batch.background_odds import BackgroundOdds
from sim.battle.thinking import Thinker
from sim.core.scenario import Scenario
from sim.orders.plan import Plan

Launcher = Callable[[Path, bool], dict[str, str]]
"""It hosts a game, for this machine alone or for others too, and returns its links by whose they are."""


class Screen(Protocol):
    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None: ...

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        """An InputError is shown to the user."""

    def draw(self, surface: pygame.Surface, seconds: float) -> None: ...

    @property
    def is_typing(self) -> bool: ...


class Host(Protocol):
    thinker: Thinker
    settings: Settings
    background_odds: BackgroundOdds | None
    launcher: Launcher | None

    def show(self, screen: Screen) -> None: ...

    def begin_battle(
        self, scenario: Scenario, plans: Sequence[Plan], bots: Mapping[str, str], sides: Sequence[int]
    ) -> None:
        """Set a battle up with new dice, for players to command these sides. With none, it is fought and shown."""

    def show_battle(self, fixture: Fixture, sides: Sequence[int] = ()) -> None: ...

    def sit_at(self, table: Table) -> None: ...

    def look_into(self, fixture: Fixture) -> None:
        """Show a clash of the campaign that is on show, until the user leaves it."""

    def leave(self) -> None:
        """Go back to the campaign; or else to the start screen if the user came by it, and otherwise close."""

    def close(self) -> None: ...

    def tell(self, message: str) -> None: ...

    def sound(self, cue: Cue) -> None: ...

    def set(self, **changes: Any) -> None:
        """Change some settings, and remember them."""
