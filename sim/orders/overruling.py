"""Finding the orders that a line to "all" above them makes idle, which is seldom what was meant."""

from collections.abc import Iterable, Iterator

from sim.core.orders import Fire, Helm
from sim.core.plans import Line, Subject
from sim.core.problems import Problem


def overruled(lines: Iterable[Line], file: str) -> Iterator[Problem]:
    """Of lines that are for the same turns and have no condition, so that the first always wins."""
    first: dict[tuple[object, ...], int] = {}
    for line in (each for each in lines if not each.conditions):
        parts = {"move": line.order.helm != Helm.UNSET, "fire order": line.order.fire != Fire.UNSET}
        for part in (part for part, is_given in parts.items() if is_given):
            key = line.side, line.standing, line.first_turn, line.last_turn, part
            if line.subject == Subject.ALL:
                first.setdefault(key, line.number)
            elif line.subject == Subject.UNIT and first.get(key, line.number) != line.number:
                cause = f'since "all" on line {first[key]} comes first'
                yield Problem(file, line.number, f'this {part} never counts, {cause}; write "others" there')
