"""This module holds a ground scenario: its units' cards, and the stage on which they fight.

A series of battles has several.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import attrs

from sim.core.events import UnitId
from sim.core.knowledge import Knowledge
from sim.core.names import plainly_keyed
from sim.core.scenario import COMPASS, Mine, Place, Scenario
from sim.core.state import UnitState
from sim.core.status import Status
from sim.ground.profile import Scale
from sim.ground.rules.sight import Optics
from sim.ground.rules.victory import Objective, Victory
from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, centre_of, hex_at, place_of, place_under
from sim.ground.state.piece import Card, PieceState, knowledge_of_an_enemy
from sim.ground.state.pruning import Survivor, pruned
from sim.ground.state.terrain import Structure
from sim.ground.state.zones import Zone, why_cannot_stand

if TYPE_CHECKING:
    from sim.ground.specials.special import Special

PLACE_KEYS = ("position", "near", "facing")


@attrs.frozen(kw_only=True)
class Start:
    """A start says how a unit comes to a stage."""

    hex: Hex
    facing: int
    zone: Zone
    formation: str
    arrival_turn: int  # 0 if it is deployed, and NEVER unless a rule calls it
    is_placed: bool = False  # by its file or its player, and not merely laid out
    carrier: UnitId | None = None
    may_walk: bool = False  # its player may place it, and it then has no carrier
    is_hidden: bool = False
    hiding_places: tuple[Hex, ...] = ()  # of which a die picks one
    harm: Mapping[str, Any] = attrs.field(factory=dict, hash=False)  # fields of its state


@attrs.frozen(kw_only=True)
class Stage:
    """A stage is one battle's map, cast and rules."""

    title: str
    scale: Scale
    bare_board: Board  # without its structures
    board: Board
    structures: tuple[Structure, ...]
    zones: tuple[Zone, ...]  # by side
    starts: Mapping[UnitId, Start] = attrs.field(hash=False)  # by unit
    parties: Mapping[UnitId, tuple[UnitId, ...]] = attrs.field(
        hash=False
    )  # by unit, for those that act as one with others
    specials: tuple["Special", ...]
    victory: Victory
    turn_limit: int
    optics: Optics
    is_dark: bool
    mines: tuple[Mine, ...]
    camps: tuple[Any, ...]  # by side, as the profile reads them

    def laid_out(self, layout: int) -> Self:
        """Return the stage with the battlefield that a rule generates from this number, unless it is 0."""
        found = (rule.battlefield(self, layout) for rule in self.specials if layout)
        if (field := next(filter(None, found), None)) is None:
            return self
        return attrs.evolve(self, board=field[0], structures=field[1])

    def why_cannot_start(self, side: int, card: Card, spot: Hex) -> str | None:
        """Say why the special rules forbid this start, in words that follow the unit's name."""
        return next(filter(None, (rule.why_cannot_start(self, side, card, spot) for rule in self.specials)), None)


@attrs.frozen(kw_only=True)
class GroundScenario(Scenario):
    cards: tuple[Card, ...]  # by unit
    nouns: Mapping[str, str] = attrs.field(hash=False)  # by kind
    stages: tuple[Stage, ...]

    contact_word: ClassVar[str] = "Blind"

    @property
    def has_secret_units(self) -> bool:
        return self.has_fog or any(
            rule.sides_that_hide(len(self.sides)) for stage in self.stages for rule in stage.specials
        )

    @property
    def objectives(self) -> tuple[Objective, ...]:
        """Several battles have none, since each is told of by its own result."""
        stage, *later = self.stages
        of_rules = (each for rule in stage.specials for each in rule.objectives(len(self.sides)))
        found = (*stage.victory.objectives(), *of_rules)
        return () if later else tuple(sorted(found, key=lambda each: each.side))

    @property
    def objective_names(self) -> tuple[tuple[int, str], ...]:
        return tuple((each.side, each.words[:1].upper() + each.words[1:]) for each in self.objectives)

    @property
    def scored_for(self) -> int:
        victory = self.stages[0].victory
        return 0 if victory.is_contest or len(self.stages) > 1 else victory.table.scored_for

    def knowledge(self, states: Sequence[UnitState], unit: int, side: int) -> Knowledge:
        if self.units[unit].side == side:
            return Knowledge.WHOLE
        state = cast(PieceState, states[unit])
        host = unit if state.carrier is None else state.carrier
        is_to_hide = states[host].status == Status.WAITING and self.start_of(host).is_hidden  # in a later battle
        return knowledge_of_an_enemy(state, cast(PieceState, states[host]).is_hidden or is_to_hide, self.has_fog)

    def place_at(self, x: float, y: float) -> tuple[float, float]:
        return place_under(x, y)

    def battle_of(self, unit: int) -> int:
        return next(number for number, stage in enumerate(self.stages) if unit in stage.starts)

    def start_of(self, unit: int) -> Start:
        return self.stages[self.battle_of(unit)].starts[unit]

    def is_off_board(self, unit: int) -> bool:
        return self.cards[unit].is_off_board

    def is_placed(self, unit: int) -> bool:
        return self.start_of(unit).carrier is None

    def place_of(self, unit: int) -> Place:
        start = self.start_of(unit)
        return Place(*place_of(start.hex), 2 * start.facing or 12, 0)

    def place_table(self, place: Place) -> dict[str, Any]:
        return {"position": [int(place.x), int(place.y)], "facing": COMPASS[place.course // 2 % 6]}

    def station_on(self, place: Place, ahead: float, starboard: float) -> Place:
        """The order language has no formations on the ground, so there is no station but the guide's own."""
        return place

    def why_cannot_deploy(self, unit: int, place: Place) -> str | None:
        stage = self.stages[self.battle_of(unit)]
        start, name, board = stage.starts[unit], self.units[unit].name, stage.bare_board
        if start.carrier is not None and not start.may_walk:
            return f"{name} starts aboard {self.units[start.carrier].name}, and cannot be placed"
        if place.course % 2 or place.speed:
            return f'{name} needs a hex and a facing, but no speed; expected something like "at 5,12 facing north"'
        if fault := why_cannot_stand(board, self.cards[unit], place.x, place.y):
            return f"{name} {fault}"
        if board.find(place.x, place.y) not in start.zone.hexes:
            return f"{name} may only {'enter' if start.arrival_turn else 'start'} {start.zone.words}"
        if start.zone.facing not in (None, place.course // 2 % 6):
            return f"{name} must start facing {COMPASS[start.zone.facing or 0]}"
        fault = stage.why_cannot_start(self.units[unit].side, self.cards[unit], hex_at(int(place.x), int(place.y)))
        return fault and f"{name} {fault}"

    def spot_of_mine(self, mine: Mine) -> tuple[float, float]:
        return centre_of(hex_at(int(mine.x), int(mine.y)))

    def why_cannot_lay(self, mine: Mine) -> str | None:
        zone = self.stages[0].zones[mine.side]
        return (
            None
            if self.stages[0].board.find(mine.x, mine.y) in zone.minable
            else f"a mine may only be laid {zone.mine_words}"
        )

    def why_cannot_build(self, side: int, number: int, place: Place) -> str | None:
        stage = self.stages[0]
        count = sum(len(rule.sites_of(side)) for rule in stage.specials) if len(self.stages) == 1 else 0
        if not 1 <= number <= count:
            return f"there is no building {number}; the side has {count or 'none'} to place"
        if stage.board.find(place.x, place.y) not in stage.zones[side].hexes:
            return f"a building may only stand {stage.zones[side].words}"
        return None

    def with_buildings(self, data: dict[str, Any], sites: Mapping[tuple[int, int], Place]) -> dict[str, Any]:
        if not sites:
            return data
        tables, counts = list(map(plainly_keyed, data["special_rules"])), [0] * len(self.sides)
        for rule, table in zip(self.stages[0].specials, tables, strict=False):
            for side in (side for side in range(len(self.sides)) if rule.sites_of(side)):
                table["buildings"] = list(map(plainly_keyed, table["buildings"]))
                for number in range(len(table["buildings"])):
                    counts[side] += 1
                    if site := sites.get((side, counts[side])):
                        rule.sited(table["buildings"], number, [int(site.x), int(site.y)])
        return data | {"special_rules": tables}

    def carried_on(self, data: dict[str, Any], snapshot: Any) -> dict[str, Any]:
        """Return the data without set-up damage or references to removed units."""
        rules = zip(self.stages[0].specials, data.get("special_rules", ()), strict=False)
        data = data | {"special_rules": [table for rule, table in rules if not rule.harms_at_set_up]}
        for rule in self.stages[0].specials:
            data = rule.carried_on(data)
        tables = {unit["name"]: unit for side in data["sides"] for unit in side["units"]}
        left = [
            Survivor(
                self.sides[unit.side], unit.name, unit.kind, card.type_name, tables[unit.name].get("formation", "")
            )
            for unit, card in zip(self.units, self.cards, strict=True)
            if unit.name in tables
        ]
        keys = data.keys() & {"special_rules", "scoring", "claims", "endings"}
        return data | {key: [kept for table in data[key] if (kept := pruned(table, left)) is not None] for key in keys}
