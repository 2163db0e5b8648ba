"""The window's event loop."""

import math
import os

import pygame

from render.window.camera import Camera
from render.window.naval import NavalScene
from render.window.paint import Lettering
from render.window.panels import BOTTOM, TOP, draw_panels
from render.window.poses import RESULTS
from render.window.timeline import Timeline
from sim.core.problems import refusal
from sim.files.records import Record

SIZE = (1280, 720)
LEAST_SIZE = (800, 450)
FRAMES_PER_SECOND = 60
ZOOM_STEP = 1.2
PAN_STEP = 60
PANS = {pygame.K_w: (0, 1), pygame.K_a: (1, 0), pygame.K_s: (0, -1), pygame.K_d: (-1, 0)}
ZOOMS = {pygame.K_PLUS: 1, pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
SCENES = {"full-thrust": NavalScene, "battlespace": NavalScene}


def open_display() -> None:
    """With no screen SDL falls back to drawing nowhere, which only someone who named that driver can want."""
    try:
        pygame.display.init()
        has_screen = pygame.display.get_driver() not in ("offscreen", "dummy") or "SDL_VIDEODRIVER" in os.environ
    except pygame.error:
        has_screen = False
    if not has_screen:
        raise refusal("there is no display to open a window on; use `jumppoint run` for the battle as text")
    pygame.font.init()


class Viewer:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.window = pygame.Window(f"Jumppoint: {record.scenario.title}", SIZE, resizable=True)
        self.window.minimum_size = LEAST_SIZE
        self.lettering = Lettering()
        self.scene = SCENES[record.scenario.heading.rules](record, self.lettering)
        self.timeline = Timeline(len(record.turns) - 1)
        self.camera = Camera((SIZE[0], SIZE[1] - TOP - BOTTOM))
        self.camera.follow(self.scene.action(0, 1.0), math.inf)
        self.is_open = True
        pygame.key.set_repeat(350, 40)

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.is_open:
            self.frame(clock.tick(FRAMES_PER_SECOND) / 1000)
        self.window.destroy()

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            self._handle(event)
        timeline, screen = self.timeline, self.window.get_surface()
        timeline.tick(seconds)
        area = pygame.Rect(0, TOP, screen.width, max(1, screen.height - TOP - BOTTOM)).clip(screen.get_rect())
        self.camera.size = area.size
        self.camera.follow(self.scene.action(timeline.turn, timeline.share), seconds)
        self.scene.draw(screen.subsurface(area), self.camera, timeline.turn, timeline.share)
        shown = self.record.turns[timeline.turn - (timeline.share < RESULTS)].snapshot
        draw_panels(screen, self.lettering, self.record, timeline, shown)
        self.window.flip()

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type == pygame.MOUSEWHEEL:
            x, y = pygame.mouse.get_pos()
            self.camera.zoom(ZOOM_STEP**event.y, (x, y - TOP))
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self.camera.pan(*event.rel)
        elif event.type == pygame.KEYDOWN:
            self._press_for_time(event.key)
            self._press_for_camera(event.key)
            self.is_open &= event.key not in (pygame.K_ESCAPE, pygame.K_q)

    def _press_for_time(self, key: int) -> None:
        match key:
            case pygame.K_SPACE:
                self.timeline.toggle()
            case pygame.K_RIGHT:
                self.timeline.step()
            case pygame.K_LEFT:
                self.timeline.step_back()
            case pygame.K_UP | pygame.K_DOWN:
                self.timeline.change_speed(1 if key == pygame.K_UP else -1)
            case pygame.K_HOME | pygame.K_END:
                self.timeline.go_to(0 if key == pygame.K_HOME else self.timeline.turns)

    def _press_for_camera(self, key: int) -> None:
        camera = self.camera
        if key in PANS:
            camera.pan(PANS[key][0] * PAN_STEP, PANS[key][1] * PAN_STEP)
        elif key in ZOOMS:
            camera.zoom(ZOOM_STEP ** ZOOMS[key], (camera.size[0] / 2, camera.size[1] / 2))
        elif key == pygame.K_f:
            camera.is_following = True
