"""This module keeps a record's turns as text until each is wanted, since as JSON data they take ten times the room."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import attrs


@attrs.frozen(repr=False)
class Folded:
    text: str

    def __repr__(self) -> str:
        return "a turn"


def fold_turn(data: dict[str, Any]) -> Any:
    """This is an object_hook for json.loads."""
    is_a_turn = "snapshot" in data and isinstance(data.get("events"), list)
    return Folded(_canonical(data)) if is_a_turn else data


def unfolded(value: Any) -> Any:
    return json.loads(value.text) if isinstance(value, Folded) else value


def checksum_of(content: Any) -> str:
    """It shows any edit, even one that changes nothing that happens. It is no signature: a forger can work it out."""
    digest = hashlib.sha256()
    for piece in _in_pieces(content):
        digest.update(piece.encode())
    return digest.hexdigest()


def _in_pieces(value: Any) -> Iterator[str]:
    """Yield its canonical JSON, with each item of a list apart."""
    if isinstance(value, dict):
        yield "{"
        for place, key in enumerate(sorted(value)):
            yield f"{', ' * (place > 0)}{json.dumps(str(key))}: "
            yield from _in_pieces(value[key])
        yield "}"
    elif isinstance(value, list | tuple):
        yield "["
        yield from (", " * (place > 0) + _canonical(item) for place, item in enumerate(value))
        yield "]"
    else:
        yield _canonical(value)


def _canonical(value: Any) -> str:
    return value.text if isinstance(value, Folded) else json.dumps(value, sort_keys=True, default=unfolded)
