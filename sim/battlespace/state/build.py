"""This module converts from a scenario to a battle's tables."""

import statistics
from collections import defaultdict

from sim.battlespace.rules.design import Design, build_bays
from sim.battlespace.rules.ending import endings_of
from sim.battlespace.rules.parts import ArmourType, Cockpit, Kind, Place
from sim.battlespace.rules.screens import add_screens
from sim.battlespace.state.battle import Attack, BattleState, Bearing, Gunners, Helmsman, Screens, Setting
from sim.battlespace.state.capabilities import toughness_of, update_capabilities
from sim.battlespace.state.scenario import ShipState, TaskForceScenario, TaskForceSnapshot
from sim.battlespace.state.ship import Frame, Ship
from sim.battlespace.state.snapshots import restore_ship
from sim.core.contacts import SERIES
from sim.core.dice import Dice
from sim.core.orders import Order, room_for_tasks
from sim.core.rule import NOBODY
from sim.core.state import Result
from sim.core.status import Status
from sim.space.craft import Berth, Hangar, Pose
from sim.space.hexmove import point_along
from sim.space.progress import common_tables, restore_progress
from sim.space.scoring import keep_score
from sim.space.sensors import identifiers_of

FAR_AWAY = 10_000_000  # hexes
STEALTH_HEAT = 10  # each turn
HEAVY_FIGHTER_TONS = 75  # from which a command console counts


def new_battle(scenario: TaskForceScenario) -> BattleState:
    """Return the battle before set-up."""
    numbers, options = range(len(scenario.units)), scenario.options
    homes = homes_of(scenario)
    ships = [ship_at(scenario, n, scenario.ships[n].state, homes[scenario.units[n].side]) for n in numbers]
    setting = Setting(
        is_vector=options.is_vector,
        has_short_ranges=options.has_short_ranges,
        bracketing=options.bracketing,
        striking=options.striking,
        has_fog=scenario.has_fog,
        turn_limit=scenario.heading.turn_limit,
    )
    return BattleState(
        **common_tables(scenario, ships),
        endings=endings_of(ships),
        weapons=scenario.weapons,
        orders=[Order(tasks=room_for_tasks()) for _ in numbers],
        bearings=[Bearing() for _ in numbers],
        attacks=[Attack() for _ in range(1 + sum(ship.bay_count for ship in ships))],
        helmsman=Helmsman(),
        gunners=Gunners(),
        screens=Screens(),
        setting=setting,
        result=Result(),
        dice=Dice(),
        log=None,
    )


def restore(scenario: TaskForceScenario, snapshot: TaskForceSnapshot) -> BattleState:
    """It raises ValueError if the snapshot does not fit the scenario's units."""
    battle = new_battle(scenario)
    for ship, state in zip(battle.ships, snapshot.units, strict=True):
        restore_ship(ship, state)
        update_capabilities(ship, battle.weapons)
    battle.dice.a, battle.dice.b, battle.dice.c, battle.dice.counter = snapshot.dice
    battle.result.turn, battle.result.ending = snapshot.turn, snapshot.ending
    for cloud in snapshot.screens:
        add_screens(battle.screens, *cloud)
    restore_progress(battle, snapshot)
    keep_score(battle)
    battle.result.side = NOBODY if snapshot.ending_subject is None else snapshot.ending_subject
    return battle


def homes_of(scenario: TaskForceScenario) -> dict[int, int]:
    """The side whose first units start furthest west withdraws to the west, and any other to the east."""
    starts = defaultdict(list)
    for unit, ship in zip(scenario.units, scenario.ships, strict=True):
        starts[unit.side].append((ship.entrance.arrival_turn, ship.entrance.state.x))
    firsts = {side: [x for turn, x in each if turn == min(each)[0]] for side, each in starts.items()}
    western = min(firsts, key=lambda side: statistics.mean(firsts[side]))
    return {side: -FAR_AWAY if side == western else FAR_AWAY for side in starts}


def _frame(design: Design, berth: Berth | None) -> Frame:
    is_too_light = design.cockpit == Cockpit.COMMAND_CONSOLE and design.tons < HEAVY_FIGHTER_TONS
    return Frame(
        armour_type=design.armour_type,
        cockpit=Cockpit.STANDARD if is_too_light else design.cockpit,
        full_thrust=design.thrust,
        full_structure=design.structure,
        full_armour=design.boxes,
        full_sinks=max(0, design.heat_capacity - STEALTH_HEAT * (design.armour_type == ArmourType.STEALTH)),
        heat_per_sink=2 if design.has_double_sinks else 1,
        place=Place.FLYING if berth is None else Place.ABOARD,
        berth=berth or Berth.FIGHTER_BAY,
        armour=design.boxes,
        structure=design.structure,
    )


def ship_at(scenario: TaskForceScenario, number: int, state: ShipState | None, home: int = 0) -> Ship:
    """Return one unit's record sheet. With no state, it is as it was built."""
    ship = ship_as_built(scenario, number, home)
    if state is not None:
        restore_ship(ship, state)
    update_capabilities(ship, scenario.weapons)
    return ship


def ship_as_built(scenario: TaskForceScenario, number: int, home: int = 0) -> Ship:
    unit, placement = scenario.units[number], scenario.ships[number]
    design, entrance, is_free = placement.designs[0], placement.entrance, placement.carrier is None
    state, pose, bays = entrance.state, Pose(*placement.axial), build_bays(placement.designs)
    point_along(pose, state.course // 2, state.speed)
    berths = placement.berths or [None] * len(placement.designs)
    return Ship(
        id=number,
        side=unit.side,
        controller=state.controller,
        ordered_by=state.controller,
        status=state.status if is_free else Status.CARRIED,
        on_field=state.on_field and is_free,
        arrival_turn=entrance.arrival_turn,
        by_jump_point=entrance.by_jump_point,
        x=state.x,
        y=state.y,
        course=state.course,
        speed=state.speed,
        pose=pose,
        lapsed_strikes=state.lapsed_strikes,
        identified_by=identifiers_of(state) if is_free else 0,
        carrier=NOBODY if placement.carrier is None else placement.carrier,
        first_carrier=NOBODY if placement.carrier is None else placement.carrier,
        series=SERIES.index("F" if design.kind == Kind.SQUADRON else design.kind.name[0]),
        size=int(design.kind),
        hangars=[Hangar(room, doors) for room, doors in design.hangars],
        charges_from=placement.charges_from,
        charge_rolls=placement.charge_rolls,
        troops=placement.troops,
        hull=unit.hull,
        points=unit.points,
        kind=design.kind,
        tons=design.tons,
        gunnery=int(placement.crew),
        piloting=placement.crew + 1,
        worth=placement.worth,
        named_to=(1 << len(scenario.sides)) - 1 if placement.worth.is_objective else 0,
        home=home,
        crew=design.crew_points,
        defenders=design.crew_points + design.marines,
        full_drive=design.drive_integrity,
        full_toughness=sum(toughness_of(each.kind, each.boxes, each.structure) for each in placement.designs),
        has_battery=design.has_battery,
        is_station=design.is_station,
        other_doors=design.other_doors,
        frames=[_frame(*each) for each in zip(placement.designs, berths, strict=True)],
        frame_count=len(placement.designs),
        bays=bays,
        bay_count=len(bays),
    )
