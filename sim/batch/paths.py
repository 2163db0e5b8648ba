"""This module says where in a scenario's data a path, such as Tsarist.speed or map.width, leads."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sim.core.names import MAX_LISTED, fold, listed, plainly_keyed, quote, suggest
from sim.core.problems import refusal
from sim.core.scenario import Scenario

FORCES = ("ships", "units")
CATALOGUES = ("designs", "weapons", "maps")  # whose keys are names
PAIRS = {"map": ("width", "height")} | dict.fromkeys(["position", "step", "near"], ("x", "y"))
COUNT = "count"


class Step(NamedTuple):
    """This is one level down in a scenario's data."""

    key: str | int
    names: tuple[str, ...]  # that a path may call it; the first is shown
    is_a_kind: bool  # a key that the manual lists, as against a name or a place in a list


Address = tuple[Step, ...]
Table = dict[str, Any]


def find_path(scenario: Scenario, data: Table, path: str, words: list[str]) -> tuple[Address, ...]:
    if words[:-1] in ([], ["options"]) and option_value(scenario, words[-1]) is not None:
        return (_option_address(data, words[-1]),)
    every = list(_numbers(data, ()))
    found = [each for each in every if _is_called(each[-1], words[-1]) and _passes(each[:-1], words[:-1])]
    # A player's limits are not what a ship's speed means, unless they are asked for.
    found = [each for each in found if "deployment" not in _kind_of(each)] or found
    kinds = defaultdict(list)
    for address in found or _unwritten(every, words):
        kinds[_kind_of(address)].append(address)
    if len(kinds) > 1:
        choices = [".".join(kind) for kind in kinds][:MAX_LISTED]
        raise refusal(f"{quote(path)} could be {listed(choices, 'or')}; add the word that tells which")
    if not kinds:
        raise refusal(f"{quote(path)} names no number in this scenario; {_hint(scenario, every, words)}")
    return tuple(*kinds.values())


def parted(value: Any, paths: list[list[str]]) -> Any:
    """Return the data with each line of sisters written a ship to a table, if one of them is named."""
    if isinstance(value, dict):
        return {key: parted(part, paths) for key, part in value.items()}
    if not isinstance(value, list):
        return value
    items: list[Any] = []
    for item in (parted(each, paths) for each in value):
        names = names_in(item) if isinstance(item, dict) else []
        is_named = any(
            words[n : n + len(own)] == own
            for own in map(_words_of, names)
            for words in paths
            for n in range(len(words))
        )
        items += _sisters(item, names) if len(names) > 1 and is_named else [item]
    return items


def _sisters(line: Table, names: list[str]) -> list[Table]:
    table = plainly_keyed(line)
    del table["names"]
    if (step := table.pop("step", None)) is None:
        return [copy.deepcopy(table) | {"name": name} for name in names]
    return [
        copy.deepcopy(table)
        | {"name": name, "position": [a + n * b for a, b in zip(table["position"], step, strict=True)]}
        for n, name in enumerate(names)
    ]


def _numbers(value: Any, address: Address) -> Iterator[Address]:
    """Yield the address of every number. A table of units also has a count."""
    above = fold(str(address[-1].key)) if address else ""
    if isinstance(value, dict):
        if len(address) > 1 and fold(str(address[-2].key)) in FORCES and names_in(value):
            yield (*address, Step(COUNT, (COUNT,), True))
        for key, part in value.items():
            yield from _numbers(part, (*address, Step(key, (key,), above not in CATALOGUES)))
    elif isinstance(value, list):
        pair = PAIRS.get(above, ()) if len(value) == 2 else ()
        for place, part in enumerate(value):
            step = Step(place, (*pair[place : place + 1], *_labels(part), str(place + 1)), bool(pair))
            yield from _numbers(part, (*address, step))
    elif type(value) in (int, float):
        yield address


def _labels(item: Any) -> list[str]:
    if not isinstance(item, dict):
        return []
    names, table = names_in(item), plainly_keyed(item)
    others = [
        table[key]
        for key in ("title", "rule", "design", "formation", "goal", "kind")
        if isinstance(table.get(key), str)
    ]
    return [", ".join(names), *names, *others] if names else others


def _unwritten(every: Sequence[Address], words: list[str]) -> list[Address]:
    """Find a key, such as damage, that these units may have but the file leaves out. The reader will judge it."""
    key = words[-1].replace(" ", "_")
    tables = [each[:-1] for each in every if is_count(each) and words[:-1] and _passes(each[:-1], words[:-1])]
    return [(*table, Step(key, (key,), True)) for table in tables]


def _passes(steps: Address, words: list[str]) -> bool:
    """Say whether the words name some of these steps, in order. A name with full stops in it is several words."""
    for step in steps:
        for name in step.names:
            own = _words_of(name)
            if own and words[: len(own)] == own:
                words = words[len(own) :]
                break
    return not words


def _words_of(name: str) -> list[str]:
    return [fold(part) for part in name.split(".") if fold(part)]


def _is_called(step: Step, word: str) -> bool:
    return word in map(fold, step.names)


def is_count(address: Address) -> bool:
    return len(address) > 2 and address[-1].key == COUNT and fold(str(address[-3].key)) in FORCES


def _kind_of(address: Address) -> tuple[str, ...]:
    return tuple(fold(step.names[0]).replace(" ", "_") for step in address if step.is_a_kind)


def _hint(scenario: Scenario, every: Sequence[Address], words: list[str]) -> str:
    names = dict.fromkeys(name for address in every for step in address[:-1] for name in step.names)
    known = {word for name in names for word in _words_of(name)}
    if stray := next((word for word in words[:-1] if word not in known), None):
        return suggest(stray, [*scenario.sides, *(name for name in names if not name.isdigit())])
    options = [each.key for each in scenario.settings if type(each.value) is int and not words[:-1]]
    keys = [each[-1].names[0] for each in every if _passes(each[:-1], words[:-1])]
    return suggest(words[-1], [*options, *keys] or ["its words in the order in which the file nests them"])


def option_value(scenario: Scenario, key: str) -> int | None:
    values = (each.value for each in scenario.settings if fold(each.key) == fold(key))
    return next((value for value in values if type(value) is int), None)


def _option_address(data: Table, word: str) -> Address:
    keys = [word.replace(" ", "_")] if word == "turn limit" else ["options", word.replace(" ", "_")]
    address = []
    for key in keys:
        address.append(Step(spelt := key_in(data, key) or key, (key,), True))
        data = data.get(spelt, {})
    return tuple(address)


def key_in(table: Table, key: str) -> str | None:
    """Return the key as the file spells it."""
    return next((each for each in table if fold(each) == fold(key)), None)


def names_in(table: Table) -> list[str]:
    keyed = plainly_keyed(table)
    names = keyed.get("names") or [keyed.get("name")]
    return [name for name in names if isinstance(name, str)]
