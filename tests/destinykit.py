"""Positions for Destiny. South comes on by the south edge and always activates first; North is its enemy."""

import attrs

from sim import Battle
from sim.battle.positions import standing_after
from sim.core.status import Status
from sim.files.scenarios import scenario_from_data
from sim.ground.profiles.destiny.events import RollOpposed
from sim.orders.reader import read_plan
from tests.groundkit import Fight

SIDES = ("South", "North", "West", "East")
HIT, MISS = (6, 6, 1, 1), (1, 1, 6, 6)  # the attacker's dice, and then the defender's
TORSO, HEAD, RIGHT_ARM, RIGHT_LEG = (3, 4), (6, 6), (1, 2), (2, 3)
NO_CRITICAL, CRITICAL = (3, 4), (4, 4)


def gun(damage=3, **more):
    return {"name": "Gun", "damage": damage, "at": "T", "range": "0/0/0/0"} | more


def mech(*weapons, **more):
    usual = {
        "tons": 60,
        "hardware_points": 1,
        "movement": 2,
        "dissipation": 0,
        "armour": "3/10/4/5",
        "structure": "1/6/3/4",
    }
    return usual | {"weapons": list(weapons or [gun()])} | more


def tank(*weapons, **more):
    return mech(*weapons or [gun(at="front")], kind="vehicle", armour="6/5/4/3", structure="2/2/2/2") | more


def machine(name, x=None, y=None, design=None, facing=None, **more):
    return {"name": name, "design": design or mech(), "at": x and (x, y), "facing": facing, **more}


def skirmish(*forces, rows=None, rules=(), options=(), **keys):
    designs = {each["name"]: each["design"] for force in forces for each in force}
    sides = [
        {
            "name": name,
            "deployment": {"enter": True, "edge": name.lower()},
            "units": [
                {k: v for k, v in each.items() if k not in ("at", "facing")} | {"design": each["name"]}
                for each in force
            ],
        }
        for name, force in zip(SIDES, forces, strict=False)
    ]
    field = {"field": {"sheets": ["case"]}, "maps": {"case": rows}} if rows else {"field": {"map": [30, 30]}}
    data = {
        "rules": "destiny",
        "designs": designs,
        "sides": sides,
        "options": {"deployment": "in force", **dict(options)},
    }
    data |= {"special_rules": [{"rule": "initiative", "side": "South"}, *rules]} | field | keys
    return scenario_from_data("case", data, "case")


class Skirmish(Fight):
    """A machine that is given a hex is there already, facing the other side's edge."""

    def __init__(self, *forces, orders="all: hold; hold fire", **keys):
        self.scenario = scenario = skirmish(*forces, **keys)
        self.plans = [read_plan("".join(f"side {side}\nalways\n{orders}\n" for side in scenario.sides), scenario)]
        self.battle = Battle(scenario, seed=1, orders=self.plans)
        for side, force in enumerate(forces):
            for each in (each for each in force if each["at"]):
                (x, y), facing = each["at"], 3 * (side > 0) if each["facing"] is None else each["facing"]
                self.set(each["name"], x=float(x), y=float(y), facing=facing, status=Status.ACTIVE, on_field=True)

    def set(self, name, **changes):
        record = self.battle.record
        *earlier, last = record.turns
        states = [
            attrs.evolve(each, **changes) if n == self.number(name) else each
            for n, each in enumerate(last.snapshot.units)
        ]
        last = attrs.evolve(last, snapshot=attrs.evolve(last.snapshot, units=tuple(states)))
        self.battle = Battle.resume(attrs.evolve(record, turns=(*earlier, last)), orders=self.plans)
        return self

    def suffer(self, name, **changes):
        return self.set(name, condition=attrs.evolve(self.state(name).condition, **changes))

    @property
    def modifier(self):
        """Of the last turn's last roll to hit, or why there was none."""
        return self.balks[-1] if self.balks else sum(value for _, value in self.last(RollOpposed)[-1].modifiers)

    @property
    def points(self):
        return [each.score for each in standing_after(self.battle.record, -1).sides.values()]
