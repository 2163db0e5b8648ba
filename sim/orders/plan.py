"""An order file, as read."""

import datetime
from typing import NamedTuple

import attrs

from sim.core.plans import Line
from sim.core.problems import Problem
from sim.core.scenario import Scenario
from sim.orders.groups import Groups
from sim.orders.setup import SetUp


class Stamp(NamedTuple):
    code: str
    turn: int | None  # none, if it comes from an earlier mail that the orders quote


@attrs.frozen
class Plan:
    file: str
    scenario: Scenario = attrs.field(repr=False)
    sides: tuple[int, ...]
    lines: tuple[Line, ...]
    set_up: SetUp = attrs.Factory(SetUp)
    groups: Groups = attrs.Factory(dict)  # those that it defines
    stamp: Stamp | None = None
    player: str = ""
    last_turn: int = 0  # the latest that any heading names; 0 if none does
    sender: str = ""
    date: datetime.datetime | None = None
    hand: str | None = None
    """Whose it is among its side's files. Its lines to all the ships leave alone any that another hand names."""
    text: str = attrs.field(default="", eq=False, repr=False)  # the lines that count, bar those for set-up
    texts: dict[int, str] = attrs.field(factory=dict, eq=False, repr=False)  # the same, by number
    names_used: frozenset[str] = attrs.field(default=frozenset(), eq=False, repr=False)  # of units, folded
    warnings: tuple[Problem, ...] = attrs.field(default=(), eq=False)
    notes: tuple[Problem, ...] = attrs.field(default=(), eq=False)  # of what was set aside
