"""This module covers an ambush: who attacks, the crews, and where they start."""

import itertools
from collections.abc import Iterator

import attrs

from sim.core.dice import roll, roll_total
from sim.core.status import Status
from sim.ground.profiles.gangs.battlefield import Battlefield, field_of, inches_from_middle, layout_of, terms_of
from sim.ground.profiles.gangs.events import AttackerChosen, CrewChosen, Deployed, UnderdogFound
from sim.ground.profiles.gangs.fighter import Fighter
from sim.ground.profiles.gangs.figures import FEET, FighterCard
from sim.ground.profiles.gangs.ledger import crew_of, rule_of
from sim.ground.profiles.gangs.sight import trace
from sim.ground.profiles.gangs.specials import HELD_BACK, TurningTide
from sim.ground.profiles.gangs.terms import Field
from sim.ground.specials.special import Special
from sim.ground.state.battle import BattleState
from sim.ground.state.board import Board
from sim.ground.state.grid import STEPS, Edge, Hex, direction_of, hex_in_words, length, place_of, within
from sim.ground.state.piece import NEVER
from sim.ground.state.scenario import Stage

STANDING_OFF = 4  # inches from the edges, and from the defender's zone
DECKS = 3  # of which the defender's last is held back
UNDERDOG_STEP, MOST_UNDERDOG = 100, 3  # credits for each point of the bonus, which is our own
USUAL_RANGE = 11  # from the centre, at which attackers are laid out
VANTAGES_TRIED = 40
FURTHEST_SHIFT = 30  # from where a fighter was meant to start


@attrs.frozen(kw_only=True)
class Ambush(Special):
    name = "ambush"
    precedence = -1
    deploys = True

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            "the defender has 2D3+3 fighters, at random, and two thirds of them start in the middle. The attacker "
            f"picks as many and D3 more: those that it has placed, and then by its roster. They start {STANDING_OFF} "
            "inches or more from the edges and from the middle, in cover from the centre. No fighter who is "
            f"recovering takes part. A crew that is {UNDERDOG_STEP} credits weaker is the underdog."
        )

    def set_up(self, battle: BattleState) -> None:
        attacker = _roll_off(battle)
        battle.ledger = attrs.evolve(battle.ledger, attacker=attacker)
        battle.emit(AttackerChosen(attacker))
        defenders = _enlist(battle, 1 - attacker, _at_random(battle, _fit(battle, 1 - attacker)))
        preferred = sorted(_fit(battle, attacker), key=lambda each: not battle.stage.starts[each.id].is_placed)
        attackers = _enlist(battle, attacker, preferred[: len(defenders) + roll(battle.dice, 3)])
        _find_underdog(battle)
        held_back = len(defenders) // DECKS if rule_of(battle, TurningTide) else 0
        vanguard, taken = defenders[: len(defenders) - held_back], set[Hex]()
        for piece in defenders[len(vanguard) :]:
            piece.status, piece.called_for = Status.WAITING, HELD_BACK
        for number, pair in enumerate(itertools.zip_longest(vanguard, attackers)):
            for piece in filter(None, pair):
                _deploy(battle, piece, piece.side == attacker, number, taken)

    def why_cannot_start(self, stage: Stage, side: int, card: FighterCard, spot: Hex) -> str | None:
        """Refuse only what is unlawful however the dice fall."""
        if card.is_recovering:
            return "is recovering, and cannot be in the crew"
        terms, is_generated = terms_of(stage), any(isinstance(rule, Battlefield) for rule in stage.specials)
        faults = []
        for field, attacker in itertools.product(terms.fields if is_generated else [field_of(0)], terms.attackers):
            is_known = terms.seed is not None or not is_generated
            board = stage.laid_out(layout_of(field, terms.seed or 0)).board if is_known else stage.board
            faults.append(
                _bar(board, field, spot, side == attacker)
                or (is_known and side == attacker and _bar_of_cover(board, spot))
                or None
            )
        return faults[0] if all(faults) else None


def _roll_off(battle: BattleState) -> int:
    """The winner of the roll chooses to attack."""
    sides, rolls = terms_of(battle.stage).attackers, [0, 0]
    while len(sides) > 1 and rolls[0] == rolls[1]:
        rolls = [roll(battle.dice, 6) for _ in sides]
    return sides[rolls[1] > rolls[0]]


def _fit(battle: BattleState, side: int) -> list[Fighter]:
    return [each for each in crew_of(battle, side) if not each.card.is_recovering]


def _at_random(battle: BattleState, fighters: list[Fighter]) -> list[Fighter]:
    count = min(len(fighters), roll_total(battle.dice, 2, 3) + 3)
    return [fighters.pop(roll(battle.dice, len(fighters)) - 1) for _ in range(count)]


def _enlist(battle: BattleState, side: int, crew: list[Fighter]) -> list[Fighter]:
    for piece in (each for each in battle.forces[side] if each not in crew):
        piece.status, piece.called_for = Status.WAITING, NEVER
    battle.emit(CrewChosen(side, tuple(sorted(each.id for each in crew)), rating_of(battle, side)))
    return crew


def rating_of(battle: BattleState, side: int) -> int:
    return sum(each.card.points for each in crew_of(battle, side))


def _find_underdog(battle: BattleState) -> None:
    for side in range(len(battle.sides)):
        if (bonus := min(MOST_UNDERDOG, (rating_of(battle, 1 - side) - rating_of(battle, side)) // UNDERDOG_STEP)) > 0:
            battle.update_ledger(side, underdog_bonus=bonus)
            battle.emit(UnderdogFound(side, bonus))


def _bar(board: Board, field: Field, spot: Hex, is_attacker: bool) -> str | None:
    inches = inches_from_middle(board, field, spot)
    zone = "the centre tile" if field == Field.ZONE_MORTALIS else "the clearing"
    if board.cells[spot].terrain not in FEET.extra:
        return f"cannot start in a {board.cells[spot].terrain.word}"
    if not is_attacker:
        return f"defends, and so must start in {zone}, round {hex_in_words(board.middle)}" if inches else None
    if inches < STANDING_OFF or min(board.gap(spot, edge) for edge in Edge) < STANDING_OFF:
        return f"attacks, and so must start {STANDING_OFF} inches or more from every edge and from {zone}"
    return None


def _bar_of_cover(board: Board, spot: Hex) -> str | None:
    sight = trace(board, board.middle, 1, spot, 1)
    return "attacks, and so must start in cover from the centre" if sight and not sight.hindrance else None


def _deploy(battle: BattleState, piece: Fighter, is_attacker: bool, number: int, taken: set[Hex]) -> None:
    """Deploy a piece where its player put it, or as near as is lawful.

    Otherwise attackers ring the middle in threes.
    """
    board, start = battle.board, battle.stage.starts[piece.id]
    way = STEPS[(number // 3 * 2 + number // 9 if is_attacker else number) % len(STEPS)]
    wanted = start.hex if start.is_placed else board.middle + way * (USUAL_RANGE if is_attacker else 2)
    spots = list(
        itertools.islice(
            _lawful(battle, wanted, is_attacker, taken), 1 if start.is_placed or not is_attacker else VANTAGES_TRIED
        )
    )
    vantage = next((spot for spot in spots if is_attacker and battle.eyes.look(spot, 1, board.middle, 1)), None)
    spots = spots or [min(set(board.cells) - taken, key=lambda spot: (length(spot - wanted), spot))]
    battle.put(piece, vantage or spots[0])
    outwards = direction_of(piece.hex - board.middle) if piece.hex != board.middle else 0
    piece.facing = start.facing if start.is_placed else (outwards + 3 * is_attacker) % len(STEPS)
    taken.add(piece.hex)
    battle.emit(Deployed(piece.id, place_of(piece.hex), start.is_placed and piece.hex != start.hex))


def _lawful(battle: BattleState, wanted: Hex, is_attacker: bool, taken: set[Hex]) -> Iterator[Hex]:
    board, field = battle.board, field_of(battle.layout)
    for spot in (wanted + step for step in (0, *within(FURTHEST_SHIFT)) if wanted + step in board.cells):
        if (
            spot not in taken
            and not _bar(board, field, spot, is_attacker)
            and not (is_attacker and _bar_of_cover(board, spot))
        ):
            yield spot
