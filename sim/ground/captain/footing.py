"""This module chooses the hex from which to fight: the range that suits a piece better than its enemy, with cover."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sim.ground.captain.plan import plan_of
from sim.ground.events import Gait
from sim.ground.profile import Attack, Blow
from sim.ground.rules.movement import hex_to_charge_from, why_cannot_charge
from sim.ground.rules.reach import Reach
from sim.ground.rules.targeting import plan
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import STEPS, Hex, direction_of, is_behind, length
from sim.ground.state.piece import Piece
from sim.ground.state.terrain import BUILDINGS, Terrain

CAUTION = 0.5  # what a point of damage taken counts against one dealt
KEY_UNIT_CAUTION = 4  # times that, for a unit on which victory turns
OUTMATCHED_CAUTION = 2
PATIENCE = 30  # turns over which that fades, so that a stand-off ends
HEXES_WEIGHED, HEXES_LOOKED_FROM = 4, 24
THREATS_WEIGHED = 2
COVER = {Terrain.LIGHT_WOODS: 0.3, Terrain.HEAVY_WOODS: 0.3, Terrain.SHALLOW_WATER: 0.3} | dict.fromkeys(BUILDINGS, 0.4)
GAITS = {Gait.JUMP: -0.4, Gait.CRAWL: -0.3}
FROM_BEHIND = 0.6  # as a guess, for a shot at the back of an enemy that has already moved
FLANKED = 0.6  # the share of its fire that a piece loses if its quarry could still get behind it
CLOSING = 0.01  # for each hex nearer its best range, among equals
CHARGES = {Blow.CHARGE: Gait.WALK, Blow.DEATH_FROM_ABOVE: Gait.JUMP}
RANGES_TRIED = (3, 1, 12, 21)


class Stand(NamedTuple):
    merit: float
    hex: Hex
    gait: Gait
    blow: Blow = Blow.WEAPONS  # or the charge that takes it there


def best_stand(
    reach: Reach, quarry: Piece, threats: Sequence[Piece], is_allowed: Callable[[int], bool]
) -> Stand | None:
    """Pick among the hexes at an allowed range from which the piece could attack its quarry.

    A rough guess picks a few to weigh.
    """
    battle, piece = reach.battle, reach.piece
    if not piece.reach:
        return None
    cells, there, caution = battle.board.cells, quarry.hex, CAUTION * max(0.0, 1 - battle.turn / PATIENCE)
    caution *= KEY_UNIT_CAUTION if piece.id in battle.stage.victory.key_units else 1
    caution *= OUTMATCHED_CAUTION if plan_of(battle, piece.side).is_outmatched else 1
    away, stride = length(there - piece.hex), max(reach.mobility.walk + 1, reach.mobility.jump)
    ranges = range(1, piece.reach + 1) if reach.is_entering else range(max(1, away - stride), away + stride + 1)

    def exchange(distance: int) -> float:
        return piece.firepower(distance) - caution * quarry.firepower(distance)

    # Each hex towards its best range counts for a share of what it will gain there, or it would stand and snipe.
    best = max((each for each in RANGES_TRIED if each <= piece.reach), key=exchange)
    pull = CLOSING + max(0.0, exchange(best) - exchange(away)) / max(stride, abs(away - best))
    drawbacks = {each: pull * abs(each - best) for each in ranges if is_allowed(each) and piece.firepower(each)}
    merits = {distance: exchange(distance) - drawback for distance, drawback in drawbacks.items()}
    flanking = _flanking(battle, piece, quarry, caution)
    guesses = [
        (
            merits[distance] + COVER.get(terrain, 0.0) + GAITS.get(gait, 0.0) + flanking(spot, distance),
            spot,
        )
        for spot, gait in reach.gaits.items()
        if (distance := length(there - spot)) in merits
        and ((terrain := cells[spot].terrain) is not Terrain.DEEP_WATER or cells[there].terrain is terrain)
    ]
    guesses.sort(reverse=True)
    spots = [piece.hex] if away in merits and piece.hex in reach.gaits and not reach.is_entering else []
    for _, spot in guesses[:HEXES_LOOKED_FROM]:
        if spot not in spots and battle.eyes.look(spot, piece.card.height, there, quarry.card.height):
            spots.append(spot)
            if len(spots) > HEXES_WEIGHED:
                break
    stands = [Stand(-drawbacks[length(there - spot)], spot, reach.gaits[spot]) for spot in spots]
    stands += _blows(reach, quarry, -drawbacks[1], spots) if 1 in drawbacks else ()
    return max(filter(None, (_weighed(battle, piece, each, quarry, threats, caution) for each in stands)), default=None)


def _blows(reach: Reach, quarry: Piece, merit: float, weighed: Sequence[Hex]) -> Iterator[Stand]:
    """Yield the ways to get to grips, which a guess from firepower alone would pass over."""
    battle, piece = reach.battle, reach.piece
    for blow, gait in CHARGES.items() if not reach.is_entering else ():
        if (spot := hex_to_charge_from(reach, quarry, blow)) is not None:
            if not why_cannot_charge(battle, piece, quarry, blow):
                yield Stand(merit, spot, gait, blow)
            if spot not in weighed:
                yield Stand(merit, spot, reach.gaits[spot])


def _weighed(
    battle: BattleState, piece: Piece, stand: Stand, quarry: Piece, threats: Sequence[Piece], caution: float
) -> Stand | None:
    """Weigh a hex by putting the piece there for a moment, and asking the rules.

    An enemy yet to move will turn to face it.
    """
    others = {other: other.facing for other in (quarry, *threats[:THREATS_WEIGHED])}
    here, bearing = piece.hex, (piece.gait, piece.facing)
    piece.gait, piece.facing = stand.gait, direction_of(quarry.hex - stand.hex)
    battle.put(piece, stand.hex)
    for other in others:
        if other.gait is Gait.READY:
            other.facing = direction_of(stand.hex - other.hex)
    can_strike = stand.blow == Blow.WEAPONS and length(quarry.hex - stand.hex) == 1
    blows = (stand.blow, Blow.MELEE) if can_strike else (stand.blow,)
    dealt = max(_expected(plan(battle, piece, quarry, blow)) for blow in blows)
    if length(quarry.hex - stand.hex) < _flanking_range(piece, quarry) and _is_open(battle, stand.hex, quarry.hex):
        dealt *= 1 - FLANKED
    taken = 0.0
    for other in others if dealt and caution else ():
        taken += _expected(battle.profile.plan_attack(battle, other, piece, Blow.WEAPONS)) / len(others)
    piece.gait, piece.facing = bearing
    battle.put(piece, here)
    for other, facing in others.items():
        other.facing = facing
    return stand._replace(merit=stand.merit + dealt - caution * taken) if dealt else None


def _flanking(battle: BattleState, piece: Piece, quarry: Piece, caution: float) -> Callable[[Hex, int], float]:
    """Guess what a piece gains, at a hex and a range, by getting behind its quarry; or loses by being got behind."""
    there, danger = quarry.hex, _flanking_range(piece, quarry)

    def gain(spot: Hex, distance: int) -> float:
        return FROM_BEHIND + caution * quarry.firepower(distance) if is_behind(quarry.facing, spot - there) else 0.0

    def loss(spot: Hex, distance: int) -> float:
        return -FLANKED * piece.firepower(distance) if distance < danger and _is_open(battle, spot, there) else 0.0

    return gain if quarry.has_a_rear and quarry.gait is not Gait.READY else loss


def _flanking_range(piece: Piece, quarry: Piece) -> int:
    """Return the range inside which a quarry that has yet to move could get behind the piece."""
    if quarry.gait is not Gait.READY or not piece.has_a_rear:
        return 0
    mobility = quarry.mobility
    return max(mobility.walk - 1, mobility.jump)


def _is_open(battle: BattleState, spot: Hex, facing: Hex) -> bool:
    """Say whether there is room behind a piece, which there is not with its back to the edge of the map."""
    return spot - STEPS[direction_of(facing - spot)] in battle.board.cells


def _expected(attack: object) -> float:
    return max(0.0, attack.expected - CAUTION * attack.recoil) if isinstance(attack, Attack) else 0.0
