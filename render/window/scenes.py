"""This module holds the one table from a rule set's name to its scene."""

from collections.abc import Callable

from render.window.assault.scene import AssaultScene
from render.window.ground.scene import GroundScene
from render.window.naval.scene import NavalScene
from render.window.scene import Scene
from sim.files.records import Record

SCENES: dict[str, Callable[[Record], Scene]] = {
    "full-thrust": NavalScene,
    "battlespace": NavalScene,
    **dict.fromkeys(["alpha-strike", "alpha-strike-series", "battleforce", "battleforce-linked"], GroundScene),
    **dict.fromkeys(["destiny", "necromunda"], GroundScene),
    "planetary-assault": AssaultScene,
}


def scene_of(record: Record) -> Scene:
    return SCENES[record.scenario.heading.rules](record)
