"""This module shows a side how it would stand if it were set up otherwise."""

from collections.abc import Mapping

import attrs

from sim.battle.seen import SeenRecord
from sim.core.entries import place_data
from sim.core.problems import Problems, refusal
from sim.core.scenario import Place
from sim.games import game_of


def as_deployed(seen: SeenRecord, places: Mapping[int, Place]) -> SeenRecord:
    """Move the side's own units, and nothing else. What they would see from there is told only by the turn."""
    scenario, set_up = seen.scenario, seen.turns[0]
    states = list(set_up.snapshot.units)
    for unit, place in places.items():
        was, problems = states[unit], Problems()
        others = [
            each if n == unit or n not in places else attrs.evolve(each, on_field=False)
            for n, each in enumerate(states)
        ]
        moved = game_of(scenario).correct(
            scenario, tuple(others), unit, place_data(scenario.place_table(place), "", problems)
        )
        if problems.faults and not scenario.has_points_of_arrival:
            raise refusal(problems.faults[0].message)
        states[unit] = attrs.evolve(moved, status=was.status, on_field=was.on_field)
    turn = attrs.evolve(set_up, snapshot=attrs.evolve(set_up.snapshot, units=tuple(states)))
    return attrs.evolve(seen, turns=(turn,)) if places else seen
