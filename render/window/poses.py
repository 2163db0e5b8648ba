"""Where each ship is at any moment of a record, between its recorded positions."""

from collections import defaultdict
from typing import cast

import attrs

from sim.core.status import Status
from sim.files.records import Record
from sim.space.events import LegFlown
from sim.space.scenario import CraftState

# How a turn's showing is shared out. Ships move, then fire, and then the results are seen.
MOVING = 0.6
RESULTS = 0.82
TRAIL_TURNS = 3

Pair = tuple[float, float]


@attrs.frozen
class Pose:
    ship: int
    x: float
    y: float
    course: int
    status: Status
    controller: int
    damage: int


class Flights:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._legs: defaultdict[tuple[int, int], list[LegFlown]] = defaultdict(list)
        for number, turn in enumerate(record.turns):
            for event in turn.events:
                if isinstance(event, LegFlown) and event.end > event.start:
                    self._legs[number, event.ship].append(event)

    def poses(self, turn: int, share: float) -> list[Pose]:
        """Of the ships to be seen, this far through a turn's showing."""
        shown = self._record.turns[turn if share >= RESULTS else turn - 1].snapshot
        poses = []
        for ship, state in enumerate(cast(tuple[CraftState, ...], shown.units)):
            legs = self._legs[turn, ship] if share < RESULTS else []
            if legs and (share / MOVING <= legs[-1].end or legs[-1].end == 1):
                leg = next((leg for leg in legs if share / MOVING <= leg.end), legs[-1])
                x, y = _along(leg, share / MOVING)
                poses.append(Pose(ship, x, y, leg.course, state.status, state.controller, state.damage))
            elif state.on_field and not legs:
                poses.append(Pose(ship, state.x, state.y, state.course, state.status, state.controller, state.damage))
        return poses

    def trail(self, ship: int, turn: int, share: float) -> list[Pair]:
        """Oldest first, up to where the ship is."""
        points: list[Pair] = []
        for number in range(max(1, turn - TRAIL_TURNS), turn + 1):
            now = share / MOVING if number == turn else 1.0
            for leg in self._legs[number, ship]:
                if leg.start < now:
                    points += [_along(leg, now)] if points else [(leg.x, leg.y), _along(leg, now)]
        return points


def _along(leg: LegFlown, time: float) -> Pair:
    share = min(1.0, (time - leg.start) / (leg.end - leg.start))
    return leg.x + (leg.to_x - leg.x) * share, leg.y + (leg.to_y - leg.y) * share
