"""This module holds the letters that a game has had, and which of their lines are in force for a turn."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from sim.core.observation import Observation
from sim.core.plans import FOREVER, Line, Subject
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.orders.plan import Plan


@attrs.frozen(eq=False)
class Filed:
    """This is a letter once it has been read."""

    plan: Plan
    turn: int  # for which it came; 0 with the start of the game
    writer: str  # nothing, if it is unsigned
    name: str  # the writer's
    is_new: bool
    is_whole: bool = False  # so that it ends all its writer's earlier orders


class Key(NamedTuple):
    """Lines with the same key in two letters are for the same thing, so the later letter's replace the earlier's."""

    side: int
    subject: Subject
    unit: int
    is_lasting: bool
    writer: str  # of a line that names no ship, which is its writer's own


class Held(NamedTuple):
    letter: Filed
    line: Line


class Replacement(NamedTuple):
    by: Filed
    old: Held


@attrs.frozen(slots=False)
class Mailbag:
    letters: tuple[Filed, ...]  # oldest first
    turn: int
    seen: tuple[Observation[Scenario, Snapshot], ...]
    """Each side's letters are read against its observation, whose scenario ends with any strangers that they name."""

    @property
    def new(self) -> list[Plan]:
        return [each.plan for each in self.letters if each.is_new]

    @property
    def held(self) -> list[Held]:
        """Return the lines in force, those of the newest letter first."""
        return self._sorted_out[0]

    @property
    def replacements(self) -> list[Replacement]:
        """Each replacement is of a line that its successor does not merely repeat."""
        return self._sorted_out[1]

    def in_force(self) -> list[Plan]:
        lines: dict[Filed, list[Line]] = {}
        for letter, line in self.held:
            lines.setdefault(letter, []).append(line)
        return [attrs.evolve(letter.plan, lines=tuple(own)) for letter, own in lines.items()]

    def current(self, plan: Plan) -> list[Line]:
        return [line for line in plan.lines if line.first_turn <= self.turn <= line.last_turn]

    @functools.cached_property
    def _sorted_out(self) -> tuple[list[Held], list[Replacement]]:
        held, replacements = list[Held](), list[Replacement]()
        for place, letter in enumerate(self.letters):
            age = 2 * (len(self.letters) - place)  # a quoted line is a little older than the rest of its letter
            given = [Held(letter, attrs.evolve(line, age=age + line.age)) for line in self.current(letter.plan)]
            claims, said = {claim for each in given for claim in _claims_of(each)}, dict[Key, list[Line]]()
            for each in given:
                said.setdefault(_key_of(each), []).append(each.line)
            kept = list[Held]()
            for each in (each for each in held if not (letter.is_whole and each.letter.writer == letter.writer)):
                if claims.isdisjoint(_marks_of(each)):
                    kept.append(each)
                elif not any(_is_repeated(each.line, line) for line in said.get(_key_of(each), ())):
                    replacements.append(Replacement(letter, each))
            held = given + kept
        return held, replacements


def _key_of(held: Held) -> Key:
    line = held.line
    writer = "" if line.subject == Subject.UNIT else held.letter.writer
    return Key(line.side, line.subject, line.unit, line.last_turn == FOREVER, writer)


def _marks_of(held: Held) -> Iterator[object]:
    """Yield what a later letter may claim so as to replace it. New orders to a group release any ship that has left."""
    key = _key_of(held)
    yield key
    if held.line.group != NOBODY:
        yield key.side, key.is_lasting, held.letter.plan.hand, held.line.group


def _claims_of(held: Held) -> Iterator[object]:
    """A player's new lasting orders also end any lasting line of theirs for the side, such as `break off`."""
    yield from _marks_of(held)
    if held.line.last_turn == FOREVER:
        yield Key(held.line.side, Subject.SIDE, NOBODY, True, held.letter.writer)


def _is_repeated(old: Line, new: Line) -> bool:
    return (old.conditions, old.order) == (new.conditions, new.order)
