"""Records: a whole battle in one JSON file, which can be shown without fighting it again."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, Self

import attrs
import cattrs

from sim.core.dice import MAX_SEED
from sim.core.events import OPTIONAL, Event, UnitId
from sim.core.problems import refusal
from sim.core.scenario import Scenario, Unit
from sim.core.state import Snapshot, UnitState
from sim.core.victory import Outcome
from sim.files.codec import make_converter
from sim.files.disk import MEGABYTE, read_text, write_files
from sim.files.kinds import MAX_RECORD, RECORD_FORMAT
from sim.files.scenarios import scenario_from_data

VERSION = 1


@attrs.frozen
class Correction:
    unit: UnitId
    changes: dict[str, str]  # as the referee gave them
    was: UnitState
    note: str


@attrs.frozen
class Turn:
    orders: dict[str, str]  # by unit's name, in the order language, as finally given
    events: tuple[Event, ...]
    snapshot: Snapshot  # with the corrections made
    corrections: tuple[Correction, ...] = attrs.field(default=(), metadata=OPTIONAL)


@attrs.frozen
class Letter:
    """An order file that a game took in."""

    turn: int
    file: str
    text: str


@attrs.frozen
class Undone:
    turn: Turn
    letters: tuple[Letter, ...]
    note: str


@attrs.frozen
class Post:
    """What a game by post keeps besides its battle."""

    game: str  # the name with which orders are stamped
    letters: tuple[Letter, ...] = ()
    undone: tuple[Undone, ...] = ()


@attrs.frozen(kw_only=True)
class Record:
    """A battle as far as it has been fought."""

    scenario: Scenario
    rules_version: int
    seed: int = attrs.field(validator=[attrs.validators.ge(0), attrs.validators.le(MAX_SEED)])
    commanders: tuple[str, ...]  # by side, in words
    units: tuple[Unit, ...]  # as the rules of the day worked them out
    turns: tuple[Turn, ...]  # the first is set-up
    outcome: Outcome | None
    post: Post | None = attrs.field(default=None, metadata=OPTIONAL)
    is_as_saved: bool = attrs.field(default=True, eq=False)  # whether the file's checksum held

    def until(self, turn: int) -> Self:
        """As it stood after that turn."""
        is_whole = turn == len(self.turns) - 1
        return self if is_whole else attrs.evolve(self, turns=self.turns[: turn + 1], outcome=None)


def save_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record. The file is replaced whole or not at all."""
    content = {"format": RECORD_FORMAT, "version": VERSION, "name": record.scenario.name}
    content |= make_converter(record.scenario).unstructure(record)
    del content["is_as_saved"]
    text = json.dumps(content | {"checksum": _checksum(content)}, separators=(",", ":")) + "\n"
    if len(text) > MAX_RECORD:
        raise refusal(f"the record would be over the limit of {MAX_RECORD // MEGABYTE} MB", os.fspath(path))
    write_files({Path(path): text})


def load_record(path: str | os.PathLike[str]) -> Record:
    """Read a record. Raises InputError."""
    file = os.fspath(path)
    content = _read_json(Path(path))
    is_as_saved = content.pop("checksum", None) == _checksum(content)
    name = content.pop("name", None)
    del content["format"], content["version"]
    if not isinstance(name, str) or "scenario" not in content:
        raise refusal("the record is damaged: it has no scenario", file)
    scenario = scenario_from_data(name, content["scenario"], file)
    try:
        record = make_converter(scenario).structure(content | {"is_as_saved": is_as_saved}, Record)
    except cattrs.BaseValidationError as error:
        faults = cattrs.transform_error(error, format_exception=lambda fault, _: _describe(fault))
        raise refusal(f"the record is damaged: {faults[0]}", file) from None
    if not _is_complete(record):
        raise refusal("the record is damaged: a turn, a side or a unit is missing from it", file)
    return record


def _read_json(path: Path) -> dict[str, Any]:
    not_a_record = "this is not a whole record, such as `jumppoint run --record FILE` writes"
    text = read_text(path, MAX_RECORD)
    if f'"{RECORD_FORMAT}"' not in text:  # which spares parsing a large file of another kind
        raise refusal(not_a_record, str(path))
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise refusal(f"{not_a_record} ({error.msg})", str(path), error.lineno) from None
    except (RecursionError, ValueError):
        raise refusal(f"{not_a_record} (nested too deeply, or a number is too long)", str(path)) from None
    if (
        not isinstance(content, dict)
        or content.get("format") != RECORD_FORMAT
        or type(content.get("version")) is not int
    ):
        raise refusal(not_a_record, str(path))
    if content["version"] != VERSION:
        raise refusal(f"this record is format {content['version']} and this is {VERSION}; upgrade Jumppoint", str(path))
    return content


def _checksum(content: dict[str, Any]) -> str:
    """Shows any edit, even one that changes nothing that happens. It is no signature: a forger can work it out."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _describe(fault: BaseException) -> str:
    return f"{fault} is missing" if isinstance(fault, KeyError) else str(fault.args[0] if fault.args else fault)[:200]


def _is_complete(record: Record) -> bool:
    scenario = record.scenario
    return (
        len(record.commanders) == len(scenario.sides)
        and [unit.name for unit in record.units] == [unit.name for unit in scenario.units]
        and all(unit.hull > 0 for unit in record.units)
        and [turn.snapshot.turn for turn in record.turns] == list(range(max(1, len(record.turns))))
        and all(len(turn.snapshot.units) == len(record.units) for turn in record.turns)
    )
