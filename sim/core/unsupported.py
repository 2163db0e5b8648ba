"""This module covers systems that a design names and the rules do not play.

A battle goes ahead without them only by the user's choice.
"""

from collections.abc import Sequence

import attrs

from sim.core.entries import Entry
from sim.core.names import listed, quote
from sim.core.scenario import Option

MAX_UNSUPPORTED = 200


def read_unsupported(entry: Entry) -> tuple[str, ...]:
    """Read a design's `unsupported` key."""
    return tuple(item.name() for item in entry.items(MAX_UNSUPPORTED))


@attrs.define
class Unsupported:
    """This is the scenario's option, which each design is put to as a unit takes it."""

    is_ignored: bool
    _judged: set[str] = attrs.field(init=False, factory=set)

    @property
    def option(self) -> Option:
        meaning = "what to do about a unit with systems that are not played"
        return Option("unsupported", "ignore" if self.is_ignored else "refuse", "refuse or ignore", meaning)

    def judge(self, design: str, systems: Sequence[str], entry: Entry) -> None:
        """Refuse or warn, once for each design, at the entry that fields it."""
        if not systems or design in self._judged:
            return
        self._judged.add(design)
        if self.is_ignored:
            entry.warn(f"{quote(design)} fights without its unsupported systems: {listed(systems)}")
        else:
            entry.refuse(
                f"{quote(design)} has unsupported systems: {listed(systems)}; to fight without them, "
                'add --set unsupported=ignore, or unsupported = "ignore" under [options]'
            )


def read_unsupported_option(entry: Entry) -> Unsupported:
    return Unsupported(bool(entry.choice({"refuse": False, "ignore": True}, default=False)))
