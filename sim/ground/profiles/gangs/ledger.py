"""This module says what a gang fight keeps besides its fighters, and the tactics cards that are in it."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar, cast

import attrs

from sim.core.dice import roll, roll_total
from sim.core.events import OPTIONAL, SideId
from sim.core.status import Status
from sim.ground.profiles.gangs.events import CardDealt, CardPlayed, Tested, Trial
from sim.ground.profiles.gangs.fighter import Fighter, FighterState
from sim.ground.profiles.gangs.terms import Gang, Tactic
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length
from sim.ground.state.piece import GroundSnapshot

R = TypeVar("R")


@attrs.frozen
class Tab:
    """Each gang has a tab."""

    hand: tuple[Tactic, ...] = ()
    played: tuple[Tactic, ...] = ()
    has_bottled: bool = False
    underdog_bonus: int = 0
    diversity: int = 0
    cards_unseen: int = attrs.field(default=0, metadata=OPTIONAL)  # in an observation, in place of an enemy's hand


@attrs.frozen
class GangLedger:
    sides: tuple[Tab, ...]
    attacker: SideId = 0
    priority: SideId = 0


@attrs.frozen(kw_only=True)
class GangSnapshot(GroundSnapshot):
    units: tuple[FighterState, ...]
    ledger: GangLedger


def known_ledger(ledger: GangLedger, side: int) -> GangLedger:
    """A gang knows only how many cards another holds."""
    tabs = (
        tab if number == side else attrs.evolve(tab, hand=(), cards_unseen=len(tab.hand))
        for number, tab in enumerate(ledger.sides)
    )
    return attrs.evolve(ledger, sides=tuple(tabs))


def drawn_ledger(ledger: GangLedger, gangs: Sequence[Gang], lots: random.Random) -> GangLedger:
    def dealt(tab: Tab, gang: Gang) -> Tab:
        deck = list((Counter(gang.deck) - Counter(tab.played)).elements())
        return attrs.evolve(tab, hand=(*tab.hand, *lots.sample(deck, min(len(deck), tab.cards_unseen))), cards_unseen=0)

    return attrs.evolve(ledger, sides=tuple(map(dealt, ledger.sides, gangs)))


def ledger_of(battle: BattleState) -> GangLedger:
    return cast(GangLedger, battle.ledger)


def gang_of(battle: BattleState, side: int) -> Gang:
    return cast(Gang, battle.stage.camps[side])


def crew_of(battle: BattleState, side: int) -> list[Fighter]:
    return [each for each in cast(list[Fighter], battle.forces[side]) if each.is_in_crew]


def present(battle: BattleState, side: int) -> list[Fighter]:
    return [each for each in cast(list[Fighter], battle.forces[side]) if each.status is Status.ACTIVE]


def near(battle: BattleState, fighter: Fighter, side: int, inches: int) -> list[Fighter]:
    return [each for each in present(battle, side) if each is not fighter and length(each.hex - fighter.hex) <= inches]


def opponents_of(battle: BattleState, fighter: Fighter) -> list[Fighter]:
    """Return those with whom the fighter is engaged."""
    level = battle.board.cells[fighter.hex].level
    beside = [] if fighter.is_down else near(battle, fighter, 1 - fighter.side, 1)
    return [each for each in beside if not each.is_down and abs(battle.board.cells[each.hex].level - level) <= 1]


def rule_of(battle: BattleState, kind: type[R]) -> R | None:
    return next((rule for rule in battle.stage.specials if isinstance(rule, kind)), None)


def deal(battle: BattleState, side: int, chosen: Tactic | None = None) -> None:
    """Deal the chosen card, or else one at random from what is left of the deck."""
    tab = ledger_of(battle).sides[side]
    if deck := list((Counter(gang_of(battle, side).deck) - Counter([*tab.hand, *tab.played])).elements()):
        card = chosen or deck[roll(battle.dice, len(deck)) - 1]
        battle.update_ledger(side, hand=(*tab.hand, card))
        battle.emit(CardDealt(side, card))


def plays(battle: BattleState, side: int, card: Tactic) -> bool:
    tab = ledger_of(battle).sides[side]
    if is_held := card in tab.hand:
        place = tab.hand.index(card)
        battle.update_ledger(side, hand=tab.hand[:place] + tab.hand[place + 1 :], played=(*tab.played, card))
        battle.emit(CardPlayed(side, card))
    return is_held


def passes(battle: BattleState, fighter: Fighter, trial: Trial, need: int, dice: int = 2) -> bool:
    is_passed = roll_total(battle.dice, dice, 6) >= need
    battle.emit(Tested(fighter.id, trial, need, is_passed))
    return is_passed
