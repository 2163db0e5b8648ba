"""This module reads the battles of a campaign, each of which is a whole ground scenario."""

from collections.abc import Mapping, Sequence

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, quote
from sim.core.scenario import DEFAULT_TURN_LIMIT, MAX_BATTLES, MAX_TURNS
from sim.ground.loading.scenario import Reading, read_stage
from sim.ground.loading.sides import Numbering
from sim.ground.profile import Profile


def battles_of(entry: Entry) -> list[Entry]:
    if not (battles := entry.items(MAX_BATTLES)):
        entry.expect('a list of scenarios, such as ["twilight-10-1", "twilight-10-2"]')
        entry.problems.raise_any()
    return battles


def _hold_to_series(entry: Entry, reading: Reading, earlier: Sequence[Reading]) -> None:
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
    reading = read_stage(profile, whole, title.text(default=f"Battle {len(earlier) + 1}"), limit, numbering)
    _hold_to_series(entry, reading, earlier)
    return reading
