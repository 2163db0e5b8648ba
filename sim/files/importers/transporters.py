"""This module says what a .blk craft can carry: its bays, their doors and its collars."""

import re
from collections import Counter

import attrs

from sim.battlespace.rules.parts import Kind, is_capital_ship, is_large
from sim.core.entries import Entry
from sim.files.importers.armoury import armoury
from sim.files.importers.blocks import Blocks, as_number, squash
from sim.files.importers.imported import Table

MAX_ROOM = 1000
MAX_DOORS = 100
MAX_COLLARS = 100
HANGARS = {
    "asfbay": "fighter_bay",
    "artsasfbay": "fighter_bay",
    "smallcraftbay": "craft_bay",
    "artssmallcraftbay": "craft_bay",
}
CARRIES = "it is for cargo, people or upkeep"
IDLE = re.compile("(.*(quarters|seats|troopspace|(cargo|infantry|battlearmor|mech|mek|vehicle)bay))|bay")
"""Only the doors of these bays count, which a critical hit may find."""


@attrs.define
class Holds:
    kind: Kind
    unsupported: list[str] = attrs.Factory(list)
    idle: dict[str, str] = attrs.Factory(dict)  # with the reason

    def read(self, blocks: Blocks) -> Table:
        """Read the blocks as a design's keys."""
        hangars: dict[str, Counter[str]] = {}
        collars = other_doors = 0
        for line in blocks.lines("transporters"):
            name, *fields = (part.strip() for part in line.value.split(":"))
            if squash(name) == "dockingcollar" and is_capital_ship(self.kind):
                collars += 1
            elif squash(name) in HANGARS and is_large(self.kind):
                room = _field(line, fields, 0, "the size").integer(0, MAX_ROOM)
                hangars.setdefault(HANGARS[squash(name)], Counter()).update(room=room, doors=_doors(line, fields))
            else:
                self._note(name or line.value)
                has_doors = squash(name).endswith(("bay", "quarters", "pressurized", "facility"))
                other_doors += _doors(line, fields) if has_doors else 0
        if is_capital_ship(self.kind):
            collars += blocks.integer("docking_collar", 0, MAX_COLLARS, default=0)
        counts = {key: count for key, count in (("collars", collars), ("other_doors", other_doors)) if count}
        return counts | {key: dict(hangar) for key, hangar in hangars.items()}

    def _note(self, name: str) -> None:
        if why := CARRIES if IDLE.fullmatch(squash(name)) else armoury().why_idle(name):
            self.idle[name] = why
        else:
            self.unsupported.append(name)


def _doors(line: Entry, fields: list[str]) -> int:
    return _field(line, fields, 1, "the number of doors").integer(0, MAX_DOORS, default=0)


def _field(line: Entry, fields: list[str], index: int, what: str) -> Entry:
    value = fields[index] if index < len(fields) else ""
    return as_number(attrs.evolve(line, key=f"{what} of this bay", value=value or None))
