"""This module covers cinematic movement: a ship goes where its bow points."""

from typing import Protocol

from sim.core.rule import rule
from sim.fullthrust.rules.editions import Edition
from sim.space.events import Refusal
from sim.space.geometry import turned
from sim.space.paths import TICKS, Path, add_leg, start_path

ABOUT_FACE = 6


class Handling(Protocol):
    @property
    def edition(self) -> Edition: ...
    @property
    def has_advanced_drive(self) -> bool: ...
    @property
    def speed(self) -> int: ...


@rule
def turn_limit(ship: Handling, thrust: int) -> int:
    """A ship may turn by half its thrust, or all of an advanced drive's. The Fleet Book rounds down, but 1 may turn."""
    if ship.has_advanced_drive:
        return thrust
    return max(thrust // 2, min(thrust, 1)) if ship.edition == Edition.FLEET_BOOK else (thrust + 1) // 2


@rule
def why_cannot_move(ship: Handling, thrust: int, turn: int, accelerate: int) -> tuple[bool, Refusal]:
    """Say whether the move is impossible, and why."""
    speed = ship.speed
    if speed == 0 and accelerate == 0:  # a ship at rest may spin to any course
        return False, Refusal.TURN_TOO_TIGHT
    if speed + accelerate < 0:
        return True, Refusal.NEGATIVE_SPEED
    if abs(turn) + abs(accelerate) > thrust:
        return True, Refusal.TOO_MUCH_THRUST
    return abs(turn) > turn_limit(ship, thrust), Refusal.TURN_TOO_TIGHT


@rule
def plot(path: Path, x: float, y: float, course: int, speed: int, turn: int) -> None:
    """Pivot half the turn, rounded down, and fly half the way; then pivot and fly the rest."""
    start_path(path, x, y)
    if turn != 0:
        first_pivot = turn // 2 if turn > 0 else -(-turn // 2)
        add_leg(path, turned(course, first_pivot), speed / 2, TICKS // 2)
    add_leg(path, turned(course, turn), speed / 2 if turn != 0 else speed / 1, TICKS)
