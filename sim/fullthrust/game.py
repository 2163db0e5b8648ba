"""This module covers Full Thrust behind the common protocol."""

from typing import Any

from sim.core.rule import NOBODY
from sim.core.state import Result
from sim.core.victory import Outcome
from sim.core.view import WeaponView
from sim.fullthrust.captain.tactics import RIVALS, USUAL_TACTICS, tactics
from sim.fullthrust.forecast import FORECAST_RULES
from sim.fullthrust.loading.scenario import read_scenario
from sim.fullthrust.loading.survivors import correct, survivor
from sim.fullthrust.observation import lens_for, sample
from sim.fullthrust.ordering import Staff, begin, new_staff, write_orders
from sim.fullthrust.rules.arcs import arc_letters
from sim.fullthrust.rules.ending import REASONS, Ending
from sim.fullthrust.rules.ordnance import MISSILE_RANGE
from sim.fullthrust.rules.systems import GUNS, ORDNANCE, SALVOS, is_among
from sim.fullthrust.rules.turn import play_turn
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.build import new_battle, restore, take_snapshot
from sim.fullthrust.state.capabilities import salvo_range
from sim.fullthrust.state.scenario import FleetScenario, FleetSnapshot
from sim.fullthrust.state.ship import Ship, System, is_working
from sim.fullthrust.state.sight import look
from sim.fullthrust.state.snapshots import wear_of
from sim.fullthrust.survey import survey
from sim.space.match import NavalRules
from sim.space.verdict import outcome_of


def judge(scenario: FleetScenario, result: Result) -> Outcome | None:
    if result.ending == Ending.NOT_YET:
        return None
    side = "" if result.side == NOBODY else scenario.contender_of(result.side)
    reason = REASONS[Ending(result.ending)].format(side=side)
    return outcome_of(scenario, result, result.side if result.ending == Ending.FIELD_HELD else NOBODY, reason)


def snapshot_of(battle: BattleState, staff: Staff) -> FleetSnapshot:
    return take_snapshot(battle, tuple(seat.cruising_speed for seat in staff.seats))


def weapons_of(scenario: FleetScenario, ship: Ship) -> dict[str, Any]:
    def range_of(system: System) -> float:
        if system.model != NOBODY:
            return ship.models[system.model].inches
        return salvo_range(ship, system) if is_among(system.kind, SALVOS) else MISSILE_RANGE

    armed = (each for each in ship.systems if is_working(each) and is_among(each.kind, GUNS | ORDNANCE))
    weapons = tuple(WeaponView(each.fitting.name, range_of(each), tuple(arc_letters(each.arcs))) for each in armed)
    return {"weapons": weapons, "screens": ship.screens, "lost": wear_of(ship.systems)["lost"]}


FULL_THRUST = NavalRules(
    new_battle=new_battle,
    restore=restore,
    new_staff=new_staff,
    begin=begin,
    write_orders=write_orders,
    play_turn=play_turn,
    judge=judge,
    look=look,
    survey=survey,
    tactics=tactics,
    weapons=weapons_of,
    take_snapshot=snapshot_of,
    forecast_rules=FORECAST_RULES,
).as_game(
    name="full-thrust",
    version=2,
    read=read_scenario,
    lens=lens_for,
    sample=sample,
    survivor=survivor,
    correct=correct,
    rivals=RIVALS,
    usual_tactics=USUAL_TACTICS,
    snapshot=FleetSnapshot,
)
