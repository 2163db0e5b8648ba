"""This covers Clan honour: a level from 1, the strictest, to 4, for each of duelling, physical attacks and retreat."""

import enum

import attrs

from sim.ground.events import Balk, Gait, HonourBreached
from sim.ground.profile import PHYSICAL, Attack, Blow
from sim.ground.rules.targeting import plan
from sim.ground.specials import duels
from sim.ground.specials.duels import BOUND, MECH, is_free, mark
from sim.ground.specials.special import Fields, Regard, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.piece import Piece
from sim.ground.state.selection import Context

NO_HONOUR = 4
DUELLING = {
    1: "duels one to one, whatever its enemy does",
    2: "duels one to one, and an enemy that interferes is fair game",
    3: "duels one to one until any enemy interferes",
    4: "does not duel",
}
STRIKING = {
    1: "never strikes a 'Mech",
    2: "strikes only a 'Mech that has struck first",
    3: "strikes no 'Mech until any has struck first",
    4: "strikes freely",
}
RETREATING = {
    1: "never retreats",
    2: "retreats only from advanced 'Mechs",
    3: "retreats only from 'Mechs",
    4: "retreats at will",
}


class Lapse(enum.IntFlag):
    """The rule remembers these lapses."""

    DUELLING = 1
    STRIKING = 2


@attrs.frozen(kw_only=True)
class Honour(Special):
    side: int
    duelling: int
    physical: int
    retreat: int
    is_respected: bool  # by the enemy, unless it is ordered otherwise

    name = "honour"
    has_public_memory = True
    keys = ("side", "level", "duelling", "physical", "retreat", "respected")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        level = table["level"].integer(1, NO_HONOUR)
        levels = {key: table[key].integer(1, NO_HONOUR, default=level) for key in ("duelling", "physical", "retreat")}
        return levels | {"side": context.side(table["side"]), "is_respected": table["respected"].flag(default=False)}

    def words(self, sides: tuple[str, ...]) -> str:
        if min(self.duelling, self.physical, self.retreat) == NO_HONOUR:
            return f"the {sides[self.side]} side is at level 4, and is bound by nothing."
        return (
            f"the {sides[self.side]} side {DUELLING[self.duelling]} (level {self.duelling}), "
            f"{STRIKING[self.physical]} ({self.physical}), and {RETREATING[self.retreat]} ({self.retreat})."
            + " Its enemy keeps to the duels too, unless ordered not to."
            * self.is_respected
        )

    def allows_retreat(self, battle: BattleState, piece: Piece) -> bool:
        """It would be retreating from the nearest enemy."""
        if piece.side != self.side or piece.card.kind not in BOUND or self.retreat == NO_HONOUR:
            return True
        enemy = battle.nearest_enemy(piece)
        is_worthy = enemy is None or (enemy.card.kind == MECH and (self.retreat == 3 or enemy.card.is_advanced))
        return self.retreat > 1 and is_worthy

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        duels.note_move(battle, piece)

    def why_cannot_attack(self, battle: BattleState, piece: Piece, target: Piece, blow: Blow) -> Balk | None:
        if piece.side != self.side or piece.card.kind not in BOUND or target.card.kind != MECH:
            return None
        if blow in PHYSICAL and piece.card.kind != "battle armour" and not self._may_strike(battle, target):
            return Balk.DISHONOURABLE_BLOW
        if not self._has_duels(battle) or target.repute.is_fair_game:
            return None
        own, others = piece.repute.duel, target.repute.duel
        if others is not None:
            return None if others == own else Balk.ANOTHERS_DUEL
        is_open = own is None or target.repute.intruded_on == own or duels.may_take_on_more(battle, piece)
        return None if is_open else Balk.IN_A_DUEL

    def regard(self, battle: BattleState, piece: Piece, target: Piece) -> Regard:
        if target.repute.duel is None:
            return Regard.USUAL
        if target.repute.duel == piece.repute.duel:
            return Regard.FAVOURED
        if not self._is_interference(piece, target):
            return Regard.USUAL
        return Regard.UNTHINKABLE if self.is_respected else Regard.LAST_RESORT

    def allows_challenge(self, battle: BattleState, piece: Piece, target: Piece) -> bool:
        is_lawful = is_free(target) and not self.why_cannot_attack(battle, piece, target, Blow.WEAPONS)
        return is_lawful and self._is_challenge(battle, piece, target)

    def allows_refusal(self, battle: BattleState, piece: Piece) -> bool:
        return self._has_duels(battle) and piece.repute.duel is None and (piece.side == self.side or self.duelling > 1)

    def challenge(self, battle: BattleState, piece: Piece, target: Piece) -> bool:
        return duels.challenge(battle, self.side, piece, target, self.allows_refusal(battle, target))

    def before_attack(self, battle: BattleState, piece: Piece) -> None:
        for other in duels.opponents_of(battle, piece) if piece.gait != Gait.SPRINT else ():
            piece.is_shirking |= isinstance(plan(battle, piece, other, Blow.WEAPONS), Attack)  # until it fires

    def declare(self, battle: BattleState, attack: Attack) -> bool:
        piece, target = attack.attacker, attack.target
        if self._is_challenge(battle, piece, target) and not self.challenge(battle, piece, target):
            return False
        if self._is_interference(piece, target):
            self._punish(battle, piece, target.repute.duel)
        elif target.repute.duel is not None and target.repute.duel == piece.repute.duel:
            piece.is_shirking = False
        if attack.blow in PHYSICAL and piece.side != self.side and piece.card.kind == MECH:
            self._note_blow(battle, piece)
        return True

    def end_turn(self, battle: BattleState) -> None:
        if self._has_duels(battle):
            duels.close_the_turn(battle)

    def _has_duels(self, battle: BattleState) -> bool:
        return self.duelling < NO_HONOUR and not battle.memory[self.number] & Lapse.DUELLING.value

    def _may_strike(self, battle: BattleState, target: Piece) -> bool:
        is_lapsed = self.physical == NO_HONOUR or bool(battle.memory[self.number] & Lapse.STRIKING.value)
        return is_lapsed or (self.physical == 2 and target.repute.has_struck)

    def _is_challenge(self, battle: BattleState, piece: Piece, target: Piece) -> bool:
        warrior, foe = (piece, target) if piece.side == self.side else (target, piece)
        are_peers = warrior.card.kind in BOUND and foe.card.kind == MECH and not target.repute.is_fair_game
        is_open = foe.repute.duel is None and target.repute.duel is None and not foe.repute.is_fair_game
        return are_peers and is_open and self._has_duels(battle)

    def _is_interference(self, piece: Piece, target: Piece) -> bool:
        is_engaged = target.repute.duel not in (None, piece.repute.duel) and not target.repute.is_fair_game
        return piece.side != self.side and is_engaged

    def _punish(self, battle: BattleState, piece: Piece, duel: int) -> None:
        battle.emit(HonourBreached(piece.id, is_by_blow=False, frees_all=self.duelling == 3))
        if self.duelling == 1:
            mark(piece, intruded_on=duel)
        elif self.duelling == 2:
            mark(piece, is_fair_game=True)
            duels.end_duel(battle, duel)
        else:
            battle.memory[self.number] |= Lapse.DUELLING.value
            for each in battle.cast:
                duels.end_duel(battle, each.repute.duel)

    def _note_blow(self, battle: BattleState, piece: Piece) -> None:
        if self.physical in (2, 3) and not self._may_strike(battle, piece):
            battle.emit(HonourBreached(piece.id, is_by_blow=True, frees_all=self.physical == 3))
            mark(piece, has_struck=True)
            battle.memory[self.number] |= Lapse.STRIKING.value if self.physical == 3 else 0
