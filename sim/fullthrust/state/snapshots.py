"""This module converts between a ship's record sheet and its state as a record holds it."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

from sim.core.contacts import SERIES
from sim.core.names import quote
from sim.core.rule import NOBODY
from sim.fullthrust.rules.arcs import EVERY_ARC
from sim.fullthrust.rules.designs.design import KINDS, Design
from sim.fullthrust.rules.fighters.hangars import MOST_HANGARS_OF_A_WARSHIP
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.systems import GUNS, TIMED, Kind, is_among
from sim.fullthrust.rules.weapons import Armament
from sim.fullthrust.state.capabilities import DOCKS, update_capabilities
from sim.fullthrust.state.scenario import FleetScenario, GroupState, Placement, ShipState
from sim.fullthrust.state.ship import ENDLESS, Group, Ship, System, is_working, knock_out, losses_of
from sim.space.sensors import dealings_of, harm_in, identifiers_of

LONGEST_TIMER = 6


def fit_out(
    design: Design,
    lost: Iterable[str],
    needled: Iterable[str] = (),
    loads: Sequence[int] = (),
    timers: Sequence[int] = (),
) -> list[System]:
    """Return a ship's systems, so worn. Raise ValueError for a loss, a load or a timer that it cannot have."""
    systems = [_new_system(design, each) for each in design.systems]
    timed = [system for system in systems if is_among(system.kind, TIMED)]
    if timers and (len(timers) != len(timed) or not all(0 <= turns <= LONGEST_TIMER for turns in timers)):
        raise ValueError(f"expected {len(timed)} timers, of at most {LONGEST_TIMER} turns")
    for system, turns in zip(timed, timers, strict=False):
        system.timer = turns
    loaded = [system for system in systems if system.load != ENDLESS]
    if loads and (len(loads) != len(loaded) or not all(0 <= n <= s.load for n, s in zip(loads, loaded, strict=False))):
        raise ValueError(f"expected {len(loaded)} loads, of at most {[system.load for system in loaded]}")
    for system, load in zip(loaded, loads, strict=False):
        system.load = load
    for name in lost:
        found = next((system for system in systems if is_working(system) and str(system.fitting) == name), None)
        if found is None:
            raise ValueError(f"it has no working {quote(name)} to lose")
        knock_out(found)
    for name in needled:
        found = next((each for each in systems if each.hits > each.needled and str(each.fitting) == name), None)
        if found is None:
            raise ValueError(f"it has not lost a {quote(name)}")
        found.needled += 1
    return systems


def _new_system(design: Design, fitting: Fitting) -> System:
    model, load = design.models.index(fitting.weapon) if fitting.weapon else NOBODY, fitting.load or ENDLESS
    arcs = fitting.arcs or (EVERY_ARC if fitting.weapon and is_among(fitting.kind, GUNS) else 0)
    return System(fitting, fitting.kind, arcs, model, load=load, full_load=load)


def wear_of(systems: Sequence[System]) -> dict[str, Any]:
    """Return the fields of a state from which fit_out makes these again."""
    is_full = all(system.load == system.full_load for system in systems)
    timers = tuple(system.timer for system in systems if is_among(system.kind, TIMED))
    return {
        "lost": losses_of(systems),
        "needled": tuple(str(system.fitting) for system in systems for _ in range(system.needled)),
        "loads": () if is_full else tuple(system.load for system in systems if system.load != ENDLESS),
        "timers": timers if any(timers) else (),
    }


def layers_left(design: Design, state: ShipState) -> list[int]:
    """Where only the total lost is known, it comes off the outermost first."""
    lost = state.layers_lost or [
        min(boxes, max(0, state.armour_lost - sum(design.layers[layer + 1 :])))
        for layer, boxes in enumerate(design.layers)
    ]
    left = [boxes - gone for boxes, gone in zip(design.layers, lost, strict=True)]
    if sum(lost) != state.armour_lost or min([*left, *lost], default=0) < 0:
        raise ValueError("its armour cannot have been lost so")
    return left


def ship_at(scenario: FleetScenario, number: int, state: ShipState) -> Ship:
    unit, placement, options = scenario.units[number], scenario.ships[number], scenario.options
    if not 0 <= state.damage <= unit.hull - state.on_field or not 0 <= state.armour_lost <= placement.design.armour:
        raise ValueError(f"{unit.name} cannot have {state.damage} damage")
    if (state.group is None) != (placement.state.group is None):
        raise ValueError(f"{unit.name} is no {'fighter group' if state.group else 'ship'}")
    dx, dy = state.drift if options.vector_movement else (0.0, 0.0)
    ship = Ship(
        id=number,
        side=unit.side,
        controller=state.controller,
        ordered_by=state.controller,
        status=state.status,
        on_field=state.on_field,
        arrival_turn=placement.arrival_turn,
        by_jump_point=placement.by_jump_point,
        x=state.x,
        y=state.y,
        course=state.course,
        speed=state.speed,
        is_on_vector=options.vector_movement,
        dx=dx,
        dy=dy,
        carrier=NOBODY if state.carrier is None else state.carrier,
        damage=state.damage,
        lapsed_strikes=state.lapsed_strikes,
        identified_by=identifiers_of(state),
        contact=state.contact,
        harm_by=harm_in(state),
        is_called=state.is_called,
        first_carrier=NOBODY if placement.state.carrier is None else placement.state.carrier,
        series=SERIES.index("F" if state.group else "S"),
        edition=options.edition,
        armament=Armament(options.edition),
        kind=KINDS.index(unit.kind),
        points=unit.points,
        hull=unit.hull,
        rows_checked=state.rows_checked,
        fires_aft=options.aft_fire,
        **(_as_group(placement, state.group) if state.group else _as_ship(placement, state)),
    )
    ship.hangars[DOCKS].room = 0 if state.group else placement.design.docks
    update_capabilities(ship)
    return ship


def _as_ship(placement: Placement, state: ShipState) -> dict[str, Any]:
    design = placement.design
    systems = fit_out(design, state.lost, state.needled, state.loads, state.timers)
    return {
        "size": design.size_group,
        "rows": design.rows,
        "armour": design.armour,
        "armour_lost": state.armour_lost,
        "layers": layers_left(design, state),
        "full_layers": design.layers,
        "layer_count": len(design.layers),
        "mass": design.mass,
        "has_advanced_drive": design.has_advanced_drive,
        "has_timers": any(is_among(system.kind, TIMED) for system in systems),
        "has_plain_guns": not any(each.own_name for each in design.fittings),
        "models": tuple(weapon.gun for weapon in design.models),
        "crew": design.crew,
        "troops_lost": state.troops_lost,
        "is_merchant": design.is_merchant,
        "is_carrier": sum(system.kind == Kind.HANGAR for system in systems) > MOST_HANGARS_OF_A_WARSHIP,
        "bound_for": NOBODY if placement.bound_for is None else placement.bound_for,
        "has_delivered": state.has_delivered,
        "damage_seen": state.damage_seen,
        "full_thrust": design.thrust,
        "full_screens": design.screens,
        "full_advanced_screens": design.count(Kind.ADVANCED_SCREEN),
        "systems": systems,
        "system_count": len(systems),
    }


def _as_group(placement: Placement, state: GroupState) -> dict[str, Any]:
    return {
        "is_fighter_group": True,
        "group": Group(placement.traits, state.home, state.endurance, state.turns_spent, state.balks),
        "ready_turn": state.ready_turn,
        "size": 0,
        "rows": 1,
        "full_thrust": 0,
        "systems": [],
        "system_count": 0,
    }


def state_of(ship: Ship) -> ShipState:
    group, is_layered = ship.group, ship.layer_count > 1 and ship.armour_lost > 0
    return ShipState(
        status=ship.status,
        controller=ship.controller,
        on_field=ship.on_field,
        x=ship.x,
        y=ship.y,
        damage=ship.damage,
        course=ship.course,
        speed=ship.speed,
        rows_checked=ship.rows_checked,
        contact=ship.contact,
        is_called=ship.is_called,
        lapsed_strikes=ship.lapsed_strikes,
        armour_lost=ship.armour_lost,
        layers_lost=tuple(map(operator.sub, ship.full_layers, ship.layers)) if is_layered else (),
        troops_lost=ship.troops_lost,
        damage_seen=ship.damage_seen,
        has_delivered=ship.has_delivered,
        vector=(ship.dx, ship.dy) if ship.is_on_vector else None,
        carrier=None if ship.carrier == NOBODY else ship.carrier,
        group=GroupState(
            home=group.home,
            endurance=group.endurance,
            turns_spent=group.turns_spent,
            balks=group.balks,
            ready_turn=ship.ready_turn,
        )
        if ship.is_fighter_group
        else None,
        **wear_of(ship.systems),
        **dealings_of(ship),
    )
