"""From the lines of a roster, or the description of a force, to a table for each counter."""

from collections import Counter
from collections.abc import Sequence

import attrs

from sim.core.entries import Entry
from sim.core.names import fold
from sim.ground.choosing import one_or_more
from sim.ground.counters.forces import read_force
from sim.ground.counters.notation import NotationError, Printed, read_roster

MAX_ROSTER_LINES = 200


def read_line(entry: Entry) -> list[Printed]:
    try:
        return read_roster(entry.value) if entry.text() else []
    except NotationError as error:
        entry.refuse(str(error))
        return []


def names_for(stem: str, counters: Sequence[Printed]) -> list[str]:
    """Such as "Bragg H4", and then "Bragg H4-2"."""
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
        found = [(line, printed) for line in one_or_more(given[0], MAX_ROSTER_LINES) for printed in read_line(line)]
    units = []
    for name, (line, printed) in zip(names_for(label.name(), [each for _, each in found]), found, strict=True):
        values = {"name": name, "design": printed.text} | ({"damage": printed.losses} if printed.losses else {})
        keys = {key: attrs.evolve(line, key=key, value=value) for key, value in values.items()}
        units.append(attrs.evolve(line, value=keys | {e.key: e for k, e in members.items() if k not in keys}))
    return units
