"""This module covers victory points, the end of the fight, and what each gang takes into its campaign."""

from collections.abc import Iterable
from typing import Any

import attrs

from sim.core.dice import roll
from sim.core.status import Status
from sim.core.victory import Reward
from sim.ground.profiles.gangs.ambush import rating_of
from sim.ground.profiles.gangs.events import DiversityRolled
from sim.ground.profiles.gangs.fighter import Fighter
from sim.ground.profiles.gangs.figures import LEADER
from sim.ground.profiles.gangs.ledger import crew_of, gang_of, ledger_of
from sim.ground.profiles.gangs.specials import is_still_to_come
from sim.ground.rules.victory import Objective, for_each_side
from sim.ground.specials.special import Special
from sim.ground.state.battle import BattleState

GIANT_KILLING = 300  # credits


def taken_out(battle: BattleState, side: int) -> list[Fighter]:
    return [each for each in crew_of(battle, side) if each.status is Status.DESTROYED or each.has_fled]


def escaped(battle: BattleState, side: int) -> list[Fighter]:
    is_defender = side != ledger_of(battle).attacker
    return [
        each for each in crew_of(battle, side) if is_defender and each.status is Status.WITHDRAWN and not each.has_fled
    ]


@attrs.frozen(kw_only=True)
class VictoryPoints(Special):
    def words(self, sides: tuple[str, ...]) -> str:
        return (
            "each gang scores 1 for each enemy that is out of action or has fled, and the defender 1 for each of its "
            "own that escapes. The fight ends after a round in which a gang has no one left who is not seriously "
            "injured."
        )

    def points_for(self, battle: BattleState, side: int) -> int:
        return len(taken_out(battle, 1 - side)) + len(escaped(battle, side))

    def objectives(self, sides: int) -> Iterable[Objective]:
        yield from for_each_side(sides, "it takes an enemy out", lambda battle, side: bool(taken_out(battle, 1 - side)))
        yield from for_each_side(
            sides, "it is ambushed, and one escapes", lambda battle, side: bool(escaped(battle, side))
        )

    def ending(self, battle: BattleState) -> str | None:
        for side, name in enumerate(battle.sides):
            crew = crew_of(battle, side)
            if not any((each.status is Status.ACTIVE and not each.is_down) or is_still_to_come(each) for each in crew):
                return f"the {name} side has no one left who can fight"
        return None


@attrs.frozen(kw_only=True)
class Rewards(Special):
    """The die for a first meeting is rolled at set-up."""

    name = "rewards"

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            "a fighter gains 1 XP for taking part, for escaping, for leading the winners, and for each enemy taken "
            f"out, or 2 for a leader or champion. Winning gains 1 Reputation, or 2 against {GIANT_KILLING} more "
            "credits. The attacker loses 1 to the defender if it takes no one out, and gains 1 from it if no one "
            "escapes. A first meeting gains D3 Reputation or D3+1 XP."
        )

    def set_up(self, battle: BattleState) -> None:
        for side in (side for side in range(len(battle.sides)) if gang_of(battle, side).is_first_meeting):
            reward = roll(battle.dice, 3) + (not gang_of(battle, side).diversity_takes_reputation)
            battle.update_ledger(side, diversity=reward)
            battle.emit(DiversityRolled(side, reward))

    def carried_on(self, data: dict[str, Any]) -> dict[str, Any]:
        """The gangs have now met, and those who sat it out have recovered."""
        sides = (
            side
            | {
                "first_meeting": False,
                "units": [{k: v for k, v in unit.items() if k != "recovering"} for unit in side["units"]],
            }
            for side in data["sides"]
        )
        return data | {"sides": list(sides)}

    def reward_for(self, battle: BattleState, side: int, winner: int | None) -> Reward:
        gang, tab, defender = gang_of(battle, side), ledger_of(battle).sides[side], 1 - ledger_of(battle).attacker
        swing = (not taken_out(battle, defender)) - (not escaped(battle, defender))
        reputation = (swing if side == defender else -swing) + tab.diversity * gang.diversity_takes_reputation
        reputation += (side == winner) * (1 + (rating_of(battle, 1 - side) - rating_of(battle, side) >= GIANT_KILLING))
        crew, pool = crew_of(battle, side), tab.diversity * (not gang.diversity_takes_reputation)
        for_all = 1 + tab.underdog_bonus * (not gang.underdog_takes_cards)
        gains = {
            each.id: for_all + each.experience + (each in escaped(battle, side)) + len(range(number, pool, len(crew)))
            for number, each in enumerate(crew)
        }
        for leader in [each for each in battle.forces[side] if each.card.kind == LEADER and side == winner][:1]:
            gains[leader.id] = gains.get(leader.id, 0) + 1
        rested = (battle.names[each.id] for each in battle.forces[side] if each.card.is_recovering and each not in crew)
        return Reward(reputation, {battle.names[unit]: gain for unit, gain in sorted(gains.items())}, tuple(rested))
