"""This module holds the types of counter, the grades of experience and the chits.

Printed prices are the book's; all else is ours.
"""

from typing import NamedTuple

from sim.ground.rules.paths import Locomotion
from sim.ground.state.terrain import BUILDINGS, WOODS, Terrain

MECH, VEHICLE, INFANTRY, ARTILLERY, AIR, DROPSHIP = "mech", "vehicle", "infantry", "artillery", "air lance", "dropship"
NOUNS = {
    MECH: "'Mech lance",
    VEHICLE: "vehicle lance",
    INFANTRY: "infantry company",
    ARTILLERY: "battery",
    AIR: "air lance",
    DROPSHIP: "DropShip",
}

_OPEN = {Terrain.CLEAR: 0, Terrain.ROAD: 0, Terrain.RUBBLE: 1, Terrain.HULK: 0} | dict.fromkeys(BUILDINGS, 1)
_BROKEN = {Terrain.ROUGH: 1, Terrain.LIGHT_WOODS: 1}
LEGS = Locomotion("legs", _OPEN | _BROKEN | {Terrain.HEAVY_WOODS: 2, Terrain.SHALLOW_WATER: 0}, (0, 1, 2))
TRACKS = Locomotion("tracks", _OPEN | _BROKEN, (0, 1), gains_on_roads=True)
WHEELS = Locomotion("wheels", _OPEN | {Terrain.ROUGH: 2, Terrain.LIGHT_WOODS: 2}, (0, 1), gains_on_roads=True)
SKIRTS = Locomotion("skirts", _OPEN | {Terrain.ROUGH: 1, Terrain.SHALLOW_WATER: 0, Terrain.DEEP_WATER: 0}, (0, 1), True)
FEET = Locomotion("feet", dict.fromkeys((*_OPEN, *WOODS, Terrain.ROUGH), 0), (0, 1))
WINGS = Locomotion("wings", {}, (0,))


class Type(NamedTuple):
    kind: str
    price: int  # as most often printed
    size: int
    move: int
    range: int
    locomotion: Locomotion = LEGS
    jump: int = 0


def _mechs(letter: str, size: int, move: int, reach: int, prices: tuple[int, ...], jumpers: str) -> dict[str, Type]:
    return {
        f"{letter}{number}": Type(MECH, price, size, move, reach, jump=(move - 1) * (str(number) in jumpers))
        for number, price in enumerate(prices, 1)
    }


TYPES = {
    **_mechs("A", 4, 3, 6, (23, 25, 20), ""),
    **_mechs("H", 3, 4, 6, (21, 18, 16, 23, 20), "3"),
    **_mechs("M", 2, 5, 5, (18, 17, 14, 10, 8, 16), "35"),
    **_mechs("L", 1, 7, 4, (8, 5, 6, 5, 6), "24"),
    "V1": Type(VEHICLE, 0, 1, 4, 0, WHEELS),
    "V2": Type(VEHICLE, 0, 1, 4, 0, WHEELS),
    "V3": Type(VEHICLE, 16, 3, 3, 6, TRACKS),
    "V4": Type(VEHICLE, 13, 3, 4, 5, TRACKS),
    "V5": Type(VEHICLE, 9, 2, 5, 4, TRACKS),
    "V6": Type(VEHICLE, 8, 2, 8, 4, SKIRTS),
    "V7": Type(VEHICLE, 4, 1, 9, 3, SKIRTS),
    "V8": Type(VEHICLE, 2, 1, 7, 2, WHEELS),
    "I1": Type(INFANTRY, 3, 1, 2, 2, FEET),
    "I2": Type(INFANTRY, 6, 1, 2, 2, FEET, jump=3),
    "I3": Type(INFANTRY, 4, 1, 3, 2, FEET),
    "I4": Type(INFANTRY, 3, 1, 2, 2, FEET),
    "Ar1": Type(ARTILLERY, 16, 2, 3, 20, TRACKS),
    "Ar2": Type(ARTILLERY, 30, 3, 2, 30, TRACKS),
    **{
        f"*{name}": Type(AIR, price, " LMH".index(name[0]), 12, 1, WINGS)
        for name, price in {"H1": 14, "H2": 24, "M1": 10, "M2": 15, "L1": 6, "L2": 8}.items()
    },
    "Leopard": Type(DROPSHIP, 24, 4, 0, 6, TRACKS),
    "Union": Type(DROPSHIP, 39, 4, 0, 6, TRACKS),
}


class Grade(NamedTuple):
    word: str
    edge: int  # in columns, and on disruption rolls
    price: int


GRADES = {
    "GR": Grade("green", -1, 0),
    "RG": Grade("regular", 0, 3),
    "VT": Grade("veteran", 1, 6),
    "EL": Grade("elite", 2, 10),
}
FIREPOWER, ARMOUR, ECM, ESR, LONG_ESR, AEP, EXTRA_MECH = "+2Fp", "+2Arm", "ECM", "ESR", "+2ESR", "AEP", "Extra 'Mech"
CHIT_PRICES = {FIREPOWER: 3, ARMOUR: 3, ECM: 2, ESR: 2, LONG_ESR: 3, AEP: 2, EXTRA_MECH: 4}
BOMBS_TO_A_POINT = 10
