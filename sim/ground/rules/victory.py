"""This module says when a battle ends, and who has won it: points and a table of levels, or claims that
each side makes good.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import attrs

from sim.core.objectives import Award, Fate, Quota, is_met, points_earned
from sim.core.rule import NOBODY
from sim.core.victory import AT_THE_LIMIT, BOTH, DRAW, NO_VICTORY, VICTORY, Outcome, SideResult, VictoryTable
from sim.ground.state.piece import NEVER, Piece
from sim.ground.state.terrain import Terrain

if TYPE_CHECKING:
    from sim.ground.state.battle import BattleState


class Objective(NamedTuple):
    """This is one thing that a side is after, of which a report tells."""

    side: int
    words: str
    is_achieved: Callable[["BattleState"], bool]


def for_each_side(sides: int, words: str, test: Callable[["BattleState", int], bool]) -> list[Objective]:
    def is_achieved(side: int, battle: "BattleState") -> bool:
        return test(battle, side)

    return [Objective(side, words, functools.partial(is_achieved, side)) for side in range(sides)]


@attrs.frozen
class Demolition:
    terrain: Terrain

    def is_met(self, battle: "BattleState") -> bool:
        return not any(each.terrain == self.terrain for each in battle.standing_structures().values())

    @property
    def words(self) -> str:
        return f"every {self.terrain.word} is destroyed"


@attrs.frozen
class Requirements:
    """All of these must hold."""

    tests: tuple[Quota | Demolition, ...]

    def hold(self, battle: "BattleState") -> bool:
        return all(
            is_met(test, battle.tallied) if isinstance(test, Quota) else test.is_met(battle) for test in self.tests
        )

    @property
    def words(self) -> str:
        return ", and ".join(test.words for test in self.tests)


@attrs.frozen
class Claim:
    side: int
    rank: int  # from 0, the best
    terms: Requirements


@attrs.frozen(kw_only=True)
class Victory:
    table: VictoryTable
    awards: tuple[Award, ...]  # with none, a unit destroyed scores its points
    endings: tuple[Requirements, ...] = ()
    late_endings: tuple[Requirements, ...] = ()  # which never cut a turn short
    last_turn: int | None = None  # as the scenario prints it, and not the backstop
    claims: tuple[Claim, ...] = ()
    ranks: tuple[str, ...] = ()
    multipliers: tuple[int, ...] = (1, 1)  # by side, of what it scores other than by awards
    is_contest: bool = False  # then each side has the points that the rules give it, and the most wins

    @functools.cached_property
    def key_units(self) -> frozenset[int]:
        """Return the units that a claim or an award names."""
        tests = [test.tally for claim in self.claims for test in claim.terms.tests if isinstance(test, Quota)]
        tallies = (*tests, *(award.tally for award in self.awards))
        return frozenset(unit for tally in tallies if tally.is_named for unit in tally.units)

    @functools.cached_property
    def _awards_for(self) -> dict[tuple[int, Fate], list[Award]]:
        found: dict[tuple[int, Fate], list[Award]] = {}
        for award in self.awards:
            for key in itertools.product(award.tally.units, award.tally.listed_fates):
                found.setdefault(key, []).append(award)
        return found

    def award_against(self, piece: Piece, fate: Fate) -> float:
        """Return what the awards give the piece's enemy if it meets this fate."""
        awards = self._awards_for.get((piece.id, fate), ())
        return sum((a.points + a.times_price * piece.points) * (-1 if a.side == piece.side else 1) for a in awards)

    def objectives(self) -> Iterator[Objective]:
        """Yield each test of a claim, and the first unit of each award that is for more than destroying the enemy."""
        tests = [(claim.side, test) for claim in self.claims for test in claim.terms.tests]
        for award in self.awards:
            if not (award.tally.takes_in and Fate.DESTROYED in award.tally.listed_fates):
                side = award.side if award.points + award.times_price > 0 else 1 - award.side
                tests.append((side, Quota(award.tally, at_least=1)))
        for (side, words), test in {(side, test.words): test for side, test in tests}.items():
            yield Objective(side, words, Requirements((test,)).hold)

    @property
    def levels(self) -> tuple[str, ...]:
        return (*self.ranks, DRAW) if self.claims else tuple(dict.fromkeys(self.table.names))

    def points_of(self, battle: "BattleState", side: int) -> int:
        """An award that counts against one side is points for the other."""
        bonus = sum(rule.points_for(battle, side) for rule in battle.stage.specials)
        if self.is_contest:
            return bonus
        if self.awards:
            gains = (points_earned(each, battle.tallied) * (1 if each.side == side else -1) for each in self.awards)
            return bonus * self.multipliers[side] + int(sum(max(0, gain) for gain in gains))
        lost = [1 if self.claims else piece.card.points for piece in battle.forces[1 - side] if is_lost(piece)]
        return (bonus + sum(lost)) * self.multipliers[side]

    def score(self, battle: "BattleState") -> float:
        return float(self.points_of(battle, self.table.scored_for) - self.points_of(battle, 1 - self.table.scored_for))

    def standing(self, battle: "BattleState", reason: str = "", holder: int = NOBODY) -> Outcome:
        if self.is_contest:
            return self._contest(battle, reason)
        if not self.claims:
            return self.table.outcome(battle.sides, self.score(battle), holder, reason)
        ranks = [
            min((c.rank for c in self.claims if c.side == side and c.terms.hold(battle)), default=len(self.ranks))
            for side in range(len(battle.sides))
        ]
        results = {
            name: SideResult(
                (*self.ranks, NO_VICTORY)[ranks[side]],
                float(sum(piece.side != side and is_lost(piece) for piece in battle.cast)),
            )
            for side, name in enumerate(battle.sides)
        }
        best = min(ranks)
        winner = None if best == len(self.ranks) else BOTH if ranks.count(best) > 1 else battle.sides[ranks.index(best)]
        return Outcome(winner, self.levels[best], self.score(battle), reason, results)

    def _contest(self, battle: "BattleState", reason: str) -> Outcome:
        """The score is the first side's lead over the best of the others."""
        rules, points = battle.stage.specials, [self.points_of(battle, side) for side in range(len(battle.sides))]
        leader = points.index(max(points)) if points.count(max(points)) == 1 else None
        winner = next((side for rule in rules if (side := rule.victor(battle)) is not None), leader)
        level = DRAW if winner is None else VICTORY
        results = {
            name: SideResult(
                level if winner in (None, side) else NO_VICTORY,
                float(points[side]),
                next(filter(None, (rule.reward_for(battle, side, winner) for rule in rules if reason)), None),
            )
            for side, name in enumerate(battle.sides)
        }
        lead = float(points[0] - max(points[1:]))
        return Outcome(None if winner is None else battle.sides[winner], level, lead, reason, results)

    def early_ending(self, battle: "BattleState") -> str | None:
        reasons = (rule.ending(battle) for rule in battle.stage.specials)
        return next((terms.words for terms in self.endings if terms.hold(battle)), next(filter(None, reasons), None))

    def outcome(self, battle: "BattleState") -> Outcome | None:
        if battle.turn == 0:
            return None
        left = {piece.side for piece in battle.cast if _is_in_the_battle(battle, piece)}
        holder = min(left) if len(left) == 1 else NOBODY
        late = (terms.words for terms in self.late_endings if terms.hold(battle))
        if reason := self.early_ending(battle) or next(late, None):
            return self.standing(battle, reason, holder)
        if not left:
            outcome = self.standing(battle, "neither side has a unit left")
            return (
                outcome
                if self.claims or self.table.levels or self.is_contest
                else attrs.evolve(outcome, winner=None, level=DRAW)
            )
        if len(left) == 1:
            return self.standing(battle, f"only the {battle.sides[holder]} side is left on the field", holder)
        if battle.turn == self.last_turn:
            return self.standing(battle, f"turn {self.last_turn} has ended")
        return self.standing(battle, AT_THE_LIMIT) if battle.turn >= battle.stage.turn_limit else None


def is_lost(piece: Piece) -> bool:
    return piece.fate in (Fate.DESTROYED, Fate.WITHDRAWN, Fate.WITHDRAWING)


def _is_in_the_battle(battle: "BattleState", piece: Piece) -> bool:
    """A piece that must withdraw, but never can, is out of the battle, and so is one that nothing has called on."""
    is_stranded = piece.is_withdrawing and piece.is_lamed
    return battle.is_due(piece, NEVER - 1) or (piece.is_in_play and not is_stranded)
