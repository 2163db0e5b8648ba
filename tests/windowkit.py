"""A user at the window: real events, through the real loop."""

import pygame

from render.window.command.fixture import Fixture
from render.window.window import Window, open_display


def words_of(row):
    content = row.content() if callable(row.content) else row.content
    return getattr(content, "plain", getattr(content, "words", str(content)))


class User:
    def __init__(self, record=None, side=None, **fixture):
        open_display()
        pygame.event.clear()
        sides = () if side is None else side if isinstance(side, tuple) else (side,)
        self.window, self.inputs = Window(None if record is None else Fixture(record, **fixture), sides), 0
        self.wait(0)

    def __getattr__(self, name):
        return getattr(self.window.screen, name)

    @property
    def commander(self):
        return self.desk.commander

    def wait(self, seconds):
        self.window.frame(seconds)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.wait(0)
        self.wait(0)  # a control answers with an event of its own

    def press(self, *keys, mod=0):
        for key in keys:
            self.inputs += 1
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, unicode="")
            self.post(pygame.KEYUP, key=pygame.key.key_code(key), mod=mod)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def point(self, pixel, buttons=(0, 0, 0)):
        self.post(pygame.MOUSEMOTION, pos=tuple(map(round, pixel)), rel=(0, 0), buttons=buttons)

    def click(self, pixel, button=pygame.BUTTON_LEFT, mod=0):
        pygame.key.set_mods(mod)
        self.drag(pixel, pixel, button)
        pygame.key.set_mods(0)

    def right_click(self, pixel, mod=0):
        self.click(pixel, pygame.BUTTON_RIGHT, mod)

    def say(self, *lines):
        for line in lines:
            self.press("o")
            self.type(line)
            self.press("return")

    def commit(self):
        self.press("return")
        self.wait(99)
        self.wait(0)

    def resize(self, size):
        self.window.window.size = size
        self.wait(0)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.inputs += 1
        self.point(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=tuple(map(round, start)), button=button)
        self.point(end, buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=tuple(map(round, end)), button=button)

    def push(self, name):
        self.click(self.controls.buttons[name].rect.center)

    def choose(self, words, pane=None, within=""):
        """Click the row or the chip that starts with these words; or the chip in the row that starts `within`."""
        pane = pane or self.overlay.pane or self.sidebar.pane

        def is_meant(row):
            is_chip = any(chip.label.startswith(words) for chip in row.chips) and words_of(row).startswith(within)
            return is_chip or (row.action and words_of(row).startswith(words))

        self.point((pane.area.left + 1, pane.area.top + 1))
        row = next(n for n, row in enumerate(pane.rows) if is_meant(row))
        while row not in pane.boxes or pane.boxes[row].bottom > pane.area.bottom:
            self.point(pane.area.center)
            self.post(pygame.MOUSEWHEEL, x=0, y=-1 if row >= max(pane.boxes) else 1)
        chips = (each.box for each in pane.spots if each.label.startswith(words) and pane.boxes[row].contains(each.box))
        self.click(next(chips, pane.boxes[row]).center)

    def read(self, pane=None):
        """Everything in a pane, in view or not."""
        rows = (pane or self.overlay.pane or self.sidebar.pane).rows
        parts = (
            [words_of(row), *(c.plain for c, _ in row.cells), *(c.label for c in row.chips), row.note] for row in rows
        )
        return "\n".join(" ".join(filter(None, each)).strip() for each in parts)

    def spot(self, x, y):
        across, down = self.playback.camera.to_screen(x, y)
        return across + self.map_view.area.left, down + self.map_view.area.top

    def number(self, name):
        return [unit.name for unit in self.playback.record.units].index(name)

    def ship(self, name):
        across, down = self.playback.scene.symbols[self.number(name)].center
        return across + self.map_view.area.left, down + self.map_view.area.top

    def pick(self, name):
        self.wait(9)  # for the camera
        self.click(self.ship(name))
        self.wait(9)

    def colour_at(self, x, y):
        return tuple(self.window.window.get_surface().get_at(tuple(map(int, self.spot(x, y)))))[:3]
