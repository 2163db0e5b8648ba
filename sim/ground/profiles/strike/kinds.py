"""This module holds the kinds of unit, and how each gets over the ground."""

from sim.ground.rules.paths import Locomotion
from sim.ground.state.terrain import BUILDINGS, WOODS, Terrain

MECH, PROTOMECH, VEHICLE, INFANTRY, BATTLE_ARMOUR, FIGHTER = (
    "mech",
    "protomech",
    "vehicle",
    "infantry",
    "battle armour",
    "fighter",
)
NOUNS = {
    MECH: "'Mech",
    PROTOMECH: "ProtoMech",
    VEHICLE: "vehicle",
    INFANTRY: "infantry platoon",
    BATTLE_ARMOUR: "battle armour squad",
    FIGHTER: "fighter",
}
TROOPS = (INFANTRY, BATTLE_ARMOUR)
WITH_HEAT = (MECH, FIGHTER)

OPEN = {Terrain.CLEAR: 0, Terrain.ROAD: 0, Terrain.RUBBLE: 1}
ROUGH = {Terrain.ROUGH: 1}
TREES = dict.fromkeys(WOODS, 1)
WATER = {Terrain.SHALLOW_WATER: 1, Terrain.DEEP_WATER: 3}
INDOORS = {building: extra for extra, building in enumerate(BUILDINGS, 1)}

WALKING = {
    MECH: Locomotion("'Mech", OPEN | ROUGH | TREES | WATER | INDOORS, (0, 1, 2)),
    PROTOMECH: Locomotion("ProtoMech", OPEN | ROUGH | TREES | WATER | dict.fromkeys(BUILDINGS, 1), (0, 1)),
    **dict.fromkeys(TROOPS, Locomotion("infantry", OPEN | ROUGH | dict.fromkeys((*WOODS, *BUILDINGS), 0), (0, 2))),
    FIGHTER: Locomotion("aerodyne", {}, (0,)),
}
DRIVES = {
    "t": Locomotion("tracked", OPEN | ROUGH | TREES | INDOORS, (0, 2), gains_on_roads=True),
    "w": Locomotion("wheeled", OPEN | INDOORS, (0, 2), gains_on_roads=True),
    "h": Locomotion("hover", OPEN | ROUGH | INDOORS | dict.fromkeys(WATER, 0), (0, 2), skims_water=True),
}
