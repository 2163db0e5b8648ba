"""This module holds the special rules of a battle that follows another: lances set aside, and units
bought with victory points.
"""

import attrs

from sim.core.events import UnitId
from sim.core.names import counted, listed
from sim.core.orders import Helm, TaskKind, task_of
from sim.core.status import Status
from sim.ground.events import Balk
from sim.ground.profiles.counters.events import Bought, SetAside
from sim.ground.rules.layout import open_to, rallying_points
from sim.ground.rules.reach import Route
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import direction_of, length
from sim.ground.state.piece import NEVER, Piece
from sim.ground.state.selection import Context
from sim.ground.state.zones import Zone, read_hex, read_zone, zone_in_words

ENOUGH = 2  # times the enemy's points, at which the captain buys no more


@attrs.frozen(kw_only=True)
class Reserve(Special):
    """The formation's own deployment is the way in for those that are set aside."""

    formation: str
    units: tuple[UnitId, ...]
    count: int
    zone: Zone
    near: int

    name = "reserve"
    keys = ("formation", "count", "deployment", "near")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        (formation, units), zone = context.formation(table["formation"]), read_zone(table["deployment"], context.board)
        near = read_hex(table["near"], context.board) if table["near"] else rallying_points(zone, 1)[0]
        if len(zone.hexes) < len(units):
            table["deployment"].refuse(f"there is no room for {counted(len(units), 'unit')} {zone.words}")
        count = table["count"].integer(1, 1000)
        return {"formation": formation, "units": units, "count": count, "zone": zone, "near": near or 0}

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"{self.count} units of {self.formation} are set aside until they are called: first those that are told "
            f'to "reserve" between the battles, and then the cheapest. Each of the rest {zone_in_words(self.zone)}.'
        )

    def withholds(self, unit: int) -> bool:
        return unit in self.units

    def set_up(self, battle: BattleState) -> None:
        """It leaves one to fight."""
        pieces = sorted(battle.among(self.units), key=lambda p: (not task_of(p.order, TaskKind.RESERVE), p.card.points))
        count = min(self.count, len(pieces) - 1)
        spots = sorted(self.zone.hexes, key=lambda spot: (length(spot - self.near), spot))
        taken = {piece.hex for piece in battle.cast if piece.status is Status.ACTIVE}
        for piece in sorted(pieces[count:], key=lambda piece: piece.id):
            if (spot := next(open_to(piece.card, battle.board, spots, taken), None)) is not None:
                piece.status, piece.facing = Status.ACTIVE, direction_of(battle.board.middle - spot)
                battle.put(piece, spot)
                taken.add(spot)
        for piece in pieces:
            if piece.status is Status.WAITING:
                battle.emit(SetAside(piece.id))


@attrs.frozen(kw_only=True)
class Purchases(Special):
    side: int
    formations: tuple[str, ...]
    units: frozenset[UnitId]
    credit: int

    name = "purchases"
    keys = ("side", "formations", "credit")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        side = context.side(table["side"])
        found = dict(
            context.formation(each, side) for each in table["formations"].one_or_more() or [table["formations"]]
        )
        units = frozenset(unit for each in found.values() for unit in each)
        credit = table["credit"].integer(0, 10_000, default=0)
        return {"side": side, "formations": tuple(found), "units": units, "credit": credit}

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"the units of {listed(self.formations)} must be bought. Each is on offer only in the turn in which it "
            f"is due, and is bought by ordering it onto the map. The {sides[self.side]} side may spend the points that "
            f"it has from earlier battles and {self.credit} more. What it spends comes off its total."
        )

    def funds(self, battle: BattleState) -> int:
        return max(0, battle.earned[self.side]) + self.credit + self.points_for(battle, self.side)

    def points_for(self, battle: BattleState, side: int) -> int:
        bought = [piece for piece in battle.among(self.units) if piece.status is not Status.WAITING]
        return -sum(piece.card.points for piece in bought) if side == self.side else 0

    def counsels_waiting(self, battle: BattleState, piece: Piece) -> bool:
        if not self._is_on_offer(piece):
            return False
        own, its = (
            sum(each.card.points for each in force) for force in (battle.on_field(self.side), battle.enemies_of(piece))
        )
        return piece.card.points > self.funds(battle) or own >= ENOUGH * its

    def waylay(self, battle: BattleState, piece: Piece, route: Route) -> Route:
        if not self._is_on_offer(piece):
            return route
        is_wanted, is_dear = piece.order.helm == Helm.GOAL, piece.card.points > self.funds(battle)
        if is_wanted and is_dear:
            battle.balk(piece, Balk.CANNOT_AFFORD)
        return route if is_wanted and not is_dear else Route([], route.gait)

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        if piece.id in self.units and (piece.called_for or battle.stage.starts[piece.id].arrival_turn) == battle.turn:
            battle.emit(Bought(piece.id, self.funds(battle)))

    def end_turn(self, battle: BattleState) -> None:
        for piece in battle.among(self.units):
            if battle.is_due(piece, battle.turn):
                piece.called_for = NEVER

    def _is_on_offer(self, piece: Piece) -> bool:
        return piece.id in self.units and piece.status is Status.WAITING
