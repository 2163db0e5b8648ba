"""This module builds a scenario again with one of its values changed."""

import copy
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from sim.batch.paths import COUNT, Address, Table, find_path, is_count, key_in, names_in, option_value, parted
from sim.core.names import fold, listed, printable, quote
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.files.scenarios import scenario_from_data

MOST_UNITS = 2000
MOST_STEPS = 32


@attrs.frozen
class SweptValue:
    """This is one value, in all the places where some paths find it."""

    scenario: Scenario
    path: str  # all of them, in words
    data: Table  # the scenario's, with any sister that a path names given a table of her own
    found: tuple[tuple[Address, ...], ...]  # by path

    @property
    def places(self) -> list[str]:
        return list(dict.fromkeys(".".join(step.names[0] for step in each) for each in itertools.chain(*self.found)))

    def turned(self, value: float, adds: bool) -> Scenario:
        """Set to the value, or with it added."""
        data = copy.deepcopy(self.data)
        for address in dict.fromkeys(each for each in itertools.chain(*self.found) if not is_count(each)):
            holder, key = _holder(data, address), address[-1].key
            holder[key] = _tidy(value + self._now(holder, key) if adds else value)
        counted = [  # all found before any is changed, which would move the others
            (_holder(data, force), [_holder(data, address) for address in group])
            for addresses in self.found
            for force, group in itertools.groupby(filter(is_count, addresses), lambda each: (*each[:-2], each[-1]))
        ]
        taken = {fold(unit.name) for unit in self.scenario.units}
        for force, tables in counted:
            self._recount(force, tables, value + adds * sum(len(names_in(table)) for table in tables), taken)
        return scenario_from_data(self.scenario.name, data, f"{self.path} at {value:{'+' if adds else ''}g}")

    def _now(self, holder: Any, key: Any) -> float:
        if isinstance(holder, list) or key in holder:
            if type(holder[key]) not in (int, float):
                raise refusal(f"its {key} is not a number, so nothing can be added to it", self.path)
            return float(holder[key])
        if (option := option_value(self.scenario, key)) is None:
            raise refusal(f"the scenario gives no {key} there to add to; leave out --add", self.path)
        return option

    def _recount(self, force: list[Table], tables: list[Table], wanted: float, taken: set[str]) -> None:
        """The first units are kept, or copies of the last are added. A lone unit's copies start where it does."""
        if wanted != int(wanted) or not 0 <= wanted <= MOST_UNITS:
            raise refusal(f"that is a count of {wanted:g}; expected a whole number, 0 to {MOST_UNITS:,}", self.path)
        left, last = int(wanted), tables[-1]
        for table in tables:
            names = names_in(table)[:left]
            left -= len(names)
            if not names:
                force[:] = [each for each in force if each is not table]
            elif key := key_in(table, "names"):
                table[key] = names
        names = list(itertools.islice(_new_names(names_in(last)[-1], taken), left))
        if key := key_in(last, "names"):
            last[key] += names
        elif key := key_in(last, "name"):
            force += [last | {key: name} for name in names]


def find_value(scenario: Scenario, paths: Sequence[str]) -> SweptValue:
    """A path's last word is a key. Each word before it narrows the search, and levels may be left out."""
    if not 1 <= len(paths) <= MOST_STEPS:
        raise refusal(f"expected 1 to {MOST_STEPS} values to vary, such as Tsarist.speed, Buiny.count or map.width")
    worded = {path: [fold(word) for word in path.split(".")] for path in paths}
    for path, words in worded.items():
        if not all(words) or len(words) > MOST_STEPS:
            raise refusal(f"cannot read {quote(path)}; expected something like Tsarist.speed or map.width")
    data = parted(scenario.heading.data, [words[:-1] for words in worded.values() if words[-1] != COUNT])
    found = tuple(find_path(scenario, data, path, words) for path, words in worded.items())
    return SweptValue(scenario, printable(listed(worded)), data, found)


def _holder(data: Any, address: Address) -> Any:
    for step in address[:-1]:
        data = data.setdefault(step.key, {}) if isinstance(data, dict) else data[step.key]
    return data


def _new_names(after: str, taken: set[str]) -> Iterator[str]:
    for name in (f"{after} {number}" for number in itertools.count(2)):
        if fold(name) not in taken:
            taken.add(fold(name))
            yield name


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 9)
