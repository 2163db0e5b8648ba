"""This converts from a craft's state back to the keys of a scenario file, and from a referee's keys to its state."""

from collections.abc import Sequence
from typing import TypeVar

import attrs

from sim.core.entries import Entry, Table
from sim.core.scenario import Place
from sim.core.status import Status
from sim.space.carrying import DEEPEST_NESTING
from sim.space.deployment import MAX_SPEED
from sim.space.field import Effect
from sim.space.jump import SAFE_ENTRY_SPEED
from sim.space.scenario import ENTRANCE_KEYS, MAX_LAPSES, STATUSES, CraftState, NavalScenario
from sim.space.sides import Side, first_hostile
from sim.space.terrain import nearest_region

State = TypeVar("State", bound=CraftState)

CORRECTED_KEYS = ("position", "course", "speed", "status", "damage", "lost")
OUTWARD = 3


def survives(states: Sequence[CraftState], unit: int) -> bool:
    """What is carried shares its carrier's fate, and a prize that has been taken away is out of the war."""
    for _ in range(DEEPEST_NESTING + 1):
        state = states[unit]
        if state.status == Status.DESTROYED or state.on_field or state.aboard is None:
            break
        unit = state.aboard
    return state.status != Status.DESTROYED and (state.on_field or state.status != Status.CAPTURED)


def re_entering(scenario: NavalScenario, unit: int, state: CraftState, turn: int, table: Table) -> Table:
    """Return the unit's table with a new entrance.

    One that left comes back by the jump point, or else where it first started.
    """
    rest = {key: value for key, value in table.items() if key not in ENTRANCE_KEYS}
    rest |= {"lapsed_strikes": min(MAX_LAPSES, state.lapsed_strikes)} if state.lapsed_strikes else {}
    rest |= {"identified": True} if state.is_identified and state.on_field else {}
    field, entrance = scenario.field, scenario.entrance_of(unit)
    if state.status == Status.WAITING and entrance is not None:
        settled = ("arrival_when", "arrival_roll") if state.is_called else ("arrival_when",)
        waiting = {key: value for key, value in table.items() if key not in settled}
        return waiting | {"arrival_turn": max(1, entrance.arrival_turn - turn)}
    if state.on_field:
        if len(scenario.sides) > 2 and state.controller != scenario.units[unit].side:
            rest["captor"] = scenario.sides[state.controller]
        place = state.place._replace(speed=min(state.speed, MAX_SPEED))
        return (
            rest
            | scenario.place_table(place)
            | ({} if state.status == Status.ACTIVE else {"status": state.status.word})
        )
    if state.status == Status.JUMPED and field.has_jump_point:
        point = field.regions[nearest_region(field, Effect.JUMP_POINT, state.x, state.y)]
        x, y = scenario.place_at(point.x, point.y)
        return rest | scenario.place_table(Place(x, y, OUTWARD, SAFE_ENTRY_SPEED)) | {"arrival": "jump point"}
    return rest | scenario.place_table(scenario.place_of(unit))


def ready_turn_after(turn: int, ready_turn: int) -> int:
    """Count the turn on which a craft may launch again from the next battle's start. It is 0 if it may at once."""
    return ready_turn - turn if ready_turn > turn + 1 else 0


def corrected_place(state: CraftState, table: dict[str, Entry]) -> Place:
    was = state.place
    x, y = table["position"].point() if table["position"] else was[:2]
    course, speed = table["course"].integer(0, 12, was.course) or 12, table["speed"].integer(0, MAX_SPEED, was.speed)
    return Place(x, y, course, speed)


def with_corrected_status(scenario: NavalScenario, unit: int, state: State, entry: Entry) -> State:
    status = (
        entry.choice({status.word: status for status in (*STATUSES, Status.DESTROYED)}, state.status) or state.status
    )
    side = scenario.units[unit].side
    captor = first_hostile(list(map(Side, scenario.teams)), side) if state.controller == side else state.controller
    controller = captor if status in (Status.STRUCK, Status.CAPTURED) else side
    return attrs.evolve(state, status=status, controller=controller, on_field=status != Status.DESTROYED)
