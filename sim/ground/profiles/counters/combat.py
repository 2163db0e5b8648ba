"""This module covers attacks between counters: finding the column, rolling on it, and artillery."""

from typing import cast

import attrs

from sim.core.dice import roll, roll_2d6
from sim.core.status import Cause, Status
from sim.ground.events import Balk, Gait
from sim.ground.profile import PHYSICAL, Attack, Blow
from sim.ground.profiles.counters import types
from sim.ground.profiles.counters.counter import BARRAGE, Counter
from sim.ground.profiles.counters.events import BuildingShelled, ColumnRolled, DisruptionRolled, ShellsFell
from sim.ground.profiles.counters.results import STEP_LOSSES, chance_to_lose, expected_steps, result_of, within_table
from sim.ground.rules.attacks import hit_structure
from sim.ground.specials.blinds import lift_blind
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import STEPS, Hex, length, place_of
from sim.ground.state.terrain import BUILDINGS, Terrain

COVER = {Terrain.LIGHT_WOODS: -1, Terrain.HEAVY_WOODS: -2, Terrain.RUBBLE: -1} | dict.fromkeys(BUILDINGS, -2)
HULK_DEFENCE, SHELTERED = 5, (types.INFANTRY, types.ARTILLERY)
BUILDING_DEFENCE = 8
DISRUPTED, AT_AIRCRAFT, INDIRECT, POINT_BLANK = -2, -2, -4, 2  # columns
FLAK_RANGE = 3
SPOTTING_RANGE = 12
STEADY_ON = 7  # or more, on a disruption roll
STRAYS_ON = 6

Shifts = list[tuple[str, int]]


@attrs.define(kw_only=True)
class Fire(Attack):
    attacker: Counter
    target: Counter
    shifts: Shifts

    @property
    def chance(self) -> float:
        return chance_to_lose(STEP_LOSSES[0], sum(shift for _, shift in self.shifts))


def plan_attack(battle: BattleState, attacker: Counter, target: Counter, blow: Blow) -> Fire | Balk:
    if blow in PHYSICAL or not attacker.reach or attacker.gait is Gait.DROP:
        return Balk.CANNOT_ATTACK
    if attacker.is_disrupted and target.gait is Gait.DROP:
        return Balk.DISRUPTED
    if attacker.card.is_artillery:
        reason = Balk.OUT_OF_RANGE if target.card.is_flying else why_cannot_shell(battle, attacker, target.hex, target)
        return reason or _fire(battle, attacker, target, Blow.INDIRECT, [])
    if blow == Blow.INDIRECT:
        return Balk.CANNOT_ATTACK
    if attacker.card.is_flying:
        if all(length(target.hex - spot) > attacker.reach for spot in attacker.track):
            return Balk.OUT_OF_RANGE
        return _fire(battle, attacker, target, Blow.BOMB if attacker.bombs and not target.card.is_flying else blow, [])
    return _from_the_ground(battle, attacker, target, blow)


def _from_the_ground(battle: BattleState, attacker: Counter, target: Counter, blow: Blow) -> Fire | Balk:
    distance = length(target.hex - attacker.hex)
    if distance > (min(attacker.reach, FLAK_RANGE) if target.card.is_flying else attacker.reach):
        return Balk.OUT_OF_RANGE
    if target.card.is_flying:
        return _fire(battle, attacker, target, blow, [("aircraft", AT_AIRCRAFT)])
    if (sight := battle.sight(attacker, target)) is None:
        return Balk.OUT_OF_SIGHT
    shifts = [
        ("close combat" if distance == 1 else "range", attacker.range_shift(distance)),
        ("partial cover", -sight.has_partial_cover),
        ("ambush", POINT_BLANK * (blow == Blow.POINT_BLANK)),
    ]
    return _fire(battle, attacker, target, Blow.CLOSE_COMBAT if distance == 1 else blow, shifts)


def _fire(battle: BattleState, attacker: Counter, target: Counter, blow: Blow, more: Shifts) -> Fire:
    strength = min(BARRAGE, attacker.bombs) if blow == Blow.BOMB else attacker.strength
    shifts = [
        ("attack", strength),
        *defence_of(battle, target),
        ("experience", attacker.card.edge - target.card.edge),
        *more,
    ]
    shifts += [("disrupted", DISRUPTED * attacker.is_disrupted), ("indirect", INDIRECT * (blow == Blow.INDIRECT))]
    if blow not in (Blow.CLOSE_COMBAT, Blow.INDIRECT) and target.card.has(types.ECM) and attacker.can_be_jammed():
        shifts.append(("ECM", -1))
    shifts += [(rule.title, rule.to_hit(battle, attacker, target, blow)) for rule in battle.stage.specials]
    expected = expected_steps(sum([shift for _, shift in shifts]))
    return Fire(attacker=attacker, target=target, blow=blow, shifts=shifts, expected=expected)


def defence_of(battle: BattleState, target: Counter) -> Shifts:
    terrain = Terrain.CLEAR if target.card.is_flying else battle.board.cells[target.hex].terrain
    is_in_hulk = terrain == Terrain.HULK and target.card.kind in SHELTERED
    return [("defence", -target.card.defence), ("hulk", -HULK_DEFENCE * is_in_hulk), ("terrain", COVER.get(terrain, 0))]


def why_cannot_shell(battle: BattleState, battery: Counter, spot: Hex, target: Counter | None = None) -> Balk | None:
    """An undisrupted friend must see the hex, or have it within the range of its ESR."""
    if length(spot - battery.hex) > battery.reach:
        return Balk.OUT_OF_RANGE
    for friend in cast(list[Counter], battle.pieces_near(spot, SPOTTING_RANGE)):
        if friend.side == battery.side and not friend.is_disrupted and length(spot - friend.hex) <= SPOTTING_RANGE:
            is_sensed = length(spot - friend.hex) <= friend.probe_range(battle.stage.is_dark)
            height = target.card.height if target else 1
            if friend.card.is_flying or is_sensed or battle.eyes.look(friend.hex, friend.card.height, spot, height):
                return None
    return Balk.NO_SPOTTER


def resolve(battle: BattleState, fire: Fire) -> None:
    attacker = fire.attacker
    if fire.blow == Blow.INDIRECT:
        _shell(battle, attacker, fire.target.hex)
        return
    attacker.bombs_dropped += min(BARRAGE, attacker.bombs) if fire.blow == Blow.BOMB else 0
    roll_on_table(battle, attacker, fire.target, fire.blow, fire.shifts)


def shell_hex(battle: BattleState, battery: Counter, spot: Hex) -> Balk | None:
    """Only artillery attacks a hex."""
    if not battery.card.is_artillery or battery.gait is Gait.DROP:
        return Balk.CANNOT_ATTACK
    if (reason := why_cannot_shell(battle, battery, spot)) is None:
        _shell(battle, battery, spot)
    return reason


def scatter(battle: BattleState, spot: Hex) -> Hex:
    """On a 6 it strays: a die for the direction, clockwise from north, and a die for the distance."""
    if roll(battle.dice, 6) < STRAYS_ON:
        return spot
    return spot + STEPS[roll(battle.dice, 6) - 1] * roll(battle.dice, 6)


def _shell(battle: BattleState, battery: Counter, aim: Hex) -> None:
    """It attacks whatever is on the ground where it falls, friend or foe."""
    battery.has_fired, spot = True, scatter(battle, aim)
    lift_blind(battle, battery)
    battle.emit(ShellsFell(battery.id, place_of(aim), place_of(spot)))
    for target in cast(list[Counter], battle.pieces_near(spot, 0)):
        if target.hex == spot and not target.card.is_flying:
            battle.reveal(target)
            roll_on_table(
                battle, battery, target, Blow.INDIRECT, _fire(battle, battery, target, Blow.INDIRECT, []).shifts
            )
    if (number := battle.structure_at(spot)) is not None and battle.board.cells[spot].terrain in BUILDINGS:
        steps, _ = result_of(
            within_table(battery.strength - BUILDING_DEFENCE + battery.card.edge), roll_2d6(battle.dice)
        )
        battle.emit(BuildingShelled(battery.id, place_of(spot)))
        if steps:
            hit_structure(battle, battery, number, steps)


def roll_on_table(battle: BattleState, attacker: Counter | None, target: Counter, blow: Blow, shifts: Shifts) -> None:
    """The result takes effect at once. Mines alone can fall off the table's low end."""
    for each in filter(None, (attacker, target)):
        lift_blind(battle, each)
    column = sum(shift for _, shift in shifts)
    steps, is_shaken = result_of(within_table(column) if attacker or column > 0 else column, roll_2d6(battle.dice))
    told = tuple(each for number, each in enumerate(shifts) if each[1] or not number)
    battle.emit(ColumnRolled(None if attacker is None else attacker.id, target.id, blow, told, steps))
    battle.wound(target, steps, Cause.FIRE if attacker else Cause.MINE)
    if target.is_doomed:
        battle.remove(target)
    elif is_shaken and not target.is_disrupted:
        roll_for_disruption(battle, target)


def roll_for_disruption(battle: BattleState, counter: Counter) -> None:
    counter.is_disrupted = roll_2d6(battle.dice) + counter.card.edge - battle.stage.is_dark < STEADY_ON
    battle.emit(DisruptionRolled(counter.id, counter.is_disrupted))


def settle(battle: BattleState, counter: Counter) -> None:
    if counter.is_doomed and counter.status == Status.ACTIVE:
        battle.remove(counter)
