"""This module covers records to JSON data and back, strictly: no value is coerced, and every number
that names something is checked.
"""

import enum
import functools
import typing
from collections.abc import Callable
from typing import Any

import attrs
import cattrs
from cattrs.gen import make_dict_unstructure_fn

from sim.core.events import Event, MineId, SideId, UnitId, event_kinds
from sim.core.names import printable
from sim.core.scenario import Scenario
from sim.core.state import Snapshot, UnitState
from sim.games import game_of

MAX_NUMBER = 1 << 63


def make_converter(scenario: Scenario) -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True)
    snapshot = game_of(scenario).snapshot  # first, since importing a game declares its events
    events = {kind.__name__: kind for kind in event_kinds()}

    def structure_as(kind: Any, hook: Callable[[Any], Any]) -> None:
        converter.register_structure_hook_func(lambda other: other == kind, lambda value, _: hook(value))

    def unstructure_as(kind: Any, hook: Callable[[Any], Any]) -> None:
        converter.register_unstructure_hook_func(lambda other: other == kind, hook)

    def read_event(data: Any) -> Any:
        fields = dict(_exactly(dict, data))
        return converter.structure(fields, _named(events, fields.pop("event")))

    def write_event(event: Event) -> dict[str, Any]:
        return {"event": type(event).__name__, **converter.unstructure(event)}

    def leave_out_optional(kind: type) -> Callable[[Any], dict[str, Any]]:
        optional = [field.name for field in attrs.fields(kind) if field.metadata.get("optional")]
        overrides: dict[str, Any] = dict.fromkeys(optional, cattrs.override(omit_if_default=True))
        return make_dict_unstructure_fn(kind, converter, **overrides)

    converter.register_unstructure_hook_factory(attrs.has, leave_out_optional)
    # cattrs has hooks of its own for these types, which only hooks registered by class can displace.
    converter.register_structure_hook(bool, lambda value, _: _exactly(bool, value))
    converter.register_structure_hook(int, lambda value, _: _within(_exactly(int, value)))
    converter.register_structure_hook(float, lambda value, _: _decimal(value))
    converter.register_structure_hook(str, lambda value, _: printable(_exactly(str, value)))
    converter.register_structure_hook(enum.IntEnum, lambda value, kind: _named(_members(kind), value))
    converter.register_unstructure_hook(enum.IntEnum, lambda member: member.name.lower())
    for kind, count in ((SideId, len(scenario.sides)), (UnitId, len(scenario.units)), (MineId, scenario.most_mines)):
        structure_as(kind, functools.partial(_index, count))
    structure_as(Event, read_event)
    unstructure_as(Event, write_event)
    structure_as(Snapshot, lambda data: converter.structure(data, snapshot))
    unstructure_as(Snapshot, converter.unstructure)
    structure_as(
        UnitState, lambda data: converter.structure(data, typing.get_args(attrs.fields(snapshot).units.type)[0])
    )
    unstructure_as(UnitState, converter.unstructure)
    structure_as(Scenario, lambda _: scenario)
    unstructure_as(Scenario, lambda _: scenario.heading.data)
    return converter


@functools.cache
def _members(kind: type[enum.IntEnum]) -> dict[str, enum.IntEnum]:
    return {member.name.lower(): member for member in kind}


def _named(choices: dict[str, Any], name: Any) -> Any:
    if _exactly(str, name) not in choices:
        raise ValueError(f"{name!r:.40} is unknown")
    return choices[name]


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise ValueError(f"{value!r:.40} is no {kind.__name__}")
    return value


def _within(number: Any) -> Any:
    if not -MAX_NUMBER < number < MAX_NUMBER:
        raise ValueError("a number is out of range")
    return number


def _decimal(value: Any) -> float:
    return float(_within(value if type(value) is int else _exactly(float, value)))


def _index(count: int, value: Any) -> Any:
    if not 0 <= _exactly(int, value) < count:
        raise ValueError(f"there is no number {value!r:.40}")
    return value
