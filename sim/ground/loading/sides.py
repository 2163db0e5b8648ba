"""This module reads a stage's sides and units."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, quote, suggest
from sim.core.roster import Roster, sisters
from sim.core.scenario import Mine, Unit
from sim.ground.profile import Profile, Scale
from sim.ground.state.board import Board
from sim.ground.state.grid import place_of
from sim.ground.state.piece import Card
from sim.ground.state.scenario import PLACE_KEYS
from sim.ground.state.zones import Zone, read_hex, read_zone

MAX_GROUND_UNITS = 2000
MAX_MINES = 1000
UNIT_KEYS = (
    *("name", "names", "design", "formation", *PLACE_KEYS),
    *("deployment", "arrival_turn", "aboard", "or_on_foot", "hidden"),
)
PARTY_KIND = "protomech"  # a formation of these is a Point


class Numbering(NamedTuple):
    first: int  # for the first unit that is new
    returning: Mapping[str, int]  # by folded name, those that have been in an earlier battle


@attrs.frozen
class Listing:
    """A listing is a unit as its file has it."""

    number: int
    unit: Unit
    card: Card
    table: dict[str, Entry]
    entry: Entry
    formation: str

    @property
    def is_riding(self) -> bool:
        """A unit that may start on foot does so if it has a position."""
        return bool(self.table["aboard"]) and not (self.table["position"] and self.may_walk)

    @property
    def may_walk(self) -> bool:
        return self.table["or_on_foot"].value is True


@attrs.define(kw_only=True)
class GroundRoster(Roster):
    profile: Profile
    scale: Scale
    board: Board  # without its structures
    designs: dict[str, Entry]
    numbering: Numbering
    newcomers: int = 0
    cards: dict[str, Card] = attrs.Factory(dict)
    listings: list[Listing] = attrs.Factory(list)
    mines: list[Mine] = attrs.Factory(list)
    zones: list[Zone] = attrs.Factory(list)
    camps: list[Any] = attrs.Factory(list)

    noun = "unit"
    most = MAX_GROUND_UNITS

    def read(self, entry: Entry) -> None:
        profile = self.profile
        side_keys = [*["mines"] * profile.has_mines, *profile.side_keys]
        for side, table in enumerate(self.read_sides(entry, side_keys, profile.most_sides)):
            self.zones.append(read_zone(table["deployment"], self.board))
            spots = (
                (read_hex(each, self.board) for each in table["mines"].items(MAX_MINES)) if profile.has_mines else ()
            )
            self.mines += [Mine(side, *place_of(spot)) for spot in spots if spot is not None]
            for each in table["units"].items(MAX_GROUND_UNITS):
                keys = each.table([*UNIT_KEYS, *profile.crew_keys, *profile.harm_keys])
                if (design := self._design(keys["design"])) is not None:
                    self.scale.unsupported.judge(design.name, design.unsupported, keys["design"])
                    self._list(side, profile.with_crew(design, keys), keys, each)
            cards = [each.card for each in self.listings if each.unit.side == side]
            self.camps.append(profile.read_camp(table, cards, self.scale, self.camps))
        entry.problems.raise_any()

    def card_of(self, key: str) -> Card:
        if key not in self.cards:
            self.cards[key] = self.profile.read_card(self.designs[key], self.scale)
        return self.cards[key]

    def parties(self) -> dict[int, tuple[int, ...]]:
        points: dict[tuple[int, str], list[int]] = {}
        for each in self.listings:
            if each.card.kind == PARTY_KIND and each.formation:
                points.setdefault((each.unit.side, fold(each.formation)), []).append(each.number)
        return {unit: tuple(point) for point in points.values() for unit in point}

    def _design(self, entry: Entry) -> Card | None:
        if not self.profile.has_designs:
            return self.profile.read_card(entry, self.scale)
        if (key := fold(name := entry.name())) in self.designs:
            return self.card_of(key)
        if name:
            known = [each.key for each in self.designs.values()]
            entry.refuse(f"unknown design {quote(name)}; {suggest(name, known) if known else 'add designs_from'}")
        return None

    def _list(self, side: int, card: Card, table: dict[str, Entry], entry: Entry) -> None:
        names = sisters(table)
        if len(names) > 1 and table["position"]:
            table["position"].refuse("several units cannot share a position; give them near instead")
        table["or_on_foot"].flag(default=False)
        formation = table["formation"].name() if table["formation"] else ""
        for name, _, _ in names:
            unit = Unit(self.claim(name, entry), side, card.name, card.kind, card.points, card.hull)
            number = self.numbering.returning.get(fold(unit.name), self.numbering.first + self.newcomers)
            self.newcomers += number >= self.numbering.first
            self.listings.append(Listing(number, unit, card, table, entry, formation))
            self.units.append(unit)
