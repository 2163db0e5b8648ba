"""This module says what a ship's working systems add up to."""

from sim.core.rule import NOBODY, rule
from sim.fullthrust.rules.arcs import MOST_ARCS, arcs_of
from sim.fullthrust.rules.rows import BAND, BANDS, Defence
from sim.fullthrust.rules.systems import (
    BEAMS,
    BOLTS,
    GUNS,
    JAMMERS,
    MAGAZINES,
    MISSILES,
    NEEDLES,
    RACKS,
    SALVOS,
    SCATTERGUNS,
    Kind,
    is_among,
    kinds_of,
)
from sim.fullthrust.rules.weapons import SIXTHS, band_of, beam_mean
from sim.fullthrust.state.ship import (
    BASIC,
    ENHANCED,
    SUPERIOR,
    Ship,
    System,
    bears,
    count_working,
    is_repairable,
    is_working,
)
from sim.space.craft import Berth

ANY_NUMBER = 1000  # of friends, which an advanced ADFC guards
DEFENDERS = kinds_of(Kind.PDAF, Kind.ADAF, Kind.PDS, Kind.SCATTERGUN)
SALVO_RANGE, EXTENDED_RANGE = 24.0, 36.0
HANGARS, DOCKS = int(Berth.FIGHTER_BAY), int(Berth.COLLAR)


@rule
def update_capabilities(ship: Ship) -> None:
    """Call it whenever a system is lost, mended or used up."""
    armament = ship.armament
    add_up_fittings(ship)
    ship.thrust, ship.reach, ship.guns, ship.first_gun, ship.end_of_guns = 0, 0.0, 0, 0, 0
    armament.revision += 1
    for index in range(MOST_ARCS * BANDS):
        armament.beam_dice[index], armament.unscreened[index] = 0, 0
    able = GUNS if armament.fire_controls > 0 else SCATTERGUNS
    for number, system in enumerate(ship.systems[: ship.system_count]):
        if system.kind == Kind.DRIVE and is_working(system):
            ship.thrust = ship.full_thrust if system.hits == 0 else ship.full_thrust // 2
        elif is_among(system.kind, able) and is_working(system):
            ship.first_gun, ship.end_of_guns = ship.first_gun if ship.guns != 0 else number, number + 1
            add_gun(ship, system)
    ship.is_disabled = ship.thrust == 0 and ship.full_thrust > 0
    ship.can_move = ship.thrust > 0 or (ship.is_disabled and ship.needs_repair) or ship.is_fighter_group
    add_up_ordnance(ship)


@rule
def add_up_fittings(ship: Ship) -> None:
    working, screens, advanced, parties, hangars, controls, guards = 0, 0, 0, 0, 0, 0, 0
    ship.needs_repair, ship.is_out_of_control, ship.is_changed = False, False, False
    for system in ship.systems[: ship.system_count]:
        kind = system.kind
        ship.needs_repair |= is_repairable(system)
        ship.is_out_of_control |= kind == Kind.BRIDGE and not is_working(system)
        if is_working(system):
            working |= 1 << (kind + 0)
            screens, advanced = screens + (kind == Kind.SCREEN), advanced + (kind == Kind.ADVANCED_SCREEN)
            parties, hangars = parties + (kind == Kind.DAMAGE_CONTROL), hangars + (kind == Kind.HANGAR)
            controls += (kind == Kind.FIRE_CONTROL) + 2 * (kind == Kind.ADVANCED_FIRE_CONTROL)
            guards += (kind == Kind.ADFC) + ANY_NUMBER * (kind == Kind.ADVANCED_ADFC)
    ship.screens, ship.advanced_screens, ship.parties, ship.area_controls = (
        screens + advanced,
        advanced,
        parties,
        guards,
    )
    ship.hangars[HANGARS].room = hangars
    ship.scanners = ship.armament.fire_controls = controls
    ship.can_sweep, ship.has_jump_drive = is_among(Kind.MINESWEEPER, working), is_among(Kind.FTL_DRIVE, working)
    ship.has_shroud = is_among(Kind.VAPOUR_SHROUD, working)
    ship.has_ecm, ship.has_area_ecm = working & JAMMERS != 0, is_among(Kind.AREA_ECM, working)
    ship.sensors = ENHANCED if is_among(Kind.ENHANCED_SENSORS, working) else BASIC
    ship.sensors = SUPERIOR if is_among(Kind.SUPERIOR_SENSORS, working) else ship.sensors


@rule
def add_gun(ship: Ship, weapon: System) -> None:
    """Where its own bands are not the usual ones, it counts as it would in the middle of each."""
    gun, armament, arcs = ship.models[weapon.model], ship.armament, 0
    ship.guns |= 1 << (weapon.kind + 0)
    for arc in arcs_of(ship.edition):
        arcs |= 1 << arc % MOST_ARCS if bears(ship, weapon, arc) else 0
    ship.reach = max(ship.reach, gun.inches if arcs != 0 else 0.0)
    for band in range(0 if is_among(weapon.kind, NEEDLES) else BANDS):
        own_band = band_of(gun, min(gun.inches, (band + 0.5) * BAND))
        if band * BAND >= gun.inches or own_band >= gun.bands_at_will:
            break
        mean, is_beam = gun.weights[own_band] * gun.means[0], is_among(weapon.kind, BEAMS)
        sixths = SIXTHS * mean // beam_mean(ship.edition, 0) if is_beam else 0
        for arc in range(MOST_ARCS):
            armament.beam_dice[arc * BANDS + band] += sixths * (arcs >> arc & 1)
            armament.unscreened[arc * BANDS + band] += 0 if is_beam else mean * (arcs >> arc & 1)


@rule
def add_up_ordnance(ship: Ship) -> None:
    armament, has_any, has_loads = ship.armament, False, False
    armament.salvo_arcs, armament.salvo_range, armament.missiles, armament.mines = 0, 0.0, 0, 0
    armament.point_defence, armament.scatterguns, armament.bolts = 0, 0, 0
    for arc in range(MOST_ARCS):
        armament.ready_bolts[arc] = 0
    for system in ship.systems[: ship.system_count]:
        has_any |= is_among(system.kind, SALVOS | MISSILES)
        if not is_working(system):
            continue
        has_loads |= is_among(system.kind, MISSILES | RACKS | MAGAZINES)
        is_a_guard = system.model != NOBODY and ship.models[system.model].defence == Defence.AS_PDS
        armament.point_defence += 1 if is_among(system.kind, DEFENDERS) or is_a_guard else 0
        armament.scatterguns += 1 if system.kind == Kind.SCATTERGUN else 0
        armament.missiles += 1 if is_among(system.kind, MISSILES) else 0
        armament.mines += system.load if system.kind == Kind.MINELAYER else 0
        if is_among(system.kind, SALVOS) and salvo_range(ship, system) > 0:
            armament.salvo_arcs |= system.arcs
            armament.salvo_range = max(armament.salvo_range, salvo_range(ship, system))
        elif is_among(system.kind, BOLTS) and armament.fire_controls > 0:
            add_bolt(ship, system)
    armament.is_spent = has_any and not has_loads


@rule
def add_bolt(ship: Ship, launcher: System) -> None:
    gun = ship.models[launcher.model]
    ship.armament.bolts, ship.reach = ship.armament.bolts + gun.figures[0], max(ship.reach, gun.inches)
    for arc in arcs_of(ship.edition):
        is_ready = launcher.timer == 0 and bears(ship, launcher, arc)
        ship.armament.ready_bolts[arc % MOST_ARCS] += gun.figures[0] if is_ready else 0


@rule
def salvo_range(ship: Ship, launcher: System) -> float:
    """Return a launcher's range with its best load; 0 with none or no charge, or with no fire control.

    Ours: any magazine feeds any launcher.
    """
    if ship.armament.fire_controls == 0:
        return 0.0
    if is_among(launcher.kind, BOLTS):
        return ship.models[launcher.model].inches if launcher.timer == 0 else 0.0
    if launcher.kind != Kind.SALVO_LAUNCHER:
        return EXTENDED_RANGE if launcher.kind == Kind.ER_SALVO_RACK else SALVO_RANGE
    if count_working(ship, Kind.ER_MAGAZINE) > 0:
        return EXTENDED_RANGE
    return SALVO_RANGE if count_working(ship, Kind.MAGAZINE) > 0 else 0.0
