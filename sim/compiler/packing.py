"""This module lays a battle's records out in one block of memory, with layouts derived from their classes."""

import functools
import typing
from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from sim.core.rule import Short

WORD = np.dtype(np.int64)
WORTH_SKIPPING = 256  # bytes


@functools.cache
def compiled_fields(kind: type) -> dict[str, Any]:
    hints = typing.get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in attrs.fields(kind) if not field.metadata.get("plain_only")}


def dtype_of(kind: Any) -> Any:
    """The type comes from the class, and never from a row, since a table may be empty."""
    if typing.get_origin(kind) is typing.Annotated:
        listed, length = typing.get_args(kind)
        if kind == Short:
            return np.dtype(np.int16)
        if listed is int:  # the number of a unit or a side
            return WORD
        return np.dtype((dtype_of(typing.get_args(listed)[0]), (length,)))
    if attrs.has(kind):
        return _record_type(kind)
    if kind in (float, bool):
        return np.dtype(kind)
    if issubclass(kind, int):
        return WORD
    raise TypeError(f"{kind} cannot be compiled")


@functools.cache
def _record_type(kind: Any) -> Any:
    return np.dtype([(name, dtype_of(hint)) for name, hint in compiled_fields(kind).items()], align=True)


def fill(slots: Any, key: int | str, value: Any) -> None:
    """Copy a value into its slot. A list may be shorter than the room for it."""
    if isinstance(value, int | float):
        slots[key] = value
    elif isinstance(value, list | tuple):
        row = slots[key]
        for index, item in enumerate(value):
            fill(row, index, item)
    else:
        kind: Any = type(value)
        record = slots[key]
        for name in compiled_fields(kind):
            fill(record, name, getattr(value, name))


def pack_rows(kind: type, values: Sequence[Any]) -> NDArray[Any]:
    rows = np.zeros(len(values), dtype_of(kind))
    for index, value in enumerate(values):
        fill(rows, index, value)
    return rows


class Packed:
    """This is a named tuple of records and tables, laid out for compiled code.

    All of it lies in one block, so that one copy from `start` puts a whole battle back as it was.
    """

    def __init__(self, tables: Any) -> None:
        self._tables = tables
        self._layout = _layout_of(tables)
        block = np.zeros(1, self._layout)
        _fill_tables(block[0], tables)
        self.start: NDArray[np.int64] = block.view(WORD)

    def stretches_in_use(self, group: str, table: str) -> NDArray[np.int64]:
        """Return the first word and the end of each stretch of the block, less the room left in one table's lists.

        No rule makes a list longer, so that room is never written to, and need not be put back.
        """
        inner, at = _field(self._layout, group)
        rows, within = _field(inner, table)
        kind, edges = rows.base, [0]
        lists = [(name, *_field(kind, name)) for name in kind.names or () if kind[name].base.names and kind[name].shape]
        for number, row in enumerate(getattr(getattr(self._tables, group), table)):
            for name, room, offset in lists:
                first = at + within + number * kind.itemsize + offset
                used = first + len(getattr(row, name)) * room.base.itemsize
                if first + room.itemsize - used >= WORTH_SKIPPING:
                    edges += [-(-used // WORD.itemsize), (first + room.itemsize) // WORD.itemsize]
        return np.array([*edges, len(self.start)], WORD).reshape(-1, 2)

    def copy(self) -> tuple[Any, NDArray[np.int64]]:
        """Return a copy of the tables, and the memory that they lie in."""
        memory = self.start.copy()
        return _views(memory.view(self._layout)[0], self._tables), memory


def _field(record: np.dtype[Any], name: str) -> tuple[np.dtype[Any], int]:
    """Return a field's type and its offset in bytes."""
    fields: Any = record.fields
    return fields[name][0], fields[name][1]


def _is_group(value: Any) -> bool:
    return isinstance(value, tuple) and hasattr(value, "_fields")


def _parts(group: Any) -> list[tuple[str, Any]]:
    return [(name, part) for name, part in group._asdict().items() if part is not None]


def _layout_of(group: Any) -> np.dtype[Any]:
    hints = typing.get_type_hints(type(group))
    fields: list[tuple[str, np.dtype[Any], tuple[int, ...]]] = []
    for name, part in _parts(group):
        if _is_group(part):
            fields.append((name, _layout_of(part), ()))
        elif isinstance(part, Sequence):
            fields.append((name, dtype_of(typing.get_args(hints[name])[0]), (len(part),)))
        else:
            fields.append((name, dtype_of(type(part)), ()))
    return np.dtype(fields, align=True)


def _fill_tables(slots: Any, group: Any) -> None:
    for name, part in _parts(group):
        if _is_group(part):
            _fill_tables(slots[name], part)
        else:
            fill(slots, name, part)


def _views(slots: Any, group: Any) -> Any:
    views = {name: _views(slots[name], part) if _is_group(part) else slots[name] for name, part in _parts(group)}
    return group._replace(**views)
