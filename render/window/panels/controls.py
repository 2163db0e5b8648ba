"""This module covers buttons, a line to type in and a file chooser, from pygame_gui, in the window's
colours and at its scale.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame_gui.elements import UIButton, UITextEntryLine
from pygame_gui.windows import UIFileDialog

from render.window import paint
from render.window.lettering import TEXT, Lettering
from render.window.paint import Colour
from render.window.panels.rows import Action
from sim.orders.syntax import MAX_LINE

COLOURS = {
    **dict.fromkeys(["normal_bg", "normal_border"], paint.RAISED),
    **dict.fromkeys(["hovered_bg", "hovered_border"], paint.blend(paint.RAISED, paint.INK, 0.15)),
    **dict.fromkeys(["selected_bg", "active_bg", "selected_border", "active_border"], paint.CHOSEN),
    **dict.fromkeys(["disabled_bg", "disabled_dark_bg"], paint.PANEL),
    **dict.fromkeys(["normal_text", "hovered_text", "selected_text", "active_text"], paint.INK),
    "disabled_text": paint.dimmed(paint.FAINT, 0.6),
    "disabled_border": paint.RAISED,
    "dark_bg": paint.SPACE,
}
PRIMARY: Colour = (36, 110, 84)


def with_control(event: pygame.Event) -> bool:
    return bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))


def is_save(event: pygame.Event) -> bool:
    return event.key == pygame.K_s and with_control(event)


class Controls:
    def __init__(self, size: tuple[int, int], lettering: Lettering) -> None:
        self._manager = pygame_gui.UIManager(size, _theme(lettering), enable_live_theme_updates=False)
        self._area, self._lettering = pygame.Rect((0, 0), size), lettering
        self.buttons: dict[str, UIButton] = {}
        self._actions: dict[object, Callable[..., object]] = {}
        self.entry: UITextEntryLine | None = None
        self.chooser: UIFileDialog | None = None
        self._tips: list[tuple[pygame.Rect, str]] = []

    @property
    def is_typing(self) -> bool:
        return self.entry is not None and self.entry.is_focused

    @property
    def is_busy(self) -> bool:
        """Say whether the keys are for a line that is being typed, or for the file chooser."""
        return self.is_typing or self._is_choosing

    def tip_at(self, pointer: tuple[int, int]) -> str:
        return next((tip for area, tip in self._tips if area.collidepoint(pointer) and not self._is_choosing), "")

    def add_button(self, name: str, area: pygame.Rect, action: Action, tip: str, is_primary: bool = False) -> None:
        self._tips.append((area, tip))
        self.buttons[name] = UIButton(area, name, self._manager, object_id="#primary" if is_primary else None)
        self._actions[self.buttons[name]] = action

    def add_entry(self, area: pygame.Rect, prompt: str, action: Callable[[str], object], tip: str) -> None:
        self._tips.append((area, tip))
        self.entry = UITextEntryLine(area, self._manager, placeholder_text=prompt)
        self.entry.set_text_length_limit(MAX_LINE)
        self._actions[self.entry] = action

    def choose_file(self, title: str, suffixes: Iterable[str], action: Callable[[str], object]) -> None:
        area = self._area.inflate(-self._area.width // 3, -self._area.height // 4)
        self.chooser = UIFileDialog(
            area, self._manager, title, set(suffixes), str(Path.cwd()), allow_existing_files_only=True
        )
        self.chooser.delete_button.kill()
        self.chooser.set_blocking(True)
        self._actions[self.chooser] = action

    def set_button(self, name: str, *, text: str = "", is_enabled: bool = True, is_selected: bool = False) -> None:
        button = self.buttons[name]
        if button.text != (text or name):
            button.set_text(text or name)
        if is_enabled and not button.is_enabled:
            button.enable()
        elif button.is_enabled and not is_enabled:
            button.disable()
        if is_selected and not button.is_selected:
            button.select()
        elif button.is_selected and not is_selected:
            button.unselect()

    def handle(self, event: pygame.Event) -> bool:
        """Return whether the event was for a control."""
        is_typing = self.is_typing
        is_taken = self._manager.process_events(event)
        action = self._actions.get(getattr(event, "ui_element", None))
        if action and event.type == pygame_gui.UI_BUTTON_PRESSED:
            action()
        elif action and event.type in (pygame_gui.UI_TEXT_ENTRY_FINISHED, pygame_gui.UI_FILE_DIALOG_PATH_PICKED):
            action(event.text)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and (is_typing or self._is_choosing):
            self.let_go()
            return True
        return is_taken or self._is_choosing or (is_typing and event.type in (pygame.KEYDOWN, pygame.KEYUP))

    def start_typing(self) -> None:
        self._manager.set_focus_set(self.entry)

    def let_go(self) -> None:
        if self.entry is not None:
            self.entry.set_text("")
        if self.chooser is not None:
            self.chooser.kill()
        self._manager.set_focus_set(None)

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        self._manager.update(seconds)
        self._manager.draw_ui(surface)

    @property
    def _is_choosing(self) -> bool:
        return self.chooser is not None and self.chooser.alive()


def _theme(lettering: Lettering) -> dict[str, Any]:
    def colours(table: dict[str, Colour]) -> dict[str, str]:
        return {name: "#{:02x}{:02x}{:02x}".format(*colour) for name, colour in table.items()}

    font = {"name": "noto_sans", "size": str(lettering.px(TEXT))}
    flat = {"shadow_width": "0", "border_width": "1", "text_horiz_alignment_padding": "0"}
    primary = {"normal_bg": PRIMARY, "hovered_bg": paint.blend(PRIMARY, paint.INK, 0.15)}
    return {
        "defaults": {"colours": colours(COLOURS)},
        "button": {"font": font, "misc": flat},
        "#primary": {"font": font, "colours": colours(primary)},
        "text_entry_line": {"font": font, "misc": {"shadow_width": "0"}},
        "selection_list": {"misc": {"list_item_height": str(lettering.px(24))}},
    }
