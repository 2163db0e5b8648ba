"""This says what a skirmish keeps besides its machines: each side's approach and points, and the objective tokens."""

from typing import Any, cast

import attrs

from sim.core.events import SideId, UnitId
from sim.core.status import Status
from sim.ground.events import Place
from sim.ground.profiles.destiny.events import PointsScored
from sim.ground.profiles.destiny.machine import Machine, MachineState
from sim.ground.profiles.destiny.terms import Method, Prize, Skirmish
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge, Hex, hex_at
from sim.ground.state.piece import GroundSnapshot, Marker

RAID_POINTS = 5


@attrs.frozen
class Tab:
    """Each side has a tab."""

    method: Method = Method.IN_FORCE
    door: Edge | None = None  # by which its opponent has it come next, if it is lost
    points: int = 0  # from objectives


@attrs.frozen
class Token:
    place: Place
    prize: Prize
    defender: SideId | None = None
    handed_over: int = 0
    carrier: UnitId | None = None
    is_spent: bool = False

    @property
    def hex(self) -> Hex:
        return hex_at(*self.place)


@attrs.frozen
class SkirmishLedger:
    sides: tuple[Tab, ...] = ()
    tokens: tuple[Token, ...] = ()


@attrs.frozen(kw_only=True)
class SkirmishSnapshot(GroundSnapshot):
    units: tuple[MachineState, ...]
    ledger: SkirmishLedger

    @property
    def markers(self) -> list[Marker]:
        return [
            Marker(
                token.hex if token.carrier is None else self.units[token.carrier].hex,
                token.prize.word + f" {RAID_POINTS - token.handed_over}" * (token.prize == Prize.RAID),
                token.defender,
            )
            for token in self.ledger.tokens
            if not token.is_spent
        ]


def ledger_of(battle: BattleState) -> SkirmishLedger:
    return cast(SkirmishLedger, battle.ledger)


def options_of(battle: BattleState) -> Skirmish:
    return cast(Skirmish, battle.stage.scale)


def change_token(battle: BattleState, token: Token, **changes: Any) -> None:
    tokens = (attrs.evolve(each, **changes) if each is token else each for each in ledger_of(battle).tokens)
    battle.ledger = attrs.evolve(battle.ledger, tokens=tuple(tokens))


def killer_of(battle: BattleState, machine: Machine) -> int | None:
    """Return the machine's enemy; or if it has several, the side that last hit it."""
    return 1 - machine.side if len(battle.sides) == 2 else machine.last_hit_by


def points_of(battle: BattleState, side: int) -> int:
    wrecks = (each for each in cast(list[Machine], battle.cast) if each.status is Status.DESTROYED)
    return ledger_of(battle).sides[side].points + sum(
        each.card.points for each in wrecks if killer_of(battle, each) == side
    )


def score(battle: BattleState, side: int, points: int, prize: Prize) -> None:
    battle.update_ledger(side, points=ledger_of(battle).sides[side].points + points)
    battle.emit(PointsScored(side, points, prize, points_of(battle, side)))
