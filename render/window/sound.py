"""This module makes the window's sounds from sines and noise."""

import contextlib
import enum
import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

RATE = 22050
STANDARD_ERROR = 2
VOLUME = 0.12  # of the most that a speaker gives


class Cue(enum.Enum):
    """Each has its seconds, the pitches that it slides between, and its share of noise."""

    BEAM = 0.25, 1400, 380, 0.05
    TORPEDO = 0.35, 160, 520, 0.2
    HIT = 0.18, 150, 70, 0.6
    BLAST = 0.9, 80, 30, 0.85
    BELL = 0.8, 880, 880, 0.0
    ORDER = 0.05, 660, 760, 0.0


def wave_of(cue: Cue) -> NDArray[np.int16]:
    seconds, first, last, noisiness = cue.value
    share = np.linspace(0, 1, int(seconds * RATE))
    tone = np.sin(2 * np.pi * np.cumsum(first * (last / first) ** share) / RATE)
    rumble = np.convolve(np.random.default_rng(0).uniform(-1, 1, share.size), np.hanning(24) / 4, "same")
    swell = np.minimum(1, share * seconds / 0.005) * (1 - share) ** 3
    mixed = np.clip((1 - noisiness) * tone + noisiness * rumble, -1, 1)
    return np.asarray(VOLUME * 32767 * swell * mixed, np.int16)


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """ALSA writes a page to the terminal when it finds no sound card."""
    kept = os.dup(STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, STANDARD_ERROR)
        os.close(kept)


class Speaker:
    """It is silent if there is no audio device."""

    def __init__(self) -> None:
        self._sounds: dict[Cue, pygame.Sound] = {}
        with (
            contextlib.suppress(pygame.error, OSError, NotImplementedError),
            _hushed(),
        ):  # the last, with no mixer at all
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
            self._sounds = {cue: pygame.Sound(buffer=wave_of(cue).tobytes()) for cue in Cue}

    def play(self, cue: Cue) -> None:
        with contextlib.suppress(pygame.error):
            if cue in self._sounds:
                self._sounds[cue].play()
