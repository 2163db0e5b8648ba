"""Positions on the ground. Under the `dice` fixture the Inner Sphere always moves and fires first."""

from sim.files.scenarios import scenario_from_data
from sim.ground.events import Balked
from sim.ground.profiles.strike.events import AttackRolled
from tests.kit import Case

IS, CLAN = "Inner Sphere", "Clan"
HIT, MISS = (6, 5), (1, 1)
NO_CRITICAL = (4, 5)  # for a 'Mech


def card(kind="mech", **more):
    """It walks 4 hexes, and has a TMM of 1."""
    usual = {"size": 2, "move": "8", "armour": 20, "structure": 10, "damage": "3/2/1", "points": 30}
    return {"kind": kind} | usual | more


SQUAD = card("battle armour", size=1, move="6j", armour=6, structure=6, damage="2/1/0", specials="AM, MEC")
PLATOON = card("infantry", size=1, move="6m", armour=4, structure=4, damage="1/1/0", specials="AM")
PROTO = card("protomech", size=1, armour=0, structure=3, damage="1/1/0")
TANK = card("vehicle", move="8t")
FIGHTER = card("fighter", move="6a", armour=30, damage="4/3/2/1", specials="REAR1/1/-, BOMB2")


def unit(name, x, y, design=None, **more):
    return {"name": name, "design": design or card(), "position": [x, y], **more}


def column(*hexes):
    """A map one hex wide, from north to south."""
    return list(hexes)


def ground(first, second=None, rows=None, rules=(), deployments=({}, {}), **keys):
    """On 30 by 30 open hexes unless rows are given. The first side faces south, and the second north."""
    designs, sides = {}, []
    forces = first, second or [unit("Far", 30, 30)]
    for name, force, facing, deployment in zip((IS, CLAN), forces, ("south", "north"), deployments, strict=True):
        designs |= {each["name"]: each["design"] for each in force}
        units = [({} if "aboard" in each else {"facing": facing}) | each | {"design": each["name"]} for each in force]
        sides.append({"name": name, "units": units} | ({"deployment": deployment} if deployment else {}))
    field = {"field": {"sheets": ["case"]}, "maps": {"case": rows}} if rows else {"field": {"map": [30, 30]}}
    data = {"rules": "alpha-strike", "designs": designs, "sides": sides, "special_rules": list(rules)} | field | keys
    return scenario_from_data("case", data, "case")


def rider(name, carrier):
    return {"name": name, "design": SQUAD, "aboard": carrier}


class Fight(Case):
    def __init__(self, *arguments, orders=("all: hold fire", "all: hold fire"), seed=1, **keys):
        super().__init__(ground(*arguments, **keys), *orders, seed=seed)

    def state(self, name):
        return self.battle.record.turns[-1].snapshot.units[self.number(name)]

    def at(self, name):
        return tuple(self[name]["position"])

    def last(self, kind):
        return [event for event in self.battle.record.turns[-1].events if isinstance(event, kind)]

    @property
    def balks(self):
        return [event.reason for event in self.last(Balked)]

    @property
    def attacks(self):
        """Of the last turn: who, at whom."""
        names = [each.name for each in self.scenario.units]
        return [(names[event.unit], names[event.target]) for event in self.last(AttackRolled)]

    @property
    def need(self):
        """For the last turn's last attack, or why there was none."""
        rolled = self.last(AttackRolled)
        return self.balks[-1] if self.balks else sum(value for _, value in rolled[-1].modifiers)
