"""This module holds what the screens before a battle share: a banner, two panes and a row of buttons."""

import abc
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame
from rich.text import Text

from render.window import paint
from render.window.layout import Layout
from render.window.lettering import BOLD, HUGE, NORMAL, Lettering, Look
from render.window.panels.controls import Controls
from render.window.panels.notice import draw_tip
from render.window.panels.pane import Pane
from render.window.panels.rows import Action, Row
from render.window.screen import Host

BANNER, MARGIN = 70, 14  # at a scale of 1
TIP_AFTER = 0.35  # seconds


class Button(NamedTuple):
    name: str
    action: Action
    tip: str
    is_primary: bool = False  # and Enter presses it


class Hall(abc.ABC):
    title, motto = "Jumppoint", ""
    menu_share = 0.45  # of the width, for the left pane

    def __init__(self, host: Host) -> None:
        self.host, self._pointer, self._rested = host, (0, 0), 0.0

    @abc.abstractmethod
    def buttons(self) -> Sequence[Button]: ...

    @abc.abstractmethod
    def menu_rows(self) -> Iterable[Row]: ...

    @abc.abstractmethod
    def page_rows(self) -> Iterable[Row]: ...

    def back(self) -> None:
        self.host.leave()

    def drop(self, file: str, pointer: tuple[int, int]) -> None:
        self.host.tell("To open a file, drop it on the start screen.")

    def press(self, key: int) -> None:
        """Take a key that nothing else wants."""
        return

    @property
    def is_typing(self) -> bool:
        return self.controls.is_busy

    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None:
        (width, height), px, layout = size, lettering.px, Layout(size, lettering, False)
        self.lettering, self.controls = lettering, Controls(size, lettering)
        room = pygame.Rect(px(MARGIN), px(BANNER), width - 2 * px(MARGIN), height - px(BANNER) - layout.foot.height)
        left = room.move_to(width=self.menu_share * room.width)
        self.menu = Pane(left, lettering, NORMAL)
        self.page = Pane(
            room.move_to(left=left.right + px(MARGIN), width=room.width - left.width - px(MARGIN)), lettering
        )
        buttons, below = self.buttons(), layout.foot.centery - layout.button // 2
        areas = layout.row(room.inflate(2 * layout.gap, 0), below, [1 + 0.4 * each.is_primary for each in buttons])
        for button, area in zip(buttons, areas, strict=True):
            self.controls.add_button(button.name, area, button.action, button.tip, button.is_primary)
        self.fill(keep_place=False)

    def fill(self, keep_place: bool = True) -> None:
        self.menu.fill(list(self.menu_rows()), keep_place=True)
        self.page.fill(list(self.page_rows()), keep_place)

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        self._pointer, self._rested = pointer, self._rested * (pointer == self._pointer)
        if self.controls.handle(event) or self.page.handle(event, pointer) or self.menu.handle(event, pointer):
            return
        if event.type == pygame.DROPFILE:
            self.drop(event.file, pointer)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            next(each.action for each in self.buttons() if each.is_primary)()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.back()
        elif event.type == pygame.KEYDOWN:
            self.press(event.key)

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        lettering, px = self.lettering, self.lettering.px
        surface.fill(paint.SPACE)
        paint.glow(surface, paint.SUN, (0, 0), px(260), 0.7)
        look = Look(HUGE, face=BOLD)
        words = lettering.shortened(self.title, look, 2 * surface.width // 3)
        title = lettering.write(surface, words, look, midleft=(px(24), px(BANNER / 2)))
        lettering.write(
            surface, self.motto, Look(NORMAL, paint.FAINT), midleft=(title.right + px(24), title.centery + px(4))
        )
        self.menu.draw(surface)
        self.page.draw(surface, 1 if self.page.has_pictures and seconds else None)
        self.controls.draw(surface, seconds)
        self._rested += seconds
        if self._rested >= TIP_AFTER and not self.controls.is_busy and (tip := self.tip()):
            draw_tip(surface, lettering, tip, self._pointer)

    def tip(self) -> Text | None:
        words = (
            self.menu.tip_at(self._pointer) or self.page.tip_at(self._pointer) or self.controls.tip_at(self._pointer)
        )
        return Text(words) if words else None
