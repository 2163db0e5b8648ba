"""This module reads the lines under "set-up": where a side's ships start, and where its mines lie."""

import re
from collections.abc import Mapping

import attrs

from sim.core.events import UnitId
from sim.core.names import counted, fold, quote
from sim.core.orders import Slot
from sim.core.scenario import Mine, Place, Scenario
from sim.orders.places import read_direction
from sim.orders.syntax import OrderError

FORMS = (
    'expected something like "Variag: at 105,100 course 3 speed 10" or "50 mines from 161,51 to 161,149"; '
    'or on the ground, "Cara: at 5,12 facing north" or "building 3 at 20,4"'
)

_POINT = r"[\[(]? ?(-?[0-9]{1,6}(?:\.[0-9]{1,4})?) ?, ?(-?[0-9]{1,6}(?:\.[0-9]{1,4})?) ?[\])]?"
_PART = re.compile(
    rf"[ ,;]*(?:(?:(?:deploy |arrive )?at )?{_POINT}|course ?([0-9]{{1,2}})\b|speed ?([0-9]{{1,4}})\b)[ ,;]*", re.I
)
MINES = re.compile(rf"mine:? (?:at )?{_POINT}|([1-9][0-9]{{0,3}}) mines:? from {_POINT} to {_POINT}", re.I)
BUILDING = re.compile(rf"building ?([0-9]{{1,4}}):? (?:at )?{_POINT}", re.I)
_FACING = re.compile(r"\bfac(?:e|ing) ([a-z]+(?:[ -](?:east|west))?)", re.I)
_HEX = re.compile(r"(^ ?|\bat )([0-9]{2})([0-9]{2})\b(?! ?,? ?[0-9])", re.I)


@attrs.define
class SetUp:
    places: dict[UnitId, Place] = attrs.Factory(dict)  # by unit
    mines: list[Mine] = attrs.Factory(list)  # which replace all those of their side
    buildings: dict[tuple[int, int], Place] = attrs.Factory(dict)  # by side and number
    named: set[UnitId] = attrs.Factory(set)  # the units that are placed by name or by group, and not as one of all
    stated: set[UnitId] = attrs.Factory(set)  # those whose own positions are written
    # How things stand in a game, where that is not as its scenario has them.
    mine_stock: tuple[int, ...] = ()
    corrected: Mapping[UnitId, Place] = attrs.Factory(dict)
    _has_quoted_mines: bool = False

    def __bool__(self) -> bool:
        return bool(self.places or self.mines or self.buildings)

    def place(self, slots: Mapping[int, Slot], text: str, scenario: Scenario) -> None:
        """The first goes to the position given. The rest take their stations, or else keep their places round it."""
        typed = text
        if named := scenario.vocabulary.places.get(re.sub("^(at|in) ", "", fold(text))):
            text = "{},{}".format(*named)
        if not scenario.vocabulary.has_courses:
            text = _FACING.sub(lambda found: f"course {2 * read_direction(found[1]) or 12}", _HEX.sub(r"\1\2,\3", text))
        given, first = _read_parts(text, typed), self._place_of(next(iter(slots)), scenario)
        dx, dy = given.get("x", first.x) - first.x, given.get("y", first.y) - first.y
        self.stated |= {next(iter(slots))} & self.named if "x" in given else set()
        faults: list[str] = []
        for unit, slot in slots.items():
            was = self._place_of(unit, scenario)
            course, speed = int(given.get("course", was.course)) or 12, int(given.get("speed", was.speed))
            if course > 12:
                raise OrderError(f"there is no course {course}; expected 1 to 12")
            place = Place(round(was.x + dx, 6), round(was.y + dy, 6), course, speed)
            if slot.has_shape and "x" in given:
                place = scenario.station_on(place._replace(x=given["x"], y=given["y"]), slot.y, slot.x)
            self.places[unit] = place
            faults += filter(None, [scenario.why_cannot_deploy(unit, self.places[unit])])
        if faults:
            raise OrderError(*faults)

    def lay(self, found: re.Match[str], side: int, scenario: Scenario, is_quoted: bool) -> None:
        """Mines that the writer lays replace any that an email quotes."""
        if self._has_quoted_mines != is_quoted and self.mines:
            if is_quoted:
                return
            self.mines.clear()
        self._has_quoted_mines = is_quoted
        count = int(found[3] or 1)
        x, y, to_x, to_y = map(float, found.groups()[3:] if found[3] else found.groups()[:2] * 2)
        stock = (self.mine_stock or scenario.mine_stock)[side]
        if count + sum(mine.side == side for mine in self.mines) > stock:
            raise OrderError(f"too many mines; the side has {counted(stock, 'mine')} to lay")
        for share in (number / max(1, count - 1) for number in range(count)):
            places = 0 if scenario.vocabulary.map_size and count > 1 else 6
            self.mines.append(Mine(side, round(x + (to_x - x) * share, places), round(y + (to_y - y) * share, places)))
            if fault := scenario.why_cannot_lay(self.mines[-1]):
                raise OrderError(fault)

    def build(self, found: re.Match[str], side: int, scenario: Scenario) -> None:
        number, place = int(found[1]), Place(float(found[2]), float(found[3]), 12, 0)
        if fault := scenario.why_cannot_build(side, number, place):
            raise OrderError(fault)
        self.buildings[side, number] = place

    def _place_of(self, unit: int, scenario: Scenario) -> Place:
        return self.places.get(unit) or self.corrected.get(unit) or scenario.place_of(unit)


def _read_parts(text: str, typed: str) -> dict[str, float]:
    given: dict[str, float] = {}
    at = 0
    while at < len(text) or not given:
        part = _PART.match(text, at)
        figures = dict(zip(("x", "y", "course", "speed"), part.groups() if part else (), strict=False))
        new = {name: float(figure) for name, figure in figures.items() if figure}
        if part is None or new.keys() & given.keys():
            raise OrderError(f"cannot read {quote(typed.strip())} at set-up; {FORMS}")
        given, at = given | new, part.end()
    return given
