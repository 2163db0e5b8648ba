"""An order file, as read."""

from typing import NamedTuple

import attrs

from sim.core.plans import Line
from sim.core.problems import Problem
from sim.core.scenario import Scenario
from sim.orders.groups import Groups
from sim.orders.setup import SetUp


class Stamp(NamedTuple):
    game: str
    turn: int


@attrs.frozen
class Plan:
    file: str
    scenario: Scenario = attrs.field(repr=False)
    sides: tuple[int, ...]
    lines: tuple[Line, ...]
    set_up: SetUp = attrs.Factory(SetUp)
    groups: Groups = attrs.Factory(dict)
    stamp: Stamp | None = None
    player: str = ""
    last_turn: int = 0  # the latest that any heading names; 0 if none does
    texts: dict[int, str] = attrs.field(factory=dict, eq=False, repr=False)  # by number, bar those for set-up
    warnings: tuple[Problem, ...] = attrs.field(default=(), eq=False)
