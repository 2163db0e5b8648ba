"""This module carries a value from one numbering of units to another, by the annotations that say which
ints are such numbers.
"""

import functools
import types
import typing
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import attrs

from sim.core.contacts import BY_CONTACT

T = TypeVar("T")
Numbering = Mapping[str, Mapping[int, int]]
"""A numbering maps old numbers to new, under a tag such as the "unit" of UnitId."""


def renumbered(value: T, numbering: Numbering, hint: Any = Any) -> T:
    """Return a value in a new numbering.

    A number that has no new one is left out of a collection, and becomes None where that is allowed. Anywhere else
    it raises KeyError.
    """
    if value is None or value == () or hint in _PLAIN:
        return value
    tag, is_optional, parts = _reading_of(hint)
    new: Any = value
    if tag in numbering and isinstance(value, int) and 0 <= value < BY_CONTACT:
        new = numbering[tag].get(value) if is_optional else numbering[tag][value]
    elif attrs.has(type(value)):
        kind: Any = type(new)
        fields = _fields_of(kind)
        new = attrs.evolve(new, **{name: renumbered(getattr(value, name), numbering, each) for name, each in fields})
    elif isinstance(value, dict):
        keys, values = parts or (Any, Any)
        kept = (key for key in value if _is_kept(key, numbering, keys))
        new = {renumbered(key, numbering, keys): renumbered(value[key], numbering, values) for key in kept}
    elif type(value) in (tuple, list, set, frozenset) and (item := parts[0] if parts else Any) not in _PLAIN:
        new = type(new)(renumbered(each, numbering, item) for each in new if _is_kept(each, numbering, item))
    return typing.cast(T, new)


_PLAIN = (int, float, bool, str)


def _is_kept(item: Any, numbering: Numbering, hint: Any) -> bool:
    tag = _reading_of(hint)[0]
    return tag not in numbering or item in numbering[tag]


@functools.cache
def _reading_of(hint: Any) -> tuple[str, bool, tuple[Any, ...]]:
    """Return an annotation's tag, whether it allows None, and the annotations of its items."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        tag, _, parts = _reading_of(arguments[0])
        return tag, type(None) in arguments, parts
    if origin is Annotated:
        return (arguments[1], False, ()) if arguments[0] is int else _reading_of(arguments[0])
    return "", False, arguments


@functools.cache
def _fields_of(kind: type[attrs.AttrsInstance]) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in attrs.fields(kind) if field.init and field.type not in _PLAIN]
