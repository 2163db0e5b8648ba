"""This module says what a ship's working systems add up to."""

from sim.core.rule import row, rule
from sim.fullthrust.rules.arcs import MOST_ARCS, arcs_of
from sim.fullthrust.rules.systems import BEAMS, GUNS, MISSILES, NEEDLES, SALVOS, Kind, is_among
from sim.fullthrust.rules.weapons import BANDS, BANDS_AT_WILL, figure_of, mean_damage, weapon_range
from sim.fullthrust.state.ship import Ship, System, bears, count_working, is_repairable, is_working
from sim.space.craft import Berth

SALVO_RANGE, EXTENDED_RANGE = 24.0, 36.0
HANGARS, DOCKS = int(Berth.FIGHTER_BAY), int(Berth.COLLAR)


@rule
def update_capabilities(ship: Ship) -> None:
    """Call it whenever a system is lost, mended or used up."""
    armament = ship.armament
    ship.screens = count_working(ship, Kind.SCREEN)
    ship.parties = count_working(ship, Kind.DAMAGE_CONTROL)
    ship.can_sweep = count_working(ship, Kind.MINESWEEPER) > 0
    ship.has_jump_drive = count_working(ship, Kind.FTL_DRIVE) > 0
    ship.hangars[HANGARS].room = count_working(ship, Kind.HANGAR)
    ship.scanners = armament.fire_controls = count_working(ship, Kind.FIRE_CONTROL)
    ship.thrust, ship.needs_repair, ship.reach, ship.guns = 0, False, 0.0, 0
    ship.first_gun, ship.end_of_guns = 0, 0
    armament.revision += 1
    for index in range(MOST_ARCS * BANDS):
        armament.beam_dice[index], armament.unscreened[index] = 0, 0
    for number, system in enumerate(ship.systems[: ship.system_count]):
        ship.needs_repair |= is_repairable(system)
        if system.kind == Kind.DRIVE and is_working(system):
            ship.thrust = ship.full_thrust if system.hits == 0 else ship.full_thrust // 2
        elif is_among(system.kind, GUNS) and is_working(system) and armament.fire_controls > 0:
            ship.first_gun, ship.end_of_guns = ship.first_gun if ship.guns != 0 else number, number + 1
            add_gun(ship, system)
    ship.is_disabled = ship.thrust == 0 and ship.full_thrust > 0
    ship.can_move = ship.thrust > 0 or (ship.is_disabled and ship.needs_repair) or ship.is_fighter_group
    add_up_ordnance(ship)


@rule
def add_gun(ship: Ship, gun: System) -> None:
    ship.guns |= 1 << (gun.kind + 0)
    for arc in arcs_of(ship.edition):
        if not bears(ship, gun, arc):
            continue
        place = arc % MOST_ARCS * BANDS
        ship.reach = max(ship.reach, weapon_range(ship.edition, gun.kind))
        for band in range(min(BANDS, row(BANDS_AT_WILL, gun.kind))):
            if is_among(gun.kind, BEAMS):
                ship.armament.beam_dice[place + band] += figure_of(ship.edition, gun.kind, band)
            elif not is_among(gun.kind, NEEDLES):
                ship.armament.unscreened[place + band] += mean_damage(ship.edition, gun.kind, band, 0)


@rule
def add_up_ordnance(ship: Ship) -> None:
    armament, has_any, has_loads = ship.armament, False, False
    armament.salvo_arcs, armament.salvo_range, armament.missiles, armament.mines = 0, 0.0, 0, 0
    armament.point_defence = 0
    for system in ship.systems[: ship.system_count]:
        has_any |= is_among(system.kind, SALVOS | MISSILES)
        if not is_working(system):
            continue
        has_loads |= system.load > 0 and system.kind != Kind.MINELAYER and not is_among(system.kind, GUNS)
        armament.point_defence += 1 if system.kind in (Kind.PDAF, Kind.ADAF, Kind.PDS) else 0
        armament.missiles += 1 if is_among(system.kind, MISSILES) else 0
        armament.mines += system.load if system.kind == Kind.MINELAYER else 0
        if is_among(system.kind, SALVOS) and salvo_range(ship, system) > 0:
            armament.salvo_arcs |= system.arcs
            armament.salvo_range = max(armament.salvo_range, salvo_range(ship, system))
    armament.is_spent = has_any and not has_loads


@rule
def salvo_range(ship: Ship, launcher: System) -> float:
    """Return a launcher's range with its best load; 0 with none, or with no fire control.

    Ours: any magazine feeds any launcher.
    """
    if ship.armament.fire_controls == 0:
        return 0.0
    if launcher.kind != Kind.SALVO_LAUNCHER:
        return EXTENDED_RANGE if launcher.kind == Kind.ER_SALVO_RACK else SALVO_RANGE
    if count_working(ship, Kind.ER_MAGAZINE) > 0:
        return EXTENDED_RANGE
    return SALVO_RANGE if count_working(ship, Kind.MAGAZINE) > 0 else 0.0
