"""This module covers hidden units, and their point-blank shots."""

import attrs

from sim.core.dice import roll
from sim.core.orders import Fire
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.ground.events import Balk, Gait, HidingPlaceChosen
from sim.ground.profile import Attack, Blow
from sim.ground.rules.attacks import make_attack
from sim.ground.rules.reach import Route
from sim.ground.rules.targeting import plan
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, direction_of, length
from sim.ground.state.piece import Piece
from sim.ground.state.selection import WHO_KEYS, Context, Who


@attrs.frozen(kw_only=True)
class HiddenUnits(Special):
    who: Who
    is_free_round: bool  # an ordinary attack that cannot be answered; or else one at bare skill

    name = "hidden units"
    keys = (*WHO_KEYS, "point_blank")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        is_free = table["point_blank"].choice({"bare skill": False, "free round": True}, default=False)
        return {"who": context.who(table), "is_free_round": bool(is_free)}

    def words(self, sides: tuple[str, ...]) -> str:
        shot = "and cannot be attacked until the next turn" if self.is_free_round else "needing only its skill to hit"
        return (
            f"{self.who.each} may start hidden. It is found when it moves or attacks, by a probe, or when an enemy "
            f"tries to enter its hex or stops beside it. It may fire on that enemy at once, {shot}."
        )

    def sides_that_hide(self, sides: int) -> list[int]:
        return list(range(sides)) if self.who.side == NOBODY else [self.who.side]

    def allows_hiding(self, unit: int) -> bool:
        return unit in self.who.units

    def set_up(self, battle: BattleState) -> None:
        chosen = [p for p in self._hidden(battle) if battle.stage.starts[p.id].hiding_places]
        taken = {piece.hex for piece in battle.cast if piece.status == Status.ACTIVE and piece not in chosen}
        for piece in chosen:
            # The hex at which it was laid out is kept free for it, in case the others are taken.
            kept = {battle.stage.starts[other.id].hex for other in chosen if other is not piece}
            spots = [spot for spot in battle.stage.starts[piece.id].hiding_places if spot not in taken | kept]
            battle.put(piece, spots[roll(battle.dice, len(spots)) - 1])
            taken.add(piece.hex)
            battle.emit(HidingPlaceChosen(piece.id))

    def waylay(self, battle: BattleState, piece: Piece, route: Route) -> Route:
        if piece.id in self.who.units and route.gait != Gait.STILL:
            battle.reveal(piece)
        lurkers = {other.hex: other for other in self._hidden(battle) if other.side != piece.side}
        stop = next((n for n, spot in enumerate(route.path) if spot in lurkers), None)
        if stop is None or piece.card.is_flying:
            return route
        lurkers[route.path[stop]].is_ambushing = True
        taken = {other.hex for other in battle.cast if other.status is Status.ACTIVE and other is not piece}
        path = _landing_short(battle, piece, route.path[-1], taken) if route.gait == Gait.JUMP else route.path[:stop]
        while path and path[-1] in taken:
            path.pop()
        if not path and piece.status == Status.WAITING:  # it is kept out, and sees what by
            battle.reveal(lurkers[route.path[stop]])
        return Route(path, route.gait if len(path) > 1 or piece.status == Status.WAITING else Gait.STILL)

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        for other in () if piece.card.is_flying else self._hidden(battle):
            if other.side != piece.side and (other.is_ambushing or length(other.hex - piece.hex) <= 1):
                battle.reveal(other, piece)
                other.is_ambushing = other.order.fire != Fire.HOLD and self._ambush(battle, other, piece)

    def after_movement(self, battle: BattleState) -> None:
        hidden = self._hidden(battle)
        for piece in (each for each in battle.cast if hidden and each.status is Status.ACTIVE):
            reach = piece.probe_range(battle.stage.is_dark)
            for other in hidden if reach else ():
                is_near = other.side != piece.side and length(other.hex - piece.hex) <= reach
                if is_near and not battle.is_jammed(piece, other.hex, is_probing=True):
                    battle.reveal(other, piece)

    def why_cannot_attack(self, battle: BattleState, piece: Piece, target: Piece, blow: Blow) -> Balk | None:
        is_safe = self.is_free_round and target.is_ambushing and target.id in self.who.units
        return Balk.TAKEN_BY_SURPRISE if is_safe else None

    def _hidden(self, battle: BattleState) -> list[Piece]:
        return [piece for piece in battle.cast if piece.is_hidden and piece.id in self.who.units]

    def _ambush(self, battle: BattleState, piece: Piece, target: Piece) -> bool:
        """An ambush's damage counts at once, and the piece does nothing else this turn."""
        was = piece.facing, piece.gait
        piece.facing, piece.gait = direction_of(target.hex - piece.hex), Gait.STILL
        attack = plan(battle, piece, target, Blow.WEAPONS if self.is_free_round else Blow.POINT_BLANK)
        if not (isinstance(attack, Attack) and make_attack(battle, attack)):
            piece.facing, piece.gait = was
            return False
        piece.has_declared = True
        for each in (*battle.riders_on(target), target):
            battle.profile.settle(battle, each)
        return True


def _landing_short(battle: BattleState, piece: Piece, goal: Hex, taken: set[Hex]) -> list[Hex]:
    board = battle.board
    beside = [s for s in board.around(goal) if s not in taken and piece.card.locomotion.can_land(board.cells[s])]
    nearer = min(beside, key=lambda spot: length(spot - piece.hex), default=piece.hex)
    return list(dict.fromkeys([piece.hex, nearer]))
