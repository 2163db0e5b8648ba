"""This module writes Age of Iridium's scoring, and each cargo that is bound for a dock, as objectives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sim.core.names import listed
from sim.core.objectives import Fate, Tally
from sim.core.scenario import Unit
from sim.fullthrust.state.scenario import Placement
from sim.space.objectives import GONE, LOST, Aim, Objective, scoring_row

FOR_A_LOSS, FOR_LEAVING = -1.0, -0.5  # times her points, to her own side


def usual_objectives(units: Sequence[Unit], ships: Sequence[Placement], has_fog: bool) -> Iterator[Objective]:
    cargoes = defaultdict[int, list[int]](list)
    for number, ship in enumerate(ships):
        if ship.bound_for is not None:
            cargoes[ship.bound_for].append(number)
    for port, bound in cargoes.items():
        yield Objective(
            name=f"Cargo for {units[port].name}",
            side=units[port].side,
            aim=Aim.DELIVER,
            tally=Tally(tuple(bound), (Fate.DELIVERED,), listed(units[n].name for n in bound), len(bound) == 1),
            at_least=len(bound),
            port=port,
            times_price=1.0,
            is_secret=has_fog,
            is_pursued=True,
        )
    for side in sorted({unit.side for unit in units}):
        own = [number for number, unit in enumerate(units) if unit.side == side]
        yield scoring_row(side, own, LOST, 0.0, FOR_A_LOSS)
        yield scoring_row(side, own, GONE, 0.0, FOR_LEAVING)
