"""This module says roughly how long battles under an admiral will take. No result depends on it."""

from collections.abc import Sequence

import attrs

from sim.batch.chunks import Job, fight_plain
from sim.bots.table import NamedBot
from sim.games import game_of

COMPILED_SECONDS, PLAIN_SECONDS = 0.8, 4.0  # for a turn at the usual effort


def seconds_under_admirals(work: Sequence[Job]) -> float:
    """Reckon one battle of each job on one core, from the length of the first job's under captains."""
    first = work[0]
    captains = attrs.evolve(first.commanders, bots=(NamedBot(),) * len(first.scenario.sides))
    length = fight_plain(attrs.evolve(first, commanders=captains), range(1)).rows[0].turns
    return sum(
        max(1, length - (job.start.turn if job.start else 0))
        * sum(job.commanders.admirals.values())
        * (PLAIN_SECONDS if game_of(job.scenario).kernel is None else COMPILED_SECONDS)
        for job in work
    )
