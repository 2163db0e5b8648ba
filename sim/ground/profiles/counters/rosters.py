"""This module converts from the lines of a roster, or the description of a force, to a table for each counter."""

from collections import Counter
from collections.abc import Sequence

import attrs

from sim.core.entries import Entry
from sim.core.names import fold
from sim.core.roster import hold_to_limit
from sim.ground.loading.sides import MAX_GROUND_UNITS
from sim.ground.profiles.counters.forces import read_force
from sim.ground.profiles.counters.notation import NotationError, Printed, read_roster

MAX_ROSTER_LINES = 200


def read_line(entry: Entry) -> list[Printed]:
    try:
        return read_roster(entry.value) if entry.text() else []
    except NotationError as error:
        *above, before = entry.value[: error.offset].split("\n")
        where = f"line {len(above) + 1} of this roster" if above else "this roster line"
        entry.refuse(f"column {len(before) + 1} of {where}: {error}")
        return []


def is_blank(entry: Entry) -> bool:
    return all(map(is_blank, entry.value)) if isinstance(entry.value, list) else not str(entry.value).strip()


def _read_lines(entry: Entry) -> list[tuple[Entry, Printed]]:
    if is_blank(entry):
        entry.refuse('counters is empty; expected a roster, such as "H2-EL-(18), M1-RG-(12)"')
    found: list[tuple[Entry, Printed]] = []
    for line in entry.one_or_more(MAX_ROSTER_LINES):
        found += [(line, printed) for printed in read_line(line)]
        hold_to_limit(len(found) - 1, MAX_GROUND_UNITS, "units", line)
    return found


def names_for(stem: str, counters: Sequence[Printed]) -> list[str]:
    """Return names such as "Bragg H4", and then "Bragg H4-2"."""
    seen, names = Counter[str](), []
    for printed in counters:
        name = f"{stem} {printed.type.replace('*', 'Air ')}"
        seen[fold(name)] += 1
        names.append(name + f"-{seen[fold(name)]}" * (seen[fold(name)] > 1))
    return names


def unfold(entry: Entry) -> Sequence[Entry]:
    """A table with `counters` or `force` stands for several, named after its `name` or `formation`."""
    members = entry.members() if isinstance(entry.value, dict) else {}
    if not (given := [members.pop(key) for key in ("counters", "force") if key in members]):
        return [entry]
    label = members.pop("name", None) or members.get("formation")
    if given[1:] or "design" in members or "names" in members or label is None:
        given[0].refuse("expected a name or a formation, and only one of counters, force and design")
        return []
    if fold(given[0].key) == "force":
        force = read_force(given[0])
        found = [(given[0], printed) for printed in (force.counters if force else ())]
        members.setdefault("formation", attrs.evolve(label, key="formation"))
    else:
        found = _read_lines(given[0])
    units = []
    for name, (line, printed) in zip(names_for(label.name(), [each for _, each in found]), found, strict=True):
        values = {"name": name, "design": printed.text} | ({"damage": printed.losses} if printed.losses else {})
        keys = {key: attrs.evolve(line, key=key, value=value) for key, value in values.items()}
        units.append(attrs.evolve(line, value=keys | {e.key: e for k, e in members.items() if k not in keys}))
    return units
