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
from sim.core.scenario import MAX_TURNS, Mine, Option, Place, Scenario
from sim.core.state import UnitState
from sim.core.status import Status
from sim.core.victory import VictoryTable
from sim.space.deployment import MAX_SPEED, Zone, broken_limits
from sim.space.field import Field
from sim.space.geometry import EAST, NORTH, Point, absolute
from sim.space.jump import entry_faults
from sim.space.sides import Side, first_other
from sim.space.terrain import bars_mines, terrain_damage

MAX_LAPSES = 20
ENTRANCE_KEYS = ("position", "course", "speed", "arrival", "arrival_turn", "status", "lapsed_strikes", "identified")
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
class Entrance:
    """An entrance says how a craft comes to the battle."""

    state: CraftState
    arrival_turn: int = 1
    by_jump_point: bool = False

    def warn_of_limits(self, name: str, field: Field, entry: Entry) -> None:
        """A file may place a ship anywhere, but its author should know when a player could not."""
        if self.by_jump_point:
            if faults := entry_faults(field.jump_point, self.state, self.state.course, self.state.speed):
                entry.warn(f"a player could only bring {name} in {listed(faults)}")
        elif terrain_damage(field, self.state.x, self.state.y) > 0:
            entry.warn(f"a player could not deploy {name} in the corona")


@attrs.frozen(kw_only=True)
class NavalScenario(Scenario):
    field: Field
    victory: VictoryTable
    zones: tuple[Zone | None, ...]  # by side
    teams: tuple[int, ...] = attrs.field(default=attrs.Factory(lambda self: tuple(range(len(self.sides))), True))

    @property
    def scored_for(self) -> int:
        return self.victory.scored_for

    def knowledge(self, states: Sequence[UnitState], unit: int, side: int) -> Knowledge:
        state = cast(CraftState, states[unit])
        is_open = not self.has_fog or is_open_to(self.units[unit].side, state.controller, state.status, side)
        return knowledge_from(is_open, state.is_identified_by(side), state.contact)

    def new_sides(self) -> list[Side]:
        return [Side(team) for team in self.teams]

    @abc.abstractmethod
    def entrance_of(self, unit: int) -> Entrance | None:
        """Return None if the unit starts aboard another."""

    def is_placed(self, unit: int) -> bool:
        return self.entrance_of(unit) is not None

    def spot_of(self, place: Place) -> Point:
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
        faults = broken_limits(self.field, zone, place, self.spot_of(place), entrance.by_jump_point)
        return (
            f"{name} may only {'come in' if entrance.by_jump_point else 'start'} {listed(faults)}" if faults else None
        )

    def carried_on(self, data: dict[str, Any], snapshot: Any) -> dict[str, Any]:
        field = {key: value for key, value in plainly_keyed(data.get("field", {})).items() if key != "setup_heat"}
        return data | {"field": field} if "field" in data else data

    def why_cannot_lay(self, mine: Mine) -> str | None:
        zone = self.zones[mine.side]
        if zone is None:
            return "the scenario fixes where the mines lie"
        limits = zone.limits_on(mine.x, mine.y) | {
            "where the sun's heat would not destroy it": not bars_mines(self.field, mine.x, mine.y)
        }
        faults = [limit for limit, is_kept in limits.items() if not is_kept]
        return f"a mine may only be laid {listed(faults)}" if faults else None


def read_fog(entry: Entry) -> tuple[bool, Option]:
    has_fog = entry.flag(default=False)
    return has_fog, Option("fog_of_war", has_fog, "true or false", "whether a side knows only what its sensors tell")


def read_entrance(table: dict[str, Entry], side: int, field: Field) -> Entrance:
    by_jump_point = bool(table["arrival"].choice({"jump point": True, "deployed": False}, default=False))
    if by_jump_point and not field.has_jump_point:
        table["arrival"].refuse("the field has no jump point; add field.jump_point, or remove arrival")
    arrival_turn = table["arrival_turn"].integer(1, MAX_TURNS, default=1)
    status = table["status"].choice({status.word: status for status in STATUSES}, Status.ACTIVE) or Status.ACTIVE
    is_waiting = by_jump_point or arrival_turn > 1
    if is_waiting and status != Status.ACTIVE:
        table["status"].refuse(f"a {status.word} ship cannot arrive; remove its status or its arrival")
    x, y = table["position"].point()
    state = CraftState(
        status=Status.WAITING if is_waiting else status,
        controller=first_other(side) if status in (Status.STRUCK, Status.CAPTURED) else side,
        on_field=not is_waiting,
        x=x,
        y=y,
        damage=0,
        course=table["course"].integer(0, 12) or 12,
        speed=table["speed"].integer(0, MAX_SPEED),
        lapsed_strikes=table["lapsed_strikes"].integer(0, MAX_LAPSES, default=0),
        is_identified=table["identified"].flag(default=False),
    )
    return Entrance(state=state, arrival_turn=arrival_turn, by_jump_point=by_jump_point)
