"""Naming one value in a scenario, such as Tsarist.speed or map.width, and building the scenario with another."""

import copy
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from sim.core.names import MAX_LISTED, fold, listed, plainly_keyed, quote, suggest
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.files.scenarios import scenario_from_data

FORCES = ("ships", "units")
CATALOGUES = ("designs", "weapons", "maps")  # whose keys are names
PAIRS = {"map": ("width", "height")} | dict.fromkeys(["position", "step", "near"], ("x", "y"))
COUNT = "count"
MOST_UNITS = 2000
MOST_STEPS = 32


class Step(NamedTuple):
    """One level down in a scenario's data."""

    key: str | int
    names: tuple[str, ...]  # that a path may call it; the first is shown
    is_a_kind: bool  # a key that the manual lists, as against a name or a place in a list


Address = tuple[Step, ...]


@attrs.frozen
class Knob:
    """One value, in all the places where a path finds it."""

    scenario: Scenario
    path: str
    addresses: tuple[Address, ...]

    @property
    def places(self) -> list[str]:
        return [".".join(step.names[0] for step in address) for address in self.addresses]

    def turned(self, value: float, adds: bool) -> Scenario:
        """Set to the value, or with it added."""
        data = copy.deepcopy(self.scenario.heading.data)
        if _is_count(self.addresses[0]):
            self._recount(data, value, adds)
        else:
            for address in self.addresses:
                holder, key = _holder(data, address), address[-1].key
                holder[key] = _tidy(value + self._now(holder, key) if adds else value)
        return scenario_from_data(self.scenario.name, data, f"{self.path} at {value:{'+' if adds else ''}g}")

    def _now(self, holder: Any, key: Any) -> float:
        if isinstance(holder, list) or key in holder:
            return float(holder[key])
        if (option := _option(self.scenario, str(key))) is None:
            raise refusal(f"the scenario gives no {key} there to add to; leave out --add", self.path)
        return option

    def _recount(self, data: dict[str, Any], value: float, adds: bool) -> None:
        """Each force that is matched keeps its first units, or gains copies of its last."""
        taken = {fold(unit.name) for unit in self.scenario.units}
        for _, group in itertools.groupby(self.addresses, lambda address: address[:-2]):
            addresses = list(group)
            force = _holder(data, addresses[0][:-1])
            tables = [force[address[-2].key] for address in addresses]
            wanted = value + adds * sum(len(_names_in(table)) for table in tables)
            if wanted != int(wanted) or not 0 <= wanted <= MOST_UNITS:
                raise refusal(f"that is a count of {wanted:g}; expected a whole number, 0 to {MOST_UNITS:,}", self.path)
            left = int(wanted)
            for table in tables:
                names = _names_in(table)[:left]
                left -= len(names)
                if not names:
                    force.remove(table)
                elif key := _key_in(table, "names"):
                    table[key] = names
            _reinforce(force, tables[-1], list(itertools.islice(_new_names(_names_in(tables[-1])[-1], taken), left)))


def find_knob(scenario: Scenario, path: str) -> Knob:
    """The path's last word is a key. Each word before it narrows the search, and levels may be left out."""
    words = [fold(word) for word in path.split(".")]
    if not all(words) or len(words) > MOST_STEPS:
        raise refusal(f"cannot read {quote(path)}; expected something like Tsarist.speed or map.width")
    data = scenario.heading.data
    if words[:-1] in ([], ["options"]) and _option(scenario, words[-1]) is not None:
        return Knob(scenario, path, (_option_address(data, words[-1]),))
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
    return Knob(scenario, path, tuple(*kinds.values()))


def _numbers(value: Any, address: Address) -> Iterator[Address]:
    """Where every number is. A table of units also has a count."""
    above = fold(str(address[-1].key)) if address else ""
    if isinstance(value, dict):
        if len(address) > 1 and fold(str(address[-2].key)) in FORCES and _names_in(value):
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
    names, table = _names_in(item), plainly_keyed(item)
    others = [table[key] for key in ("title", "rule", "design", "formation") if isinstance(table.get(key), str)]
    return [", ".join(names), *names, *others] if names else others


def _unwritten(every: Sequence[Address], words: list[str]) -> list[Address]:
    """A key, such as damage, that these units may have but the file leaves out. The reader will judge it."""
    key = words[-1].replace(" ", "_")
    tables = [each[:-1] for each in every if _is_count(each) and words[:-1] and _passes(each[:-1], words[:-1])]
    return [(*table, Step(key, (key,), True)) for table in tables]


def _passes(steps: Address, words: list[str]) -> bool:
    """Whether the words name some of these steps, in order. A name with full stops in it is several words."""
    for step in steps:
        for name in step.names:
            own = [fold(part) for part in name.split(".") if fold(part)]
            if own and words[: len(own)] == own:
                words = words[len(own) :]
                break
    return not words


def _is_called(step: Step, word: str) -> bool:
    return word in map(fold, step.names)


def _is_count(address: Address) -> bool:
    return len(address) > 2 and address[-1].key == COUNT and fold(str(address[-3].key)) in FORCES


def _kind_of(address: Address) -> tuple[str, ...]:
    return tuple(fold(step.names[0]).replace(" ", "_") for step in address if step.is_a_kind)


def _hint(scenario: Scenario, every: Sequence[Address], words: list[str]) -> str:
    names = dict.fromkeys(name for address in every for step in address[:-1] for name in step.names)
    known = {fold(part) for name in names for part in name.split(".")}
    if stray := next((word for word in words[:-1] if word not in known), None):
        return suggest(stray, [*scenario.sides, *(name for name in names if not name.isdigit())])
    options = [each.key for each in scenario.settings if type(each.value) is int and not words[:-1]]
    keys = [each[-1].names[0] for each in every if _passes(each[:-1], words[:-1])]
    return suggest(words[-1], [*options, *keys] or ["its words in the order in which the file nests them"])


def _option(scenario: Scenario, key: str) -> int | None:
    values = (each.value for each in scenario.settings if fold(each.key) == fold(key))
    return next((value for value in values if type(value) is int), None)


def _option_address(data: dict[str, Any], word: str) -> Address:
    keys = [word.replace(" ", "_")] if word == "turn limit" else ["options", word.replace(" ", "_")]
    address = []
    for key in keys:
        address.append(Step(spelt := _key_in(data, key) or key, (key,), True))
        data = data.get(spelt, {})
    return tuple(address)


def _holder(data: Any, address: Address) -> Any:
    for step in address[:-1]:
        data = data.setdefault(step.key, {}) if isinstance(data, dict) else data[step.key]
    return data


def _key_in(table: dict[str, Any], key: str) -> str | None:
    """As the file spells it."""
    return next((each for each in table if fold(each) == fold(key)), None)


def _names_in(table: dict[str, Any]) -> list[str]:
    keyed = plainly_keyed(table)
    names = keyed.get("names") or [keyed.get("name")]
    return [name for name in names if isinstance(name, str)]


def _new_names(after: str, taken: set[str]) -> Iterator[str]:
    for name in (f"{after} {number}" for number in itertools.count(2)):
        if fold(name) not in taken:
            taken.add(fold(name))
            yield name


def _reinforce(force: list[dict[str, Any]], last: dict[str, Any], names: list[str]) -> None:
    """A line of sisters grows longer. A lone unit's copies start where it does."""
    if key := _key_in(last, "names"):
        last[key] += names
    elif key := _key_in(last, "name"):
        force += [last | {key: name} for name in names]


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 9)
