"""This module makes a quick battle: two fleets drawn to a points total, on a choice of terrain."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from sim.core.problems import Problems, refusal
from sim.core.scenario import Scenario
from sim.files.importers.imported import Table
from sim.files.pitting import check_same_game, meeting_of
from sim.files.pitting.fleets import Fleet, open_fleet
from sim.files.scenarios import scenario_from_data
from sim.files.shelf import SHIPPED
from sim.fullthrust.state.scenario import FleetScenario
from sim.games import FULL_THRUST

NAME = "quick-battle"
STOCK = str(SHIPPED / "designs" / "stock.toml")
SIDES = ("Blue", "Red")
MOST_SHIPS = 40  # to a side
LARGEST_SHARE = 0.45  # of the points, for one ship, if there are any so cheap
TRIES = 30
NO_MAN_S_LAND = 22  # from the centre, within which terrain lies


class Feature(NamedTuple):
    kind: str
    pairs: int  # with none, there is one at the centre
    radius: tuple[int, int]


TERRAINS = {
    "open space": (),
    "asteroids": (Feature("asteroid", 4, (2, 4)),),
    "rubble": (Feature("asteroid field", 2, (6, 9)),),
    "dust": (Feature("dust cloud", 2, (7, 10)),),
    "a planet": (Feature("planet", 0, (5, 5)),),
    "everything": (
        Feature("asteroid", 2, (2, 3)),
        Feature("asteroid field", 1, (6, 7)),
        Feature("dust cloud", 1, (7, 8)),
    ),
}


def quick_battle(files: Sequence[Sequence[str]], points: int | None, terrain: str, seed: int) -> Scenario:
    """A side with no files draws on the other's, or on the stock ships. With no points, the files fight as they are.

    So do BattleSpace's, whose craft have no prices.
    """
    lots, taken, problems = random.Random(seed), dict[str, Table](), Problems()
    sources = [files[side] or files[1 - side] or [STOCK] for side in range(2)]
    pools = [_joined([open_fleet(each, taken, problems) for each in own], own) for own in sources]
    check_same_game(pools, [own[0] for own in sources])
    fleets = [pool._replace(name=name) for pool, name in zip(pools, SIDES, strict=True)]
    if points is not None and fleets[0].rules == FULL_THRUST:
        fleets = [_drawn(fleet, points, lots) for fleet in fleets]
    data = meeting_of(fleets) | {"title": "Quick battle"}
    if pieces := list(_terrain(TERRAINS[terrain], lots)):
        data |= {"field": {"terrain": pieces}, "briefing": f"Two fleets meet head on, with {terrain} between them."}
    return scenario_from_data(NAME, data, "the quick battle")


def _joined(fleets: Sequence[Fleet], sources: Sequence[str]) -> Fleet:
    for fleet, source in zip(fleets, sources, strict=True):
        check_same_game([fleets[0], fleet], [sources[0], source])
    return fleets[0]._replace(
        ships=[ship for each in fleets for ship in each.ships],
        designs={name: design for each in fleets for name, design in each.designs.items()},
        weapons={name: weapon for each in fleets for name, weapon in each.weapons.items()},
    )


def _drawn(pool: Fleet, points: int, lots: random.Random) -> Fleet:
    prices = _prices(pool)
    if not prices or min(prices.values()) > points:
        raise refusal(f"none of these designs is a warship that can be played and costs {points:,} points or less")
    ships = max((_fleet_of(prices, points, lots) for _ in range(TRIES)), key=lambda each: sum(prices[n] for n in each))
    return pool._replace(ships=ships, designs={name: pool.designs[name] for name in dict.fromkeys(ships)})


def _fleet_of(prices: Mapping[str, int], points: int, lots: random.Random) -> list[str]:
    """Dearer ships are likelier, and so is a sister of one that is drawn already."""
    ships, left = list[str](), points
    most = max(LARGEST_SHARE * points, min(prices.values()))
    while len(ships) < MOST_SHIPS and (afforded := [name for name in prices if prices[name] <= min(left, most)]):
        ships += lots.choices(afforded, [math.sqrt(prices[name]) * (1 + 2 * (name in ships)) for name in afforded])
        left -= prices[ships[-1]]
    return sorted(ships, key=lambda name: -prices[name])


def _prices(pool: Fleet) -> dict[str, int]:
    """Price each warship with her fighters, by mustering one of each."""
    one_of_each = pool._replace(ships=list(pool.designs))
    data = meeting_of([one_of_each, pool._replace(ships=pool.ships[:1])]) | {"options": {"unsupported": "ignore"}}
    trial = cast(FleetScenario, scenario_from_data(NAME, data, "the quick battle"))
    costs = Counter[int]()
    for number, (unit, ship) in enumerate(zip(trial.units, trial.ships, strict=True)):
        costs[number if ship.state.carrier is None else ship.state.carrier] += unit.points
    hulls = ((number, trial.ships[number].design) for number in costs)
    return {
        name: costs[number]
        for name, (number, design) in zip(pool.designs, hulls, strict=False)
        if design.thrust and design.kind != "merchant" and not design.unsupported and costs[number] > 0
    }


def _terrain(features: Sequence[Feature], lots: random.Random) -> Iterator[Table]:
    """Each piece has its image through the centre, as the fleets do."""
    for feature in features:
        if not feature.pairs:
            yield {"kind": feature.kind, "position": [0, 0], "radius": feature.radius[0]}
        for _ in range(feature.pairs):
            radius = lots.randint(*feature.radius)
            x, y = lots.randint(radius - NO_MAN_S_LAND, NO_MAN_S_LAND - radius), lots.randint(radius, NO_MAN_S_LAND)
            yield from ({"kind": feature.kind, "position": [way * x, way * y], "radius": radius} for way in (1, -1))
