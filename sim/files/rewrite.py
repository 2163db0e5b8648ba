"""A scenario's data written afresh, a ship to a table: as its players have set it up, or as a battle has left it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sim.core.names import fold
from sim.core.scenario import Mine, Scenario
from sim.files.records import Record
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.orders.plan import Plan
from sim.space.survivors import Table, place_table


def deployed(scenario: Scenario, plans: Iterable[Plan]) -> Scenario:
    """With what these files set up. Where two place one ship, or lay one side's mines, the first counts."""
    set_ups = [plan.set_up for plan in plans if plan.set_up]
    if not set_ups:
        return scenario
    tables, mines = dict(enumerate(_ship_tables(scenario))), list(scenario.mines)
    for set_up in reversed(set_ups):
        for unit, place in set_up.places.items():
            tables[unit] |= place_table(place)
        laying = {mine.side for mine in set_up.mines}
        mines = [mine for mine in mines if mine.side not in laying] + set_up.mines
    return scenario_from_data(scenario.name, _with_forces(scenario, tables, mines), scenario.name)


def survivors(record: Record) -> Table:
    """A side may be left with no ships. The heat of set-up, which has been rolled for, is left out."""
    scenario, snapshot = record.scenario, record.turns[-1].snapshot
    survivor, tables = game_of(scenario).survivor, {}
    for unit, table in enumerate(_ship_tables(scenario)):
        if (new := survivor(scenario, snapshot.units, unit, snapshot.turn, table)) is not None:
            tables[unit] = new
    gone = set(snapshot.mines_gone)
    data = _with_forces(
        scenario, _carriers_first(tables), [mine for n, mine in enumerate(scenario.mines) if n not in gone]
    )
    if "field" in data:
        data["field"] = {key: value for key, value in _plain(data["field"]).items() if key != "setup_heat"}
    return data | {"briefing": f"The survivors of {scenario.title}, after turn {snapshot.turn}."}


def _plain(table: Table) -> Table:
    """With its keys as the manual spells them."""
    return {fold(key).replace(" ", "_"): value for key, value in table.items()}


def _ship_tables(scenario: Scenario) -> list[Table]:
    """By unit."""
    tables: list[Table] = []
    for side in _plain(scenario.heading.data)["sides"]:
        for ship in map(_plain, _plain(side)["ships"]):
            rest = {key: value for key, value in ship.items() if key not in ("name", "names", "step")}
            for _ in ship.get("names") or [ship["name"]]:
                unit = len(tables)
                place = place_table(scenario.place_of(unit)) if scenario.is_placed(unit) else {}
                tables.append({"name": scenario.units[unit].name} | rest | place)
    return tables


def _carriers_first(tables: Mapping[int, Table]) -> dict[int, Table]:
    """A craft is listed below its carrier, and small craft take their bays before fighters can."""
    carriers = {table["name"]: table.get("aboard") for table in tables.values()}

    def rank(unit: int) -> tuple[bool, bool, bool]:
        carrier = tables[unit].get("aboard")
        return (
            carrier is not None,
            carriers.get(carrier) is not None,
            carrier is not None and "fighters" in tables[unit],
        )

    return {unit: tables[unit] for unit in sorted(tables, key=rank)}


def _with_forces(scenario: Scenario, tables: Mapping[int, Table], mines: Sequence[Mine]) -> Table:
    data = _plain(scenario.heading.data)
    sides: list[dict[str, Any]] = []
    for number, side in enumerate(map(_plain, data["sides"])):
        laid = [[mine.x, mine.y] for mine in mines if mine.side == number]
        ships = [table for unit, table in tables.items() if scenario.units[unit].side == number]
        rest = {key: value for key, value in side.items() if key not in ("ships", "mines", "mine_rows")}
        sides.append(rest | ({"mines": laid} if laid else {}) | {"ships": ships})
    return data | {"sides": sides}
