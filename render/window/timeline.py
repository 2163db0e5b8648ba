"""Where the viewer is in a battle. Time is counted in turns: 2.5 is half-way through turn 3."""

import math

import attrs

SECONDS_PER_TURN = 2.5
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)


@attrs.define
class Timeline:
    turns: int
    time: float = 0.0
    stop_at: float = math.inf  # play runs up to here
    speed: float = 1.0

    @property
    def turn(self) -> int:
        """The turn being shown; 0 is set-up."""
        return math.ceil(self.time)

    @property
    def share(self) -> float:
        """How much of that turn has been shown."""
        return self.time - self.turn + 1

    @property
    def is_at_end(self) -> bool:
        return self.time >= self.turns

    @property
    def is_playing(self) -> bool:
        return self.time < min(self.stop_at, self.turns)

    def tick(self, seconds: float) -> None:
        self.time = min(self.time + seconds * self.speed / SECONDS_PER_TURN, self.stop_at, self.turns)

    def toggle(self) -> None:
        if self.is_at_end:
            self.go_to(0)
        self.stop_at = self.time if self.is_playing else math.inf

    def step(self) -> None:
        """Play to the end of the turn, and pause there. Asked again on the way, skip ahead."""
        if self.is_playing and math.isfinite(self.stop_at):
            self.time = self.stop_at
        self.stop_at = math.floor(self.time) + 1

    def step_back(self) -> None:
        self.go_to(self.turn - 1)

    def go_to(self, time: float) -> None:
        self.time = self.stop_at = min(max(time, 0), self.turns)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]
