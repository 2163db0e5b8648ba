"""BattleSpace behind the common protocol."""

from sim.battlespace.forecast import FORECAST_RULES
from sim.battlespace.loading.scenario import read_scenario
from sim.battlespace.loading.survivors import correct, survivor
from sim.battlespace.ordering import begin, new_staff, write_orders
from sim.battlespace.rules.ending import REASONS, Ending
from sim.battlespace.rules.turn import play_turn
from sim.battlespace.state.build import new_battle, restore
from sim.battlespace.state.scenario import TaskForceScenario, TaskForceSnapshot
from sim.battlespace.state.sight import look
from sim.battlespace.state.snapshots import take_snapshot
from sim.core.hexes import column_and_row
from sim.core.rule import NOBODY
from sim.core.victory import Outcome
from sim.space.match import NavalRules


def judge(scenario: TaskForceScenario, ending: int, subject: int, score: float) -> Outcome | None:
    if ending == Ending.NOT_YET:
        return None
    holder, unit = subject if ending == Ending.FIELD_HELD else NOBODY, scenario.units[subject]
    side = scenario.sides[unit.side if holder == NOBODY else holder]
    reason = REASONS[Ending(ending)].format(unit=unit.name, kind=unit.kind, side=side)
    return scenario.victory.outcome(scenario.sides, score, holder, reason)


BATTLESPACE = NavalRules(
    new_battle=new_battle,
    restore=restore,
    new_staff=new_staff,
    begin=begin,
    write_orders=write_orders,
    play_turn=play_turn,
    judge=judge,
    look=look,
    position=lambda contact: column_and_row(contact.pose.q, contact.pose.r),
    take_snapshot=lambda battle, _: take_snapshot(battle),
    forecast_rules=FORECAST_RULES,
).as_game(
    name="battlespace", version=2, read=read_scenario, survivor=survivor, correct=correct, snapshot=TaskForceSnapshot
)
