"""A ground profile behind the common protocol."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any, Self

import attrs

from sim.core.dice import RULES_STREAM, Dice, seed_dice
from sim.core.events import Event, Log
from sim.core.game import Command, Game
from sim.core.orders import Order
from sim.core.state import UnitView, View
from sim.core.status import Status
from sim.core.victory import Outcome
from sim.ground.captain.gunnery import aim
from sim.ground.captain.helm import steer
from sim.ground.forecast import GroundAdviser
from sim.ground.loading.scenario import read_scenario
from sim.ground.loading.survivors import correct, survivor
from sim.ground.ordering import Staff, contacts_of, orders_given
from sim.ground.profile import Profile
from sim.ground.rules.turn import set_up
from sim.ground.specials.blinds import is_under_blind
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import place_of
from sim.ground.state.piece import GroundSnapshot, Mobility, Piece, PieceState
from sim.ground.state.scenario import GroundScenario, Stage
from sim.ground.state.snapshots import opening_state, piece_from, state_of

GroundGame = Game[GroundScenario, GroundSnapshot, PieceState]


class GroundMatch:
    def __init__(self, profile: Profile, scenario: GroundScenario, command: Command, keeps_events: bool) -> None:
        self.profile, self.scenario, self.staff = profile, scenario, Staff(command, len(scenario.units))
        self.dice = Dice()
        self.log = Log(self.dice) if keeps_events else None
        self.stage_number = self.began = 0
        self.absent: tuple[int, ...] = ()
        self.earned = 0, 0

    @classmethod
    def start(cls, profile: Profile, scenario: GroundScenario, command: Command, seed: int, keeps_events: bool) -> Self:
        match = cls(profile, scenario, command, keeps_events)
        seed_dice(match.dice, seed, RULES_STREAM)
        states = (opening_state(profile, u.side, scenario.start_of(n), False) for n, u in enumerate(scenario.units))
        match.open_stage([piece_from(profile, scenario, unit, state) for unit, state in enumerate(states)])
        return match

    @classmethod
    def resume(cls, profile: Profile, scenario: GroundScenario, command: Command, snapshot: Any) -> Self:
        match = cls(profile, scenario, command, keeps_events=True)
        match.restore(snapshot)
        return match

    @classmethod
    def advise(
        cls, profile: Profile, scenario: GroundScenario, command: Command, snapshot: Any, side: int
    ) -> GroundAdviser:
        def copy() -> tuple[BattleState, Staff]:
            match = cls.resume(profile, scenario, command, snapshot)
            return match.battle, match.staff

        return GroundAdviser(copy, side)

    def open_stage(self, pieces: list[Piece], survivors: Iterable[Piece] = ()) -> None:
        """The survivors of the last keep their damage, and their orders."""
        profile, scenario, stage = self.profile, self.scenario, self._stage()
        for unit, start in stage.starts.items():
            pieces[unit] = piece_from(profile, scenario, unit, opening_state(profile, pieces[unit].side, start))
        for each in survivors:
            pieces[each.id].damage, pieces[each.id].order = each.damage, each.order
        self._take_the_field(
            pieces, structure_damage=[], memory=[0] * len(stage.specials), ledger=profile.ledger(len(scenario.sides))
        )
        set_up(self.battle)

    def restore(self, snapshot: Any) -> None:
        """Raises ValueError if the rules could not go on from it."""
        self.dice.a, self.dice.b, self.dice.c, self.dice.counter = snapshot.dice
        self.stage_number, self.began, self.absent = snapshot.stage, snapshot.began, snapshot.absent
        _check(self.scenario, snapshot)
        self._take_the_field(
            [piece_from(self.profile, self.scenario, unit, state) for unit, state in enumerate(snapshot.units)],
            turn=snapshot.turn - snapshot.began,
            structure_damage=list(snapshot.structures),
            memory=list(snapshot.memory or [0] * len(self._stage().specials)),
            layout=snapshot.layout,
            ledger=getattr(snapshot, "ledger", None),
        )

    def _stage(self) -> Stage:
        stage = self.scenario.stages[self.stage_number]
        return attrs.evolve(stage, starts={n: each for n, each in stage.starts.items() if n not in self.absent})

    def _take_the_field(self, pieces: list[Piece], **state: Any) -> None:
        self.battle = BattleState(
            profile=self.profile,
            sides=self.scenario.sides,
            names=tuple(unit.name for unit in self.scenario.units),
            stage=self._stage(),
            pieces=pieces,
            dice=self.dice,
            log=self.log,
            steer=self.profile.steer or steer,
            aim=self.profile.aim or aim,
            earned=self.earned,
            **state,
        )

    @property
    def turn(self) -> int:
        return self.began + self.battle.turn

    @property
    def outcome(self) -> Outcome | None:
        return self.battle.stage.victory.outcome(self.battle)

    @property
    def standing(self) -> Outcome:
        return self.battle.stage.victory.standing(self.battle)

    def step(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        self.staff.write_orders(self.battle, orders)
        self.profile.play_turn(self.battle)
        return orders_given(self.battle) if self.log else {}

    def take_events(self) -> tuple[Event, ...]:
        return () if self.log is None else self.log.take()

    def snapshot(self) -> GroundSnapshot:
        return self.profile.snapshot(**self.snapshot_fields())

    def snapshot_fields(self) -> dict[str, Any]:
        battle, dice = self.battle, self.dice
        return {
            "turn": self.turn,
            "dice": (dice.a, dice.b, dice.c, dice.counter),
            "units": tuple(state_of(self.profile, piece, piece.id in battle.stage.starts) for piece in battle.pieces),
            "structures": tuple(battle.structure_damage) if any(battle.structure_damage) else (),
            "memory": tuple(battle.memory) if any(battle.memory) else (),
            "stage": self.stage_number,
            "began": self.began,
            "absent": self.absent,
            "layout": battle.layout,
        } | ({} if battle.ledger is None else {"ledger": battle.ledger})

    def causes(self) -> list[int]:
        return [piece.last_harm for piece in self.battle.pieces]

    def uses(self) -> list[bool]:
        return [use.is_used for use in self.staff.uses]

    def view(self, side: int) -> View:
        present = [self.battle.pieces[each.id] for each in contacts_of(self.battle, side) if each.present]
        return View(
            side=self.scenario.sides[side],
            turn=self.turn + 1,
            own=tuple(self._unit_view(piece, False) for piece in present if piece.side == side),
            enemies=tuple(
                self._unit_view(piece, is_under_blind(self.battle, piece)) for piece in present if piece.side != side
            ),
            enemy_mines=(),  # which are hidden
        )

    def _unit_view(self, piece: Piece, is_unknown: bool) -> UnitView:
        unit = (self.scenario.contacts if is_unknown else self.scenario.units)[piece.id]
        side, mobility = self.scenario.sides[piece.side], Mobility() if is_unknown else piece.mobility
        return UnitView(
            name=unit.name,
            kind=unit.kind,
            side=side,
            controller=side,
            status=piece.status.word,
            position=place_of(piece.hex),
            course=12 if is_unknown else 2 * piece.facing or 12,
            speed=mobility.walk,
            thrust=mobility.jump,
            hull=unit.hull,
            damage=0 if is_unknown else piece.damage,
        )


def ground_game(profile: Profile, match: type[GroundMatch] = GroundMatch) -> GroundGame:
    return Game(
        name=profile.name,
        version=profile.version,
        read=functools.partial(read_scenario, profile),
        start=functools.partial(match.start, profile),
        resume=functools.partial(match.resume, profile),
        advise=functools.partial(match.advise, profile),
        survivor=functools.partial(survivor, profile),
        correct=functools.partial(correct, profile),
        snapshot=profile.snapshot,
    )


def _check(scenario: GroundScenario, snapshot: Any) -> None:
    if not (0 <= snapshot.stage < len(scenario.stages) and 0 <= snapshot.began <= snapshot.turn):
        raise ValueError("it is at no battle of its scenario")
    stage = scenario.stages[snapshot.stage].laid_out(snapshot.layout)
    if hasattr(snapshot, "ledger") and len(snapshot.ledger.sides) != len(scenario.sides):
        raise ValueError("a side is missing from it")
    lists = (snapshot.structures, stage.structures), (snapshot.memory, stage.specials)
    if any(len(kept) not in (0, len(wanted)) for kept, wanted in lists):
        raise ValueError("a structure or a special rule is missing from it")
    for unit in stage.starts.keys() - snapshot.absent:
        state: PieceState = snapshot.units[unit]
        is_riding = state.status == Status.CARRIED
        if stage.board.find(state.x, state.y) is None or not 0 <= state.damage <= scenario.units[unit].hull:
            raise ValueError(f"{scenario.units[unit].name} is off the map, or has more damage than it can take")
        if is_riding and state.carrier not in stage.starts:
            raise ValueError(f"{scenario.units[unit].name} is carried by nothing")
