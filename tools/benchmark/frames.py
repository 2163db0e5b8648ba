"""This module times the window: whole frames of the real event loop, in milliseconds.

Each round opens a new window, so no round profits from another's lettering. Each frame keeps its best round.
"""

import contextlib
import time
from collections.abc import Callable, Iterator

import pygame

from render.window.command.fixture import Fixture
from render.window.viewer import Viewer
from render.window.window import FRAMES_PER_SECOND, Window, open_display
from sim.batch.background_odds import BackgroundOdds
from sim.files.records import Record

SIZE = (1920, 1080)
FRAME_SECONDS = 1 / 30
OPENING_FRAMES = 6  # not timed: the buttons draw their states in these


def time_frames(record: Record, rounds: int, with_a_pick: bool) -> list[float]:
    """Time each frame of playing the battle through, with the camera following."""

    def play(window: Window, viewer: Viewer) -> Iterator[float]:
        viewer.map_view.selection = (0,) if with_a_pick else ()
        while viewer.timeline.time < viewer.timeline.turns - FRAME_SECONDS:
            yield _timed(window)

    return _best_of(record, rounds, play)


def time_scrubs(record: Record, rounds: int) -> list[float]:
    """Time the frame that jumps to each turn, from the last to the first."""

    def scrub(window: Window, viewer: Viewer) -> Iterator[float]:
        for turn in reversed(range(viewer.timeline.turns + 1)):
            viewer.timeline.go_to(turn)
            yield _timed(window)

    return _best_of(record, rounds, scrub)


def time_with_odds(record: Record) -> tuple[list[float], list[float], float, float]:
    """Play the battle over and over at the window's own pace, with no frame picked from several rounds.

    Return the frames after the odds are done, those before, and the seconds to the first pass and to the last.
    """
    open_display()
    with contextlib.closing(BackgroundOdds()) as background_odds:
        window, clock, began = Window(Fixture(record), (), background_odds), pygame.time.Clock(), time.perf_counter()
        viewer = _opened(window)
        if viewer.graph is None:
            raise RuntimeError("the window shows no odds")
        book = viewer.graph.book

        def play(until: Callable[[list[float]], bool]) -> list[float]:
            frames: list[float] = []
            while not until(frames):
                if book.trouble:
                    raise RuntimeError(f"the odds failed: {book.trouble}")
                if viewer.timeline.time >= viewer.timeline.turns - FRAME_SECONDS:
                    viewer.timeline.time = 0
                clock.tick(FRAMES_PER_SECOND)
                frames.append(_timed(window))
            return frames

        busy, first = play(lambda _: all(book.turns)), time.perf_counter() - began
        busy += play(lambda _: book.is_done)
        last, viewer.timeline.time = time.perf_counter() - began, 0
        idle = play(lambda frames: len(frames) >= len(busy))
    pygame.quit()
    return idle, busy, first, last


def _opened(window: Window) -> Viewer:
    window.window.size = SIZE
    for _ in range(OPENING_FRAMES):
        window.frame(0)
    if window.viewer is None or window.window.get_surface().size != SIZE:
        raise RuntimeError("the window did not take the size to be timed")
    return window.viewer


def _timed(window: Window) -> float:
    began = time.perf_counter()
    window.frame(FRAME_SECONDS)
    return 1000 * (time.perf_counter() - began)


def _best_of(record: Record, rounds: int, frames: Callable[[Window, Viewer], Iterator[float]]) -> list[float]:
    timings = []
    for _ in range(rounds):
        open_display()
        window = Window(Fixture(record))
        timings.append(list(frames(window, _opened(window))))
        pygame.quit()
    return [min(each) for each in zip(*timings, strict=True)]
