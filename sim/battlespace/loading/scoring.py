"""This module writes what each unit is worth, by its kind or by its own `objective` key, as objectives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sim.battlespace.state.scenario import Placement
from sim.core.objectives import Fate, Tally
from sim.core.scenario import Unit
from sim.space.objectives import GONE, Aim, Objective, scoring_row

TAKEN = (Fate.STRUCK, Fate.CAPTURED)
NAMES = {Aim.DESTROY: "{} destroyed", Aim.CAPTURE: "{} boarded", Aim.DISABLE: "{} disabled", Aim.EXIT: "{} escapes"}


def usual_objectives(units: Sequence[Unit], ships: Sequence[Placement], signs: Sequence[int]) -> Iterator[Objective]:
    """Each unit scores one line of its table, for its state now. A side's sign is 1 if the score is for it, or -1."""
    rows = defaultdict[tuple[int, int, tuple[Fate, ...]], list[int]](list)
    for number, (unit, ship) in enumerate(zip(units, ships, strict=True)):
        worth = ship.worth
        lines = {
            Aim.DESTROY: (worth.destroyed, (Fate.DESTROYED,)),
            Aim.CAPTURE: (worth.captured, TAKEN),
            Aim.DISABLE: (worth.disabled, (Fate.DISABLED,)),
            Aim.EXIT: (worth.escaped, GONE),
        }
        for aim, (points, fates) in ((aim, line) for aim, line in lines.items() if line[0]):
            if not worth.is_objective:
                rows[unit.side, signs[unit.side] * points, fates].append(number)
                continue
            side = unit.side if aim == Aim.EXIT else signs.index(-signs[unit.side])
            tally = Tally((number,), fates, unit.name, is_named=True)
            name = NAMES[aim].format(unit.name)
            yield Objective(name=name, side=side, aim=aim, tally=tally, at_least=1, points_each=signs[side] * points)
    yield from (scoring_row(side, alike, fates, points, 0.0) for (side, points, fates), alike in rows.items())
