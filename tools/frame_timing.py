"""The benchmark's timing of the window: whole frames of the real event loop, in milliseconds.

Each round opens a new window, so no round profits from another's lettering. Each frame keeps its best round.
"""

import time
from collections.abc import Callable, Iterator

import pygame

from render.window.command.fixture import Fixture
from render.window.viewer import Viewer
from render.window.window import Window, open_display
from sim.files.records import Record

SIZE = (1920, 1080)
FRAME_SECONDS = 1 / 30
OPENING_FRAMES = 6  # not timed: the buttons draw their states in these


def time_frames(record: Record, rounds: int, with_a_pick: bool) -> list[float]:
    """Of playing the battle through, with the camera following."""

    def play(window: Window, viewer: Viewer) -> Iterator[float]:
        viewer.chart.picked = 0 if with_a_pick else None
        while viewer.timeline.time < viewer.timeline.turns - FRAME_SECONDS:
            yield _timed(window)

    return _best_of(record, rounds, play)


def time_scrubs(record: Record, rounds: int) -> list[float]:
    """Of the frame that jumps to each turn, from the last to the first."""

    def scrub(window: Window, viewer: Viewer) -> Iterator[float]:
        for turn in reversed(range(viewer.timeline.turns + 1)):
            viewer.timeline.go_to(turn)
            yield _timed(window)

    return _best_of(record, rounds, scrub)


def _timed(window: Window) -> float:
    began = time.perf_counter()
    window.frame(FRAME_SECONDS)
    return 1000 * (time.perf_counter() - began)


def _best_of(record: Record, rounds: int, frames: Callable[[Window, Viewer], Iterator[float]]) -> list[float]:
    timings = []
    for _ in range(rounds):
        open_display()
        window = Window(Fixture(record))
        window.window.size = SIZE
        for _ in range(OPENING_FRAMES):
            window.frame(0)
        if window.viewer is None or window.window.get_surface().size != SIZE:
            raise RuntimeError("the window did not take the size to be timed")
        timings.append(list(frames(window, window.viewer)))
        pygame.quit()
    return [min(each) for each in zip(*timings, strict=True)]
