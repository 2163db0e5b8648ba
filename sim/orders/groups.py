"""This module covers groups and formations: a name that stands for several of a side's ships."""

import re
import zlib
from collections.abc import Callable

import attrs

from sim.core.events import UnitId
from sim.core.names import fold, quote
from sim.core.orders import Slot
from sim.orders.names import Names
from sim.orders.syntax import OrderError

USUAL_SPACING = 2.0
# From a ship's place in the list to its station: to starboard, and ahead.
SHAPES: dict[str, Callable[[int], tuple[float, float]]] = {
    "line ahead": lambda place: (0, -place),
    "line abreast": lambda place: (_wing(place), 0),
    "wedge": lambda place: (_wing(place), -abs(_wing(place))),
}
FORMS = 'expected "group NAME: SHIP, SHIP" or "formation NAME in line ahead, 3 apart: SHIP, SHIP"'

DEFINITION = re.compile(r'(group|formation) ((?:[^":]|"[^"]*")+):(.*)', re.IGNORECASE)
_SHAPE = re.compile(
    r"(.+?),? in (?:an? )?([a-z ]+?)(?:,? ([0-9]{1,3}(?:\.[0-9]{1,2})?) ?(?:inches |hexes )?apart)?", re.I
)
_MEMBER = re.compile(r'(?:[^",]|"[^"]*")+')


@attrs.frozen
class Group:
    name: str
    side: int
    members: tuple[UnitId, ...]
    is_formation: bool = False
    shape: str = ""  # with none, a formation keeps the places that its ships have
    spacing: float = USUAL_SPACING

    @property
    def number(self) -> int:
        """A group's name gives the same number in any file."""
        return zlib.crc32(fold(self.name).encode())

    def slot(self, place: int) -> Slot:
        if not self.is_formation:
            return Slot()
        x, y = SHAPES[self.shape](place) if self.shape else (0, 0)
        return Slot(self.number, place, bool(self.shape), x * self.spacing, y * self.spacing)


Groups = dict[tuple[int, str], Group]
"""Groups are kept by side and folded name."""


def name_in(definition: re.Match[str]) -> str:
    shaped = _SHAPE.fullmatch(definition[2].strip()) if definition[1].lower() == "formation" else None
    return shaped[1] if shaped else definition[2].strip()


def read_group(definition: re.Match[str], side: int, names: Names, known: Groups, reserved: tuple[str, ...]) -> Group:
    name, shape, spacing = definition[2].strip(), "", USUAL_SPACING
    is_formation = definition[1].lower() == "formation"
    if is_formation and "follow" not in names.scenario.vocabulary.keywords:
        raise OrderError(
            f'there are no formations under {names.scenario.heading.rules}; expected "group NAME: UNIT, UNIT"'
        )
    if is_formation and (shaped := _SHAPE.fullmatch(name)):
        name, shape, spacing = shaped[1], fold(shaped[2]), float(shaped[3] or USUAL_SPACING)
        if shape not in SHAPES:
            raise OrderError(f"unknown shape {quote(shaped[2])}; expected line ahead, line abreast or wedge")
    is_taken = fold(name) in (map(fold, names.of_side(side)) if names.listed.has_secret_units else names.numbers)
    if not fold(name) or is_taken or fold(name) in reserved:
        raise OrderError(f"a group cannot be called {quote(name)}: the name is taken; choose another")
    members: list[int] = []
    for member in filter(None, map(str.strip, _MEMBER.findall(definition[3]))):
        members += (
            known[side, fold(member)].members if (side, fold(member)) in known else [names.find_own(member, side)]
        )
    if not members:
        raise OrderError(f"the group has no ships; {FORMS}")
    return Group(name.strip('"'), side, tuple(dict.fromkeys(members)), is_formation, shape, spacing)


def _wing(place: int) -> int:
    """Ships go to starboard and to port by turns."""
    return (place + 1) // 2 * (1 if place % 2 else -1)
