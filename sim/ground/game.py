"""This module holds a ground profile behind the common protocol."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import attrs

from sim.core.dice import RULES_STREAM, Dice, seed_dice
from sim.core.events import Event, Log
from sim.core.game import Command, Game
from sim.core.knowledge import Knowledge
from sim.core.objectives import Quota
from sim.core.orders import Order
from sim.core.scripts import Script
from sim.core.status import Status
from sim.core.tactics import Tactic
from sim.core.victory import Outcome
from sim.core.view import ACHIEVED, FAILED, OPEN, ObjectiveView, TerrainView, UnitView, view_of_award, view_of_quota
from sim.ground.captain.gunnery import aim
from sim.ground.captain.helm import steer
from sim.ground.captain.riders import seek_a_ride
from sim.ground.captain.tactics import tactics
from sim.ground.forecast import GroundAdviser
from sim.ground.loading.scenario import read_scenario
from sim.ground.loading.survivors import correct, survivor
from sim.ground.observation import lens_for, sample
from sim.ground.ordering import Staff, contacts_of, is_under_orders, orders_given
from sim.ground.profile import Profile
from sim.ground.rules.turn import set_up
from sim.ground.specials.blinds import as_known_to
from sim.ground.state.battle import BattleState, Decide
from sim.ground.state.grid import place_of
from sim.ground.state.piece import GroundSnapshot, Mobility, Piece, PieceState
from sim.ground.state.scenario import GroundScenario, Stage
from sim.ground.state.snapshots import opening_state, piece_from, state_of
from sim.ground.state.terrain import Terrain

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

        return GroundAdviser(copy, side, is_interlude=len(getattr(snapshot, "results", ())) > snapshot.stage)

    def open_stage(self, pieces: list[Piece], survivors: Iterable[Piece] = ()) -> None:
        """The survivors of the last keep their damage and their orders, and stay known."""
        profile, scenario, stage = self.profile, self.scenario, self._stage()
        for unit, start in stage.starts.items():
            pieces[unit] = piece_from(profile, scenario, unit, opening_state(profile, pieces[unit].side, start))
        for each in survivors:
            piece = pieces[each.id]
            piece.damage, piece.order = each.damage, each.order
            piece.is_identified, piece.contact = each.is_identified, each.contact
        self._take_the_field(
            pieces, structure_damage=[], memory=[0] * len(stage.specials), ledger=profile.ledger(len(scenario.sides))
        )
        set_up(self.battle)

    def restore(self, snapshot: Any) -> None:
        """Raise ValueError if the rules could not go on from the snapshot."""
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
            steer=_by_what_is_known(self.profile.steer or steer, self.scenario),
            aim=_by_what_is_known(self.profile.aim or aim, self.scenario),
            seek_a_ride=_by_what_is_known(seek_a_ride, self.scenario),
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

    @property
    def achieved(self) -> int:
        return sum(each.is_achieved(self.battle) << number for number, each in enumerate(self.scenario.objectives))

    def step(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> dict[int, Order]:
        self.staff.write_orders(self.battle, orders, scripts)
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

    def under_orders(self, side: int) -> list[int]:
        return [piece.id for piece in self.battle.forces[side] if is_under_orders(self.battle, piece)]

    def units_seen(self, side: int) -> dict[int, UnitView]:
        present = (self.battle.pieces[each.id] for each in contacts_of(self.battle, side) if each.present)
        return {piece.id: self._unit_view(piece, self.battle.knowledge(piece, side)) for piece in present}

    def tactics(self, side: int, units: Sequence[int]) -> list[Tactic]:
        return list(tactics(self.battle, contacts_of(self.battle, side), units))

    def terrain(self) -> tuple[TerrainView, ...]:
        return tuple(
            TerrainView(kind=cell.terrain.word, position=place_of(spot), level=cell.level)
            for spot, cell in sorted(self.battle.board.cells.items())
            if cell.terrain is not Terrain.CLEAR or cell.level
        )

    def objectives(self, side: int) -> tuple[ObjectiveView, ...]:
        battle, units, victory = self.battle, self.scenario.units, self.battle.stage.victory
        terms = [
            (f"It is a {victory.ranks[each.rank]} for {battle.sides[each.side]} if", each.terms)
            for each in victory.claims
        ]
        terms += [("It ends the battle if", each) for each in (*victory.endings, *victory.late_endings)]
        views = [view_of_award(award, award.side == side, units) for award in victory.awards]
        for result, each in terms:
            quotas = [view_of_quota(result, test, units) for test in each.tests if isinstance(test, Quota)]
            views += [
                attrs.evolve(view, words=f"{result} {each.words}") for view in quotas or [ObjectiveView(words="")]
            ]
        for rule in battle.stage.specials:
            spots = (
                spot
                for piece in battle.on_field(side)
                for find in (rule.goals_for, rule.targets_for)
                for spot in find(battle, piece)
            )
            views += [
                ObjectiveView(words=rule.words(battle.sides), position=place_of(spot)) for spot in sorted(set(spots))
            ]
        achieved, is_over = self.achieved, self.outcome is not None
        for number, (whose, name) in enumerate(self.scenario.objective_names):
            status = OPEN if not is_over else ACHIEVED if achieved >> number & 1 else FAILED
            views.append(ObjectiveView(words=name, name=name, side=battle.sides[whose], status=status))
        return tuple(views)

    def _unit_view(self, piece: Piece, knowledge: Knowledge) -> UnitView:
        unit, side, is_known = (
            self.scenario.units[piece.id],
            self.scenario.sides[piece.side],
            knowledge is Knowledge.WHOLE,
        )
        mobility = piece.mobility if is_known else Mobility()
        return UnitView(
            name=unit.name,
            kind=unit.kind,
            side=side,
            controller=side,
            status=piece.status.word,
            position=place_of(piece.hex),
            course=2 * piece.facing or 12,
            speed=mobility.walk,
            thrust=mobility.jump,
            hull=unit.hull,
            damage=piece.damage,
            weapons=tuple(piece.weapons) if is_known else (),
            lost=tuple(piece.losses),
        )


def _by_what_is_known(decide: Decide, scenario: GroundScenario) -> Decide:
    def blindly(battle: BattleState, piece: Piece) -> None:
        with as_known_to(battle, piece.side):
            decide(battle, piece)

    return blindly if scenario.has_fog else decide


def ground_game(profile: Profile, match: type[GroundMatch] = GroundMatch) -> GroundGame:
    return Game(
        name=profile.name,
        version=profile.version,
        read=functools.partial(read_scenario, profile),
        start=functools.partial(match.start, profile),
        resume=functools.partial(match.resume, profile),
        lens=functools.partial(lens_for, profile),
        sample=functools.partial(sample, profile),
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
