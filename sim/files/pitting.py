"""This module covers two fleet files pitted against each other, as a scenario that no one has to write."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sim.core.entries import Entry, place_data
from sim.core.names import MAX_NAME, fold, plainly_keyed, quote, suggest
from sim.core.problems import Problems, refusal
from sim.core.roster import RESERVED_SIDES
from sim.files.disk import file_word, read_text
from sim.files.importers import import_file, importer_of
from sim.files.importers.imported import Imported, Table, as_name, kept_apart
from sim.files.located import read_toml

VERSUS = ("vs", "vs.", "versus")
GAP = 72  # between the fleets' front ranks
ABREAST, SPACING, SPEED = 9, 4, 6
TURN_LIMIT = 40


class Fleet(NamedTuple):
    name: str
    designs: Sequence[str]  # one for each ship


def fleets_in(source: str) -> tuple[str, str] | None:
    """Read the two fleets in "A.json vs B.json". Either may name one fleet of a list, as in "presets.json#NAC"."""
    file = r"(.+?\.(?:json|toml|blk)(?:#.*?)?)"
    found = re.fullmatch(rf"{file} +(?:{'|'.join(map(re.escape, VERSUS))}) +{file}", source[:2000], re.IGNORECASE)
    return found and (found[1], found[2])


def pit(first: str, second: str, problems: Problems) -> tuple[Path, Entry]:
    """Return a name for the scenario, and its data."""
    taken: dict[str, Table] = {}
    designs: Table = {}
    fleets: list[Fleet] = []
    for source in (first, second):
        file, wanted = re.split(r"(?<=\.json)#|$", source, maxsplit=1, flags=re.IGNORECASE)
        imported = _open(Path(file), problems)
        problems.warnings += imported.warnings
        imported = kept_apart(imported, taken)  # two designs of one name are no news here
        fleets.append(_pick(imported, wanted))
        designs |= {name: table for name, table in imported.tables["designs"].items() if name in fleets[-1].designs}
    names = set(RESERVED_SIDES)
    sides = [_unused(fleet.name, names) for fleet in fleets]
    names.clear()
    data = {
        "title": f"{sides[0]} against {sides[1]}",
        "briefing": f'Two fleets meet head on in empty space, {GAP}" apart.',
        "turn_limit": TURN_LIMIT,
        "options": {"striking": False},
        "designs": designs,
        "sides": [{"name": sides[side], "ships": _line_up(fleets[side], designs, side, names)} for side in range(2)],
    }
    return Path(f"{file_word(sides[0])}-vs-{file_word(sides[1])}.toml"), place_data(
        data, f"{first} vs {second}", problems
    )


def _open(path: Path, problems: Problems) -> Imported:
    """A file of our own designs is a fleet with one ship of each."""
    if importer := importer_of(path):
        if not (imported := import_file(path)).fleets:
            raise refusal(f"this is {importer.what}; only Full Thrust fleets can fight with no scenario", str(path))
        return imported
    members = read_toml(read_text(path), str(path), problems).members()
    designs = {each.key: each.bare() for each in members["designs"].members().values()} if "designs" in members else {}
    problems.raise_any()
    if not designs:
        raise refusal("there is no design in it; expected a [designs.NAME] table for each ship", str(path))
    return Imported(file=str(path), tables={"designs": designs}, summaries=(), fleets={"": list(designs)})


def _pick(imported: Imported, wanted: str) -> Fleet:
    names = [name for name in imported.fleets if fold(wanted) in fold(name)]
    names = [name for name in names if fold(name) == fold(wanted) != ""] or names
    if len(names) != 1:
        problem = f"has no one fleet called {quote(wanted)}" if wanted else "has several fleets; put #NAME after it"
        raise refusal(f"the file {problem}; {suggest(wanted, names or imported.fleets)}", imported.file)
    initials = re.search(r"\((\w+)\)", names[0])  # as in "New Anglian Confederation (NAC)"
    return Fleet(initials[1] if initials else names[0] or as_name(Path(imported.file).stem), imported.fleets[names[0]])


def _unused(name: str, taken: set[str]) -> str:
    others = (f"{name[: MAX_NAME - 5]} {number}" for number in itertools.count(2))
    name = next(each for each in itertools.chain([name], others) if fold(each) not in taken)
    taken.add(fold(name))
    return name


def _line_up(fleet: Fleet, designs: Table, side: int, taken: set[str]) -> list[Table]:
    """Line a fleet up in ranks, filled from the middle outwards, as the other's image through the
    centre of the field.
    """
    ships, way = [], 1 if side else -1
    for number, design in enumerate(fleet.designs):
        rank, place = divmod(number, ABREAST)
        x, y = GAP // 2 + SPACING * rank, SPACING * ((place + 1) // 2) * (1 if place % 2 else -1)
        name = _unused(re.sub(r" #[0-9]+$", "", design) or design, taken)
        is_station = isinstance(designs[design], dict) and plainly_keyed(designs[design]).get("thrust") == 0
        speed = 0 if is_station else SPEED  # a station could never stop
        ships.append(
            {"name": name, "design": design, "position": [way * x, way * y], "course": 6 + 3 * way, "speed": speed}
        )
    return ships
