"""This module writes a BattleSpace unit's record sheet."""

import functools
import itertools
from collections.abc import Iterator
from typing import cast

from rich.text import Text

from render.text.battlespace.briefing import whereabouts
from render.text.battlespace.sentences import system_name
from render.text.names import unit_name
from render.text.page import line
from render.text.sheet import Gauge, Icon, Sheet, Zone, merged, section, standing_of, title_of
from sim.battle.seen import SeenRecord, is_out_of_sight
from sim.battlespace.rules.arcs import (
    ARCS,
    ARCS_COVERING,
    BRACKETS,
    CAPITAL_RANGES,
    STANDARD_RANGES,
    Arc,
    as_flown,
    bracket_of,
    covers,
)
from sim.battlespace.rules.heat import sinks
from sim.battlespace.rules.parts import Facing, Kind, Place, System, WeaponType, is_capital_ship, is_large
from sim.battlespace.state.build import ship_at
from sim.battlespace.state.capabilities import max_thrust
from sim.battlespace.state.scenario import ShipState, TaskForceScenario
from sim.battlespace.state.ship import UNLIMITED, Bay, Frame, Ship
from sim.core.hexes import SECTORS
from sim.core.names import counted, with_counts
from sim.core.status import Status
from sim.files.records import Record

Parts = Iterator[Text | Gauge]


def sheet(record: Record, turn: int, number: int) -> Sheet:
    scenario = cast(TaskForceScenario, record.scenario)
    states = cast(tuple[ShipState, ...], record.turns[turn].snapshot.units)
    state = states[number]
    ship = ship_at(scenario, number, state)
    bays = [_bay(scenario, ship, index, bay) for index, bay in enumerate(ship.bays)]
    parts = [
        standing_of(record, number, state),
        *([line(whereabouts(state))] if state.on_field or state.status == Status.WAITING else []),
        *([line("Aboard ", unit_name(scenario, ship.carrier))] if state.status == Status.CARRIED else []),
        *_condition(scenario, ship),
        *(_fighters(scenario, ship) if ship.kind == Kind.SQUADRON else _hull(ship)),
        *_craft_aboard(record, number, states),
        *([section("Weapons: damage at short to extreme range")] if ship.bays else []),
        *bays,
    ]
    zones_show, icons = (
        "the standard damage of all that bears",
        [] if ship.kind == Kind.SQUADRON else list(_icons(ship, bays)),
    )
    return Sheet(title_of(record, number), parts, merged(_zones(scenario, ship)), zones_show, icons)


def _icons(ship: Ship, lines: list[Text]) -> Iterator[Icon]:
    for number, (bay, text) in enumerate(zip(ship.bays, lines, strict=True), 1):
        deck = 0 if bay.arc < Arc.LEFT_BROADSIDE else 1 if bay.arc < Arc.AFT_LEFT else 2
        yield Icon(str(number), text.plain, deck, not bay.weapons, _degrees_of(bay.arc))


@functools.cache
def _degrees_of(arc: int) -> tuple[tuple[float, float], ...]:
    sectors = (each for each in range(1 - SECTORS // 2, SECTORS // 2, 2) if covers(ARCS_COVERING[each], arc))
    return tuple(((sector - 1) * 360 / SECTORS, (sector + 1) * 360 / SECTORS) for sector in sectors)


def _condition(scenario: TaskForceScenario, ship: Ship) -> Parts:
    thrust = f", thrust {ship.thrust}/{max_thrust(ship)}" if ship.flying else ""
    yield line(f"{scenario.ships[ship.id].crew.word.capitalize()} crew{thrust}")
    troubles = {
        "Tumbling" if ship.is_tumbling else "Out of control": ship.is_out_of_control,
        "Shut down": ship.is_shut_down,
        f"Overburn {ship.overburn}": ship.overburn,
        "Rolled over": ship.is_rolled,
        f"Boarded: {ship.boarders} marine points to {ship.defenders}": ship.boarders,
        "K-F drive disabled": ship.full_drive and not ship.has_jump_drive,
    }
    yield from (line((words, "yellow")) for words, is_so in troubles.items() if is_so)
    if ship.troops:
        yield line(f"Carries {counted(ship.troops, 'marine point')}")
    if ship.charges_from and ship.has_jump_drive and ship.on_field:
        yield line("Drive charged" if ship.is_charged else f"Charging: rolls from turn {ship.charges_from}")


def _hull(ship: Ship) -> Parts:
    frame, is_capital = ship.frames[0], is_capital_ship(ship.kind)
    yield section(f"Armour, in {'capital' if is_capital else 'standard'} points")
    for facing in Facing:
        if frame.full_armour[facing]:
            name = facing.word if is_capital else facing.word.removeprefix("fore ")
            yield Gauge(name.capitalize(), frame.armour[facing], frame.full_armour[facing])
    yield Gauge("Structure", frame.structure, frame.full_structure)
    yield line(f"Heat capacity {sinks(frame)}" + ("" if is_large(ship.kind) else f", heat {frame.heat}"))
    yield from _criticals(frame)


def _fighters(scenario: TaskForceScenario, ship: Ship) -> Parts:
    yield section("Fighters: armour in capital points")
    for frame, design in zip(ship.frames, scenario.ships[ship.id].designs, strict=True):
        yield Gauge(design.name, frame.armour[Facing.NOSE], frame.full_armour[Facing.NOSE])
        if frame.place == Place.ABOARD and ship.on_field:
            yield line(("Still aboard", "dim"), indent=2)
        if frame.place != Place.LOST:
            yield from [line((f"Heat {frame.heat} over {sinks(frame)} sinks", "yellow"), indent=2)] * (frame.heat > 0)
            yield from _criticals(frame)


def _criticals(frame: Frame) -> Parts:
    hits = [system_name(system) for system in System if system != System.NOTHING for _ in range(frame.hits[system])]
    if hits:
        yield line((f"Critical hits: {', '.join(with_counts(hits))}", "yellow"), indent=2)


def _craft_aboard(record: Record, carrier: int, states: tuple[ShipState, ...]) -> Parts:
    is_enemy = isinstance(record, SeenRecord) and record.side != states[carrier].controller
    aboard = [
        unit_name(record.scenario, unit)
        for unit, state in enumerate(states)
        if state.carrier == carrier and state.status != Status.DESTROYED and not is_out_of_sight(record, unit, state)
    ]
    if aboard and not is_enemy:
        yield from (section("Aboard"), *aboard)


@functools.lru_cache(maxsize=4096)
def _title_of_bay(index: int, arc: int, mounts: tuple[tuple[str, int], ...]) -> str:
    names = with_counts(name for name, count in mounts for _ in range(count))
    return f"{index + 1}. {Arc(arc).word.capitalize()}: {', '.join(names)}"


def _bay(scenario: TaskForceScenario, ship: Ship, index: int, bay: Bay) -> Text:
    title = _title_of_bay(
        index, bay.arc, tuple((scenario.weapon_names[each.weapon], each.count) for each in bay.mounts)
    )
    if not bay.weapons:
        return line((title, "dim" if ship.flying == 0 else "dim strike"))
    volleys = [mount.volleys for mount in bay.mounts if mount.volleys != UNLIMITED]
    damage = "/".join(str(damage * bay.weapons) for damage in bay.damage)
    figures = f"{'stops missiles' if bay.type == WeaponType.ANTI_MISSILE else damage}, heat {bay.heat}"
    return line(title, (f"  {figures}" + (f", {counted(max(volleys), 'shot')}" if volleys else ""), "dim"))


def _zones(scenario: TaskForceScenario, ship: Ship) -> Iterator[Zone]:
    """Yield a ring for each range at which the bracket of any of its weapons changes."""
    width = 360 / SECTORS
    long_ranges = STANDARD_RANGES if scenario.options.has_short_ranges else CAPITAL_RANGES
    edges = {
        0,
        *(STANDARD_RANGES if any(ship.standard_power) else ()),
        *(long_ranges if any(ship.capital_power) else ()),
    }
    for near, far in itertools.pairwise(sorted(edges)):
        brackets = bracket_of(far, False), bracket_of(far, not scenario.options.has_short_ranges)
        by_arc = [
            sum(
                power[arc * BRACKETS + bracket]
                for power, bracket in zip((ship.standard_power, ship.capital_power), brackets, strict=True)
                if bracket < BRACKETS
            )
            for arc in range(ARCS)
        ]
        for sector in range(1 - SECTORS // 2, SECTORS // 2, 2):
            arcs = ARCS_COVERING[as_flown(sector % SECTORS, ship.is_rolled)]
            if damage := sum(power for arc, power in enumerate(by_arc) if covers(arcs, arc)):
                yield Zone((sector - 1) * width, (sector + 1) * width, near, far, damage)
