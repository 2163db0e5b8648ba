"""What a piece is to be about: the enemy to fight, the console to destroy, or the place to search."""

from sim.core.status import Status
from sim.ground.battle import Battle
from sim.ground.grid import Hex, length
from sim.ground.piece import Piece
from sim.ground.profile import Blow
from sim.ground.specials.special import Regard
from sim.ground.targeting import bar_to_attacking, regard_for
from sim.ground.terrain import Terrain

QUARRIES_WEIGHED = 4
SPRINGING_RANGE = 3  # at which a hidden unit comes out, if no one has walked into it
JOINING_RANGE = 8  # and the same, once its friends are fighting
LONGEST_WAIT = 12  # turns
TURNS_TO_A_SEARCH = 6
TURNS_HOLDING, HOLDING_RANGE = 6, 14
FINISHING = 6  # hexes further that a piece will go for an enemy that is nearly destroyed


def quarry_of(battle: Battle, piece: Piece, enemies: list[Piece]) -> Piece | None:
    """Its opponent in a duel; or else, of the nearest that it may attack, the nearest and most damaged."""
    lawful: list[tuple[Regard, float, int, Piece]] = []
    for other in enemies:
        is_in_its_element = piece.card.is_flying or not other.card.is_flying
        regard = regard_for(battle, piece, other)
        is_wanted = len(lawful) < QUARRIES_WEIGHED or regard is Regard.FAVOURED
        is_lawful = is_wanted and regard is not Regard.UNTHINKABLE
        if is_lawful and is_in_its_element and not bar_to_attacking(battle, piece, other, Blow.WEAPONS):
            nearness = length(other.hex - piece.hex) - FINISHING * other.damage / other.card.hull
            lawful.append((regard, nearness, other.id, other))
        if len(lawful) >= QUARRIES_WEIGHED and piece.repute.duel is None and min(lawful)[0] <= Regard.USUAL:
            break
    return min(lawful)[-1] if lawful else None


def console_for(battle: Battle, piece: Piece) -> Hex | None:
    """One that it is beside, if no friend is before it there; or else its share of those that stand."""
    consoles = [
        each.hex
        for each in battle.standing_structures().values()
        if each.terrain == Terrain.CONSOLE and each.spared_by != piece.side
    ]
    if not consoles or piece.card.is_flying:
        return None
    beside = [spot for spot in consoles if length(spot - piece.set_out_from) == 1]
    return beside[0] if beside else consoles[piece.id % len(consoles)]


def should_lie_low(battle: Battle, piece: Piece, enemies: list[Piece]) -> bool:
    if not piece.is_hidden or battle.turn > LONGEST_WAIT:
        return False
    guarded = [each.hex for each in battle.standing_structures().values() if each.spared_by == piece.side]
    if any(length(other.hex - spot) <= SPRINGING_RANGE for other in enemies for spot in guarded):
        return False
    is_joined = any(each.attacked_on for each in battle.forces[piece.side])
    near = JOINING_RANGE if is_joined else SPRINGING_RANGE
    return not enemies or length(enemies[0].hex - piece.hex) > near


def should_hold_ground(battle: Battle, piece: Piece, enemies: list[Piece]) -> bool:
    """A deployed side lets one that enters come to it, for a while."""
    if battle.turn > TURNS_HOLDING or battle.stage.starts[piece.id].arrival_turn or piece.card.is_flying:
        return False
    is_joined = any(each.attacked_on for each in battle.forces[piece.side])
    is_far = bool(enemies) and length(enemies[0].hex - piece.hex) > HOLDING_RANGE
    return is_far and not is_joined and battle.stage.starts[enemies[0].id].arrival_turn > 0


def place_to_search(battle: Battle, piece: Piece) -> Hex | None:
    """With no enemy known, a few turns' walk to one part after another of where hidden ones may be."""
    unseen = [other for other in battle.cast if other.side != piece.side and other.status is Status.ACTIVE]
    if not any(other.is_hidden for other in unseen):
        return battle.board.middle if piece.status is Status.WAITING else None
    spots = sorted(battle.stage.zones[unseen[0].side].hexes)
    return spots[(7919 * piece.id + 104_729 * (battle.turn // TURNS_TO_A_SEARCH)) % len(spots)]
