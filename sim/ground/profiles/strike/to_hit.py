"""This module holds the number needed to hit, as a list of what makes it up."""

from sim.ground.events import Gait
from sim.ground.profile import PHYSICAL, Blow
from sim.ground.profiles.strike.element import Element
from sim.ground.profiles.strike.kinds import BATTLE_ARMOUR, PROTOMECH, TROOPS
from sim.ground.rules.sight import Sight
from sim.ground.state.battle import BattleState

PER_BAND = 2
OWN_MOVE = {Gait.STILL: ("stood still", -1), Gait.JUMP: ("jumped", 2)}
IMMOBILE = -4
AIRBORNE = 2
PER_FIRE_CONTROL_HIT = 2
STEALTH = {True: (1, 1, 2, 2), False: (0, 1, 2, 2)}  # by whether it is battle armour, and by band
TMM_FALLS_AT_HEAT = 2

Modifiers = list[tuple[str, int]]


def attacker_modifiers(
    battle: BattleState, attacker: Element, target: Element | None, blow: Blow, band: int
) -> Modifiers:
    terms = [("skill", attacker.card.skill)]
    if attacker.gait in OWN_MOVE and attacker.card.kind not in TROOPS:
        terms.append(OWN_MOVE[attacker.gait])
    if blow not in PHYSICAL:
        fire_control = PER_FIRE_CONTROL_HIT * attacker.figures.fire_control
        terms += (("range", PER_BAND * band), ("heat", attacker.heat), ("fire control", fire_control))
    for special in battle.stage.specials:
        if modifier := special.to_hit(battle, attacker, target, blow):
            terms.append((special.title, modifier))
    return terms


def target_modifiers(target: Element, sight: Sight, blow: Blow, band: int) -> Modifiers:
    card = target.card
    if card.is_flying:
        return [("airborne", AIRBORNE)]
    terms = [_movement_of(target), ("woods", min(1, sight.hindrance)), ("partial cover", int(sight.has_partial_cover))]
    if card.kind in (BATTLE_ARMOUR, PROTOMECH):
        terms.append(("small target", 1))
    if "STL" in card.specials and blow not in PHYSICAL:
        terms.append(("stealth", STEALTH[card.kind == BATTLE_ARMOUR][band]))
    return terms


def _movement_of(target: Element) -> tuple[str, int]:
    """For advice, a target that has yet to move is taken to walk."""
    if target.is_helpless or target.is_lamed:
        return "immobile target", IMMOBILE
    if target.gait in (Gait.STILL, Gait.CRAWL):
        return "target's move", 0
    card = target.card
    if target.gait == Gait.JUMP:
        return "target's jump", target.figures.tmm + 1 + int(card.value("JMPS") - card.value("JMPW"))
    return "target's move", max(0, target.figures.tmm - (target.heat >= TMM_FALLS_AT_HEAT))
