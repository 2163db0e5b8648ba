"""A user at the window: real events, through the real loop."""

import pygame

from render.window.command.fixture import Fixture
from render.window.window import Window, open_display


class User:
    def __init__(self, record=None, side=None, **fixture):
        open_display()
        pygame.event.clear()
        self.window = Window(None if record is None else Fixture(record, **fixture), side)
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
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, unicode="")
            self.post(pygame.KEYUP, key=pygame.key.key_code(key), mod=mod)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def point(self, pixel, buttons=(0, 0, 0)):
        self.post(pygame.MOUSEMOTION, pos=tuple(map(round, pixel)), rel=(0, 0), buttons=buttons)

    def click(self, pixel, button=pygame.BUTTON_LEFT):
        self.drag(pixel, pixel, button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.point(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=tuple(map(round, start)), button=button)
        self.point(end, buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=tuple(map(round, end)), button=button)

    def push(self, name):
        self.click(self.controls.buttons[name].rect.center)

    def choose(self, words, pane=None):
        """Click the row that starts with these words."""
        pane = pane or self.overlay.pane or self.sidebar.pane
        row = next(n for n, row in enumerate(pane.rows) if row.action and row.content.plain.startswith(words))
        while row not in pane.boxes or pane.boxes[row].bottom > pane.area.bottom:
            self.point(pane.area.center)
            self.post(pygame.MOUSEWHEEL, x=0, y=-1 if row >= max(pane.boxes) else 1)
        self.click(pane.boxes[row].center)

    def read(self, pane=None):
        """Everything in a pane, in view or not."""
        rows = (pane or self.overlay.pane or self.sidebar.pane).rows
        contents = [row.content() if callable(row.content) else row.content for row in rows]
        return "\n".join(
            f"{getattr(text, 'plain', text)} {row.note}".strip() for text, row in zip(contents, rows, strict=True)
        )

    def spot(self, x, y):
        across, down = self.playback.camera.to_screen(x, y)
        return across + self.map_view.area.left, down + self.map_view.area.top

    def ship(self, name):
        across, down = self.playback.scene.where([unit.name for unit in self.playback.record.units].index(name))
        return across + self.map_view.area.left, down + self.map_view.area.top

    def pick(self, name):
        self.wait(9)  # for the camera
        self.click(self.ship(name))
        self.wait(9)

    def colour_at(self, x, y):
        return tuple(self.window.window.get_surface().get_at(tuple(map(int, self.spot(x, y)))))[:3]
