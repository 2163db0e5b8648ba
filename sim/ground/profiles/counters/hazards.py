"""This module holds the rules that always apply to counters: mines, combat drops and salvage."""

from typing import cast

import attrs

from sim.core.status import Status
from sim.ground.events import Gait
from sim.ground.profile import Attack, Blow
from sim.ground.profiles.counters.combat import roll_on_table, scatter
from sim.ground.profiles.counters.counter import Counter
from sim.ground.profiles.counters.events import DropRolled, Salvaged
from sim.ground.profiles.counters.types import MECH
from sim.ground.rules.attacks import make_attack
from sim.ground.rules.reach import Route
from sim.ground.rules.targeting import plan
from sim.ground.specials.special import Special
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, hex_at, length
from sim.ground.state.piece import Piece

MINE_STRENGTH = 10  # and its price in mine points
DROP_FIRE_RANGE = 3
SALVAGE_POINTS = 10


@attrs.frozen(kw_only=True)
class Mines(Special):
    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"a mined hex is hidden. It stops an enemy that enters it, and attacks it at {MINE_STRENGTH} for each mine."
        )

    def waylay(self, battle: BattleState, piece: Piece, route: Route) -> Route:
        """A piece that would be stopped in a friend's hex follows that friend's safe path through."""
        if piece.card.is_flying or not battle.stage.mines or not isinstance(piece, Counter):
            return route
        first = 0 if piece.status == Status.WAITING else 1
        taken = {other.hex for other in battle.on_field(piece.side) if not other.card.is_flying and other is not piece}
        for number, spot in list(enumerate(route.path))[first:]:
            if _strength_at(battle, piece, spot) and spot not in taken:
                piece.has_struck_mines = True
                return Route(route.path[: number + 1], route.gait)
        return route

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        if isinstance(piece, Counter) and piece.has_struck_mines and piece.status == Status.ACTIVE:
            shifts = [("mines", _strength_at(battle, piece, piece.hex)), ("defence", -piece.card.defence)]
            roll_on_table(battle, None, piece, Blow.WEAPONS, [*shifts, ("experience", -piece.card.edge)])


def _strength_at(battle: BattleState, piece: Piece, spot: Hex) -> int:
    mines = (mine for mine in battle.stage.mines if mine.side != piece.side)
    return MINE_STRENGTH * sum(hex_at(int(mine.x), int(mine.y)) == spot for mine in mines)


@attrs.frozen(kw_only=True)
class Drops(Special):
    def words(self, sides: tuple[str, ...]) -> str:
        return (
            "a dropping unit strays as artillery does, and cannot attack in that turn. The nearest undisrupted enemy "
            f"within {DROP_FIRE_RANGE} hexes that has not yet done so fires on it as it lands."
        )

    def waylay(self, battle: BattleState, piece: Piece, route: Route) -> Route:
        if route.gait != Gait.DROP or not route.path:
            return route
        aim, cells = route.path[0], battle.board.cells
        spot, taken = scatter(battle, aim), {each.hex for each in battle.cast if each.status == Status.ACTIVE}
        battle.emit(DropRolled(piece.id, spot != aim))
        if spot == aim:
            return route
        free = (each for each, cell in cells.items() if each not in taken and piece.card.locomotion.can_land(cell))
        return Route([min(free, key=lambda each: (length(each - spot), each), default=aim)], Gait.DROP)

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        if piece.gait != Gait.DROP or piece.status != Status.ACTIVE:
            return
        for enemy in cast(list[Counter], list(battle.enemies_within(piece, DROP_FIRE_RANGE))):
            if not (enemy.has_met_a_drop or enemy.card.is_artillery):
                attack = plan(battle, enemy, piece, Blow.WEAPONS)
                if isinstance(attack, Attack):
                    enemy.has_met_a_drop = make_attack(battle, attack)
                    return


@attrs.frozen(kw_only=True)
class Salvage(Special):
    def words(self, sides: tuple[str, ...]) -> str:
        return f"the first enemy ground unit to stop on a destroyed 'Mech lance takes it, for {SALVAGE_POINTS} points."

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        if piece.card.is_flying or piece.status != Status.ACTIVE or not isinstance(piece, Counter):
            return
        for wreck in battle.cast:
            is_here = wreck.hex == piece.hex and wreck.status is Status.DESTROYED and wreck.side != piece.side
            if is_here and wreck.card.kind == MECH and wreck.id not in _taken_by(battle, piece.side):
                piece.salvage += (wreck.id,)
                battle.emit(Salvaged(piece.id, wreck.id))

    def points_for(self, battle: BattleState, side: int) -> int:
        return SALVAGE_POINTS * len(_taken_by(battle, side))


def _taken_by(battle: BattleState, side: int) -> list[int]:
    return [wreck for each in cast(list[Counter], battle.forces[side]) for wreck in each.salvage]
