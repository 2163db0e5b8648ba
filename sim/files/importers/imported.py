"""This module says what any importer gives, and how several are written as one TOML file."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
import tomli_w

from sim.core.names import MAX_NAME, fold, printable, quote
from sim.core.problems import Problem

Table = dict[str, Any]

_NUMBERS = re.compile(r"= \[\n((?: *-?[0-9.]+,\n)+)\]")


@attrs.frozen(kw_only=True)
class Imported:
    file: str
    tables: dict[str, Table]  # as designs_from or maps_from takes them from a file of ours
    summaries: tuple[Table, ...]  # for --json: one for each design or map, with its "name" and what is "unsupported"
    warnings: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()  # which need no warning, but are kept as comments
    fleets: Mapping[str, Sequence[str]] = attrs.Factory(dict)  # each ship's design, if the file musters any


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line trimmed, and leave out blank lines and comments."""
    lines = (line.strip() for line in re.split(r"\r\n|\r|\n", text))
    return ((number, line) for number, line in enumerate(lines, 1) if line and line[0] != "#")


def as_name(text: str) -> str:
    """Make any text fit to be a name in a scenario."""
    return printable(" ".join(text.split())[:MAX_NAME])[:MAX_NAME].strip()


def free_name(name: str, data: Any, taken: Mapping[str, Any]) -> str:
    """`taken` is by folded name. What is there already with the same data keeps its name."""
    others = (f"{name[: MAX_NAME - 8]} #{number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], others) if taken.get(fold(each), data) == data)


def kept_apart(imported: Imported, taken: dict[str, Table]) -> Imported:
    """Rename any design or map whose name is taken. `taken` is by table and folded name, and is added to."""
    tables, names, warnings = dict(imported.tables), {}, list(imported.warnings)
    for key in sorted(tables.keys() & {"designs", "maps"}):
        tables[key] = {}
        for old, data in imported.tables[key].items():
            names[old] = new = free_name(old, data, taken.setdefault(key, {}))
            taken[key][fold(new)] = tables[key][new] = data
            if new != old:
                warnings.append(Problem(imported.file, 0, f"the name {quote(old)} is taken, so this is {quote(new)}"))
    summaries = tuple(each | {"name": names.get(each["name"], each["name"])} for each in imported.summaries)
    fleets = {fleet: [names.get(each, each) for each in ships] for fleet, ships in imported.fleets.items()}
    return attrs.evolve(imported, tables=tables, summaries=summaries, fleets=fleets, warnings=tuple(warnings))


def as_toml(files: Iterable[Imported]) -> str:
    """Write files that have been kept apart as one text.

    It holds only tables, so it can also be pasted into a scenario.
    """
    comments: list[str] = []
    tables: dict[str, dict[str, tuple[str, Any]]] = {}
    for imported in files:
        comments += [f"From {Path(imported.file).name}"]
        comments += [f"  {text}" for text in (*(each.message for each in imported.warnings), *imported.notes)]
        for key, table in imported.tables.items():
            for name, data in table.items():
                tables.setdefault(key, {}).setdefault(fold(name), (name, data))
    text = tomli_w.dumps({key: dict(table.values()) for key, table in tables.items()}, indent=2)
    text = _NUMBERS.sub(lambda found: f"= [{' '.join(found[1].split())[:-1]}]", text)
    return "".join("# " + printable(comment).replace("\n", " ") + "\n" for comment in comments) + "\n" + text
