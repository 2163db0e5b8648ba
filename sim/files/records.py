"""This module covers records: a whole battle in one JSON file, which can be shown without fighting it again."""

import json
import os
from pathlib import Path
from typing import Any, Self

import attrs
import cattrs

from sim.core.dice import MAX_SEED
from sim.core.events import OPTIONAL, Event, SideId, UnitId
from sim.core.problems import refusal
from sim.core.scenario import Mine, Scenario, Unit
from sim.core.state import Snapshot, UnitState
from sim.core.status import Worded
from sim.core.victory import Outcome
from sim.files.codec import make_converter
from sim.files.disk import MEGABYTE, read_text
from sim.files.folding import checksum_of, fold_turn, unfolded
from sim.files.kinds import MAX_RECORD, RECORD_FORMAT, RECORD_VERSION, Origin, is_record, origin_of
from sim.files.migration import from_format_1, with_contact_numbers
from sim.files.scenarios import scenario_from_data
from sim.files.writing import Output, write_file

RECORD = Output("a record", lambda path: is_record(path) and origin_of(path)[0] is Origin.FOUGHT)
"""This is what `run` writes."""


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
    fork_seed: int | None = attrs.field(default=None, metadata=OPTIONAL)  # of the fresh dice that the snapshot holds


@attrs.frozen
class OrderFile:
    """This is an order file that a battle is fought under, less its comments and its set-up."""

    file: str
    text: str
    sides: tuple[SideId, ...]  # those that it still commands
    hand: str = attrs.field(default="", metadata=OPTIONAL)  # whose it is


@attrs.frozen
class Letter:
    """A letter is an order file that a game took in, less all that was set aside."""

    turn: int
    file: str
    text: str
    sender: str = attrs.field(default="", metadata=OPTIONAL)  # the address of an email, or whose link it came by
    side: SideId | None = attrs.field(default=None, metadata=OPTIONAL)  # of that link
    is_whole: bool = attrs.field(default=False, metadata=OPTIONAL)  # so that it ends all its writer's earlier orders


class Role(Worded):
    PLAYER = 0
    REFEREE = 1
    SPECTATOR = 2


@attrs.frozen
class Link:
    """A link is a place at a hosted game."""

    role: Role
    digest: str  # of its secret
    secret: str = attrs.field(default="", eq=False, repr=False, metadata=OPTIONAL)  # until the game ends
    side: SideId | None = attrs.field(default=None, metadata=OPTIONAL)
    player: str = attrs.field(default="", metadata=OPTIONAL)  # if it is a team-mate's


@attrs.frozen
class Laying:
    """A laying holds the mines that one player has laid at set-up."""

    hand: str
    mines: tuple[Mine, ...]


@attrs.frozen
class Undone:
    turn: Turn
    letters: tuple[Letter, ...]
    note: str


@attrs.frozen
class Post:
    """This is what a game by post keeps besides its battle."""

    game: str  # its name, which all its players know
    letters: tuple[Letter, ...] = ()
    undone: tuple[Undone, ...] = ()
    mine_stock: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL)  # by side, however many it has laid
    layings: tuple[Laying, ...] = attrs.field(default=(), metadata=OPTIONAL)
    named_until: int = attrs.field(default=0, metadata=OPTIONAL)
    """This is the last turn for which templates went out stamped with the game's name, as those of format 1 were."""
    links: tuple[Link, ...] = attrs.field(default=(), metadata=OPTIONAL)
    pending: tuple[Letter, ...] = attrs.field(default=(), metadata=OPTIONAL)  # for the next turn, as they came by link
    due: float | None = attrs.field(default=None, metadata=OPTIONAL)  # when that turn plays, in seconds since 1970
    looks: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL)  # the turns after which the referee saw all


@attrs.frozen(kw_only=True)
class Record:
    """A record is a battle as far as it has been fought."""

    scenario: Scenario
    rules_version: int
    seed: int = attrs.field(validator=[attrs.validators.ge(0), attrs.validators.le(MAX_SEED)])
    commanders: tuple[str, ...]  # by side, in words
    bots: tuple[str, ...]  # the stock bot that each side has, whether or not it has order files
    order_files: tuple[OrderFile, ...] = attrs.field(default=(), metadata=OPTIONAL)
    is_repeatable: bool = attrs.field(default=True, metadata=OPTIONAL)  # those two gave every order
    has_secret_seed: bool = attrs.field(default=False, metadata=OPTIONAL)  # it branches from a game in progress
    units: tuple[Unit, ...]  # as the rules of the day worked them out
    turns: tuple[Turn, ...]  # the first is set-up
    outcome: Outcome | None
    post: Post | None = attrs.field(default=None, metadata=OPTIONAL)
    is_as_saved: bool = attrs.field(default=True, eq=False)  # whether the file's checksum held

    @property
    def public_seed(self) -> int | None:
        """Return the seed, unless it would foretell the dice of a game by email."""
        return None if self.has_secret_seed or (self.post and self.outcome is None) else self.seed

    def until(self, turn: int) -> Self:
        """Return it as it stood after that turn."""
        is_whole = turn == len(self.turns) - 1
        return self if is_whole else attrs.evolve(self, turns=self.turns[: turn + 1], outcome=None)


def save_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record, whole or not at all. Raises InputError if that would lose anything that no program can remake."""
    content = _content_of(record)
    _write(content, Path(path), Output("a record", lambda old: is_record(old) and _is_superseded(old, content)))


def write_record(record: Record, path: Path, kind: Output) -> None:
    _write(_content_of(record), path, kind)


def _content_of(record: Record) -> dict[str, Any]:
    if not record.scenario.heading.data:
        raise refusal("this battle was forked from a view of a ground battle with secrets, and has no scenario to save")
    content = {"format": RECORD_FORMAT, "version": RECORD_VERSION, "name": record.scenario.name}
    content |= make_converter(record.scenario).unstructure(record)
    del content["is_as_saved"]
    return content


def record_as_text(record: Record) -> str:
    return _as_text(_content_of(record))


def _as_text(content: dict[str, Any]) -> str:
    return json.dumps(content | {"checksum": checksum_of(content)}, separators=(",", ":")) + "\n"


def _write(content: dict[str, Any], path: Path, kind: Output) -> None:
    text = _as_text(content)
    if len(text) > MAX_RECORD:
        raise refusal(f"the record would be over the limit of {MAX_RECORD // MEGABYTE} MB", str(path))
    write_file(path, kind, text)


def _is_superseded(path: Path, content: dict[str, Any]) -> bool:
    """A program may replace what a program fought, or an earlier state of the same battle."""
    origin, old = origin_of(path)
    if origin in (Origin.GAME, Origin.PLAYED):
        added = ("contact",) if old.get("version") == 1 else ()  # by opening it
        new = json.loads(json.dumps(content), object_hook=lambda each: {k: each[k] for k in each if k not in added})
        is_same = old.get("seed") == new["seed"] and (origin is Origin.PLAYED or "post" in new)
        return is_same and old.get("turns") == new["turns"][: len(old.get("turns", ()))]
    return origin is not Origin.DAMAGED


def load_record(path: str | os.PathLike[str]) -> Record:
    """Read a record. Raises InputError."""
    file = os.fspath(path)
    content = _read_json(Path(path))
    is_as_saved = content.pop("checksum", None) == checksum_of(content)
    name, version = content.pop("name", None), content.pop("version")
    del content["format"]
    if not isinstance(name, str) or "scenario" not in content:
        raise refusal("the record is damaged: it has no scenario", file)
    scenario = scenario_from_data(name, content["scenario"], file)
    converter = make_converter(scenario)
    read_turn = converter.get_structure_hook(Turn)
    converter.register_structure_hook(Turn, lambda data, _: read_turn(unfolded(data), Turn))
    try:
        record = converter.structure({"bots": []} | content | {"is_as_saved": is_as_saved}, Record)
    except cattrs.BaseValidationError as error:
        faults = cattrs.transform_error(error, format_exception=lambda fault, _: _describe(fault))
        raise refusal(f"the record is damaged: {faults[0]}", file) from None
    record = from_format_1(record) if version == 1 else record
    if not is_complete(record):
        raise refusal("the record is damaged: a turn, a side or a unit is missing from it", file)
    return with_contact_numbers(record) if version == 1 and record.scenario.has_fog else record


def _read_json(path: Path) -> dict[str, Any]:
    not_a_record = "this is not a whole record, such as `jumppoint run --record FILE` writes"
    text = read_text(path, MAX_RECORD)
    if f'"{RECORD_FORMAT}"' not in text:  # which spares parsing a large file of another kind
        raise refusal(not_a_record, str(path))
    try:
        content = json.loads(text, object_hook=fold_turn)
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
    if not 1 <= (version := content["version"]) <= RECORD_VERSION:
        raise refusal(f"this record is format {version} and this is {RECORD_VERSION}; upgrade Jumppoint", str(path))
    return content


def _describe(fault: BaseException) -> str:
    return f"{fault} is missing" if isinstance(fault, KeyError) else str(fault.args[0] if fault.args else fault)[:200]


def is_complete(record: Record) -> bool:
    scenario = record.scenario
    return (
        len(record.commanders) == len(record.bots) == len(scenario.sides)
        and [unit.name for unit in record.units] == [unit.name for unit in scenario.units]
        and all(unit.hull > 0 for unit in record.units)
        and [turn.snapshot.turn for turn in record.turns] == list(range(max(1, len(record.turns))))
        and all(len(turn.snapshot.units) == len(record.units) for turn in record.turns)
    )
