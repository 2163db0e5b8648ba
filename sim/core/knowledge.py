"""This module says how much a side knows of a unit, and who is told of each event and each field."""

import enum
import functools
from typing import Any, NamedTuple

import attrs


class Knowledge(enum.IntEnum):
    NONE = enum.auto()  # not even that it exists
    CONTACT = enum.auto()  # where it is, and roughly what size
    IDENTIFIED = enum.auto()  # its name and its design too
    WHOLE = enum.auto()


class Audience(enum.Enum):
    NOBODY = enum.auto()
    COMMANDER = enum.auto()  # the side that gives the unit its orders
    INSIDERS = enum.auto()  # the sides that know the whole of it
    IDENTIFIERS = enum.auto()  # and those that have identified it
    ANYONE = enum.auto()  # who knows that it is there


class Witness(NamedTuple):
    """A witness is a side as it stands toward one unit, or toward one side."""

    side: int
    knowledge: Knowledge
    is_owner: bool = False
    is_commander: bool = False

    def is_among(self, audience: Audience) -> bool:
        if audience in LEAST_KNOWN:
            return self.knowledge >= LEAST_KNOWN[audience]
        return audience is Audience.COMMANDER and self.is_commander


LEAST_KNOWN = {
    Audience.INSIDERS: Knowledge.WHOLE,
    Audience.IDENTIFIERS: Knowledge.IDENTIFIED,
    Audience.ANYONE: Knowledge.CONTACT,
}
PUBLIC = {"audience": Audience.ANYONE}
"""A state's field with this metadata is seen by every side that knows of its unit, and a snapshot's by every side."""
ONCE_IDENTIFIED = {"audience": Audience.IDENTIFIERS}
UNKNOWN = -1
"""An event has this in place of a figure that a side is not told."""


def told_to(audience: Audience, blank: object = None) -> dict[str, object]:
    """Return metadata for a field that not all who see the rest are told, with what the others get in its place."""
    return {"audience": audience, "blank": blank}


def seen_fields(value: attrs.AttrsInstance, witness: Witness, unmarked: Audience) -> dict[str, Any]:
    """Return the fields that a witness sees. Those that do not say who sees them have the audience `unmarked`."""
    kind: Any = type(value)
    return {name: getattr(value, name) for name in _names_seen(kind, witness, unmarked)}


@functools.cache
def _names_seen(kind: type[attrs.AttrsInstance], witness: Witness, unmarked: Audience) -> list[str]:
    return [each.name for each in attrs.fields(kind) if witness.is_among(each.metadata.get("audience", unmarked))]


def blanks_for(value: attrs.AttrsInstance, witness: Witness) -> dict[str, Any]:
    """Return what a witness gets in place of each field that it is not told."""
    marked = (field for field in attrs.fields(type(value)) if "blank" in field.metadata)
    return {each.name: each.metadata["blank"] for each in marked if not witness.is_among(each.metadata["audience"])}
