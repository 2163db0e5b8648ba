"""What naval scenarios have in common: a field, a victory table, and how a craft starts."""

from typing import ClassVar

import attrs

from sim.core.entries import Entry
from sim.core.names import listed
from sim.core.scenario import MAX_TURNS, Scenario
from sim.core.state import UnitState
from sim.core.status import Status
from sim.core.victory import VictoryTable
from sim.space.corona import corona_damage
from sim.space.craft import enemy_of
from sim.space.field import Field
from sim.space.geometry import EAST, NORTH
from sim.space.jump import entry_faults

MAX_LAPSES = 20
MAX_SPEED = 1000
ENTRANCE_KEYS = ("position", "course", "speed", "arrival", "arrival_turn", "status", "lapsed_strikes")
STATUSES = (Status.ACTIVE, Status.STRUCK, Status.CAPTURED, Status.RECAPTURED)


@attrs.frozen(kw_only=True)
class NavalScenario(Scenario):
    field: Field
    victory: VictoryTable


@attrs.frozen(kw_only=True)
class CraftState(UnitState):
    course: int = attrs.field(validator=attrs.validators.in_(range(1, 13)))
    speed: int = attrs.field(validator=attrs.validators.ge(0))
    lapsed_strikes: int = 0

    is_on_hexes: ClassVar[bool] = False

    @property
    def flying(self) -> int:
        """How many craft it is on the field."""
        return int(self.on_field)

    @property
    def drift(self) -> tuple[float, float]:
        """How far east and north it would go in a turn with no thrust."""
        return self.speed * EAST[self.course], self.speed * NORTH[self.course]


@attrs.frozen(kw_only=True)
class Entrance:
    """How a craft comes to the battle."""

    state: CraftState
    arrival_turn: int = 1
    by_jump_point: bool = False

    def warn_of_limits(self, name: str, field: Field, entry: Entry) -> None:
        """A file may place a ship anywhere, but its author should know when a player could not."""
        if self.by_jump_point:
            if faults := entry_faults(field.jump_point, self.state, self.state.course, self.state.speed):
                entry.warn(f"a player could only bring {name} in {listed(faults)}")
        elif corona_damage(field, self.state.x) > 0:
            entry.warn(f"a player could not deploy {name} in the corona")


def read_entrance(table: dict[str, Entry], side: int, field: Field) -> Entrance:
    by_jump_point = bool(table["arrival"].choice({"jump point": True, "deployed": False}, default=False))
    if by_jump_point and not field.jump_point.exists:
        table["arrival"].refuse("the field has no jump point; add field.jump_point, or remove arrival")
    arrival_turn = table["arrival_turn"].integer(1, MAX_TURNS, default=1)
    status = table["status"].choice({status.word: status for status in STATUSES}, Status.ACTIVE) or Status.ACTIVE
    is_waiting = by_jump_point or arrival_turn > 1
    if is_waiting and status != Status.ACTIVE:
        table["status"].refuse(f"a {status.word} ship cannot arrive; remove its status or its arrival")
    x, y = table["position"].point()
    state = CraftState(
        status=Status.WAITING if is_waiting else status,
        controller=enemy_of(side) if status in (Status.STRUCK, Status.CAPTURED) else side,
        on_field=not is_waiting,
        x=x,
        y=y,
        damage=0,
        course=table["course"].integer(0, 12) or 12,
        speed=table["speed"].integer(0, MAX_SPEED),
        lapsed_strikes=table["lapsed_strikes"].integer(0, MAX_LAPSES, default=0),
    )
    return Entrance(state=state, arrival_turn=arrival_turn, by_jump_point=by_jump_point)
