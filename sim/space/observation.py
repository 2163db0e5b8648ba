"""This module says what the naval games share in observing: a scenario is written again with only what
a side knows, and read.
"""

import functools
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import attrs

from sim.core.contacts import contact_name
from sim.core.entries import Entry, Table, place_data
from sim.core.knowledge import Knowledge
from sim.core.names import fold, plainly_keyed
from sim.core.problems import Problems
from sim.core.scenario import MAX_TURNS, Heading, Unit
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.space.scenario import CraftState, NavalScenario, NavalSnapshot

NavalScenarioT = TypeVar("NavalScenarioT", bound=NavalScenario)
SnapshotT = TypeVar("SnapshotT", bound=NavalSnapshot)
StateT = TypeVar("StateT", bound=CraftState)
PUBLIC_KEYS = ("title", "rules", "briefing", "turn_limit", "options", "field", "scoring", "victory")
PUBLIC_SIDE_KEYS = ("name", "team", "objectives", "mines", "mine_rows")
YET_TO_COME = "Unseen force"
"""A side of which no craft is known is given one of this name that never arrives, since the battle goes on."""


class Known(NamedTuple):
    """This is another side's craft, as far as it is known."""

    unit: int
    name: str
    knowledge: Knowledge


def known_craft(scenario: NavalScenario, snapshot: Snapshot, side: int) -> list[Known]:
    """List them by contact number, since the order of the scenario's file would tell which is which."""
    states, found = snapshot.units, []
    others = (number for number, unit in enumerate(scenario.units) if unit.side != side)
    for unit in sorted(others, key=lambda unit: (states[unit].contact, scenario.units[unit].name)):
        if (knowledge := scenario.knowledge(states, unit, side)) > Knowledge.NONE:
            as_contact = contact_name(scenario.contact_word, states[unit].contact)
            found.append(
                Known(unit, as_contact if knowledge is Knowledge.CONTACT else scenario.units[unit].name, knowledge)
            )
    taken = {fold(unit.name) for unit in scenario.units if unit.side == side}
    taken |= {fold(each.name) for each in found if each.knowledge > Knowledge.CONTACT}
    return [
        each._replace(name=unused_name(each.name, taken)) if each.knowledge is Knowledge.CONTACT else each
        for each in found
    ]


def unused_name(name: str, taken: Iterable[str]) -> str:
    return unused_name(f"{name}'", taken) if fold(name) in taken else name


def known_data(scenario: NavalScenario, side: int, tables: Mapping[int, Table], yet_to_come: Table) -> Table:
    """Return a scenario's public keys and a side's own forces, with these tables for the craft of other sides."""
    data, sides = _without_secrets(scenario, side), []
    taken = {fold(unit.name) for unit in scenario.units if unit.side == side}
    for number, table in enumerate(map(plainly_keyed, data["sides"])):
        ships = [each for unit, each in tables.items() if scenario.units[unit].side == number]
        unseen = yet_to_come | {"name": unused_name(YET_TO_COME + "'" * number, taken), "arrival_turn": MAX_TURNS}
        public = {key: table[key] for key in PUBLIC_SIDE_KEYS if key in table} | {"ships": ships or [unseen]}
        sides.append({key: value for key, value in table.items() if key != "missiles"} if number == side else public)
    return {key: data[key] for key in PUBLIC_KEYS if key in data} | {"sides": sides}


def _without_secrets(scenario: NavalScenario, side: int) -> Table:
    """Return a scenario's data with no sign of the other sides' secret objectives."""
    data, sides = plainly_keyed(scenario.heading.data), []
    for number, table in enumerate(map(plainly_keyed, data["sides"])):
        known = [
            each for each in table.pop("objectives", ()) if number == side or not plainly_keyed(each).get("secret")
        ]
        sides.append(table | ({"objectives": known} if known else {}))
    return data | {"sides": sides}


def in_the_open(read: Callable[[Heading, Entry], NavalScenarioT], truth: NavalScenarioT, side: int) -> NavalScenarioT:
    """Return what a side knows of a scenario with no fog of war."""
    if not any(each.is_secret and each.side != side for each in truth.objectives):
        return truth
    known = read_again(read, truth, _without_secrets(truth, side))
    return attrs.evolve(known, heading=attrs.evolve(truth.heading, data=known.heading.data))


def with_known_progress(snapshot: SnapshotT, known: NavalScenario) -> SnapshotT:
    names = known.objective_names
    return attrs.evolve(
        snapshot, progress=tuple(each for each in snapshot.progress if (each.side, each.objective) in names)
    )


def only(catalogue: Mapping[str, Any], names: Iterable[str]) -> Table:
    """Return the designs or weapons with these names, in the order that they had, on which bays' numbers depend."""
    wanted = set(map(fold, names))
    return {name: catalogue[name] for name in catalogue if fold(name) in wanted}


def read_again(read: Callable[[Heading, Entry], NavalScenarioT], like: NavalScenarioT, data: Table) -> NavalScenarioT:
    about = like.heading
    heading = about.name, about.title, about.rules, about.briefing, about.turn_limit
    scenario = cast(NavalScenarioT, _read(read, heading, json.dumps(data)))
    return attrs.evolve(scenario, settings=like.settings, warnings=())


@functools.lru_cache(maxsize=16)
def _read(
    read: Callable[[Heading, Entry], NavalScenario], about: tuple[str, str, str, str, int], text: str
) -> NavalScenario:
    (name, title, rules, briefing, limit), data, problems = about, json.loads(text), Problems(is_of_a_part=True)
    heading = Heading(
        name=name, title=title, rules=rules, briefing=briefing, credit="", stand_ins=(), turn_limit=limit, data=data
    )
    scenario = read(heading, place_data(data, "what the side knows", problems))
    problems.raise_any()
    return scenario


def numbers_in(known: NavalScenario, truth: NavalScenario, side: int, craft: Sequence[Known]) -> dict[int, int]:
    names = {number: unit.name for number, unit in enumerate(truth.units) if unit.side == side}
    names |= {each.unit: each.name for each in craft}
    numbers = {unit.name: number for number, unit in enumerate(known.units)}
    return {unit: numbers[name] for unit, name in names.items()}


def with_contacts(scenario: NavalScenarioT, contacts: Mapping[int, tuple[str, int]]) -> NavalScenarioT:
    """Return it with no design or points given for these units, but only a kind and the hull that is usual for that."""
    units = list(scenario.units)
    for number, (kind, hull) in contacts.items():
        units[number] = Unit(units[number].name, units[number].side, "", kind, 0, hull)
    return attrs.evolve(scenario, units=tuple(units))


def out_of_sight(states: Sequence[StateT], scenario: NavalScenario, side: int) -> tuple[StateT, ...]:
    """Return a scenario's opening states with those of the other sides not yet on the field."""
    return tuple(
        state if unit.side == side else attrs.evolve(state, status=Status.WAITING, on_field=False)
        for unit, state in zip(scenario.units, states, strict=True)
    )


def as_sensed(states: Sequence[StateT], blank: Sequence[StateT], scenario: NavalScenario, side: int) -> list[StateT]:
    """Return the states that a side sees, without what no one field keeps from it.

    It is not told what others have identified, where a craft will arrive, or what befalls one inside its carrier.
    """
    sensed = []
    for number, state in enumerate(states):
        knowledge = scenario.knowledge(states, number, side)
        is_veiled, is_own = knowledge is not Knowledge.WHOLE, scenario.units[number].side == side
        seen = state
        if is_veiled and not state.is_in_sight and not state.contact:
            seen = blank[number]
        elif is_veiled and state.aboard is not None:
            host = states[state.aboard]
            status = Status.CARRIED if host.status == Status.ACTIVE else host.status
            seen = attrs.evolve(state, status=status, x=host.x, y=host.y, course=host.course, speed=host.speed)
        is_identified = not is_own and state.is_identified_by(side)
        sensed.append(attrs.evolve(seen, is_identified=is_identified, identified_by=()))
    return sensed
