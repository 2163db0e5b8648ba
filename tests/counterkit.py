"""Positions for BattleForce counters. Davion moves and attacks first."""

from sim.battle.positions import standing_after
from sim.files.scenarios import scenario_from_data
from sim.ground.profiles.counters.events import ColumnRolled
from tests.groundkit import Fight
from tests.kit import Case

DAVION, KURITA = "Davion", "Kurita"
LANCE = "H2-RG-(18)"  # attack 9, defence 7, move 4, range 6
NORTH_DOOR = {"enter": True, "edge": "north"}


def counter(name, x=None, y=None, design=LANCE, **more):
    return {"name": name, "design": design} | ({"position": [x, y]} if x else {}) | more


def battery(name="Gun", design="Ar2-RG-(30)"):
    return counter(name, design=design, off_board=True, deployment=NORTH_DOOR)


def battle_data(first, second=None, rows=None, rules=(), mines=(), **keys):
    """On 30 by 30 open hexes unless rows are given. The mines are Kurita's."""
    sides = [{"name": DAVION, "units": first}, {"name": KURITA, "units": second or [counter("Far", 30, 30)]}]
    sides[1] |= {"mines": list(map(list, mines))} if mines else {}
    field = {"field": {"sheets": ["case"]}, "maps": {"case": rows}} if rows else {"field": {"map": [30, 30]}}
    rules = [{"rule": "initiative", "side": DAVION}, *rules]
    return {"rules": "battleforce", "sides": sides, "special_rules": rules} | field | keys


class Clash(Fight):
    def __init__(self, *arguments, orders=("all: hold fire", "all: hold fire"), seed=1, **keys):
        Case.__init__(self, scenario_from_data("case", battle_data(*arguments, **keys), "case"), *orders, seed=seed)

    @property
    def column(self):
        """Of the last turn's last attack, or why there was none."""
        return self.balks[-1] if self.balks else sum(shift for _, shift in self.last(ColumnRolled)[-1].shifts)

    @property
    def score(self):
        """For Davion."""
        return standing_after(self.battle.record, -1).score
