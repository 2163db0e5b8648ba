"""This module holds a bookmark: the file that says how far an interrupted batch got, and what it had added up."""

import enum
import json
from pathlib import Path
from typing import Any

import attrs
import cattrs

from sim.batch.chunks import Chunk, Job, UnitTotals
from sim.batch.tally import BatchTotals, Example, Failure
from sim.core.events import OPTIONAL
from sim.core.names import listed
from sim.core.problems import refusal
from sim.core.scenario import MAX_TURNS
from sim.core.status import Cause, Status
from sim.files.codec import make_converter
from sim.files.disk import MEGABYTE, read_text
from sim.files.folding import checksum_of
from sim.files.writing import OWN, write_file
from sim.games import game_of

FORMAT = "jumppoint batch"
VERSION = 1
MAX_CHECKPOINT = 500 * MEGABYTE
PROSE = ("title", "briefing", "credit", "stand_ins")
TERMS = {
    "scenario": "another scenario, option or set-up",
    "orders": "other orders",
    "bots": "other bots",
    "turns": "another --turns",
}


@attrs.frozen
class StoppingRule:
    """A batch stops after so many battles, or when it is that precise, whichever comes first."""

    battles: int
    precision: float | None


@attrs.frozen
class StoredUnitTotals:
    damage: int
    status: dict[Status, int]
    destroyed_by: dict[Cause, int]


@attrs.frozen(kw_only=True)
class Checkpoint:
    rules_version: int
    seed: int
    goal: StoppingRule
    seconds: float
    rows_digest: str  # SHA-256 of the CSV, as far as the battles counted here
    winners: dict[str, int]
    levels: dict[str, int]
    reasons: dict[str, int]
    lengths: list[tuple[str, int, int]]  # winner, turns and count
    scores: list[tuple[Example, int]]
    failures: list[Failure]
    units: list[StoredUnitTotals]
    uses: list[bool]
    achieved: list[int] = attrs.field(factory=list, metadata=OPTIONAL)

    @property
    def battles(self) -> int:
        return sum(self.winners.values())

    def tally(self, job: Job) -> BatchTotals:
        tally = BatchTotals(job, self.seed)
        tally.battles, tally.seconds, tally.failures = self.battles, self.seconds, list(self.failures)
        tally.winners.update(self.winners)
        tally.levels.update(self.levels)
        tally.reasons.update(self.reasons)
        tally.lengths.update({(winner, turns): count for winner, turns, count in self.lengths})
        for each, count in self.scores:
            tally.scores[each.winner, each.score], tally.examples[each.winner, each.score] = count, each
        fates = [
            UnitTotals(
                unit.damage, [unit.status.get(s, 0) for s in Status], [unit.destroyed_by.get(c, 0) for c in Cause]
            )
            for unit in self.units
        ]
        tally.totals.add(Chunk([], fates, self.uses, self.achieved or tally.totals.achieved))
        return tally


def checkpoint_of(tally: BatchTotals, goal: StoppingRule, rows_digest: str) -> Checkpoint:
    return Checkpoint(
        rules_version=game_of(tally.job.scenario).version,
        seed=tally.seed,
        goal=goal,
        seconds=tally.seconds,
        rows_digest=rows_digest,
        winners=tally.winners,
        levels=dict(tally.levels),
        reasons=dict(tally.reasons),
        lengths=[(*key, count) for key, count in tally.lengths.items()],
        scores=[(tally.examples[key], count) for key, count in tally.scores.items()],
        failures=tally.failures,
        units=[
            StoredUnitTotals(
                fate.damage,
                {status: fate.statuses[status] for status in Status if fate.statuses[status]},
                {cause: fate.destroyed_by[cause] for cause in Cause if fate.destroyed_by[cause]},
            )
            for fate in tally.totals.fates
        ],
        uses=tally.totals.uses,
        achieved=tally.totals.achieved,
    )


class CheckpointFile:
    def __init__(self, path: Path, job: Job) -> None:
        self.path, self._terms, self._converter = path, _terms_of(job), make_converter(job.scenario)

    def save(self, checkpoint: Checkpoint) -> None:
        content = {
            "format": FORMAT,
            "version": VERSION,
            "terms": self._terms,
            **self._converter.unstructure(checkpoint),
        }
        text = json.dumps(content | {"checksum": checksum_of(content)}, separators=(",", ":"))
        write_file(self.path, OWN, text + "\n")

    def load(self) -> Checkpoint:
        """Refuse a checkpoint that was made for any other job."""
        file, damaged = str(self.path), "it has been edited or damaged; start again without --resume"
        text = read_text(self.path, MAX_CHECKPOINT)
        try:
            content = json.loads(text)
        except (ValueError, RecursionError):
            raise refusal(damaged, file) from None
        if not isinstance(content, dict) or content.get("format") != FORMAT or type(content.get("version")) is not int:
            raise refusal("this is not the bookmark of a batch", file)
        if content["version"] != VERSION:
            raise refusal(f"it is format {content['version']} and this is {VERSION}; upgrade Jumppoint", file)
        if content.pop("checksum", None) != checksum_of(content) or not isinstance(terms := content.pop("terms"), dict):
            raise refusal(damaged, file)
        if changed := [TERMS[key] for key, value in self._terms.items() if terms.get(key) != value]:
            raise refusal(f"that batch had {listed(changed)}; give the same, or start again without --resume", file)
        del content["format"], content["version"]
        try:
            return self._converter.structure(content, Checkpoint)
        except cattrs.BaseValidationError:
            raise refusal(damaged, file) from None


def _terms_of(job: Job) -> dict[str, Any]:
    """Return all that decides a seed's battle. Files' names, comments and layout do not."""
    command, own = job.commanders.command, job.commanders.python_bots
    return {
        "scenario": checksum_of({key: value for key, value in job.scenario.heading.data.items() if key not in PROSE}),
        "orders": checksum_of([(line.use, _essence(line)) for line in command.lines]),
        "bots": [type(own[side]).__name__ if side in own else bot for side, bot in enumerate(job.commanders.bot_names)],
        "turns": None if job.last_turn == MAX_TURNS else job.last_turn,
    }


def _essence(value: Any) -> Any:
    """Leave out the fields that are at their defaults, so that a later release's new fields change nothing."""
    if attrs.has(type(value)):
        kind: Any = type(value)
        pairs = ((field, getattr(value, field.name)) for field in attrs.fields(kind) if field.eq and field.init)
        essences = {
            field.metadata.get("stored_as", field.name): _essence(part)
            for field, part in pairs
            if part != field.default
        }
        return {name: part for name, part in essences.items() if part not in ([], {})}
    if isinstance(value, list | tuple):
        return list(map(_essence, value))
    return value.name.lower() if isinstance(value, enum.Enum) else value
