"""This module says what naval scenarios have in common: a field, a victory table, and how a craft starts."""

import abc
from collections.abc import Sequence
from typing import Any, ClassVar, Self, cast

import attrs

from sim.core.entries import Entry
from sim.core.events import OPTIONAL, SideId
from sim.core.hexes import hexes_across
from sim.core.knowledge import PUBLIC, Knowledge
from sim.core.names import listed, plainly_keyed
from sim.core.rule import rule
from sim.core.scenario import MAX_SIDES, Mine, Option, Place, Scenario
from sim.core.state import Snapshot, UnitState
from sim.core.status import Status
from sim.core.victory import VictoryTable
from sim.space.deployment import Zone, broken_limits
from sim.space.field import Field
from sim.space.geometry import EAST, NORTH, absolute
from sim.space.objectives import MOST_COUNTED, Aim, Objective, ProgressState
from sim.space.obstacles import solid_at
from sim.space.terrain import bars_mines

MAX_LAPSES = 20
ENTRANCE_KEYS = (
    *("position", "course", "speed", "arrival", "arrival_turn", "arrival_roll", "arrival_when"),
    *("status", "captor", "lapsed_strikes", "identified"),
)
STATUSES = (Status.ACTIVE, Status.STRUCK, Status.CAPTURED, Status.RECAPTURED)


@rule
def is_open_to(owner: int, controller: int, status: Status, side: int) -> bool:
    """A side knows everything about its own craft, and about its prizes."""
    return owner == side or (status == Status.CAPTURED and controller == side)


@rule
def knowledge_from(is_open: bool, is_identified: bool, contact: int) -> Knowledge:
    if is_open:
        return Knowledge.WHOLE
    return Knowledge.IDENTIFIED if is_identified else Knowledge.NONE if contact == 0 else Knowledge.CONTACT


@attrs.frozen(kw_only=True)
class CraftState(UnitState):
    course: int = attrs.field(validator=attrs.validators.in_(range(1, 13)), metadata=PUBLIC)
    speed: int = attrs.field(validator=attrs.validators.ge(0), metadata=PUBLIC)
    lapsed_strikes: int = 0
    identified_by: tuple[SideId, ...] = attrs.field(
        default=(), metadata=OPTIONAL | PUBLIC
    )  # while some enemy has yet to
    damage_seen: int = attrs.field(default=0, metadata=OPTIONAL | PUBLIC)
    harm_by: tuple[int, ...] = attrs.field(
        default=(), validator=attrs.validators.max_len(MAX_SIDES), metadata=OPTIONAL | PUBLIC
    )
    is_called: bool = attrs.field(default=False, metadata=OPTIONAL)

    is_on_hexes: ClassVar[bool] = False

    @property
    def place(self) -> Place:
        return Place(self.x, self.y, self.course, self.speed)

    @property
    def aboard(self) -> int | None:
        """Return the ship that carries the unit, if it is not on the field itself."""
        return None if self.on_field else getattr(self, "carrier", None)

    def is_identified_by(self, side: int) -> bool:
        return self.is_identified or side in self.identified_by

    def range_to(self, other: Self) -> float:
        return hexes_across(other.x - self.x, other.y - self.y) if self.is_on_hexes else super().range_to(other)

    @property
    def is_in_sight(self) -> bool:
        return self.status != Status.WAITING and self.aboard is None

    @property
    def flying(self) -> int:
        """Return how many craft the unit has on the field."""
        return int(self.on_field)

    @property
    def drift(self) -> tuple[float, float]:
        """Return how far east and north it would go in a turn with no thrust."""
        return self.speed * EAST[self.course], self.speed * NORTH[self.course]


@attrs.frozen(kw_only=True)
class NavalSnapshot(Snapshot):
    progress: tuple[ProgressState, ...] = attrs.field(default=(), metadata=OPTIONAL | PUBLIC)
    broken_off: tuple[SideId, ...] = attrs.field(default=(), metadata=OPTIONAL | PUBLIC)


@attrs.frozen(kw_only=True)
class Entrance:
    """An entrance says how a craft comes to the battle."""

    state: CraftState
    arrival_turn: int = 1
    by_jump_point: bool = False
    arrival_roll: int = 0
    arrival_when: str = ""  # the name of an objective

    @property
    def terms(self) -> dict[str, Any]:
        """Return all its fields but the state."""
        return {each.name: getattr(self, each.name) for each in attrs.fields(Entrance) if each.name != "state"}


@attrs.frozen(kw_only=True)
class NavalScenario(Scenario):
    field: Field
    victory: VictoryTable
    zones: tuple[Zone | None, ...]  # by side
    teams: tuple[int, ...]
    contenders: tuple[str, ...]
    breaks_off_at: tuple[int, ...]
    objectives: tuple[Objective, ...]  # those that are written out, then the shorthand's, and then the usual scoring

    has_points_of_arrival: ClassVar[bool] = True

    @property
    def scored_for(self) -> int:
        return self.teams.index(self.victory.scored_for)

    @property
    def objective_names(self) -> tuple[tuple[int, str], ...]:
        return tuple((each.side, each.name) for each in self.objectives[:MOST_COUNTED] if each.aim != Aim.NONE)

    @property
    def has_written_objectives(self) -> bool:
        return any(each.is_written for each in self.objectives)

    @property
    def has_secret_objectives(self) -> bool:
        return any(each.is_secret for each in self.objectives)

    @property
    def has_obstacles(self) -> bool:
        return self.field.has_obstacles

    def knowledge(self, states: Sequence[UnitState], unit: int, side: int) -> Knowledge:
        state = cast(CraftState, states[unit])
        is_open = not self.has_fog or is_open_to(self.units[unit].side, state.controller, state.status, side)
        return knowledge_from(is_open, state.is_identified_by(side), state.contact)

    @abc.abstractmethod
    def entrance_of(self, unit: int) -> Entrance | None:
        """Return None if the unit starts aboard another."""

    def is_placed(self, unit: int) -> bool:
        return self.entrance_of(unit) is not None

    def spot_of(self, place: Place) -> Place:
        """Return a place in inches."""
        return place

    def place_at(self, x: float, y: float) -> tuple[float, float]:
        """Return the place that is so many inches east and north."""
        return round(x, 6), round(y, 6)

    def station_on(self, place: Place, ahead: float, starboard: float) -> Place:
        spot, (dx, dy) = self.spot_of(place), absolute(place.course, ahead, starboard)
        return Place(*self.place_at(spot.x + dx, spot.y + dy), place.course, place.speed)

    def why_cannot_deploy(self, unit: int, place: Place) -> str | None:
        entrance, zone, name = self.entrance_of(unit), self.zones[self.units[unit].side], self.units[unit].name
        if entrance is None:
            return f"{name} starts aboard her carrier, and cannot be placed"
        if zone is None or entrance.state.status not in (Status.ACTIVE, Status.WAITING):
            return f"the scenario fixes where {name} starts"
        faults = broken_limits(
            self.field, zone, place, self.spot_of(place), entrance.by_jump_point, entrance.arrival_turn
        )
        return (
            f"{name} may only {'come in' if entrance.by_jump_point else 'start'} {listed(faults)}" if faults else None
        )

    def carried_on(self, data: dict[str, Any], snapshot: Any) -> dict[str, Any]:
        """The terrain is where it has drifted to. The objectives were this battle's, and are left behind."""
        turn, data = snapshot.turn, dict(data)
        if "field" in data:
            data["field"] = _without("setup_heat", data["field"])
            if pieces := [self._drifted(plainly_keyed(each), turn) for each in data["field"].get("terrain", ())]:
                data["field"]["terrain"] = pieces
        if "victory" in data:
            data["victory"] = _without("scoring", data["victory"])
        data["sides"] = [
            _without("objectives", side) | {"ships": [self._clear_of_rocks(ship, turn) for ship in side["ships"]]}
            for side in data["sides"]
        ]
        return data

    def _drifted(self, piece: dict[str, Any], turn: int) -> dict[str, Any]:
        if not piece.get("speed"):
            return piece
        (x, y), run, course = piece["position"], turn * piece["speed"], int(piece["course"])
        spot = self.spot_of(Place(x, y, course, 0))
        return piece | {"position": list(self.place_at(spot.x + run * EAST[course], spot.y + run * NORTH[course]))}

    def _clear_of_rocks(self, ship: dict[str, Any], turn: int) -> dict[str, Any]:
        """A ship that was passing over a rock goes on until she is past it."""
        if "position" not in ship or not self.field.has_obstacles:
            return ship
        x, y = ship["position"]
        place = start = Place(x, y, ship.get("course", 12), ship.get("speed", 0))
        while solid_at(self.field, turn + ship.get("arrival_turn", 1) - 1, *self.spot_of(place)[:2]):
            place = self.station_on(place, 1, 0)
        return ship if place == start else ship | self.place_table(place)

    def why_cannot_lay(self, mine: Mine) -> str | None:
        zone = self.zones[mine.side]
        if zone is None:
            return "the scenario fixes where the mines lie"
        limits = zone.limits_on(mine.x, mine.y) | {
            "where the sun's heat would not destroy it": not bars_mines(self.field, mine.x, mine.y)
        }
        faults = [limit for limit, is_kept in limits.items() if not is_kept]
        return f"a mine may only be laid {listed(faults)}" if faults else None


def _without(key: str, table: dict[str, Any]) -> dict[str, Any]:
    return {each: value for each, value in plainly_keyed(table).items() if each != key}


def read_fog(entry: Entry) -> tuple[bool, Option]:
    has_fog = entry.flag(default=False)
    return has_fog, Option("fog_of_war", has_fog, "true or false", "whether a side knows only what its sensors tell")
