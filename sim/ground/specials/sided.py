"""This module covers special rules that only name a side."""

import attrs

from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.selection import Context


@attrs.frozen(kw_only=True)
class OfASide(Special):
    side: int

    keys = ("side",)

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {"side": context.side(table["side"])}


@attrs.frozen(kw_only=True)
class HoldsInitiative(OfASide):
    name = "initiative"

    def words(self, sides: tuple[str, ...]) -> str:
        return f"the {sides[self.side]} side goes first in every turn."

    def first_to_move(self) -> int | None:
        return self.side
