"""Positions for BattleSpace rule cases."""

from sim import load_scenario
from sim.files.scenarios import scenario_from_data
from sim.space.events import OrderRefused
from tests.kit import Case

TRAFALGAR = load_scenario("trafalgar")
SIX_SIDES = ("nose", "fore_left", "fore_right", "aft_left", "aft_right", "aft")


def hull(kind="warship", armour=100, structure=50, thrust=4, heat_capacity=1000, **more):
    """A design of the test's own. Keys that are arcs list its bays."""
    sides = SIX_SIDES if kind in ("warship", "jumpship") else ("nose", "left", "right", "aft")
    weapons = {key: more.pop(key) for key in list(more) if isinstance(more[key], list)}
    figures = {"kind": kind, "tons": 1000, "thrust": thrust, "structure": structure, "heat_capacity": heat_capacity}
    return figures | {"armour": dict.fromkeys(sides, armour), "weapons": weapons} | more


def craft(name, design=None, at=(0, 0), course=3, speed=0, **more):
    """`design` is a shipped one's name or a table; a list of either is a squadron."""
    place = {} if "aboard" in more else {"position": list(at), "course": course, "speed": speed}
    return {"name": name, "design": design or hull(), **place, **more}


def hexes(serpent, bear=None, **keys):
    """A scenario with no edge, unless one is given. With no Ghost Bear given, one lies far away."""
    data = {key: TRAFALGAR.heading.data[key] for key in ("rules", "weapons")}
    designs = dict(TRAFALGAR.heading.data["designs"])

    def entry(unit):
        nonlocal designs
        is_squadron = isinstance(unit["design"], list)
        names = []
        for design in unit["design"] if is_squadron else [unit["design"]]:
            names.append(design if isinstance(design, str) else f"design {len(designs)}")
            designs |= {names[-1]: design} if isinstance(design, dict) else {}
        rest = {key: value for key, value in unit.items() if key != "design"}
        return rest | ({"fighters": names} if is_squadron else {"design": names[0]})

    fleets = {"Serpent": serpent, "Ghost Bear": bear or [craft("Far", at=(5000, 0))]}
    sides = [{"name": name, "ships": list(map(entry, ships))} for name, ships in fleets.items()]
    used = {
        name for side in sides for ship in side["ships"] for name in [*ship.get("fighters", []), ship.get("design")]
    }
    wanted = {name: design for name, design in designs.items() if any(name in str(each) for each in used)}
    return scenario_from_data("case", data | {"designs": wanted, "sides": sides} | keys, "case")


class HexCase(Case):
    def state(self, name):
        return self.battle.record.turns[-1].snapshot.units[self.number(name)]

    def at(self, name):
        return tuple(self[name]["position"]), self[name]["course"], self[name]["speed"]

    @property
    def refusals(self):
        return [event.reason for event in self.events(OrderRefused)]


def two(*totals):
    """Faces that give these totals on two dice."""
    return [face for total in totals for face in (total // 2, total - total // 2)]
