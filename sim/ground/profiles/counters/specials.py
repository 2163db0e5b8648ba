"""This module covers special rules for counters: night, shock, a dense minefield, a truce, and places to be taken."""

import random
from collections.abc import Iterable
from typing import Any, Self

import attrs

from sim.core.dice import roll
from sim.core.names import listed
from sim.core.status import Status
from sim.ground.clauses import BREAK_OFF
from sim.ground.events import Gait
from sim.ground.profile import Blow
from sim.ground.profiles.counters.combat import HULK_DEFENCE, SHELTERED, roll_for_disruption, roll_on_table
from sim.ground.profiles.counters.counter import Counter
from sim.ground.profiles.counters.events import HulkTaken, StorehouseHidden, TruceOffered
from sim.ground.profiles.counters.results import LOWEST
from sim.ground.rules.victory import Objective, for_each_side
from sim.ground.specials.sided import OfASide
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, hex_in_words, place_of
from sim.ground.state.piece import NEVER, Piece
from sim.ground.state.selection import Context
from sim.ground.state.terrain import Structure, Terrain
from sim.ground.state.zones import read_hex

NIGHT_SHIFT = -2
MAX_HULKS = 30


@attrs.frozen(kw_only=True)
class Shock(OfASide):
    name = "shock"

    def words(self, sides: tuple[str, ...]) -> str:
        return f"before the first turn, every {sides[self.side]} unit rolls for disruption."

    def begin_turn(self, battle: BattleState) -> None:
        for each in battle.on_field(self.side) if battle.turn == 1 else ():
            if isinstance(each, Counter):
                roll_for_disruption(battle, each)


@attrs.frozen(kw_only=True)
class DenseMines(OfASide):
    name = "dense mines"

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"each {sides[self.side]} ground unit that moves is attacked on the {LOWEST} column, less its experience."
        )

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        has_moved = piece.side == self.side and piece.gait not in (Gait.STILL, Gait.FLY)
        if has_moved and isinstance(piece, Counter) and piece.status == Status.ACTIVE:
            roll_on_table(battle, None, piece, Blow.WEAPONS, [("mines", LOWEST), ("experience", -piece.card.edge)])


@attrs.frozen(kw_only=True)
class Night(Special):
    name = "night"
    brings_darkness = True

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"every attack but close combat shifts {NIGHT_SHIFT} columns, and disruption rolls are at -1. Light woods "
            "and light buildings block sight. ESR reaches 2 hexes, or 3 for +2ESR."
        )

    def to_hit(self, battle: BattleState, piece: Piece, target: Piece | None, blow: Blow) -> int:
        return 0 if blow == Blow.CLOSE_COMBAT else NIGHT_SHIFT


@attrs.frozen(kw_only=True)
class MutualAgreement(Special):
    """It remembers whether the sides have agreed."""

    name = "mutual agreement"
    has_public_memory = True
    clauses = (BREAK_OFF,)

    def words(self, sides: tuple[str, ...]) -> str:
        return 'the battle ends after a turn in which both sides "break off", and is judged as it stands.'

    def end_turn(self, battle: BattleState) -> None:
        willing = sorted({piece.side for piece in battle.cast if piece.order.break_off})
        for side in willing:
            battle.emit(TruceOffered(side))
        battle.memory[self.number] = int(len(willing) == len(battle.sides))

    def ending(self, battle: BattleState) -> str | None:
        return "both sides agreed to break off" if battle.memory[self.number] else None


@attrs.frozen(kw_only=True)
class Hulks(Special):
    """It remembers a bit for each that is taken, and above those the number of the storehouse."""

    side: int
    spots: tuple[Hex, ...]
    chosen: int | None  # the storehouse, unless a die is to decide
    points: int
    storehouse_points: int

    name = "hulks"
    keys = ("placed_by", "buildings", "points", "storehouse")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        rows = [each.table(["position", "storehouse"]) for each in table["buildings"].items(MAX_HULKS)]
        if not rows:
            table["buildings"].expect("a list such as [{ position = [4, 2] }]")
        chosen = [number for number, row in enumerate(rows) if row["storehouse"].flag(default=False)]
        for number in chosen[1:]:
            rows[number]["storehouse"].refuse("another hulk is the storehouse too; expected one at most")
        return {
            "chosen": chosen[0] if chosen else None,
            "side": context.side(table["placed_by"]),
            "spots": tuple(spot for row in rows if (spot := read_hex(row["position"], context.board)) is not None),
            "points": table["points"].integer(0, 10_000),
            "storehouse_points": table["storehouse"].integer(0, 10_000),
        }

    def words(self, sides: tuple[str, ...]) -> str:
        """The hulks are told in the order of the map, which gives nothing away."""
        places = listed(map(hex_in_words, sorted(self.spots, key=place_of)))
        return (
            f"the {sides[self.side]} side has hulks under blinds at {places}. One is really the storehouse: building "
            f"1, if its player places that, and otherwise a die or the file decides. Each adds {HULK_DEFENCE} to the "
            f"defence of infantry or artillery in it. An enemy ground unit that stops in one takes it, for "
            f"{self.points} points or {self.storehouse_points} for the storehouse. The battle ends when all are taken."
        )

    def known_to(self, side: int) -> Self:
        return self if side == self.side else attrs.evolve(self, spots=tuple(sorted(self.spots)), chosen=None)

    def memory_known_to(self, side: int, memory: int) -> int:
        """Until its enemy takes the storehouse, that is given as a hulk beyond the last."""
        if side == self.side:
            return memory
        count, places = len(self.spots), [sorted(self.spots).index(spot) for spot in self.spots]
        storehouse = places[memory >> count] if memory >> (memory >> count) & 1 else count
        return sum(1 << place for number, place in enumerate(places) if memory >> number & 1) | storehouse << count

    def memory_drawn(self, side: int, memory: int, lots: random.Random) -> int:
        count = len(self.spots)
        if memory >> count < count:
            return memory
        storehouse = lots.choice([number for number in range(count) if not memory >> number & 1])
        return memory % (1 << count) | storehouse << count

    def structures(self) -> Iterable[Structure]:
        return (Structure(name="hulk", hex=spot, terrain=Terrain.HULK, strength=NEVER) for spot in self.spots)

    def sites_of(self, side: int) -> tuple[Hex, ...]:
        return self.spots if side == self.side else ()

    def sited(self, buildings: list[dict[str, Any]], number: int, position: list[int]) -> None:
        super().sited(buildings, number, position)
        for each in buildings if number == 0 else ():
            each["storehouse"] = each is buildings[0]

    def set_up(self, battle: BattleState) -> None:
        storehouse = roll(battle.dice, len(self.spots)) - 1 if self.chosen is None else self.chosen
        battle.memory[self.number] = storehouse << len(self.spots)
        battle.emit(StorehouseHidden(self.side, place_of(self.spots[self._storehouse(battle)])))

    def after_move(self, battle: BattleState, piece: Piece) -> None:
        is_taker = piece.side != self.side and piece.status == Status.ACTIVE and not piece.card.is_flying
        if is_taker and piece.hex in self.goals_for(battle, piece):
            number = self.spots.index(piece.hex)
            battle.memory[self.number] |= 1 << number
            battle.emit(HulkTaken(piece.id, place_of(piece.hex), number == self._storehouse(battle)))

    def goals_for(self, battle: BattleState, piece: Piece) -> Iterable[Hex]:
        """They draw their own side's infantry and artillery too, once those are out of hiding."""
        if piece.side == self.side and (piece.is_hidden or piece.card.kind not in SHELTERED):
            return ()
        return [spot for number, spot in enumerate(self.spots) if not battle.memory[self.number] >> number & 1]

    def points_for(self, battle: BattleState, side: int) -> int:
        taken = self._taken(battle) if side != self.side else []
        return sum(self.storehouse_points if number == self._storehouse(battle) else self.points for number in taken)

    def objectives(self, sides: int) -> Iterable[Objective]:
        taker = 1 - self.side
        yield Objective(
            taker, "the storehouse is taken", lambda battle: self._storehouse(battle) in self._taken(battle)
        )
        yield Objective(taker, "every hulk is taken", lambda battle: self.ending(battle) is not None)

    def ending(self, battle: BattleState) -> str | None:
        return "every hulk is taken" if len(self._taken(battle)) == len(self.spots) else None

    def _taken(self, battle: BattleState) -> list[int]:
        return [number for number in range(len(self.spots)) if battle.memory[self.number] >> number & 1]

    def _storehouse(self, battle: BattleState) -> int:
        return battle.memory[self.number] >> len(self.spots)


@attrs.frozen(kw_only=True)
class Storehouse(Special):
    spot: Hex
    points: int

    name = "storehouse"
    keys = ("position", "points")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        spot = read_hex(table["position"], context.board)
        return {"spot": context.board.middle if spot is None else spot, "points": table["points"].integer(0, 10_000)}

    def words(self, sides: tuple[str, ...]) -> str:
        place = hex_in_words(self.spot)
        return f"it is a hardened building at {place}. A side with a ground unit in it at the end scores {self.points}."

    def structures(self) -> Iterable[Structure]:
        return [
            Structure(name="storehouse", hex=self.spot, terrain=Terrain.HARDENED_BUILDING, height=2, strength=NEVER)
        ]

    def goals_for(self, battle: BattleState, piece: Piece) -> Iterable[Hex]:
        return [self.spot]

    def points_for(self, battle: BattleState, side: int) -> int:
        return self.points * self._is_held(battle, side)

    def objectives(self, sides: int) -> Iterable[Objective]:
        return for_each_side(sides, "it holds the storehouse", self._is_held)

    def _is_held(self, battle: BattleState, side: int) -> bool:
        return any(each.hex == self.spot and not each.card.is_flying for each in battle.on_field(side))
