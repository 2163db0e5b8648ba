"""The one table from a rule set's name to its scene."""

from collections.abc import Callable

from render.window.ground.scene import GroundScene
from render.window.naval.scene import NavalScene
from render.window.scene import Scene
from sim.files.records import Record

SCENES: dict[str, Callable[[Record], Scene]] = {
    "full-thrust": NavalScene,
    "battlespace": NavalScene,
    "alpha-strike": GroundScene,
    "alpha-strike-series": GroundScene,
}


def scene_of(record: Record) -> Scene:
    return SCENES[record.scenario.heading.rules](record)
