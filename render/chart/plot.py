"""This module writes a turn as data from which a browser can draw it. It has no rule to apply."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from render.chart.fire import barrages
from render.chart.marks import marks_of
from sim.battle.seen import is_out_of_sight, is_veiled
from sim.campaigns.assault.scenario import AssaultScenario
from sim.campaigns.assault.state import AssaultSnapshot
from sim.core.advice import Spot
from sim.core.contacts import contact_name
from sim.core.status import Status
from sim.files.records import Record
from sim.ground.events import Moved
from sim.ground.state.grid import centre_of, hex_at
from sim.ground.state.piece import GroundSnapshot
from sim.ground.state.scenario import GroundScenario
from sim.space.events import LegFlown
from sim.space.field import Effect
from sim.space.objectives import Aim
from sim.space.obstacles import centre_on
from sim.space.scenario import NavalScenario

Data = dict[str, Any]
FAR = 5000  # inches, for the open end of a band


def spot(at: Spot) -> list[float]:
    return [round(at[0], 3) + 0.0, round(at[1], 3) + 0.0]


def key_of(record: Record, unit: int) -> str:
    """Every side that knows of a unit has the same key for it, whatever it knows it as."""
    contact = record.turns[-1].snapshot.units[unit].contact
    return contact_name(record.scenario.contact_word, contact) if contact else record.units[unit].name


def chart_of(record: Record) -> Data:
    """Return the field after the last turn, and how that turn went."""
    turn, scenario = len(record.turns) - 1, record.scenario
    paths, mines = _paths(record), record.turns[-1].snapshot.live_mines(scenario.mines)
    units = {
        key_of(record, n): _unit(record, n, paths.get(n, [])) for n in range(len(record.units)) if _is_shown(record, n)
    }
    volleys = (each for barrage in barrages(record, turn) for each in barrage.volleys)
    fire = [[key_of(record, each.ship), key_of(record, each.target), each.rolled] for each in volleys]
    marks = [[key_of(record, each.unit), each.kind.value[0]] for each in marks_of(record) if each.turn == turn]
    return {
        "units": units,
        "fire": [each for each in fire if each[0] in units and each[1] in units],
        "marks": [each for each in marks if each[0] in units],
        "mines": [[each.side, *spot(record.scenario.spot_of_mine(each))] for each in mines],
        "regions": list(_regions(scenario, turn)) if isinstance(scenario, NavalScenario) else [],
        "hexes": list(_hexes(record)),
    }


def known_to_all(charts: Sequence[Data]) -> Data:
    """Keep only what is in every side's chart, in an order that tells nothing.

    A unit is as the side that knows least has it. To compare accounts would tell where that side guesses right.
    One whose damage is veiled stays a contact, or its owner would learn that the enemy had identified it.
    """
    keys, units = sorted(set.intersection(*(set(each["units"]) for each in charts))), dict[str, Data]()
    for key in keys:
        accounts = (each["units"][key] for each in charts)
        units[key] = min(accounts, key=lambda unit: (unit["name"] != key, unit["hull"] is not None))
        if units[key]["hull"] is None:
            units[key] = units[key] | {"name": key, "kind": "contact", "design": ""}
    lists = {}
    for name in ("fire", "marks", "mines", "regions", "hexes"):
        first, *others = ({repr(item): item for item in each[name]} for each in charts)
        lists[name] = [first[text] for text in sorted(first) if all(text in each for each in others)]
    lists["fire"] = [each for each in lists["fire"] if each[0] in units and each[1] in units]
    lists["marks"] = [each for each in lists["marks"] if each[0] in units]
    return {"units": units, **lists}


def _is_shown(record: Record, unit: int) -> bool:
    """It is on the field, or has just left it, or is about to come in."""
    now, was = record.turns[-1].snapshot.units[unit], record.turns[-2:][0].snapshot.units[unit]
    is_due = now.status == Status.WAITING and not record.scenario.is_off_board(unit) and len(record.turns) == 1
    is_due &= not record.scenario.battle_of(unit)
    return (now.on_field or was.on_field or is_due) and not is_out_of_sight(record, unit, now)


def _unit(record: Record, number: int, path: list[Spot]) -> Data:
    unit, state = record.units[number], record.turns[-1].snapshot.units[number]
    facing = getattr(state, "facing", None)
    is_veiled_now = is_veiled(record, -1, number)
    return {
        "name": unit.name,
        "side": unit.side,
        "controller": state.controller,
        "kind": unit.kind,
        "design": "" if unit.fighters else unit.design,
        "status": state.word,
        "is_gone": not state.on_field and state.status != Status.WAITING,
        "at": spot(state.spot),
        "heading": 30 * getattr(state, "course", 0) if facing is None else 60 * facing,
        "hull": None if is_veiled_now else [max(0, unit.hull - state.damage), unit.hull],
        "path": [spot(each) for each in path],
    }


def _paths(record: Record) -> Mapping[int, list[Spot]]:
    paths: dict[int, list[Spot]] = {}
    for event in record.turns[-1].events:
        if isinstance(event, LegFlown):
            paths.setdefault(event.ship, [(event.x, event.y)]).append((event.to_x, event.to_y))
        elif isinstance(event, Moved):
            paths.setdefault(event.unit, []).extend(centre_of(hex_at(*each)) for each in event.path)
    return paths


def _regions(scenario: NavalScenario, turn: int) -> Iterator[Data]:
    """Each is a disc, or a box from its south-west corner to its north-east."""
    field = scenario.field
    for each in field.regions:
        if each.is_band and each.effect == Effect.CORONA:
            yield {"kind": each.effect.word, "name": each.name, "box": [-FAR, -FAR, min(FAR, each.up_to), FAR]}
        elif not each.is_band:
            yield {
                "kind": each.effect.word,
                "name": each.name,
                "at": spot(centre_on(each, turn)),
                "radius": each.radius,
            }
    if field.has_edges and all(
        map(math.isfinite, box := [field.edges.west, field.edges.south, field.edges.east, field.edges.north])
    ):
        yield {"kind": "table", "name": "", "box": box}
    for aim in (each for each in scenario.objectives if each.aim in (Aim.DELIVER, Aim.HOLD) and each.port < 0):
        yield {"kind": "objective", "name": aim.name, "at": spot((aim.x, aim.y)), "radius": aim.radius}


def _hexes(record: Record) -> Iterator[list[Any]]:
    """Each has its centre, its terrain, its level and any name."""
    scenario, snapshot = record.scenario, record.turns[-1].snapshot
    if isinstance(scenario, GroundScenario):
        ground = cast(GroundSnapshot, snapshot)
        stage = scenario.stages[ground.stage].laid_out(cast(GroundSnapshot, record.turns[0].snapshot).layout)
        fallen = tuple(
            each.hex for each, harm in zip(stage.structures, ground.structures, strict=False) if harm >= each.strength
        )
        names = {each.hex: each.label for each in ground.markers}
        for at, cell in stage.board.with_rubble(fallen).cells.items():
            yield [*spot(centre_of(at)), cell.terrain.word, cell.level, names.get(at, "")]
    elif isinstance(scenario, AssaultScenario):
        chart, holders = scenario.campaign_map, cast(AssaultSnapshot, snapshot).holders
        towns = {
            each.hex: f"{each.name} ({scenario.sides[side]})"
            for each, side in zip(scenario.settlements, holders, strict=False)
        }
        for at in chart.names:
            land = chart.surface[at].word if at in chart.surface else "space"
            yield [*spot(centre_of(at)), land, 0, towns.get(at, chart.names[at] * (at in chart.orbits))]
