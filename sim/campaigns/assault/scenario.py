"""This module holds a planetary assault as its file sets it out."""

import datetime
import enum
from collections.abc import Mapping
from typing import Any

import attrs

from sim.campaigns.assault.cards import Card
from sim.campaigns.assault.places import CampaignMap
from sim.core.rule import NOBODY
from sim.core.scenario import Mine, Place, Scenario
from sim.core.status import Worded
from sim.ground.state.grid import Hex, hex_at, place_of, place_under

ATTACKER, DEFENDER = 0, 1  # the sides, in the file's order


class Site(Worded):
    CITY = enum.auto()
    FORTRESS = enum.auto()
    BASE = enum.auto()


@attrs.frozen
class Settlement:
    name: str
    site: Site
    hex: Hex
    is_objective: bool


@attrs.frozen(kw_only=True)
class Start:
    hex: Hex
    carrier: int | None
    is_reinforcement: bool
    allowed: frozenset[Hex] = attrs.field(repr=False)  # at set-up
    limit: str  # the same, in words


@attrs.frozen(kw_only=True)
class Rules:
    """These are the special rules, each with the sides that it binds."""

    is_major_world: bool = False
    need_observers: frozenset[int] = frozenset()
    spare_settlements: frozenset[int] = frozenset()
    convoy_limits: Mapping[int, int] = attrs.field(factory=dict, hash=False)


@attrs.frozen(kw_only=True)
class Verdict:
    """A verdict is a row of the victory table.

    Any of its tests earns it, and turns are counted from the first landing.
    """

    name: str
    winner: int = NOBODY
    defenders_eliminated_by: int | None = None
    all_seized_by: int | None = None
    objectives_held: int | None = None  # or more, by the defender
    attackers_eliminated: bool = False


@attrs.frozen(kw_only=True)
class AssaultScenario(Scenario):
    campaign_map: CampaignMap
    settlements: tuple[Settlement, ...]
    cards: tuple[Card, ...]  # by unit
    starts: tuple[Start, ...]
    rules: Rules
    verdicts: tuple[Verdict, ...]
    first_check: int  # turns after the first landing
    last_check: int
    begins: datetime.date | None
    days_to_a_turn: int
    clash_turns: int  # after which whoever is left fights on in the campaign's next turn
    battlefields: Mapping[str, Any] = attrs.field(repr=False, hash=False)  # its maps and terrain tables, as data

    def name_of(self, spot: Hex) -> str:
        return self.vocabulary.name_of(*place_of(spot))

    def is_placed(self, unit: int) -> bool:
        return self.starts[unit].carrier is None

    def place_of(self, unit: int) -> Place:
        return Place(*place_of(self.starts[unit].hex), 12, 0)

    def place_table(self, place: Place) -> dict[str, Any]:
        return {"position": self.vocabulary.name_of(place.x, place.y)}

    def place_at(self, x: float, y: float) -> tuple[float, float]:
        return place_under(x, y)

    def station_on(self, place: Place, ahead: float, starboard: float) -> Place:
        return place

    def why_cannot_deploy(self, unit: int, place: Place) -> str | None:
        start, name = self.starts[unit], self.units[unit].name
        if start.carrier is not None:
            return f'{name} starts aboard {self.units[start.carrier].name}; "mount" moves it to another transport'
        is_allowed = not (place.x % 1 or place.y % 1) and hex_at(int(place.x), int(place.y)) in start.allowed
        return None if is_allowed else f"{name} may only start {start.limit}"

    def why_cannot_lay(self, mine: Mine) -> str | None:
        return "a campaign has no mines"

    def carried_on(self, data: dict[str, Any], snapshot: Any) -> dict[str, Any]:
        return data
