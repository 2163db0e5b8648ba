"""This module has the admiral choose where its fleet starts, within the limits that a player has."""

import statistics
from collections.abc import Iterator, Mapping

import attrs

from sim.bots.race import race
from sim.bots.search import Search
from sim.bots.worlds import OwnCommand
from sim.core.scenario import Place, Scenario
from sim.files.rewrite import deployed
from sim.games import game_of
from sim.orders.plan import Plan
from sim.orders.setup import SetUp

CLOSED_UP = 0.3  # of each ship's distance from the middle of the fleet
SHIFT, FASTER = 12, 4
PLAY_OUTS = 2  # times those of a turn
SEED = 0  # so that every battle of a batch starts alike, and none of its dice are known
SURE = 1.5  # standard errors by which a set-up must beat the printed one


def admirals_set_up(scenario: Scenario, side: int, own_command: OwnCommand, effort: float) -> Plan:
    """Return a plan that only sets the side up. It knows the enemy as printed, and as far as the side would see it."""
    game, printed = game_of(scenario), Plan("the admiral's set-up", scenario, (), ())
    plans = [printed, *(attrs.evolve(printed, set_up=SetUp(places)) for places in _arrangements(scenario, side))]
    if len(plans) == 1 or game.kernel is None:
        return printed

    def search_from(plan: Plan) -> Search:
        placed = deployed(scenario, [plan])
        snapshot = game.start(placed, own_command(placed), SEED, False).snapshot()
        return Search(game.observe(placed, snapshot, side), own_command, SEED)

    searches = list(map(search_from, plans))
    judge, play_outs = searches[0].trials, searches[0].play_outs(PLAY_OUTS * effort)

    def worths_of(number: int, seeds: range) -> list[float]:
        return judge.worths(searches[number].trials.play(searches[number].captains, seeds))

    return plans[race(0, range(1, len(plans)), play_outs, judge.fresh_seeds, worths_of, SURE)]


def _arrangements(scenario: Scenario, side: int) -> list[dict[int, Place]]:
    """Return each different way of setting up. A ship keeps her place where a change is not allowed."""
    printed = {
        unit: scenario.place_of(unit)
        for unit, each in enumerate(scenario.units)
        if each.side == side and scenario.is_placed(unit)
    }

    def lawful(wanted: Mapping[int, Place], base: Mapping[int, Place]) -> dict[int, Place]:
        return {unit: base[unit] if scenario.why_cannot_deploy(unit, new) else new for unit, new in wanted.items()}

    closed = lawful(_closed_up(printed), printed) if printed else {}
    found: list[dict[int, Place]] = []
    for places in (closed, *(lawful(each, closed) for each in _variations(scenario, closed))):
        moved = {unit: place for unit, place in places.items() if place != printed[unit]}
        found += [moved] if moved and moved not in found else []
    return found


def _closed_up(places: Mapping[int, Place]) -> dict[int, Place]:
    x, y = (statistics.fmean(each[axis] for each in places.values()) for axis in (0, 1))
    return {
        unit: each._replace(x=round(x + CLOSED_UP * (each.x - x)), y=round(y + CLOSED_UP * (each.y - y)))
        for unit, each in places.items()
    }


def _variations(scenario: Scenario, places: Mapping[int, Place]) -> Iterator[dict[int, Place]]:
    yield {unit: each._replace(speed=each.speed // 2) for unit, each in places.items()}
    yield {unit: each._replace(speed=each.speed + FASTER) for unit, each in places.items()}
    for points in (-2, 2):
        yield {unit: each._replace(course=(each.course + points) % 12 or 12) for unit, each in places.items()}
    for ahead, starboard in ((SHIFT, 0), (-SHIFT, 0), (0, SHIFT), (0, -SHIFT)):
        yield {unit: scenario.station_on(each, ahead, starboard) for unit, each in places.items()}
