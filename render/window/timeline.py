"""This module says where the viewer is in a battle. Time is counted in turns: 2.5 is half-way through turn 3."""

import math
from collections.abc import Callable
from typing import NamedTuple

import attrs

SECONDS_PER_TURN = 3.0  # with no fire
SECONDS_PER_TARGET = 0.8
LONGEST_FIRING = 12.0
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)

# How a turn's showing is shared out. Units move, then fire, and then the results are seen.
MOVING = 0.48
RESULTS = 0.74


class Moment(NamedTuple):
    turn: int  # being shown; 0 is set-up
    share: float  # of its showing that has passed

    @property
    def shown(self) -> int:
        """Return the last turn whose results can be seen."""
        return self.turn if self.share >= RESULTS else self.turn - 1


@attrs.define
class Timeline:
    turns: int
    targets_in: Callable[[int], int] = lambda turn: 0
    time: float = 0.0
    stop_at: float = math.inf  # play runs up to here
    speed: float = 1.0

    @property
    def moment(self) -> Moment:
        turn = math.ceil(self.time)
        return Moment(turn, self.time - turn + 1)

    @property
    def is_at_end(self) -> bool:
        return self.time >= self.turns

    @property
    def is_playing(self) -> bool:
        return self.time < min(self.stop_at, self.turns)

    def tick(self, seconds: float) -> None:
        """The firing takes as long as its targets need."""
        left = seconds * self.speed
        while left > 0 and self.is_playing:
            past = math.floor(self.time)
            end = next(each for each in (past + MOVING, past + RESULTS, past + 1) if each > self.time)
            firing = min(LONGEST_FIRING, SECONDS_PER_TARGET * self.targets_in(past + 1)) * (end == past + RESULTS)
            pace = max(SECONDS_PER_TURN, firing / (RESULTS - MOVING))
            needed = (end - self.time) * pace
            self.time = min(end if left >= needed else self.time + left / pace, self.stop_at)
            left -= needed

    def toggle(self) -> None:
        if self.is_at_end:
            self.go_to(0)
        self.stop_at = self.time if self.is_playing else math.inf

    def step(self) -> None:
        """Play to the end of the turn, and pause there. Asked again on the way, skip ahead."""
        if self.is_playing and math.isfinite(self.stop_at):
            self.time = min(self.stop_at, self.turns)
        self.stop_at = math.floor(self.time) + 1

    def skip(self) -> None:
        """Go to the end of the turn that is playing."""
        if self.is_playing:
            self.time = math.floor(self.time) + 1

    def step_back(self) -> None:
        self.go_to(self.moment.turn - 1)

    def go_to(self, time: float) -> None:
        self.time = self.stop_at = min(max(time, 0), self.turns)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]
