"""This module works out an attack before it is rolled: what it needs, and what a hit would do."""

import attrs

from sim.core.dice import chance_of
from sim.ground.events import Balk, Gait
from sim.ground.profile import PHYSICAL, Attack, Blow
from sim.ground.profiles.strike.air import BOMB_DAMAGE, TAILING, air_range, is_tailed_by
from sim.ground.profiles.strike.cards import MISSILES
from sim.ground.profiles.strike.element import BAND_AT, BANDS, Element
from sim.ground.profiles.strike.kinds import INFANTRY, MECH, PROTOMECH, TROOPS, VEHICLE, WITH_HEAT
from sim.ground.profiles.strike.specials import FaultyWeapons
from sim.ground.profiles.strike.to_hit import Modifiers, attacker_modifiers, target_modifiers
from sim.ground.rules.sight import PLAIN_SIGHT, Sight
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import is_behind, is_within_90_degrees, length
from sim.ground.state.terrain import BUILDINGS

HOPELESS = 13
HEAVY_TARGET = 3  # the size that hurts a charger more
SHELTER = {building: most for most, building in enumerate(BUILDINGS, 1)}
"""By our own rule, a building takes half of a hit on a unit inside it, up to this."""


@attrs.define(kw_only=True)
class ElementAttack(Attack):
    attacker: Element
    target: Element
    distance: int
    band: int
    terms: Modifiers
    need: int
    damage: float  # any half is a point on a die's 4 or more
    is_from_behind: bool = False
    overheat: int = 0  # the most that it could add
    fault: FaultyWeapons | None = None
    expected: float = 0.0

    @property
    def chance(self) -> float:
        return chance_of(self.need)

    @property
    def recoil(self) -> float:
        return self.chance * self.recoil_if(True) + (1 - self.chance) * self.recoil_if(False)

    def recoil_if(self, is_hit: bool) -> int:
        if self.blow == Blow.DEATH_FROM_ABOVE:
            return self.attacker.card.size + (not is_hit)
        is_crash = self.blow == Blow.CHARGE and is_hit
        return self.attacker.figures.tmm // 2 + (self.target.card.size >= HEAVY_TARGET) if is_crash else 0


def plan_attack(battle: BattleState, attacker: Element, target: Element, blow: Blow) -> ElementAttack | Balk:
    if attacker.is_helpless or (blow == Blow.INDIRECT and "IF" not in attacker.card.specials):
        return Balk.CANNOT_ATTACK
    if blow in PHYSICAL:
        shot = _physical(battle, attacker, target, blow)
    elif attacker.card.is_flying or target.card.is_flying:
        shot = _aerial(battle, attacker, target, blow)
    else:
        shot = _ranged(battle, attacker, target, blow)
    if isinstance(shot, Balk):
        return shot
    if shot.need >= HOPELESS:
        return Balk.CANNOT_HIT
    damage = shot.damage - sheltered(battle, target, int(shot.damage))
    spoilt = shot.fault.share_of(damage) if shot.fault else 0
    shot.expected = chance_of(shot.need) * (damage - spoilt)
    shot.expected += chance_of(shot.need + shot.fault.modifier) * spoilt if shot.fault else 0
    return shot


def can_charge(element: Element) -> bool:
    return element.card.kind in (MECH, VEHICLE)


def sheltered(battle: BattleState, target: Element, damage: int) -> int:
    return 0 if target.card.is_flying else min(damage // 2, SHELTER.get(battle.board.cells[target.hex].terrain, 0))


def bearing_fire(attacker: Element, step: int, band: int) -> tuple[float, Modifiers] | Balk:
    """Return the damage that it can bring to bear that way, and what that adds to the number needed."""
    card, figures = attacker.card, attacker.figures
    if "QUAD" in card.specials:
        is_in_arc = is_within_90_degrees(attacker.facing, step)
    else:
        is_in_arc = card.kind in TROOPS or not is_behind(attacker.facing, step)
    if is_in_arc:
        return (figures.damage[band], []) if figures.damage[band] else Balk.OUT_OF_RANGE
    if turret := min(figures.damage[band], attacker.special_damage("TUR", band)):
        return turret, []
    rear = attacker.special_damage("REAR", band) if is_behind(attacker.facing, step) else 0
    return (rear, [("rear weapons", 1)]) if rear else Balk.OUT_OF_ARC


def blow_damage(attacker: Element) -> int:
    card = attacker.card
    return card.size + ("MEL" in card.specials) + attacker.has_hot_myomer if card.kind in (MECH, PROTOMECH) else 0


def _shot(
    attacker: Element, target: Element, blow: Blow, at: tuple[int, int], terms: Modifiers, damage: float
) -> ElementAttack:
    is_from_behind = (
        blow not in (Blow.INDIRECT, Blow.BOMB)
        and target.has_a_rear
        and not attacker.card.is_flying
        and is_behind(target.facing, attacker.hex - target.hex)
    )
    return ElementAttack(
        attacker=attacker,
        target=target,
        blow=blow,
        distance=at[0],
        band=at[1],
        terms=terms,
        need=sum([modifier for _, modifier in terms]),
        damage=damage + is_from_behind,
        is_from_behind=is_from_behind,
    )


def _ranged(battle: BattleState, attacker: Element, target: Element, blow: Blow) -> ElementAttack | Balk:
    step = target.hex - attacker.hex
    if (distance := length(step)) > attacker.reach:
        return Balk.OUT_OF_RANGE
    sight, band = battle.sight(attacker, target), BAND_AT[distance]
    if sight is None and blow != Blow.INDIRECT:
        return Balk.OUT_OF_SIGHT
    if isinstance(fire := bearing_fire(attacker, step, band), Balk):
        return fire
    damage, terms = fire
    if blow == Blow.INDIRECT:
        damage = attacker.special_damage("IF")
        spotter, sight = (None, None) if sight or terms or not damage else _spotter(battle, attacker, target)
        if spotter is None:
            return Balk.OUT_OF_SIGHT
        is_busy = spotter.gait != Gait.SPRINT and (spotter.target is not None or not spotter.has_declared)
        terms = [("indirect", 1), ("spotter attacks", int(is_busy))]
    is_main_battery = not terms
    if blow == Blow.POINT_BLANK:
        terms = [("skill", attacker.card.skill)]
    else:
        terms = attacker_modifiers(battle, attacker, target, blow, band) + terms
        terms += target_modifiers(target, sight or PLAIN_SIGHT, blow, band)
    shot = _shot(attacker, target, blow, (distance, band), terms, damage)
    _add_weapon_effects(battle, shot, is_main_battery)
    return shot


def _add_weapon_effects(battle: BattleState, shot: ElementAttack, is_main_battery: bool) -> None:
    attacker, target, specials = shot.attacker, shot.target, shot.attacker.card.specials
    if is_main_battery and (shot.band < 2 or "OVL" in specials):
        shot.overheat = attacker.card.overheat
    if "HT" in specials and target.card.kind not in WITH_HEAT:
        shot.damage += attacker.special_damage("HT", shot.band)
    if (target.has_beacon or "AMS" in target.card.specials) and not MISSILES.isdisjoint(specials):
        shot.damage += target.has_beacon and not battle.is_jammed(attacker, target.hex)
        if "AMS" in target.card.specials and not shot.is_from_behind and shot.damage >= 2:
            shot.damage -= 1
    for special in battle.stage.specials:
        if type(special) is FaultyWeapons and attacker.id in special.who.units:
            shot.fault = special


def _spotter(battle: BattleState, attacker: Element, target: Element) -> tuple[Element | None, Sight | None]:
    """Return the friend nearest the target that can see it, and what that sees."""
    for friend in battle.friends_within(attacker, target.hex, BANDS[-1]):
        if isinstance(friend, Element) and not friend.is_helpless and (sight := battle.sight(friend, target)):
            return friend, sight
    return None, None


def _physical(battle: BattleState, attacker: Element, target: Element, blow: Blow) -> ElementAttack | Balk:
    card, cells, step = attacker.card, battle.board.cells, target.hex - attacker.hex
    is_swarming = "AM" in card.specials and target.card.kind not in TROOPS
    damage: float = attacker.figures.damage[0] if is_swarming else blow_damage(attacker)
    terms: Modifiers = []
    if blow != Blow.MELEE:
        damage, terms = card.size + attacker.figures.tmm // 2 + (blow == Blow.DEATH_FROM_ABOVE), [(blow.word, 1)]
    elif is_swarming:
        terms = [("anti-'Mech", 1 + 3 * (card.kind == INFANTRY)), ("riders", 3 * bool(battle.riders_on(target)))]
    if not damage or target.card.is_flying:
        return Balk.NO_PHYSICAL_ATTACK
    is_level = blow == Blow.DEATH_FROM_ABOVE or abs(cells[target.hex].floor - cells[attacker.hex].floor) <= 1
    if length(step) > 1 or not is_level or (sight := battle.sight(attacker, target)) is None:
        return Balk.NOT_ADJACENT
    if card.kind not in TROOPS and is_behind(attacker.facing, step):
        return Balk.OUT_OF_ARC
    terms = attacker_modifiers(battle, attacker, target, blow, 0) + terms + target_modifiers(target, sight, blow, 0)
    return _shot(attacker, target, blow, (1, 0), terms, damage)


def _aerial(battle: BattleState, attacker: Element, target: Element, blow: Blow) -> ElementAttack | Balk:
    if blow == Blow.INDIRECT or (at := air_range(attacker, target)) is None:
        return Balk.OUT_OF_RANGE
    band, terms = at[1], Modifiers()
    damage = attacker.figures.damage[band]
    if not target.card.is_flying and attacker.bombs:
        blow, band, damage = Blow.BOMB, 0, BOMB_DAMAGE
    elif not target.card.is_flying:
        terms = [("strike", 1)]
    elif is_tailed_by(attacker, target):
        damage = attacker.special_damage("REAR", band)
        terms = [("rear weapons", 1)]
    elif is_tailed_by(target, attacker):
        damage, terms = damage and damage + 1, [("tailing", TAILING)]
    if not damage:
        return Balk.OUT_OF_RANGE
    cover = Sight(int(battle.board.cells[target.hex].is_foliage), False)
    terms = (
        attacker_modifiers(battle, attacker, target, blow, band) + terms + target_modifiers(target, cover, blow, band)
    )
    shot = _shot(attacker, target, blow, (at[0], band), terms, damage)
    if blow != Blow.BOMB:
        _add_weapon_effects(battle, shot, not is_tailed_by(attacker, target))
    return shot
