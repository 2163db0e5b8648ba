"""Positions for gang fighters. The Rats attack, and have priority unless the dice say otherwise."""

from sim import Battle
from sim.files.scenarios import scenario_from_data
from sim.ground.profiles.gangs.events import HitRolled
from sim.orders.reader import read_plan
from tests.destinykit import Skirmish

STATS = {"M": 5, "WS": 4, "BS": 4, "S": 3, "T": 3, "W": 1, "I": 4, "A": 1, "Ld": 7, "Cl": 7, "Wil": 7, "Int": 7}
PRIORITY = (6, 6, 1, 1)
FLESH, SERIOUS, OUT = 1, 3, 6
FIRM = 4  # a face of the firepower die that calls for no ammo test


def fighter(name, x=None, y=None, weapons=("lasgun",), kind="ganger", credits=50, stats=(), **more):  # noqa: A002
    design = {"kind": kind, "credits": credits, "profile": " ".join(map(str, (STATS | dict(stats)).values()))}
    return {"name": name, "design": design, "weapons": list(weapons)} | ({"position": [x, y]} if x else {}) | more


def gang_fight(rats, dogs, rows=None, rules=(), camps=({}, {}), options=(), **keys):
    designs = {each["name"]: each["design"] for each in (*rats, *dogs)}
    sides = [
        {"name": name, "units": [each | {"design": each["name"]} for each in gang]} | camp
        for name, gang, camp in zip(("Rats", "Dogs"), (rats, dogs), camps, strict=True)
    ]
    field = {"field": {"sheets": ["case"]}, "maps": {"case": rows}} if rows else {"field": {"map": [42, 36]}}
    rules = [each if isinstance(each, dict) else {"rule": each} for each in rules]
    data = {"rules": "necromunda", "designs": designs, "sides": sides, "special_rules": rules}
    return scenario_from_data("case", data | {"options": {"attacker": "first", **dict(options)}} | field | keys, "case")


class Brawl(Skirmish):
    def __init__(self, *gangs, seed=1, orders="all: hold; hold fire", **keys):
        self.scenario = scenario = gang_fight(*gangs, **keys)
        self.plans = [read_plan(f"side Rats\nalways\n{orders}\nside Dogs\nalways\n{orders}", scenario)]
        self.battle = Battle(scenario, seed=seed, orders=self.plans)

    def play(self, dice, *faces, then=(4,), **orders):
        """A round in which the Rats have priority, and these dice follow."""
        dice(*PRIORITY, *faces, then=then)
        return self.step(**orders)

    def word(self, name):
        return self.state(name).word

    @property
    def need(self):
        return self.balks[-1] if self.balks else self.last(HitRolled)[0].need

    @property
    def ledger(self):
        return self.battle.record.turns[-1].snapshot.ledger
