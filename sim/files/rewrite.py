"""This module holds a scenario's data written afresh, a ship to a table: as its players have set it up,
or as a battle has left it.
"""

from collections.abc import Iterable, Mapping, Sequence

from sim.core.entries import Table
from sim.core.names import listed, plainly_keyed, printable
from sim.core.problems import refusal
from sim.core.scenario import Mine, Place, Scenario
from sim.files.records import Record
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.orders.plan import Plan


def deployed(scenario: Scenario, plans: Iterable[Plan], mine_stock: tuple[int, ...] = ()) -> Scenario:
    """Return the scenario with what these files set up.

    Of two that place one ship the first counts, unless it places all and a team-mate's names her.
    Team-mates' mines add up.
    """
    plans = [plan for plan in plans if plan.set_up]
    if not plans:
        return scenario
    tables, sites = _ship_tables(scenario), dict[tuple[int, int], Place]()
    for plan in reversed(plans):
        sites |= plan.set_up.buildings
        for unit, place in places_of(plan, plans).items():
            tables[unit].pop("heading", None)
            tables[unit] |= scenario.place_table(place)
    laid = [mine for mines in reversed(layings_of(plans).values()) for mine in mines]
    for side, stock in enumerate(mine_stock or scenario.mine_stock):
        if (count := sum(mine.side == side for mine in laid)) > stock:
            files = listed(
                printable(each.file) for each in plans[::-1] if any(m.side == side for m in each.set_up.mines)
            )
            raise refusal(f"too many mines: {files} lay {count:,} between them, and the side has {stock:,}")
    laying = {mine.side for mine in laid}
    mines = [mine for mine in scenario.mines if mine.side not in laying] + laid
    data = scenario.with_buildings(_with_forces(scenario, tables, mines), sites)
    return scenario_from_data(scenario.name, data, f"the set-up in {listed(printable(plan.file) for plan in plans)}")


def places_of(plan: Plan, plans: Sequence[Plan]) -> dict[int, Place]:
    """Return where a file puts ships, less those that it places as one of all and that a team-mate names."""
    others = {unit for each in plans if each.hand != plan.hand for unit in each.set_up.named} - plan.set_up.named
    return {unit: place for unit, place in plan.set_up.places.items() if unit not in others}


def layings_of(plans: Iterable[Plan]) -> dict[tuple[str, int], tuple[Mine, ...]]:
    """Return each player's mines, by hand and side. Of two files from one hand, the first counts."""
    layings: dict[tuple[str, int], tuple[Mine, ...]] = {}
    for plan in plans:
        for side in sorted({mine.side for mine in plan.set_up.mines}):
            layings.setdefault((plan.hand or "", side), tuple(mine for mine in plan.set_up.mines if mine.side == side))
    return layings


def survivors(record: Record) -> Table:
    """A side may be left with no ships."""
    scenario, snapshot = record.scenario, record.turns[-1].snapshot
    if "sides" not in plainly_keyed(scenario.heading.data):
        raise refusal("only the survivors of a single battle can be carried on, and this is a series")
    survivor, listed_as, tables = game_of(scenario).survivor, _ship_tables(scenario), {}
    for unit in range(len(scenario.units)):
        table = listed_as.get(unit, {"name": scenario.units[unit].name})
        if (new := survivor(scenario, snapshot.units, unit, snapshot.turn, table)) is not None:
            tables[unit] = new
    data = scenario.carried_on(_with_forces(scenario, tables, snapshot.live_mines(scenario.mines)), snapshot)
    return data | {"briefing": f"The survivors of {scenario.title}, after turn {snapshot.turn}."}


def _ship_tables(scenario: Scenario) -> dict[int, Table]:
    """Return each ship's table, by unit."""
    tables: dict[int, Table] = {}
    units = filter(scenario.is_listed, range(len(scenario.units)))
    for side in (side for battle in _battles(scenario) for side in battle["sides"]):
        for ship in map(plainly_keyed, plainly_keyed(side)[f"{scenario.vocabulary.noun}s"]):
            rest = {key: value for key, value in ship.items() if key not in ("name", "names", "step")}
            for _ in ship.get("names") or [ship["name"]]:
                unit = next(units)
                place = scenario.place_table(scenario.place_of(unit)) if "position" in ship else {}
                tables[unit] = {"name": scenario.units[unit].name} | rest | place
    return tables


def _battles(scenario: Scenario) -> list[Table]:
    """Return the data of each battle in a series, or else the scenario's own."""
    data = plainly_keyed(scenario.heading.data)
    return list(map(plainly_keyed, data.get("battles", [data])))


def _with_forces(scenario: Scenario, tables: Mapping[int, Table], mines: Sequence[Mine]) -> Table:
    data, battles = plainly_keyed(scenario.heading.data), _battles(scenario)
    casts: list[dict[int, Table]] = [{} for _ in battles]
    for unit, table in tables.items():
        casts[scenario.battle_of(unit)][unit] = table
    battles = [_manned(scenario, battle, cast, mines) for battle, cast in zip(battles, casts, strict=True)]
    return data | {"battles": battles} if "battles" in data else battles[0]


def _manned(scenario: Scenario, battle: Table, tables: Mapping[int, Table], mines: Sequence[Mine]) -> Table:
    force, sides = f"{scenario.vocabulary.noun}s", list[Table]()
    for number, side in enumerate(map(plainly_keyed, battle["sides"])):
        laid = [[mine.x, mine.y] for mine in mines if mine.side == number]
        ships = [table for unit, table in tables.items() if scenario.units[unit].side == number]
        rest = {key: value for key, value in side.items() if key not in (force, "mines", "mine_rows")}
        sides.append(rest | ({"mines": laid} if laid else {}) | {force: ships})
    return battle | {"sides": sides}
