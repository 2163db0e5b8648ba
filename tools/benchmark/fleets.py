"""This module draws two fleets at random from a shipped scenario's designs, for judging the bots."""

import random

from sim.core.entries import Table
from sim.core.scenario import Scenario
from sim.files.scenarios import load_scenario, scenario_from_data

SOURCES = (("age-of-iridium", "cinematic"), ("carrier-action", "cinematic"), ("age-of-iridium", "vector"))
POINTS = 1200, 2000
APART = 70


def generated(number: int) -> Scenario:
    """Return a meeting in open space of two fleets of about equal points. Each number gives its own."""
    lots, (name, movement) = random.Random(number), SOURCES[number % len(SOURCES)]
    source, budget = load_scenario(name), lots.randint(*POINTS)
    data = source.heading.data
    warships = {
        unit.design: unit.points
        for unit in source.units
        if (design := data["designs"].get(unit.design)) and design["thrust"] and not design.get("merchant")
    }

    def fleet(side: str, x: int, course: int) -> Table:
        ships, left = list[Table](), budget
        while choices := [design for design, points in warships.items() if points <= left]:
            design, place = lots.choice(choices), [x + lots.randint(-6, 6), lots.randint(-15, 15)]
            ships.append({"name": f"{side} {len(ships) + 1}", "design": design, "position": place, "course": course})
            left -= warships[design]
        return {"name": side, "ships": [ship | {"speed": 6} for ship in ships]}

    whole = {
        "rules": data["rules"],
        "turn_limit": 40,
        "options": data.get("options", {}) | {"movement": movement},
        "designs": data["designs"],
        "sides": [fleet("West", 0, 3), fleet("East", APART, 9)],
    }
    return scenario_from_data(f"generated-{number}", whole, "a generated scenario")
