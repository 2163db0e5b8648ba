"""This module covers damage and critical hits. They are marked at once, and take effect in the end phase."""

from sim.core.dice import roll_2d6
from sim.core.status import Cause, Status
from sim.ground.events import Crippled
from sim.ground.profiles.strike.element import Element, figures_of
from sim.ground.profiles.strike.events import Critical, CriticalRolled
from sim.ground.profiles.strike.kinds import BATTLE_ARMOUR, FIGHTER, INFANTRY, MECH, PROTOMECH, VEHICLE
from sim.ground.state.battle import BattleState

_NONE, _AMMO, _ENGINE, _AIM = Critical.NO_EFFECT, Critical.AMMUNITION, Critical.ENGINE, Critical.FIRE_CONTROL
_WEAPON, _MOVE, _DEAD, _KILLED = Critical.WEAPON, Critical.MOVEMENT, Critical.DESTROYED, Critical.CREW_KILLED

CRITICALS = {  # from a roll of 2 to one of 12
    MECH: (_AMMO, _ENGINE, _AIM, _NONE, _WEAPON, _MOVE, _WEAPON, _NONE, _AIM, _ENGINE, _DEAD),
    PROTOMECH: (_WEAPON, _WEAPON, _AIM, _MOVE, _NONE, _MOVE, _NONE, _MOVE, _DEAD, _WEAPON, _WEAPON),
    VEHICLE: (_AMMO, Critical.CREW_STUNNED, _AIM, _AIM, _NONE, _NONE, _NONE, _WEAPON, _WEAPON, _KILLED, _ENGINE),
    FIGHTER: (Critical.FUEL, _AIM, _ENGINE, _WEAPON, _NONE, _NONE, _NONE, _WEAPON, _ENGINE, _AIM, _KILLED),
}
DRIVE_HITS = ((12, Critical.IMMOBILISED), (11, Critical.DRIVE_HALVED), (9, Critical.DRIVE_SLOWED), (0, _NONE))
DRIVE_MODIFIERS = {"wheeled": 1, "hover": 1}
CRIPPLING_SHARE = {BATTLE_ARMOUR: 1 / 2, INFANTRY: 3 / 4}


def take_hit(battle: BattleState, element: Element, points: int, cause: Cause, more_criticals: int = 0) -> None:
    """One roll comes with any hit that removes structure, or that passes a fighter's threshold."""
    card, element.was_hit = element.card, element.was_hit or points > 0
    battle.wound(element, points, cause)
    is_pierced = points > 0 and (element.damage > card.armour or (card.is_flying and points > card.threshold))
    for _ in range(is_pierced + more_criticals if card.kind in CRITICALS else 0):
        if not element.is_doomed:
            _roll_critical(battle, element, cause)
    if points > 0 and card.kind == VEHICLE and not element.is_doomed:
        total = roll_2d6(battle.dice) + DRIVE_MODIFIERS.get(card.locomotion.name, 0)
        result = next(result for least, result in DRIVE_HITS if total >= least)
        battle.emit(CriticalRolled(element.id, result, is_for_drive=True))
        element.criticals += (result,) * (result != _NONE and _can_take(element, result))


def settle(battle: BattleState, element: Element) -> None:
    element.take_effect()
    if _is_wrecked(element):
        battle.doom(element, Cause.CRITICAL_HIT)
    if element.is_doomed:
        battle.remove(element)
    elif not element.is_crippled and element.is_in_play and is_crippled(element):
        element.is_crippled = True
        battle.emit(Crippled(element.id))


def is_crippled(element: Element) -> bool:
    card, damage = element.card, element.figures.damage
    if card.kind in CRIPPLING_SHARE:
        return element.damage >= card.hull * CRIPPLING_SHARE[card.kind]
    is_gutted = element.damage >= card.armour and element.hull_left <= -(-card.structure // 2)
    is_disarmed = any(card.damage[1:]) and not any(damage[1:])
    is_halted = element.figures.has_engine_hit if card.is_flying else element.is_lamed and card.move > 0
    return element.damage > 0 and (is_gutted or is_disarmed or is_halted)


def _is_wrecked(element: Element) -> bool:
    """A 'Mech that has lost both all its weapons and its move counts as destroyed."""
    card = element.card
    had_both = card.kind == MECH and card.move > 0 and any(card.damage)
    return had_both and element.is_lamed and not any(element.figures.damage) and element.status is Status.ACTIVE


def _roll_critical(battle: BattleState, element: Element, cause: Cause) -> None:
    result, specials = CRITICALS[element.card.kind][roll_2d6(battle.dice) - 2], element.card.specials
    battle.emit(CriticalRolled(element.id, result))
    if result == _NONE or (result == _AMMO and ("ENE" in specials or "CASEII" in specials)):
        return
    if result == _AMMO and "CASE" in specials:
        take_hit(battle, element, 1, Cause.CRITICAL_HIT)
    elif result in (_AMMO, _DEAD, _KILLED, Critical.FUEL) or (result == _ENGINE and result in element.criticals):
        battle.doom(element, Cause.CRITICAL_HIT)
    elif not _can_take(element, result):
        battle.wound(element, 1, cause)
    elif result == Critical.CREW_STUNNED:
        element.will_be_stunned = True
    else:
        element.criticals += (result,)


def _can_take(element: Element, result: Critical) -> bool:
    """Say whether the result would have any effect."""
    if result == Critical.CREW_STUNNED:
        return not element.will_be_stunned
    card, hits, is_dry = element.card, element.criticals, element.ammunition == 0
    if result in (_ENGINE, _AIM):
        return True
    return figures_of(card, hits, is_dry)[:4] != figures_of(card, (*hits, result), is_dry)[:4]
