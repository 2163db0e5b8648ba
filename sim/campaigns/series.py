"""A series of ground battles, each with its own forces, fought one after another. Most wins takes it, or most kills."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from sim.core.entries import Entry
from sim.core.events import OPTIONAL
from sim.core.game import Game
from sim.core.names import counted, fold, plainly_keyed, quote
from sim.core.orders import Order
from sim.core.scenario import DEFAULT_TURN_LIMIT, HEADING_KEYS, MAX_TURNS, Heading
from sim.core.status import Status
from sim.core.victory import AT_THE_LIMIT, DRAW, VICTORY, Outcome
from sim.ground.events import StageEnded
from sim.ground.match import GroundMatch, ground_game
from sim.ground.profile import Profile
from sim.ground.reading import Reading, read_stage, scenario_fields
from sim.ground.roster import Numbering
from sim.ground.scenario import GroundScenario
from sim.ground.strike.element import StrikeSnapshot

MAX_BATTLES = 50


@attrs.frozen(kw_only=True)
class SeriesSnapshot(StrikeSnapshot):
    results: tuple[Outcome, ...] = attrs.field(default=(), metadata=OPTIONAL)  # of the battles that are over


class SeriesMatch(GroundMatch):
    """The next battle is set up at the end of the turn in which one ends."""

    results: tuple[Outcome, ...] = ()

    def restore(self, snapshot: Any) -> None:
        super().restore(snapshot)
        self.results = snapshot.results

    def snapshot(self) -> SeriesSnapshot:
        return SeriesSnapshot(**self.snapshot_fields(), results=self.results)

    def step(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        given = super().step(orders)
        if (result := super().outcome) is not None:
            self.results += (result,)
            self.battle.emit(StageEnded(self.stage_number))
            if self.outcome is None:
                self.stage_number, self.began = self.stage_number + 1, self.turn
                self.open_stage(self.battle.pieces)
        return given

    @property
    def outcome(self) -> Outcome | None:
        if len(self.results) >= len(self.scenario.stages):
            return self.standing
        is_late = self.turn >= self.scenario.heading.turn_limit
        return attrs.evolve(self.standing, reason=AT_THE_LIMIT) if is_late else None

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
        reading = read_battle(profile, entry, table["options"], readings, {})
        hold_to_series(entry, reading, readings)
        readings.append(reading)
    data = plainly_keyed(heading.data) | {"battles": [each.data for each in readings]}
    fields = scenario_fields(profile, attrs.evolve(heading, data=data), readings, file)
    return GroundScenario(**fields, levels=(VICTORY, DRAW))


def battles_of(entry: Entry) -> list[Entry]:
    if not (battles := entry.items(MAX_BATTLES)):
        entry.expect('a list of scenarios, such as ["twilight-10-1", "twilight-10-2"]')
        entry.problems.raise_any()
    return battles


def hold_to_series(entry: Entry, reading: Reading, earlier: Sequence[Reading]) -> None:
    if earlier and reading.sides != earlier[0].sides:
        entry.refuse(
            f"battle {len(earlier) + 1} has other sides than the first; expected the same names, in the same order"
        )
    names = {fold(unit.name) for each in earlier for unit in each.units}
    for unit in reading.units:
        if fold(unit.name) in names:
            entry.refuse(f"{quote(unit.name)} fights in an earlier battle too; give each unit its own name")


def read_battle(
    profile: Profile, entry: Entry, options: Entry, earlier: Sequence[Reading], returning: Mapping[str, int]
) -> Reading:
    members, numbering = entry.members(), Numbering(sum(len(each.units) for each in earlier), returning)
    about = attrs.evolve(entry, value={k: e for k, e in members.items() if k in ("title", "rules", "turn limit")})
    title, rules, turn_limit = about.table(["title", "rules", "turn_limit"]).values()
    if rules.choice({profile.name: profile}) is None:
        entry.problems.raise_any()
    if options:
        own = members["options"].members() if "options" in members else {}
        members["options"] = attrs.evolve(options, value={e.key: e for e in (own | options.members()).values()})
    whole = attrs.evolve(entry, value={each.key: each for each in members.values()})
    limit = turn_limit.integer(1, MAX_TURNS, default=DEFAULT_TURN_LIMIT)
    return read_stage(profile, whole, title.text(default=f"Battle {len(earlier) + 1}"), limit, numbering)


def series_game(profile: Profile) -> Game:
    return attrs.evolve(
        ground_game(profile, SeriesMatch),
        name=f"{profile.name}-series",
        read=functools.partial(read_series, profile),
        snapshot=SeriesSnapshot,
    )
