"""This module makes a BattleSpace task force, with fighters in squadrons, and all aboard that there is room for."""

import math
from collections import Counter, defaultdict

import attrs

from sim.core.names import fold
from sim.files.importers.imported import Table
from sim.files.pitting.fleets import Fleet
from sim.files.pitting.ranks import keys_of, place_of, ship_of, unused

HEXES_APART, SPACING, SPEED = 60, 2, 3
IN_THE_REAR = 20  # hexes, for a ship that only keeps station
SQUADRON = 6  # fighters at most
BERTHS = {"dropship": "collars", "small craft": "craft_bay"}


@attrs.define
class Carrier:
    name: str
    room: dict[str, int]


def as_task_force(fleet: Fleet, side: int, taken: set[str]) -> list[Table]:
    designs = {name: keys_of(table) for name, table in fleet.designs.items()}
    by_kind: defaultdict[str, list[str]] = defaultdict(list)
    for design in fleet.ships:
        kind = fold(str(designs[design].get("kind")))
        by_kind[kind if kind in (*BERTHS, "fighter") else "ship"].append(design)
    units: list[Table] = []
    carriers: list[Carrier] = []
    for kind in ("ship", *BERTHS):
        for design in by_kind[kind]:
            units.append(ship_of(design, taken) | _berth(carriers, BERTHS.get(kind, "")))
            carriers.append(Carrier(units[-1]["name"], _room_in(designs[design])))
    fighters = sorted(by_kind["fighter"], key=lambda design: (-_whole(designs[design].get("thrust")), design))
    for carrier in sorted(carriers, key=lambda each: -_room_for_fighters(each)):
        room = _room_for_fighters(carrier)
        units += [each | {"aboard": carrier.name} for each in _squadrons(fighters[:room], taken)]
        del fighters[:room]
    units += _squadrons(fighters, taken)
    for number, unit in enumerate(each for each in units if "aboard" not in each):
        is_at_rest = "design" in unit and designs[unit["design"]].get("thrust") == 0
        gap, speed = (HEXES_APART + 2 * IN_THE_REAR, 0) if is_at_rest else (HEXES_APART, SPEED)
        unit |= place_of(number, side, gap, SPACING, speed)
    return units


def _whole(value: object) -> int:
    return max(0, value) if isinstance(value, int) else 0


def _room_in(design: Table) -> dict[str, int]:
    """A bay with no door is of no use."""
    bays = {key: keys_of(design.get(key)) for key in ("fighter_bay", "craft_bay")}
    room = {key: _whole(bay.get("room")) * bool(bay.get("doors")) for key, bay in bays.items()}
    is_shut = _whole(bays["fighter_bay"].get("room")) > room["fighter_bay"]  # and fighters would be put there first
    return room | {"collars": _whole(design.get("collars")), "takes_fighters": not is_shut}


def _room_for_fighters(carrier: Carrier) -> int:
    return (carrier.room["fighter_bay"] + carrier.room["craft_bay"]) * carrier.room["takes_fighters"]


def _berth(carriers: list[Carrier], kind: str) -> Table:
    carrier = next((each for each in carriers if each.room.get(kind)), None)
    if carrier is None:
        return {}
    carrier.room[kind] -= 1
    return {"aboard": carrier.name}


def _squadrons(fighters: list[str], taken: set[str]) -> list[Table]:
    """They are as near to one size as can be."""
    count, squadrons = math.ceil(len(fighters) / SQUADRON), []
    for number in range(count):
        members = fighters[number * len(fighters) // count : (number + 1) * len(fighters) // count]
        name = f"{members[0].partition(' ')[0][:40]} Squadron" if len(set(members)) == 1 else "Mixed Squadron"
        listing = [f"{many} x {design}" for design, many in Counter(members).items()]
        squadrons.append({"name": unused(name, taken), "fighters": listing})
    return squadrons
