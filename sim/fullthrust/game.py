"""Full Thrust behind the common protocol."""

from sim.core.game import Kernel
from sim.core.rule import NOBODY
from sim.core.victory import Outcome
from sim.fullthrust.forecast import FORECAST_RULES
from sim.fullthrust.loading.scenario import read_scenario
from sim.fullthrust.loading.survivors import correct, survivor
from sim.fullthrust.ordering import begin, fight, write_orders
from sim.fullthrust.rules.ending import REASONS, Ending
from sim.fullthrust.rules.turn import play_turn
from sim.fullthrust.state.build import muster, restore, take_snapshot
from sim.fullthrust.state.scenario import FleetScenario, FleetSnapshot
from sim.fullthrust.state.sight import look
from sim.space.match import NavalRules


def judge(scenario: FleetScenario, ending: int, side: int, score: float) -> Outcome | None:
    if ending == Ending.NOT_YET:
        return None
    reason = REASONS[Ending(ending)].format(side="" if side == NOBODY else scenario.sides[side])
    return scenario.victory.outcome(scenario.sides, score, side if ending == Ending.FIELD_HELD else NOBODY, reason)


FULL_THRUST = NavalRules(
    kernel=Kernel(muster, fight, judge),
    restore=restore,
    begin=begin,
    write_orders=write_orders,
    play_turn=play_turn,
    look=look,
    position=lambda contact: (contact.x, contact.y),
    take_snapshot=take_snapshot,
    forecast_rules=FORECAST_RULES,
).as_game(name="full-thrust", version=2, read=read_scenario, survivor=survivor, correct=correct, snapshot=FleetSnapshot)
