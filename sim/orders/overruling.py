"""This module finds the lines of one file that another of its lines makes idle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sim.core.names import quote
from sim.core.orders import Fire, Helm, Order
from sim.core.plans import Line, Subject
from sim.core.problems import Problem
from sim.core.rule import NOBODY


def parts_of(order: Order) -> dict[str, bool]:
    """Return those that it settles, each with whether it says more than `auto`."""
    move = {} if order.helm == Helm.UNSET else {"move": order.helm != Helm.AUTO}
    return move | ({} if order.fire == Fire.UNSET else {"fire order": order.fire != Fire.AUTO})


def overruled(lines: Iterable[Line], file: str) -> Iterator[Problem]:
    """These are for the same turns and have no condition, so the first always wins. That is seldom what was meant."""
    first: dict[tuple[object, ...], int] = {}
    for line in (each for each in lines if not each.conditions and each.subject in (Subject.ALL, Subject.UNIT)):
        for part, is_stated in parts_of(line.order).items():
            key = line.side, line.standing, line.first_turn, line.last_turn, line.age, part
            to_all, to_her = first.get((*key, NOBODY), line.number), first.setdefault((*key, line.unit), line.number)
            if line.subject == Subject.UNIT and to_all != line.number:
                cause = f'since "all" on line {to_all} comes first'
                yield Problem(file, line.number, f'this {part} never counts, {cause}; write "others" there')
            elif to_her != line.number and is_stated and line.group == NOBODY:
                yield Problem(file, line.number, f"this {part} never counts, since line {to_her} comes first; keep one")


def without_the_answered(
    lines: Sequence[Line], texts: Mapping[int, str], file: str
) -> tuple[list[Line], list[Problem]]:
    """Leave out each quoted line that the writer has written again, for all of its turns."""
    own: dict[tuple[object, ...], Line] = {}
    for line in (each for each in lines if not each.age and each.subject != Subject.SIDE):
        key = line.side, line.subject, line.unit, line.conditions
        for turns in ((line.first_turn, line.last_turn), *(["every"] * line.standing)):
            own.setdefault((*key, turns), line)
    kept, notes = [], []
    for line in lines:
        keys = (
            (line.side, line.subject, line.unit, conditions, turns)
            for conditions in (line.conditions, ())
            for turns in ((line.first_turn, line.last_turn), "every")
        )
        if answer := line.age and next((own[key] for key in keys if key in own), None):
            words = f"{quote(texts[answer.number])} overrules the quoted {quote(texts[line.number])}"
            notes.append(Problem(file, answer.number, words))
        else:
            kept.append(line)
    return kept, notes
