"""Full Thrust behind the common protocol."""

from sim.core.rule import NOBODY
from sim.core.victory import Outcome
from sim.fullthrust.forecast import FORECAST_RULES
from sim.fullthrust.loading.scenario import read_scenario
from sim.fullthrust.loading.survivors import correct, survivor
from sim.fullthrust.ordering import Staff, begin, new_staff, write_orders
from sim.fullthrust.rules.ending import REASONS, Ending
from sim.fullthrust.rules.turn import play_turn
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.build import new_battle, restore, take_snapshot
from sim.fullthrust.state.scenario import FleetScenario, FleetSnapshot
from sim.fullthrust.state.sight import look
from sim.space.match import NavalRules


def judge(scenario: FleetScenario, ending: int, side: int, score: float) -> Outcome | None:
    if ending == Ending.NOT_YET:
        return None
    reason = REASONS[Ending(ending)].format(side="" if side == NOBODY else scenario.sides[side])
    return scenario.victory.outcome(scenario.sides, score, side if ending == Ending.FIELD_HELD else NOBODY, reason)


def snapshot_of(battle: BattleState, staff: Staff) -> FleetSnapshot:
    first, second = staff.seats
    return take_snapshot(battle, (first.cruising_speed, second.cruising_speed))


FULL_THRUST = NavalRules(
    new_battle=new_battle,
    restore=restore,
    new_staff=new_staff,
    begin=begin,
    write_orders=write_orders,
    play_turn=play_turn,
    judge=judge,
    look=look,
    position=lambda contact: (contact.x, contact.y),
    take_snapshot=snapshot_of,
    forecast_rules=FORECAST_RULES,
).as_game(name="full-thrust", version=2, read=read_scenario, survivor=survivor, correct=correct, snapshot=FleetSnapshot)
