"""This module holds a series of ground battles, each with its own forces, fought one after another.

Most wins takes it, or most kills.
"""

import functools
from collections.abc import Mapping, Sequence

import attrs

from sim.campaigns.battles import battles_of, read_battle
from sim.campaigns.match import CampaignMatch
from sim.core.entries import Entry
from sim.core.events import OPTIONAL
from sim.core.knowledge import PUBLIC
from sim.core.names import counted, plainly_keyed
from sim.core.orders import Order
from sim.core.scenario import HEADING_KEYS, Heading
from sim.core.scripts import Script
from sim.core.status import Status
from sim.core.victory import DRAW, VICTORY, Outcome
from sim.ground.game import GroundGame, ground_game
from sim.ground.loading.scenario import Reading, scenario_fields
from sim.ground.profile import Profile
from sim.ground.profiles.strike.element import StrikeSnapshot
from sim.ground.profiles.strike.profile import STRIKE
from sim.ground.state.scenario import GroundScenario


@attrs.frozen(kw_only=True)
class SeriesSnapshot(StrikeSnapshot):
    results: tuple[Outcome, ...] = attrs.field(default=(), metadata=OPTIONAL | PUBLIC)  # of the battles that are over


class SeriesMatch(CampaignMatch):
    """The next battle is set up at the end of the turn in which one ends."""

    def snapshot(self) -> SeriesSnapshot:
        return SeriesSnapshot(**self.snapshot_fields(), results=self.results)

    def step(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> dict[int, Order]:
        given = super().step(orders, scripts)
        if self.close_stage() and self.outcome is None:
            self.stage_number, self.began = self.stage_number + 1, self.turn
            self.open_stage(self.battle.pieces)
        return given

    @property
    def standing(self) -> Outcome:
        """The score is the first side's lead in battles won."""
        sides = self.scenario.sides
        wins = [sum(result.winner == side for result in self.results) for side in sides]
        kills = [
            sum(piece.side != side and piece.status == Status.DESTROYED for piece in self.battle.pieces)
            for side in range(len(sides))
        ]
        first, second = zip(wins, kills, strict=True)
        leader = None if first == second else sides[first < second]
        reason = f"each side won {counted(wins[0], 'battle')} and made {counted(kills[0], 'kill')}"
        if wins[0] != wins[1]:
            reason = f"the {leader} side won {counted(max(wins), 'battle')} to {min(wins)}"
        elif leader is not None:
            reason = f"each side won {counted(wins[0], 'battle')}, and the {leader} side made more kills"
        return Outcome(leader, DRAW if leader is None else VICTORY, float(wins[0] - wins[1]), reason)


def read_series(profile: Profile, heading: Heading, file: Entry) -> GroundScenario:
    """Each of its `battles` is a whole scenario by now. The series' own options come before theirs."""
    table, readings = file.table([*HEADING_KEYS, "options", "battles"]), list[Reading]()
    for entry in battles_of(table["battles"]):
        readings.append(read_battle(profile, entry, table["options"], readings, {}))
    data = plainly_keyed(heading.data) | {"battles": [each.data for each in readings]}
    fields = scenario_fields(profile, attrs.evolve(heading, data=data), readings, file)
    return GroundScenario(**fields, levels=(VICTORY, DRAW))


SERIES: GroundGame = attrs.evolve(
    ground_game(STRIKE, SeriesMatch),
    name=f"{STRIKE.name}-series",
    read=functools.partial(read_series, STRIKE),
    snapshot=SeriesSnapshot,
)
