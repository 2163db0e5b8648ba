"""This module covers special rules on what is to be attacked, and what is not."""

from collections.abc import Iterable

import attrs

from sim.core.names import listed
from sim.ground.events import Balk
from sim.ground.profile import Blow
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import hex_in_words
from sim.ground.state.piece import Piece
from sim.ground.state.selection import Context
from sim.ground.state.terrain import Structure, Terrain
from sim.ground.state.zones import read_hex


@attrs.frozen(kw_only=True)
class Consoles(Special):
    consoles: tuple[Structure, ...]

    name = "consoles"
    keys = ("side", "hexes")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        side, spots = context.side(table["side"]), table["hexes"].catalogue(lambda e: (e, read_hex(e, context.board)))
        if not spots:
            table["hexes"].expect("a hex for each console, such as { A = [4, 2], B = [9, 5] }")
        return {
            "consoles": tuple(
                Structure(name=entry.key_as_name(), hex=spot, terrain=Terrain.CONSOLE, spared_by=side)
                for entry, spot in spots.values()
                if spot is not None
            )
        }

    def words(self, sides: tuple[str, ...]) -> str:
        places = listed(f"{each.name} at {hex_in_words(each.hex)}" for each in self.consoles)
        return (
            f"the {sides[self.consoles[0].spared_by]} side guards {places}. An enemy that begins a turn beside one "
            "destroys it by attacking its hex, and may neither move nor make another attack in that turn."
        )

    def structures(self) -> Iterable[Structure]:
        return self.consoles


@attrs.frozen(kw_only=True)
class SeparateAirBattle(Special):
    name = "separate air battle"

    def words(self, sides: tuple[str, ...]) -> str:
        return "fighters and ground units do not attack each other."

    def why_cannot_attack(self, battle: BattleState, piece: Piece, target: Piece, blow: Blow) -> Balk | None:
        return None if piece.card.is_flying == target.card.is_flying else Balk.SEPARATE_BATTLE
