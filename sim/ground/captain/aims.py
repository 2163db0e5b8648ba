"""This module says what a piece is to be about: the enemy to fight, the console to destroy, or the place to search."""

import itertools
from collections.abc import Iterable, Iterator

from sim.core.orders import Goal
from sim.core.status import Status
from sim.ground.captain.stakes import strength_of
from sim.ground.profile import Blow
from sim.ground.rules.targeting import regard_for, why_cannot_attack
from sim.ground.specials.blinds import is_under_blind
from sim.ground.specials.special import Regard
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, length
from sim.ground.state.piece import Piece
from sim.ground.state.terrain import Structure, Terrain

RANGE_GOALS = (Goal.INTERCEPT, Goal.CLOSE, Goal.KEEP)
QUARRIES_WEIGHED = 4
SPRINGING_RANGE = 3  # at which a hidden unit comes out, if no one has walked into it
JOINING_RANGE = 8  # and the same, once its friends are fighting
LONGEST_WAIT = 12  # turns
TURNS_TO_A_SEARCH = 6
TURNS_HOLDING, HOLDING_RANGE = 6, 14
KEY_UNIT = 12  # hexes further that a piece will go for an enemy on which victory turns
POST_RANGE = 10  # of an enemy from a guard's post, at which the guard takes it
CHALLENGING_RANGE, OVERMATCH = 21, 1.25
FINISHING = 6  # hexes further that a piece will go for an enemy that is nearly destroyed


def quarry_of(battle: BattleState, piece: Piece, enemies: Iterable[Piece]) -> Piece | None:
    """Return a piece's opponent in a duel; or else, of the nearest that it may attack, the nearest and most damaged."""
    if (duel := piece.repute.duel) is not None:
        enemies = list(enemies)
        if opponent := _best_quarry(battle, piece, (other for other in enemies if other.repute.duel == duel)):
            return opponent
    return _best_quarry(battle, piece, enemies)


def enemies_on_the_ground(battle: BattleState, piece: Piece) -> Iterator[Piece]:
    return (each for each in battle.enemies_by_range(piece) if not each.card.is_flying)


def known_key_units(battle: BattleState) -> set[int]:
    return {unit for unit in battle.stage.victory.key_units if not is_under_blind(battle, battle.pieces[unit])}


def _best_quarry(battle: BattleState, piece: Piece, enemies: Iterable[Piece]) -> Piece | None:
    lawful: list[tuple[Regard, float, int, Piece]] = []
    key_units = known_key_units(battle)
    for other in enemies:
        is_in_its_element = piece.card.is_flying or not other.card.is_flying
        regard = regard_for(battle, piece, other)
        is_key = other.id in key_units
        is_wanted = len(lawful) < QUARRIES_WEIGHED or regard is Regard.FAVOURED or is_key
        is_lawful = is_wanted and regard is not Regard.UNTHINKABLE
        if is_lawful and is_in_its_element and not why_cannot_attack(battle, piece, other, Blow.WEAPONS):
            nearness = length(other.hex - piece.hex) - FINISHING * other.damage / other.card.hull - KEY_UNIT * is_key
            lawful.append((regard, nearness, other.id, other))
        if len(lawful) >= QUARRIES_WEIGHED and not key_units and min(lawful)[0] is Regard.USUAL:
            break
    return min(lawful)[-1] if lawful else None


def console_for(battle: BattleState, piece: Piece) -> Hex | None:
    """A piece takes a console that it is beside, or else its share of those that have room beside them."""
    consoles = [each.hex for each in _consoles(battle) if each.spared_by != piece.side]
    if not consoles or piece.card.is_flying:
        return None
    if beside := [spot for spot in consoles if length(spot - piece.set_out_from) == 1]:
        return beside[0]
    taken = {other.hex for other in (*battle.enemies_of(piece), *battle.on_field(piece.side))}
    within_reach = [spot for spot in consoles if not taken.issuperset(_approaches(battle, piece, spot))]
    return within_reach[battle.forces[piece.side].index(piece) % len(within_reach)] if within_reach else None


def goal_for(battle: BattleState, piece: Piece) -> Hex | None:
    """Each hex that is worth standing in draws the nearest unit that is not drawn to a nearer one."""

    def goals_of(unit: Piece) -> list[Hex]:
        return [spot for rule in battle.stage.specials for spot in rule.goals_for(battle, unit)]

    if piece.card.is_flying or not (goals := goals_of(piece)):
        return None
    held = {other.hex for other in battle.enemies_of(piece)}
    takers = [
        each for each in battle.on_field(piece.side) if not (each.card.is_flying or each.is_lamed) and goals_of(each)
    ]
    return _shared_out([spot for spot in goals if spot not in held], takers).get(piece.id)


def _shared_out(spots: list[Hex], pieces: list[Piece]) -> dict[int, Hex]:
    given: dict[int, Hex] = {}
    for _, spot, unit in sorted((length(spot - each.set_out_from), spot, each.id) for spot in spots for each in pieces):
        if unit not in given and spot not in given.values():
            given[unit] = spot
    return given


def post_for(battle: BattleState, piece: Piece) -> Hex | None:
    """Each hex beside the consoles that a side guards goes to the nearest unit.

    With too few to fill them all, it guards just one console, since the enemy needs every one.
    """
    own = [each.hex for each in _consoles(battle) if each.spared_by == piece.side]
    if not (posts := [spot for console in own for spot in _approaches(battle, piece, console)]):
        return None
    threats = (other for other in battle.enemies_of(piece) for spot in posts if length(other.hex - spot) <= POST_RANGE)
    if battle.turn > LONGEST_WAIT and not any(threats):
        return None
    guards = [each for each in battle.on_field(piece.side) if not each.card.is_flying]
    if len(posts) > len(guards):
        nearest = min(own, key=lambda console: sum(length(console - guard.set_out_from) for guard in guards))
        posts = _approaches(battle, piece, nearest)
    return _shared_out(posts, guards).get(piece.id)


def _consoles(battle: BattleState) -> list[Structure]:
    cells = battle.board.cells
    return [each for each in battle.stage.structures if cells[each.hex].terrain is Terrain.CONSOLE]


def _approaches(battle: BattleState, piece: Piece, console: Hex) -> list[Hex]:
    board = battle.board
    return [spot for spot in board.around(console) if board.cells[spot].terrain in piece.card.locomotion.extra]


def should_keep_back(battle: BattleState, piece: Piece) -> bool:
    """The unarmed always keep back, and so does artillery while it has a friend to spot for it and an
    enemy in range.
    """
    if piece.status is not Status.ACTIVE or not (piece.card.is_artillery or not piece.reach):
        return False
    has_spotter = any(not each.card.is_artillery and each.reach for each in battle.on_field(piece.side))
    return not piece.reach or (has_spotter and any(battle.enemies_within(piece, piece.reach)))


def should_lie_low(battle: BattleState, piece: Piece) -> bool:
    if not piece.is_hidden or battle.turn > LONGEST_WAIT:
        return False
    if (post := post_for(battle, piece)) is not None:
        threats = (other for other in battle.enemies_by_range(piece) if length(other.hex - post) <= POST_RANGE)
        return post == piece.hex or not any(threats)
    is_joined = piece.side in battle.attacked_sides
    near = piece.reach if piece.reach < SPRINGING_RANGE else JOINING_RANGE if is_joined else SPRINGING_RANGE
    return not any(battle.enemies_within(piece, near))


def should_hold_ground(battle: BattleState, piece: Piece, enemies: list[Piece]) -> bool:
    """A deployed side lets one that enters come to it, for a while."""
    if battle.turn > TURNS_HOLDING or battle.stage.starts[piece.id].arrival_turn or piece.card.is_flying:
        return False
    if not enemies or length(enemies[0].hex - piece.hex) <= HOLDING_RANGE:
        return False
    return battle.stage.starts[enemies[0].id].arrival_turn > 0 and piece.side not in battle.attacked_sides


def should_refuse_challenges(battle: BattleState, piece: Piece) -> bool:
    """To refuse is to take on the nearest other enemy, which pays if a far stronger one may challenge."""
    codes = [rule for rule in battle.stage.specials if rule.allows_refusal(battle, piece)]
    near = itertools.islice(battle.enemies_within(piece, CHALLENGING_RANGE), QUARRIES_WEIGHED) if codes else ()
    free = [each for each in near if codes[0].allows_challenge(battle, piece, each)]
    unlike = (each for each in free if each.card.size != piece.card.size)
    return any(strength_of([each]) > OVERMATCH * strength_of(free[:1]) for each in unlike)


def place_to_search(battle: BattleState, piece: Piece) -> Hex | None:
    """With no enemy known, a piece walks for a few turns to one part after another of where hidden ones may be."""
    hiders = (
        side for rule in battle.stage.specials for side in rule.sides_that_hide(len(battle.sides)) if side != piece.side
    )
    if (side := next(hiders, None)) is None:
        return battle.board.middle if piece.status is Status.WAITING else None
    spots, rank = sorted(battle.stage.zones[side].hexes), battle.forces[piece.side].index(piece)
    return spots[(7919 * rank + 104_729 * (battle.turn // TURNS_TO_A_SEARCH)) % len(spots)]
