"""This module holds the special rules whose figures are those of the classic game, or of a card."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from sim.core.dice import Dice, roll, roll_total
from sim.core.entries import Entry
from sim.core.names import counted, straighten
from sim.core.status import Cause
from sim.ground.events import DamageRolled
from sim.ground.profile import Attack, Blow, Scale
from sim.ground.profiles.strike.element import Element
from sim.ground.profiles.strike.events import AmmunitionChanged
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.board import MAX_HEXES
from sim.ground.state.grid import Hex
from sim.ground.state.piece import Piece
from sim.ground.state.selection import WHO_KEYS, Context, Who
from sim.ground.state.terrain import BUILDINGS, MAX_HEIGHT, Structure, Terrain
from sim.ground.state.zones import read_hex

CLASSIC_POINTS = 30  # of armour, to a point on a card as printed
CLASSES = {building.word.split()[0]: building for building in BUILDINGS}
BUILDING_STRENGTHS = dict(zip(BUILDINGS, (1, 2, 6, 10), strict=True))
MAX_STRUCTURES = 2000


def building_strength(terrain: Terrain, scale: Scale) -> int:
    return BUILDING_STRENGTHS[terrain] * scale.toughness


class Throw(NamedTuple):
    """A throw is a roll such as 1d6+3, or 10-1d6."""

    dice: int  # negative if they are taken away
    plus: int
    text: str

    def make(self, dice: Dice) -> int:
        return max(0, self.plus + roll_total(dice, abs(self.dice), 6) * (1 if self.dice > 0 else -1))


def read_throw(entry: Entry) -> Throw:
    text = "".join(straighten(str(entry.value)[:20]).lower().split())
    found = re.fullmatch(r"(?:([0-9]{1,3})([+-]))?([1-9]?)d6([+-][0-9]{1,3})?", text)
    if found:
        dice = int(found[3] or 1) * (-1 if found[2] == "-" else 1)
        return Throw(dice, int(found[1] or 0) + int(found[4] or 0), text)
    if not re.fullmatch("[0-9]{1,3}", text):
        entry.expect('a number up to 999, or dice such as "2d6", "1d6+3" or "10-1d6"')
        return Throw(0, 0, "")
    return Throw(0, int(text), text)


@attrs.frozen(kw_only=True)
class PriorDamage(Special):
    who: Who
    throw: Throw
    times: int
    toughness: int

    name = "prior damage"
    keys = (*WHO_KEYS, "points", "times")
    harms_at_set_up = True

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {
            "who": context.who(table),
            "throw": read_throw(table["points"]),
            "times": table["times"].integer(1, 100, default=1),
            "toughness": context.scale.toughness,
        }

    def words(self, sides: tuple[str, ...]) -> str:
        points = self.throw.text if self.times == 1 else f"{self.times} x ({self.throw.text})"
        rate = f"{CLASSIC_POINTS / self.toughness:.3g}"
        return f"{self.who.each} starts with {points} classic points of damage, at {rate} to a point of its card."

    def set_up(self, battle: BattleState) -> None:
        """A fraction is rounded by a die. No unit is destroyed by it."""
        for piece in (battle.pieces[unit] for unit in sorted(self.who.units)):
            classic = self.throw.make(battle.dice) * self.times
            points, rest = divmod(classic * self.toughness, CLASSIC_POINTS)
            points += rest > 0 and roll(battle.dice, CLASSIC_POINTS) <= rest
            battle.emit(DamageRolled(piece.id, classic))
            battle.wound(piece, min(points, piece.hull_left - 1), Cause.EARLIER_FIGHTING)


@attrs.frozen(kw_only=True)
class Ammunition(Special):
    who: Who
    throw: Throw

    name = "ammunition"
    keys = (*WHO_KEYS, "attacks")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {"who": context.who(table), "throw": read_throw(table["attacks"])}

    def words(self, sides: tuple[str, ...]) -> str:
        return f"after {self.throw.text} attacks, {self.who.each} without ENE loses a step from all its damage values."

    def set_up(self, battle: BattleState) -> None:
        for element in (battle.pieces[unit] for unit in sorted(self.who.units)):
            if isinstance(element, Element) and "ENE" not in element.card.specials and element.ammunition is None:
                element.ammunition = self.throw.make(battle.dice)
                battle.emit(AmmunitionChanged(element.id, element.ammunition))


@attrs.frozen(kw_only=True)
class FaultyWeapons(Special):
    who: Who
    modifier: int
    percent: int

    name = "faulty weapons"
    keys = (*WHO_KEYS, "modifier", "percent")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        modifier, percent = table["modifier"].integer(1, 10), table["percent"].integer(1, 100)
        return {"who": context.who(table), "modifier": modifier, "percent": percent}

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"{self.percent}% of the weapons of {self.who.each} need {self.modifier} more to hit. A roll that is good "
            "enough only for the rest does that much less damage."
        )

    def share_of(self, damage: float) -> int:
        return int(damage) * self.percent // 100


@attrs.frozen(kw_only=True)
class Night(Special):
    modifier: int

    name = "night"
    keys = ("modifier",)
    brings_darkness = True

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {"modifier": table["modifier"].integer(1, 4, default=2)}

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"an attack needs {self.modifier} more to hit, unless the attacker or its target has a searchlight, or a "
            "unit with one has already attacked that target in this turn."
        )

    def to_hit(self, battle: BattleState, piece: Piece, target: Piece | None, blow: Blow) -> int:
        is_lit = target is not None and (target.card.has_searchlight or target.id in battle.lit)
        return 0 if is_lit or (piece.card.has_searchlight and blow != Blow.INDIRECT) else self.modifier

    def declare(self, battle: BattleState, attack: Attack) -> bool:
        if attack.attacker.card.has_searchlight and attack.blow != Blow.INDIRECT:
            battle.lit.add(attack.target.id)
        return True


@attrs.frozen(kw_only=True)
class Statues(Special):
    statues: tuple[Structure, ...]

    name = "statues"
    keys = ("side", "hexes", "classic_points")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        side, classic = context.side(table["side"]), table["classic_points"].integer(1, 1000)
        strength = -(-classic * context.scale.toughness // CLASSIC_POINTS)
        spots = [read_hex(each, context.board) for each in table["hexes"].items(min(MAX_HEXES, MAX_STRUCTURES))]
        if not spots:
            table["hexes"].expect("a list of hexes, such as [[4, 2], [9, 5]]")
        return {
            "statues": tuple(
                Structure(name="statue", hex=spot, terrain=Terrain.STATUE, height=2, strength=strength, spared_by=side)
                for spot in spots
                if spot is not None
            )
        }

    def words(self, sides: tuple[str, ...]) -> str:
        first = self.statues[0]
        return (
            f"{counted(len(self.statues), 'statue')} hinder sight as woods do, and no unit can enter their hexes. The "
            f"{sides[first.spared_by]} side may not attack them. Each falls into rubble after "
            f"{counted(first.strength, 'point')} of damage."
        )

    def structures(self) -> Iterable[Structure]:
        return self.statues


@attrs.frozen(kw_only=True)
class Buildings(Special):
    side: int | None  # that may move them at set-up
    buildings: tuple[Structure, ...]

    name = "buildings"
    keys = ("placed_by", "buildings")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        buildings = []
        for entry in table["buildings"].items(MAX_STRUCTURES):
            row = entry.table(["class", "height", "position"])
            terrain, height = row["class"].choice(CLASSES) or BUILDINGS[0], row["height"].integer(1, MAX_HEIGHT)
            if (spot := read_hex(row["position"], context.board)) is not None:
                strength = building_strength(terrain, context.scale)
                buildings.append(
                    Structure(name=terrain.word, hex=spot, terrain=terrain, height=height, strength=strength)
                )
        return {"side": context.side(table["placed_by"]) if table["placed_by"] else None, "buildings": tuple(buildings)}

    def words(self, sides: tuple[str, ...]) -> str:
        placed = "" if self.side is None else f", which the {sides[self.side]} side may place elsewhere at set-up"
        return (
            f"there are {counted(len(self.buildings), 'building')}{placed}. They block sight, and take part of "
            "each hit on a unit inside until they fall on it."
        )

    def structures(self) -> Iterable[Structure]:
        return self.buildings

    def sites_of(self, side: int) -> tuple[Hex, ...]:
        return tuple(each.hex for each in self.buildings) if side == self.side else ()
