"""This module says where one letter's lines give way to another's in a turn, so that nobody's order is
dropped without a word.
"""

import enum
from collections.abc import Iterator
from typing import NamedTuple

from sim.battle.post.mailbag import Held, Mailbag
from sim.core.plans import Subject, strength_of
from sim.orders.overruling import parts_of


class Way(enum.Enum):
    OVERRULED = enum.auto()
    OVERRULED_WHEN = enum.auto()  # the stronger line's condition holds
    LEFT_ALONE = enum.auto()  # by a line to all the ships, since a team-mate names them


class Conflict(NamedTuple):
    way: Way
    stronger: Held
    weaker: Held
    units: tuple[int, ...]  # none, if both lines are to all the ships


def conflicts_in(mailbag: Mailbag, side: int) -> list[Conflict]:
    """Return those that are news, in that one of the two lines has just come or has just begun."""
    lines = sorted((each for each in mailbag.held if each.line.side == side), key=lambda each: strength_of(each.line))
    general = [each for each in lines if each.line.subject in (Subject.ALL, Subject.OTHERS)]
    by_unit: dict[int, list[Held]] = {}
    for each in lines:
        if each.line.subject == Subject.UNIT:
            by_unit.setdefault(each.line.unit, []).append(each)
    found: dict[tuple[object, ...], Conflict] = {}

    def note(way: Way, stronger: Held, weaker: Held, *units: int) -> None:
        if any(each.letter.is_new or each.line.first_turn == mailbag.turn for each in (stronger, weaker)):
            writer = stronger.letter if way is Way.LEFT_ALONE else (stronger.letter, stronger.line.number)
            key = way, writer, weaker.letter, weaker.line.number
            found[key] = Conflict(way, stronger, weaker, (*(found[key].units if key in found else ()), *units))

    for unit, named in sorted(by_unit.items()):
        reaching = []
        for each in general:
            if mate := next((one for one in named if one.letter.plan.hand != each.letter.plan.hand), None):
                note(Way.LEFT_ALONE, mate, each, unit)
            elif each.line.subject == Subject.ALL:
                reaching.append(each)
        for way, stronger, weaker in _contests(sorted([*named, *reaching], key=lambda each: strength_of(each.line))):
            if Subject.UNIT in (stronger.line.subject, weaker.line.subject):
                note(way, stronger, weaker, unit)
    for way, stronger, weaker in _contests(general):
        note(way, stronger, weaker)
    return list(found.values())


def _contests(lines: list[Held]) -> Iterator[tuple[Way, Held, Held]]:
    """These lines reach the same ship, the strongest first. Those of one letter were written to go together."""
    settled, likely = dict[str, Held](), dict[str, Held]()
    for each in lines:
        rivals = dict[int, tuple[Way, Held]]()
        for part in parts_of(each.line.order):
            if rival := settled.get(part):
                rivals[id(rival)] = Way.OVERRULED, rival
            elif (rival := likely.get(part)) and each.letter.is_new:
                rivals[id(rival)] = Way.OVERRULED_WHEN, rival
            (likely if each.line.conditions else settled).setdefault(part, each)
        yield from ((way, rival, each) for way, rival in rivals.values() if rival.line.age != each.line.age)
