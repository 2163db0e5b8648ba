"""Positions for rule cases: some ships, some orders, and what comes of them."""

import itertools
from collections import Counter, deque
from pathlib import Path

import icepool

from render.text.report_json import battle_json
from sim import Battle, load_scenario
from sim.files.scenarios import scenario_from_data
from sim.fullthrust.state.build import new_battle
from sim.orders.reader import read_plan
from sim.space.events import OrderRefused

SAMPLES = Path(__file__).parent / "samples"
IRIDIUM = load_scenario("age-of-iridium")
EVERY_ARC = "F P S A"
DESIGNS = {
    # Hull 50 in rows of 12, 12, 13 and 13. With no FTL drive it has 8 systems: drive, gun, 3 fire controls, 3 parties.
    "hulk": {"mass": 100, "thrust": 4, "systems": [f"C battery {EVERY_ARC}"], "ftl": False},
    # Hull 11 in rows of 3, 4 and 4. Its 7 systems: drive, FTL drive, gun, 2 fire controls, 2 parties. 138 points.
    "cruiser": {"mass": 22, "thrust": 6, "systems": [f"C battery {EVERY_ARC}"]},
    "jumper": {"mass": 100, "thrust": 4, "systems": [f"C battery {EVERY_ARC}"]},
}
CRUISER_SYSTEMS = 7


def ship(name, x, y=100, design="hulk", course=3, speed=0, **more):
    """`design` is one of DESIGNS, or a design's own table."""
    return {"name": name, "design": design, "position": [x, y], "course": course, "speed": speed, **more}


def armed(*systems, mass=100, thrust=4):
    return {"mass": mass, "thrust": thrust, "systems": list(systems)}


def fleet_book(*systems, mass=200, thrust=4, hull=60, **more):
    return {"mass": mass, "thrust": thrust, "hull": hull, "systems": ["fire control", *systems], **more}


def in_open_space(first, second, **options):
    """With no sun, and no striking."""
    return position(first, second, field={}, options={"striking": False} | options)


def position(tsarist, nipponese=None, mines=(), **keys):
    """A scenario on the field of Age of Iridium. With no Nipponese given, one lies far away."""
    fleets = [list(tsarist), list(nipponese or [ship("Far", 5000)])]
    designs = dict(DESIGNS)
    for fleet in fleets:
        for number, each in enumerate(fleet):
            if isinstance(each["design"], dict):
                designs[each["name"]] = each["design"]
                fleet[number] = each | {"design": each["name"]}
    sides = [
        {"name": "Tsarist", "ships": fleets[0]},
        {"name": "Nipponese", "ships": fleets[1], "mines": [list(mine) for mine in mines]},
    ]
    return scenario_from_data("case", IRIDIUM.heading.data | {"designs": designs, "sides": sides} | keys, "case")


class Case:
    """A battle in which ships do only as they are told. A side holds its fire unless given a plan."""

    def __init__(self, scenario, first="all: hold fire", second="all: hold fire", seed=1):
        self.scenario = scenario
        text = "".join(
            f"side {side}\nalways\n{plan}\n" for side, plan in zip(scenario.sides, (first, second), strict=True)
        )
        self.battle = Battle(scenario, seed=seed, orders=[read_plan(text, scenario)])

    def step(self, turns=1, **orders):
        for _ in range(turns):
            self.battle.step(orders)
        return self

    def __getitem__(self, name):
        return next(unit for unit in battle_json(self.battle.record)["units"] if unit["name"] == name)

    def number(self, name):
        return [unit.name for unit in self.scenario.units].index(name)

    def state(self, name):
        return self.battle.record.turns[-1].snapshot.units[self.number(name)]

    def refusals(self):
        return [event.reason for event in self.events(OrderRefused)]

    def lost(self, name):
        return list(self.battle.record.turns[-1].snapshot.units[self.number(name)].lost)

    def events(self, kind):
        return [event for turn in self.battle.record.turns for event in turn.events if isinstance(event, kind)]

    @property
    def outcome(self):
        return self.battle.outcome


class LoadedDice:
    def __init__(self):
        self.queue, self.afterwards = deque(), itertools.repeat(0)

    def load(self, *faces, sides=6, then=(1,)):
        """`then` is rolled over and over once the faces have run out."""
        self.queue = deque(_draw_for(face, sides) for face in faces)
        self.afterwards = itertools.cycle([_draw_for(face, 6) if face > 1 else 0 for face in then])

    def draw(self, _):
        return self.queue.popleft() if self.queue else next(self.afterwards)


def _draw_for(face, sides):
    return (2 * face - 1) * 2**32 // (2 * sides)


def every_throw(dice, count, sides, result):
    """The exact distribution of result() over every throw of so many dice."""
    outcomes = Counter()
    for faces in itertools.product(range(1, sides + 1), repeat=count):
        dice(*faces, sides=sides)
        outcomes[result()] += 1
    return icepool.Die(outcomes)


def same_odds(ours, exact):
    return ours.equals(exact, simplify=True)


def a_target():
    """Return a ship for a rule to roll damage against."""
    return new_battle(position([ship("Variag", 0)])).ships[0]
