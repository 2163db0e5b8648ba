"""This module covers BattleSpace behind the common protocol."""

from typing import Any

from sim.battlespace.captain.tactics import RIVALS, tactics
from sim.battlespace.forecast import FORECAST_RULES
from sim.battlespace.loading.scenario import read_scenario
from sim.battlespace.loading.survivors import correct, survivor
from sim.battlespace.observation import lens_for, sample
from sim.battlespace.ordering import begin, new_staff, write_orders
from sim.battlespace.rules.arcs import CAPITAL_RANGES, STANDARD_RANGES, Arc
from sim.battlespace.rules.ending import REASONS, Ending
from sim.battlespace.rules.parts import System
from sim.battlespace.rules.turn import play_turn
from sim.battlespace.state.build import new_battle, restore
from sim.battlespace.state.scenario import TaskForceScenario, TaskForceSnapshot
from sim.battlespace.state.ship import Bay, Ship
from sim.battlespace.state.sight import look
from sim.battlespace.state.snapshots import take_snapshot
from sim.battlespace.survey import survey
from sim.core.names import with_counts
from sim.core.rule import NOBODY
from sim.core.state import Result
from sim.core.victory import Outcome
from sim.core.view import WeaponView
from sim.space.match import NavalRules
from sim.space.verdict import outcome_of


def judge(scenario: TaskForceScenario, result: Result) -> Outcome | None:
    if result.ending == Ending.NOT_YET:
        return None
    holder, unit = result.side if result.ending == Ending.FIELD_HELD else NOBODY, scenario.units[result.side]
    side = scenario.sides[unit.side] if holder == NOBODY else scenario.contender_of(holder)
    reason = REASONS[Ending(result.ending)].format(unit=unit.name, kind=unit.kind, side=side)
    return outcome_of(scenario, result, holder, reason)


def weapons_of(scenario: TaskForceScenario, ship: Ship) -> dict[str, Any]:
    def view_of(bay: Bay) -> WeaponView:
        names = with_counts(scenario.weapon_names[mount.weapon] for mount in bay.mounts for _ in range(mount.count))
        ranges = CAPITAL_RANGES if bay.is_capital and not scenario.options.has_short_ranges else STANDARD_RANGES
        reach = max((hexes for hexes, damage in zip(ranges, bay.damage, strict=True) if damage), default=0)
        return WeaponView(", ".join(names), reach, (Arc(bay.arc).word,))

    systems = (each for each in System if each != System.NOTHING)
    lost = tuple(each.word for each in systems for frame in ship.frames for _ in range(frame.hits[each]))
    return {"weapons": tuple(view_of(bay) for bay in ship.bays if bay.weapons), "lost": lost}


BATTLESPACE = NavalRules(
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
    take_snapshot=lambda battle, _: take_snapshot(battle),
    forecast_rules=FORECAST_RULES,
).as_game(
    name="battlespace",
    version=2,
    read=read_scenario,
    lens=lens_for,
    sample=sample,
    survivor=survivor,
    correct=correct,
    rivals=RIVALS,
    snapshot=TaskForceSnapshot,
)
