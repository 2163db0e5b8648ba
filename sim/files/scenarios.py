"""Finding a scenario, and merging it with its base, its borrowed designs and the user's options."""

import functools
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import attrs

from sim.campaigns.battles import MAX_BATTLES
from sim.core.entries import Entry, place_data
from sim.core.names import fold, printable, quote, suggest
from sim.core.problems import InputError, Problems, refusal
from sim.core.scenario import DEFAULT_TURN_LIMIT, HEADING_KEYS, MAX_TURNS, Heading, Option, Scenario
from sim.files.borrowing import Members, NamedFiles, check_rules, lent_by, warn_of_hidden
from sim.files.disk import read_text
from sim.files.importers import import_file, importer_of
from sim.files.located import read_toml
from sim.files.pitting import fleets_in, pit
from sim.games import DEFAULT_GAME, GAMES

T = TypeVar("T")

SHIPPED = Path(str(resources.files("scenarios")))
MAX_BASES = 8
MAX_DESIGN_FILES = 20
MERGED_BY_KEY = ("options", "field", "designs", "weapons", "maps", "terrain tables")
LENT = {"designs": {"designs", "weapons"}, "maps": {"maps", "terrain tables"}}
"""What designs_from and maps_from take from a file. The shipped ones are in folders of these names."""


class Listing(NamedTuple):
    name: str
    title: str
    rules: str


def shipped_names() -> list[str]:
    return [each.name for each in shipped()]


@functools.cache
def shipped() -> tuple[Listing, ...]:
    """By rule set and then by name, with numbers in their order. It is much quicker than loading them."""

    def rank(each: Listing) -> tuple[int, str]:
        return list(GAMES).index(each.rules), re.sub("[0-9]+", lambda number: number[0].zfill(4), each.name)

    files = {path.stem: tomllib.loads(read_text(path)) for path in SHIPPED.glob("*.toml")}
    listings = (Listing(name, data["title"], data.get("rules", DEFAULT_GAME.name)) for name, data in files.items())
    return tuple(sorted(listings, key=rank))


def load_scenario(source: str | os.PathLike[str], options: Mapping[str, bool | int | str] | None = None) -> Scenario:
    """Load a shipped scenario by name, any by path, or two fleet files as "A.json vs B.json".

    `options` are those of `--set`. Raises InputError.
    """
    problems = Problems()
    if fleets := fleets_in(os.fspath(source)):
        path, file = pit(*fleets, problems)
    else:
        try:
            path = _find(os.fspath(source), SHIPPED, Path())
        except LookupError as error:
            raise refusal(str(error)) from None
        file = _read_scenario(path, problems)
    members = _with_named_files(_with_bases(file, path, ()))
    if "battles" in members:
        members["battles"] = _with_battles_whole(members["battles"], Path(members["battles"].file))
    for key, value in (options or {}).items():
        _set_option(members, key, value, problems)
    return _build(path.stem, attrs.evolve(file, value={entry.key: entry for entry in members.values()}))


def scenario_from_data(name: str, data: Any, file: str) -> Scenario:
    """From a scenario written whole, as a record holds it. No other file is opened."""
    return _build(name, place_data(data, file, Problems()))


def _find(name: str, shipped: Path, folder: Path) -> Path:
    """A shipped name comes first, so that it means the same in every folder."""
    paths = {fold(path.stem): path for path in sorted(shipped.glob("*.toml"))}
    if fold(name) in paths:
        return paths[fold(name)]
    for candidate in (name, name + ".toml"):
        if name and os.path.exists(folder / candidate) and not os.path.isdir(folder / candidate):  # noqa: PTH110, PTH112
            return folder / candidate
    hint = suggest(name, [path.stem for path in paths.values()])
    raise LookupError(f"{quote(name)} is neither a file nor a shipped name; {hint}")


def _read_scenario(path: Path, problems: Problems) -> Entry:
    if importer := importer_of(path):
        is_a_fleet = bool(import_file(path).fleets)
        advice = (
            f"name it in one's {importer.lends}_from" + ", or pit it against another: A.json vs B.json" * is_a_fleet
        )
        raise refusal(f"this is {importer.what}, not a scenario; {advice}", str(path))
    return read_toml(read_text(path), str(path), problems)


def _read_lender(path: Path, problems: Problems) -> Members:
    if importer_of(path):
        return lent_by(import_file(path), problems)
    return read_toml(read_text(path), str(path), problems).members()


def _open_named(entry: Entry, shipped: Path, beside: Path, read: Callable[[Path, Problems], T]) -> tuple[T, Path]:
    """Open the file that an entry names. Without it, what follows would be a flood of false faults."""
    try:
        if name := entry.text():
            path = _find(name, shipped, beside.parent)
            return read(path, entry.problems), path
        entry.expect("a shipped name or a path")
    except LookupError as error:
        entry.refuse(str(error))
    except InputError as error:
        entry.problems.faults += error.problems
    raise InputError(entry.problems.faults)


def _with_bases(file: Entry, path: Path, descendants: tuple[Path, ...]) -> Members:
    own = file.members()
    for what in LENT:
        if (borrowing := own.pop(f"{what} from", None)) is not None:
            own = _with_borrowed(own, what, borrowing, path)
    if (based_on := own.pop("based on", None)) is None:
        return own
    base_file, base_path = _open_named(based_on, SHIPPED, path, _read_scenario)
    lineage = (*descendants, path.resolve())
    if base_path.resolve() in lineage or len(lineage) > MAX_BASES:
        based_on.refuse(f"based_on goes round in a circle, or through more than {MAX_BASES} files")
        raise InputError(file.problems.faults)
    base = _with_bases(base_file, base_path, lineage)
    for key in ("title", "briefing") if "sides" in own else ("title",):
        base.pop(key, None)
    return _merged(base, own)


def _with_borrowed(own: Members, what: str, borrowing: Entry, path: Path) -> Members:
    for source in reversed([borrowing] if isinstance(borrowing.value, str) else borrowing.items(MAX_DESIGN_FILES)):
        lender, its_path = _open_named(source, SHIPPED / what, path, _read_lender)
        if (importer := importer_of(its_path)) and importer.lends != what:
            source.refuse(f"{quote(source.text())} is {importer.what}; name it in {importer.lends}_from")
            raise InputError(source.problems.faults)
        if importer:
            warn_of_hidden(lender, own, what)
        elif what not in lender:
            source.refuse(f"{quote(source.text())} has no {what}; expected a file with a [{what}] table")
        own = _merged({key: lender[key] for key in lender.keys() & LENT[what]}, own)
    return own


def _with_named_files(members: Members) -> Members:
    files = NamedFiles(members)
    members = files.resolved()
    for lent in files.lent:
        members = _merged(lent, members)
    return members


def _with_battles_whole(battles: Entry, path: Path) -> Entry:
    """Each that is named, or is based on another, is replaced by all that its files say."""

    def whole(entry: Entry) -> Entry:
        is_named = isinstance(entry.value, str)
        file, its_path = _open_named(entry, SHIPPED, path, _read_scenario) if is_named else (entry, path)
        members = _with_named_files(_with_bases(file, its_path, (path.resolve(),)))
        return attrs.evolve(file, value={each.key: each for each in members.values()})

    if not isinstance(battles.value, list) or len(battles.value) > MAX_BATTLES:
        return battles
    return attrs.evolve(
        battles, value=[whole(each) if isinstance(each.value, str | dict) else each for each in battles.value]
    )


def _merged(base: Members, own: Members) -> Members:
    merged = base | own
    for key in base.keys() & own.keys() & set(MERGED_BY_KEY):
        members = base[key].members() | own[key].members()
        merged[key] = attrs.evolve(own[key], value={entry.key: entry for entry in members.values()})
    return merged


def _set_option(members: Members, key: str, value: bool | int | str, problems: Problems) -> None:
    if isinstance(value, str):
        word = fold(value)
        switches = dict.fromkeys(["true", "on", "yes"], True) | dict.fromkeys(["false", "off", "no"], False)
        value = int(value) if re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", value) else switches.get(word, value)
    entry = Entry(value, key, "--set", 0, problems)
    if fold(key) == "turn limit":
        members["turn limit"] = attrs.evolve(entry, key="turn_limit")
    else:
        members |= _merged(members, {"options": attrs.evolve(entry, key="options", value={key: entry})})


def _build(name: str, file: Entry) -> Scenario:
    members = file.members()
    if not isinstance(file.value, dict):
        file.problems.raise_any()
    ours = {key: entry for key, entry in members.items() if key in map(fold, HEADING_KEYS)}
    table = attrs.evolve(file, value=ours).table(HEADING_KEYS)
    game = table["rules"].choice(GAMES) if table["rules"] else DEFAULT_GAME
    if game is None:  # under the wrong rules, everything else would look wrong too
        raise InputError(file.problems.faults)
    check_rules(members, game.name, file.file)
    heading = Heading(
        name=name,
        title=table["title"].text(default="") or printable(name),
        rules=game.name,
        briefing=table["briefing"].text(default=""),
        credit=table["credit"].text(default=""),
        stand_ins=tuple(item.text() for item in table["stand_ins"].items(100)),
        turn_limit=table["turn_limit"].integer(1, MAX_TURNS, default=DEFAULT_TURN_LIMIT),
        data=file.bare(),
    )
    scenario = game.read(heading, file)
    file.problems.raise_any()
    limit = Option("turn_limit", heading.turn_limit, f"1 to {MAX_TURNS}", "the turn after which the battle is scored")
    return attrs.evolve(scenario, settings=(*scenario.settings, limit))
