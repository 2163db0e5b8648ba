"""This module reads the terms on which a naval battle is won: its objectives and its victory table."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from sim.core.entries import Entry
from sim.core.names import quote
from sim.core.victory import VictoryTable, read_victory
from sim.space.loading.objectives import ObjectiveReader
from sim.space.loading.roster import NavalRoster
from sim.space.objectives import GONE, Aim, Objective


def read_table(table: dict[str, Entry], roster: NavalRoster) -> VictoryTable:
    return read_victory(table["victory"], tuple(roster.contenders), table["sides"], roster.team_numbers)


def read_terms(
    entry: Entry, victory: VictoryTable, reader: ObjectiveReader, usual: Iterable[Objective]
) -> dict[str, Any]:
    """Return the scenario's fields for its sides and its victory. `usual` is what the rule set's own keys stand for."""
    roster, written = reader.roster, reader.read_all()
    kept = [_sparing(written, each) for each in usual if each.aim != Aim.NONE or victory.scores_losses]
    if not victory.scores_losses and not (written or kept):
        entry.rule_out('scoring is "objectives", and there are none; add some [[sides.objectives]]')
    for each in written:
        if each.wins and victory.levels and all(level.winner != roster.teams[each.side] for level in victory.levels):
            entry.refuse(f"{quote(each.name)} wins, and no level is a win for its side; add one")
    return {
        "sides": tuple(roster.sides),
        "teams": tuple(roster.teams),
        "contenders": tuple(roster.contenders),
        "breaks_off_at": tuple(roster.breaks_off_at),
        "zones": tuple(roster.zones),
        "field": roster.field,
        "objectives": (*written, *sorted(kept, key=lambda each: each.aim == Aim.NONE)),
        "victory": victory,
        "levels": victory.names,
    }


def _sparing(written: Sequence[Objective], row: Objective) -> Objective:
    """A ship that has to exit loses nothing for leaving."""
    if row.aim != Aim.NONE or row.tally.listed_fates != GONE:
        return row
    runners = {unit for each in written if each.aim == Aim.EXIT and each.is_pursued for unit in each.tally.units}
    return attrs.evolve(row, tally=attrs.evolve(row.tally, units=tuple(n for n in row.tally.units if n not in runners)))
