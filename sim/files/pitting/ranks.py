"""This module lines a fleet up in ranks, as the other's image through the centre of the field."""

import itertools
import re

from sim.core.names import MAX_NAME, fold, plainly_keyed
from sim.files.importers.imported import Table
from sim.files.pitting.fleets import Fleet

GAP = 72  # inches between the fleets' front ranks
ABREAST, SPACING, SPEED = 9, 4, 6


def unused(name: str, taken: set[str]) -> str:
    others = (f"{name[: MAX_NAME - 5]} {number}" for number in itertools.count(2))
    name = next(each for each in itertools.chain([name], others) if fold(each) not in taken)
    taken.add(fold(name))
    return name


def ship_of(design: str, taken: set[str]) -> Table:
    return {"name": unused(re.sub(r" #[0-9]+$", "", design) or design, taken), "design": design}


def keys_of(table: object) -> Table:
    """Whatever is amiss in a design is left for the rules' reader."""
    return plainly_keyed(table) if isinstance(table, dict) else {}


def place_of(number: int, side: int, gap: int, spacing: int, speed: int) -> Table:
    """A rank is filled from the middle outwards."""
    (rank, place), way = divmod(number, ABREAST), 1 if side else -1
    x, y = gap // 2 + spacing * rank, spacing * ((place + 1) // 2) * (1 if place % 2 else -1)
    return {"position": [way * x, way * y], "course": 6 + 3 * way, "speed": speed}


def in_ranks(fleet: Fleet, side: int, taken: set[str]) -> list[Table]:
    """A station is at rest, since it could never stop."""
    speeds = [0 if keys_of(fleet.designs[design]).get("thrust") == 0 else SPEED for design in fleet.ships]
    return [
        ship_of(design, taken) | place_of(number, side, GAP, SPACING, speeds[number])
        for number, design in enumerate(fleet.ships)
    ]
