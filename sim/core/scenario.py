"""What a scenario is, under any rules."""

from typing import Any

import attrs

from sim.core.events import SideId
from sim.core.problems import Problem

MAX_TURNS = 500
MAX_UNITS = 500
HEADING_KEYS = ("title", "rules", "based_on", "designs_from", "briefing", "credit", "stand_ins", "turn_limit")


@attrs.frozen
class Unit:
    """What never changes about a unit."""

    name: str
    side: SideId
    design: str
    kind: str
    points: int
    hull: int  # all the damage that it could take
    fighters: int = 0


@attrs.frozen
class Mine:
    side: SideId
    x: float
    y: float


@attrs.frozen
class Option:
    key: str
    value: bool | int | str
    accepts: str
    meaning: str


@attrs.frozen
class Vocabulary:
    """The part of the order language that a rule set understands."""

    clauses: tuple[str, ...]
    turns_by: str  # what a turn is counted in
    arcs: tuple[str, ...] = ()


@attrs.frozen(kw_only=True)
class Heading:
    """The parts of a scenario that no rule set reads for itself."""

    name: str
    title: str
    rules: str
    briefing: str
    credit: str
    stand_ins: tuple[str, ...]
    turn_limit: int
    data: dict[str, Any] = attrs.field(repr=False, hash=False)
    """The scenario written whole, as a file would hold it."""


@attrs.frozen(kw_only=True)
class Scenario:
    """A validated scenario. Playing never changes it."""

    heading: Heading
    sides: tuple[str, ...]
    units: tuple[Unit, ...]
    mines: tuple[Mine, ...]
    levels: tuple[str, ...]  # of victory, in the table's order
    settings: tuple[Option, ...]
    vocabulary: Vocabulary
    warnings: tuple[Problem, ...] = attrs.field(eq=False)

    @property
    def name(self) -> str:
        return self.heading.name

    @property
    def title(self) -> str:
        return self.heading.title
