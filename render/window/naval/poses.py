"""This module says where each ship is at any moment of a record, between its recorded positions."""

import functools
import math
from collections import defaultdict
from typing import NamedTuple, cast

from render.window.paint import Pair, between
from render.window.timeline import MOVING, RESULTS, Moment
from sim.core.status import Status
from sim.files.records import Record
from sim.space.events import Arrived, Launched, LegFlown
from sim.space.scenario import CraftState

TRAIL_TURNS = 3
SWING = 0.3  # the share of the moving that a ship takes to come round to a new course
DEGREES_PER_POINT = 30


class Pose(NamedTuple):
    ship: int
    x: float
    y: float
    heading: float  # degrees clockwise from north
    drift: Pair
    aside: Pair  # from the spot that it shares with others, in symbol widths
    state: CraftState  # as last seen


class Flights:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._legs: dict[tuple[int, int], list[LegFlown]] = {}
        self._joining: set[tuple[int, int]] = set()
        for number, turn in enumerate(record.turns):
            for event in turn.events:
                if isinstance(event, LegFlown) and event.end > event.start:
                    self._legs.setdefault((number, event.ship), []).append(event)
                elif isinstance(event, Launched | Arrived):
                    self._joining.add((number, event.ship))
        self._trail_after = functools.lru_cache(maxsize=4096)(self._write_trail)
        self._asides = [self._fan_out(number) for number in range(len(record.turns))]

    def states(self, turn: int) -> tuple[CraftState, ...]:
        return cast(tuple[CraftState, ...], self._record.turns[max(0, turn)].snapshot.units)

    def poses(self, moment: Moment) -> list[Pose]:
        """Return the poses of the ships that are to be seen."""
        turn, time = moment.turn, moment.share / MOVING
        poses = []
        for ship, (was, now) in enumerate(zip(self.states(turn - 1), self.states(turn), strict=True)):
            legs, is_joining = self._legs.get((turn, ship), []), (turn, ship) in self._joining
            if moment.share >= RESULTS:
                poses += [self.at_rest(turn, ship, now)] if now.on_field else []
            elif time >= 1 and (legs[-1].end == 1 if legs else was.on_field or is_joining):
                poses.append(self.at_rest(turn, ship, now if is_joining and now.status == Status.ACTIVE else was))
            elif legs and time <= legs[-1].end:
                poses.append(self._under_way(turn, ship, legs, time))
            elif was.on_field and not legs:
                poses.append(self.at_rest(turn - 1, ship, was))
        return poses

    def at_rest(self, turn: int, ship: int, seen_as: CraftState) -> Pose:
        """Return the pose in which the turn left the ship."""
        state, aside = self.states(turn)[ship], self._asides[turn].get(ship, (0.0, 0.0))
        return Pose(ship, state.x, state.y, state.course * DEGREES_PER_POINT, state.drift, aside, seen_as)

    def trail(self, ship: int, moment: Moment) -> list[Pair]:
        """The trail runs from its oldest point up to where the ship is."""
        if moment.share >= MOVING:
            return self._trail_after(ship, moment.turn, TRAIL_TURNS)
        return self._flown(
            ship, moment.turn, moment.share / MOVING, self._trail_after(ship, moment.turn - 1, TRAIL_TURNS - 1)
        )

    def _write_trail(self, ship: int, turn: int, turns: int) -> list[Pair]:
        return self._flown(ship, turn, 1.0, self._trail_after(ship, turn - 1, turns - 1)) if turns and turn > 0 else []

    def _flown(self, ship: int, turn: int, now: float, earlier: list[Pair]) -> list[Pair]:
        legs = [leg for leg in self._legs.get((turn, ship), []) if leg.start < now]
        return (earlier or [(leg.x, leg.y) for leg in legs[:1]]) + [_along(leg, now) for leg in legs]

    def _under_way(self, turn: int, ship: int, legs: list[LegFlown], time: float) -> Pose:
        was, now = self.states(turn - 1)[ship], self.states(turn)[ship]
        heading = float(was.course * DEGREES_PER_POINT)
        for start, course in (*((leg.start, leg.course) for leg in legs), (1 - SWING / 2, now.course)):
            swing = (course * DEGREES_PER_POINT - heading + 180) % 360 - 180
            heading += swing * min(1.0, max(0.0, (time - start) / min(SWING, 1 - start + 1e-9)))
        x, y = _along(next(leg for leg in legs if time <= leg.end), time)
        before, after = (self._asides[number].get(ship, (0.0, 0.0)) for number in (turn - 1, turn))
        return Pose(ship, x, y, heading, between(was.drift, now.drift, time), between(before, after, time), was)

    def _fan_out(self, turn: int) -> dict[int, Pair]:
        """Where ships share a spot, the largest keeps it and the rest wind round it."""
        spots, states, units = defaultdict(list), self.states(turn), self._record.units
        for ship, (was, now) in enumerate(zip(self.states(turn - 1), states, strict=True)):
            if now.on_field or was.on_field or (turn, ship) in self._joining:
                spots[round(2 * now.x), round(2 * now.y)].append(ship)
        asides = {}
        for ships in spots.values():
            by_size = sorted(ships, key=lambda ship: (units[ship].fighters > 0, -units[ship].points, -units[ship].hull))
            for place, ship in enumerate(by_size[1:]):
                angle, radius = 2.4 * place + 0.6, math.sqrt(1 + place / 4)
                asides[ship] = radius * math.sin(angle), radius * math.cos(angle)
        return asides


def _along(leg: LegFlown, time: float) -> Pair:
    return between((leg.x, leg.y), (leg.to_x, leg.to_y), min(1.0, (time - leg.start) / (leg.end - leg.start)))
