"""This module says who holds each settlement, and who has won.

The score is the number of objectives that the attacker holds.
"""

from sim.campaigns.assault.events import SettlementTaken
from sim.campaigns.assault.scenario import ATTACKER, DEFENDER, Verdict
from sim.campaigns.assault.state import War
from sim.core.names import counted
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.core.victory import AT_THE_LIMIT, DRAW, Outcome
from sim.ground.state.grid import place_of


def settle_control(war: War) -> None:
    """On a major world, what the attacker leaves without a garrison goes back to the defender."""
    for number, settlement in enumerate(war.scenario.settlements):
        sides = [side for side in (ATTACKER, DEFENDER) if any(f.can_hold_ground for f in war.at(settlement.hex, side))]
        unclaimed = DEFENDER if not sides and war.scenario.rules.is_major_world else war.holders[number]
        holder = sides[0] if len(sides) == 1 else unclaimed
        if holder != war.holders[number]:
            war.holders[number] = holder
            war.emit(SettlementTaken(holder, place_of(settlement.hex), not sides))


def objectives_of(war: War, side: int) -> int:
    return sum(
        each.is_objective and holder == side for each, holder in zip(war.scenario.settlements, war.holders, strict=True)
    )


def turns_ashore(war: War) -> int:
    return war.turn - war.landed_on if war.landed_on else 0


def standing(war: War, reason: str = "") -> Outcome:
    verdict = next((each for each in war.scenario.verdicts if _is_earned(war, each)), Verdict(name=DRAW))
    winner = None if verdict.winner == NOBODY else war.scenario.sides[verdict.winner]
    return Outcome(winner, verdict.name, float(objectives_of(war, ATTACKER)), reason)


def outcome(war: War) -> Outcome | None:
    reason = _ending(war) if war.turn else None
    return None if reason is None else standing(war, reason)


def _ending(war: War) -> str | None:
    scenario, ashore = war.scenario, turns_ashore(war)
    limits = [each.defenders_eliminated_by for each in scenario.verdicts if each.defenders_eliminated_by is not None]
    for side, is_final in ((ATTACKER, True), (DEFENDER, any(ashore <= limit for limit in limits))):
        if is_final and _is_eliminated(war, side):
            return f"the {scenario.sides[side]} side has no formation left"
    when = f"{counted(ashore, 'turn')} after the first landing"
    for side in (ATTACKER, DEFENDER) if war.landed_on and ashore >= scenario.first_check else ():
        if not objectives_of(war, 1 - side):
            return f"the {scenario.sides[side]} side holds every objective, {when}"
    if war.landed_on and ashore >= scenario.last_check:
        return f"the {scenario.sides[DEFENDER]} side holds {counted(objectives_of(war, DEFENDER), 'objective')}, {when}"
    return AT_THE_LIMIT if war.turn >= scenario.heading.turn_limit else None


def _is_earned(war: War, verdict: Verdict) -> bool:
    if _is_eliminated(war, ATTACKER):
        return verdict.attackers_eliminated
    ashore, held = turns_ashore(war), objectives_of(war, DEFENDER)
    routed_by, seized_by, least = verdict.defenders_eliminated_by, verdict.all_seized_by, verdict.objectives_held
    return (
        (routed_by is not None and ashore <= routed_by and _is_eliminated(war, DEFENDER))
        or (seized_by is not None and ashore <= seized_by and not held)
        or (least is not None and held >= least)
    )


def _is_eliminated(war: War, side: int) -> bool:
    """Ships do not count, but what they carry does."""
    return all(each.status is Status.DESTROYED for each in war.forces if each.side == side and not each.card.ship)
