"""This module writes a ground scenario part by part, as JSON data, and reads it back.

That is for what a side knows of one with secrets, which no scenario file could say. Only the ground rules' own frozen
records and enums can be named, and each is built by its own constructor, so reading runs nothing that was sent.
"""

import enum
import functools
import json
import sys
from collections.abc import Mapping
from typing import Any

import attrs

from sim.games import GAMES, game_named

PACKAGES = ("sim.core.", "sim.ground.", "sim.campaigns.")
MOST_IN_A_RANGE = 1_000_000
COLLECTIONS: dict[str, type] = {"tuple": tuple, "list": list, "frozenset": frozenset}


def in_parts(value: Any) -> Any:
    kind: Any = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind.__name__ in COLLECTIONS:
        items = list(map(in_parts, value))
        return [kind.__name__, *(sorted(items, key=json.dumps) if kind is frozenset else items)]
    if kind is range:
        return ["range", value.start, value.stop]
    if isinstance(value, Mapping):
        return ["dict", *([in_parts(key), in_parts(each)] for key, each in value.items())]
    if isinstance(value, enum.Enum):
        return [_name_of(kind), value.name]
    return [_name_of(kind), {name: in_parts(getattr(value, name)) for name in _fields_of(kind)}]


def from_parts(data: Any) -> Any:
    """Raise LookupError, TypeError or ValueError if it is not as `in_parts` writes."""
    if data is None or type(data) in (bool, int, float, str):
        return data
    name, *items = data
    if name in COLLECTIONS:
        return COLLECTIONS[name](map(from_parts, items))
    if name == "range":
        return range(*(max(-MOST_IN_A_RANGE, min(each, MOST_IN_A_RANGE)) for each in items[:2]))
    if name == "dict":
        return {from_parts(key): from_parts(each) for key, each in items}
    kind, (content,) = _kinds()[name], items
    if issubclass(kind, enum.Enum):
        return kind[content]
    return kind(**{key.lstrip("_"): from_parts(each) for key, each in dict(content).items()})


@functools.cache
def _fields_of(kind: Any) -> list[str]:
    if not attrs.has(kind):
        return list(kind._fields)
    return [each.name for each in attrs.fields(kind) if each.init and (each.eq or each.default is attrs.NOTHING)]


def _name_of(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


@functools.cache
def _kinds() -> dict[str, type]:
    for rules in GAMES:
        game_named(rules)
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(PACKAGES)]
    kinds = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    return {_name_of(each): each for each in kinds if each.__module__.startswith(PACKAGES) and _is_plain(each)}


def _is_plain(kind: type) -> bool:
    is_frozen = attrs.has(kind) and kind.__setattr__ is not object.__setattr__
    return is_frozen or issubclass(kind, enum.Enum | tuple)
