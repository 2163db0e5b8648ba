"""This module holds the shipped scenarios, and loading any scenario with the user's options."""

import functools
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from sim.core.entries import Entry, place_data
from sim.core.lessons import read_lesson
from sim.core.names import fold, printable
from sim.core.problems import InputError, Problems, refusal
from sim.core.scenario import DEFAULT_TURN_LIMIT, HEADING_KEYS, MAX_TURNS, Heading, Option, Scenario
from sim.files.borrowing import Members, check_rules
from sim.files.disk import read_text
from sim.files.merging import holding, made_whole, merged
from sim.files.pitting import fleets_in, pit
from sim.files.shelf import SHIPPED, Shelf, find_file
from sim.games import FULL_THRUST, GAMES, game_named

MAX_STAND_INS = 100
MAX_WHOLE = 1_000_000
"""A scenario written whole, as a record holds it, may have this many values."""


class Listing(NamedTuple):
    name: str
    title: str
    rules: str
    campaign: str
    has_lesson: bool


def shipped_names() -> list[str]:
    return [each.name for each in shipped()]


@functools.cache
def shipped() -> tuple[Listing, ...]:
    """List the scenarios by rule set and then by name, with numbers in their order.

    It is much quicker than loading them.
    """

    def rank(each: Listing) -> tuple[int, str]:
        return list(GAMES).index(each.rules), re.sub("[0-9]+", lambda number: number[0].zfill(4), each.name)

    files = {path.stem: tomllib.loads(read_text(path)) for path in SHIPPED.glob("*.toml")}
    listings = (
        Listing(name, data["title"], data.get("rules", FULL_THRUST), data.get("campaign", ""), "lesson" in data)
        for name, data in files.items()
    )
    return tuple(sorted(listings, key=rank))


def load_scenario(source: str | os.PathLike[str], options: Mapping[str, bool | int | str] | None = None) -> Scenario:
    """Load a shipped scenario by name, any by path, or two fleet files as "A.json vs B.json".

    `options` are those of `--set`. Raises InputError.
    """
    shelf = Shelf(problems := Problems())
    if fleets := fleets_in(os.fspath(source)):
        path, file = pit(*fleets, problems)
    else:
        try:
            path = find_file(os.fspath(source), SHIPPED, Path())
        except LookupError as error:
            raise refusal(str(error)) from None
        file = shelf.scenario(path)
    members = made_whole(file, path, shelf)
    for key, value in (options or {}).items():
        _set_option(members, key, value, problems)
    whole = holding(file, members)
    _check_size(whole.bare(), file.file)  # or its record could not be opened
    return _build(path.stem, whole)


def scenario_from_data(name: str, data: Any, file: str, is_of_a_part: bool = False) -> Scenario:
    """Read a scenario written whole, as a record holds it, or the part that a side knows. No file is opened."""
    _check_size(data, file)
    return _build(name, place_data(data, file, Problems(is_of_a_part=is_of_a_part)))


def with_options(scenario: Scenario, options: Mapping[str, bool | int | str]) -> Scenario:
    file = place_data(scenario.heading.data, scenario.name, problems := Problems())
    members = file.members()
    for key, value in options.items():
        _set_option(members, key, value, problems)
    return _build(scenario.name, holding(file, members))


def _check_size(data: Any, file: str) -> None:
    count, unopened = 0, [data]
    while unopened:
        if isinstance(value := unopened.pop(), dict | list):
            count += len(value)
            if count > MAX_WHOLE:
                raise refusal(f"the scenario holds too many values in all; the limit is {MAX_WHOLE:,}", file)
            unopened += value.values() if isinstance(value, dict) else value


def _set_option(members: Members, key: str, value: bool | int | str, problems: Problems) -> None:
    if isinstance(value, str):
        word = fold(value)
        switches = dict.fromkeys(["true", "on", "yes"], True) | dict.fromkeys(["false", "off", "no"], False)
        value = int(value) if re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", value) else switches.get(word, value)
    entry = Entry(value, key, "--set", 0, problems)
    if fold(key) == "turn limit":
        members["turn limit"] = attrs.evolve(entry, key="turn_limit")
    else:
        members |= merged(members, {"options": attrs.evolve(entry, key="options", value={key: entry})})


def _build(name: str, file: Entry) -> Scenario:
    members = file.members()
    if not isinstance(file.value, dict):
        file.problems.raise_any()
    ours = {key: entry for key, entry in members.items() if key in map(fold, HEADING_KEYS)}
    table = attrs.evolve(file, value=ours).table(HEADING_KEYS)
    rules = table["rules"].choice({name: name for name in GAMES}) if table["rules"] else FULL_THRUST
    if rules is None:  # under the wrong rules, everything else would look wrong too
        raise InputError(file.problems.faults)
    check_rules(members, rules, file.file)
    heading = Heading(
        name=name,
        title=table["title"].text(default="") or printable(name),
        rules=rules,
        briefing=table["briefing"].text(default=""),
        credit=table["credit"].text(default=""),
        stand_ins=tuple(item.text() for item in table["stand_ins"].items(MAX_STAND_INS)),
        turn_limit=table["turn_limit"].integer(1, MAX_TURNS, default=DEFAULT_TURN_LIMIT),
        summary=table["summary"].text(default=""),
        lesson=read_lesson(table["lesson"]) if table["lesson"] else None,
        data=file.bare(),
    )
    table["campaign"].text(default="")
    scenario = game_named(rules).read(heading, file)
    file.problems.raise_any()
    limit = Option("turn_limit", heading.turn_limit, f"1 to {MAX_TURNS}", "the turn after which the battle is scored")
    return attrs.evolve(scenario, settings=(*scenario.settings, limit))
