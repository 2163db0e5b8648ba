"""This module holds a counter, its figures, and reading it from a scenario."""

from typing import Any

import attrs

from sim.core.entries import Entry
from sim.core.events import OPTIONAL, UnitId
from sim.core.scenario import Unit
from sim.ground.loading.lasting_state import Lasting, read_lasting, write_lasting
from sim.ground.profile import Scale
from sim.ground.profiles.counters import types
from sim.ground.profiles.counters.notation import Printed
from sim.ground.profiles.counters.results import expected_steps
from sim.ground.profiles.counters.rosters import is_blank, read_line
from sim.ground.profiles.counters.types import AIR, ARTILLERY, GRADES, INFANTRY, MECH, TYPES
from sim.ground.state.piece import Card, GroundSnapshot, Mobility, Piece, PieceState

STEPS = 4
CHIT_BONUS = 2
BARRAGE = 15  # the strength of off-board artillery, and of the most bombs that fall at once
ANYWHERE = 10_000
USUAL_DEFENCE = 6
CLOSE_ASSAULT = 4  # columns, for infantry
RANGE_SHIFTS = (0, 1, 0, 0, -1, -1, -2)  # by hexes; one hex is close combat
SENSOR_RANGES = {types.LONG_ESR: (7, 3), types.ESR: (5, 2)}  # by day and by night


@attrs.frozen(kw_only=True)
class CounterCard(Card):
    printed: Printed
    attack: int
    defence: int
    edge: int
    move: int
    jump: int
    range: int

    @property
    def type_name(self) -> str:
        return self.printed.type

    def has(self, chit: str) -> bool:
        return chit in self.printed.chits

    def strength(self, losses: int) -> int:
        """Each step lost takes its share of the attack."""
        return -(-self.attack * (self.hull - losses) // self.hull)


def card_of(printed: Printed) -> CounterCard:
    kind, grade, chits = TYPES[printed.type], GRADES[printed.grade], printed.chits
    extras = sum(types.CHIT_PRICES[chit] for chit in chits) + -(-printed.bombs // types.BOMBS_TO_A_POINT)
    steps = STEPS + (types.EXTRA_MECH in chits)
    return CounterCard(
        name=printed.text,
        kind=kind.kind,
        points=printed.price + grade.price + extras,
        hull=steps,
        structure=1,
        size=kind.size,
        height=2 if kind.kind in (MECH, types.DROPSHIP) else 1,
        locomotion=kind.locomotion,
        is_flying=kind.kind == AIR,
        is_artillery=kind.kind == ARTILLERY,
        printed=printed._replace(losses=0),
        attack=-(-printed.price // 2) + CHIT_BONUS * (types.FIREPOWER in chits),
        defence=printed.price // 3 + 1 + CHIT_BONUS * (types.ARMOUR in chits),
        edge=grade.edge,
        move=kind.move,
        jump=kind.jump,
        range=kind.range,
    )


@attrs.frozen(kw_only=True)
class CounterState(PieceState):
    is_disrupted: bool = attrs.field(default=False, metadata=OPTIONAL)
    bombs_dropped: int = attrs.field(default=0, metadata=OPTIONAL)
    salvage: tuple[UnitId, ...] = attrs.field(default=(), metadata=OPTIONAL)  # the wrecks that it has taken

    @property
    def word(self) -> str:
        return "disrupted" if self.is_disrupted and self.on_field else super().word

    @property
    def is_impaired(self) -> bool:
        return self.is_disrupted

    def details(self, unit: Unit) -> dict[str, Any]:
        return super().details(unit) | {"disrupted": self.is_disrupted}


@attrs.frozen(kw_only=True)
class CounterSnapshot(GroundSnapshot):
    units: tuple[CounterState, ...]


@attrs.define(kw_only=True, eq=False)
class Counter(Piece):
    card: CounterCard
    is_disrupted: bool = False
    bombs_dropped: int = 0
    salvage: tuple[int, ...] = ()

    # These last a turn.
    has_fired: bool = False
    has_met_a_drop: bool = False
    has_struck_mines: bool = False

    def begin_turn(self) -> None:
        super().begin_turn()
        self.has_fired = self.has_met_a_drop = self.has_struck_mines = False

    @property
    def strength(self) -> int:
        return BARRAGE if self.card.is_off_board else self.card.strength(self.damage)

    @property
    def bombs(self) -> int:
        return self.card.printed.bombs - self.bombs_dropped

    @property
    def altitude(self) -> int:
        return 1

    @property
    def is_lamed(self) -> bool:
        return not self.card.move

    @property
    def mobility(self) -> Mobility:
        walk, jump = (-(-each // 2) if self.is_disrupted else each for each in (self.card.move, self.card.jump))
        return Mobility(walk, walk, jump, is_mobile=walk > 0)

    @property
    def reach(self) -> int:
        return ANYWHERE if self.card.is_off_board else self.card.range if self.card.attack else 0

    def range_shift(self, distance: int) -> int:
        is_assault = distance <= 1 and self.card.kind == INFANTRY
        return CLOSE_ASSAULT if is_assault else RANGE_SHIFTS[min(distance, len(RANGE_SHIFTS) - 1)]

    def firepower(self, distance: int) -> float:
        column = self.strength - USUAL_DEFENCE + self.card.edge + self.range_shift(distance)
        return expected_steps(column) if distance <= self.reach else 0.0

    def probe_range(self, is_dark: bool) -> int:
        return next((ranges[is_dark] for chit, ranges in SENSOR_RANGES.items() if self.card.has(chit)), 0)

    def can_be_jammed(self) -> bool:
        return not self.card.has(types.AEP)

    def jamming_range(self) -> int:
        return int(self.card.has(types.ECM))


def read_card(entry: Entry, scale: Scale) -> CounterCard:
    counters = read_line(entry)
    if is_blank(entry) or counters[1:] or (counters and counters[0].losses):
        entry.refuse("a design is one counter, with no stars after it; for several or for losses, write counters")
    return card_of(counters[0] if counters else Printed("L1", "RG", 0))


def with_crew(card: CounterCard, table: dict[str, Entry]) -> CounterCard:
    is_off_board = table["off_board"].flag(default=False)
    if is_off_board and not card.is_artillery:
        table["off_board"].refuse(f"only artillery can be off the board, and {card.printed.type} is not")
    return attrs.evolve(card, is_off_board=is_off_board)


def _lasting(card: CounterCard) -> dict[str, Lasting]:
    return {
        "damage": Lasting("damage", range(card.hull)),
        "disrupted": Lasting("is_disrupted"),
        "bombs_dropped": Lasting("bombs_dropped", range(card.printed.bombs + 1)),
    }


def read_harm(card: CounterCard, table: dict[str, Entry]) -> dict[str, Any]:
    return read_lasting(_lasting(card), table)


def write_harm(card: CounterCard, state: CounterState) -> dict[str, Any]:
    return write_lasting(_lasting(card), state)
