"""This module holds a battle that keeps its own record."""

import copy
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self

import attrs

from sim.battle.admirals import as_set_up, scripts_at
from sim.battle.command import Bot, Commanders, appoint, command_after, find_side, kept_files
from sim.battle.intake import Intake
from sim.battle.positions import match_at
from sim.battle.seeds import pick_seed
from sim.battle.view import View, view_of
from sim.core.events import Event
from sim.core.game import Match
from sim.core.problems import refusal
from sim.core.scenario import MAX_TURNS, Scenario
from sim.core.scripts import Script
from sim.core.state import Snapshot
from sim.core.victory import Outcome
from sim.files.records import Record, Turn
from sim.games import game_of
from sim.orders.plan import Plan
from sim.orders.writer import write_order


class Battle:
    """This is one battle, played a turn at a time.

    `orders` are loaded order files. `bots` gives a side, by name, a stock bot such as "admiral", or a Bot of your
    own. Without a seed, one is drawn.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        seed: int | None = None,
        orders: Iterable[Plan] = (),
        bots: Mapping[str, str | Bot] | None = None,
    ) -> None:
        plans = list(orders)
        game, commanders, seed = game_of(scenario), appoint(scenario, plans, bots or {}), pick_seed(seed)
        scenario = as_set_up(scenario, plans, commanders)
        match = game.start(scenario, commanders.command, seed, True)
        record = Record(
            scenario=scenario,
            rules_version=game.version,
            seed=seed,
            commanders=commanders.descriptions,
            bots=commanders.bot_names,
            order_files=kept_files(plans),
            is_repeatable=not commanders.python_bots,
            units=scenario.units,
            turns=(Turn({}, match.take_events(), match.snapshot()),),
            outcome=None,
        )
        self._take_up(match, commanders, record)

    @classmethod
    def resume(
        cls,
        record: Record,
        *,
        turn: int | None = None,
        orders: Iterable[Plan] = (),
        bots: Mapping[str, str | Bot] | None = None,
    ) -> Self:
        """Go on from the end of a record's last turn, or of an earlier one.

        Each side keeps the order files and the bot that the record holds, unless it is given orders or a bot here.
        """
        last = len(record.turns) - 1
        turn = last if turn is None else turn
        if not 0 <= turn <= last:
            raise refusal(f"the record has no turn {turn}; expected 0 to {last}")
        plans, chosen = command_after(record, orders, bots or {})
        commanders = appoint(record.scenario, plans, chosen)
        match = match_at(record, turn, commanders.command)
        battle = cls.__new__(cls)
        files, stock = kept_files(plans), commanders.bot_names
        is_the_same = (files, stock) == (record.order_files, record.bots) and not commanders.python_bots
        earlier = attrs.evolve(
            record,
            turns=record.turns[: turn + 1],
            commanders=commanders.descriptions,
            bots=stock,
            order_files=files,
            is_repeatable=record.is_repeatable and is_the_same,
            has_secret_seed=record.public_seed is None,
            post=None,
        )
        battle._take_up(match, commanders, earlier)
        return battle

    def fork(self, seed: int) -> Self:
        """Return a copy of the true battle that goes on with other dice. Playing it leaves this one as it was."""
        *earlier, last = self._record.turns
        last = attrs.evolve(last, snapshot=last.snapshot.with_fresh_dice(pick_seed(seed)), fork_seed=seed)
        commanders = attrs.evolve(self._commanders, python_bots=copy.deepcopy(self._commanders.python_bots))
        fork = type(self).__new__(type(self))
        fork.__setstate__((commanders, attrs.evolve(self._record, turns=(*earlier, last), is_repeatable=False)))
        return fork

    def __getstate__(self) -> tuple[Commanders, Record]:
        return self._commanders, self._record

    def __setstate__(self, state: tuple[Commanders, Record]) -> None:
        commanders, record = state
        self._take_up(match_at(record, -1, commanders.command), commanders, record)

    def _take_up(self, match: Match, commanders: Commanders, record: Record) -> None:
        self._match, self._commanders, self._intake = match, commanders, Intake(record.scenario, match)
        self._record = attrs.evolve(record, outcome=match.outcome)

    @property
    def seed(self) -> int:
        return self._record.seed

    @property
    def turn(self) -> int:
        """Return the number of turns played."""
        return self._match.turn

    @property
    def outcome(self) -> Outcome | None:
        """The outcome is None until the battle has ended."""
        return self._record.outcome

    @property
    def record(self) -> Record:
        return self._record

    def view(self, side: str) -> View:
        return view_of(self._intake.seat(find_side(self._record.scenario, side)).seen)

    def submit(self, side: str, orders: Mapping[str, str]) -> None:
        """Take a side's orders for the coming turn, in the names that it knows."""
        self._intake.submit(find_side(self._record.scenario, side), orders)

    def step(self, orders: Mapping[str, str] | None = None) -> tuple[Event, ...]:
        """Play a turn and return its events. An order given here, by ship's name, replaces any other for that ship."""
        if self.outcome is not None:
            raise refusal("the battle is over")
        scenario = self._record.scenario
        refereed, is_as_planned = self._intake.read_for_the_referee(orders) if orders else {}, not self._intake.orders
        given = self._intake.play(self._commanders, self.seed, refereed)
        self._intake = Intake(scenario, self._match)
        texts = {scenario.units[unit].name: write_order(order, scenario) for unit, order in given.items()}
        turn = Turn(texts, self._match.take_events(), self._match.snapshot())
        turns, is_repeatable = (*self._record.turns, turn), self._record.is_repeatable and is_as_planned and not orders
        self._record = attrs.evolve(self._record, turns=turns, outcome=self._match.outcome, is_repeatable=is_repeatable)
        return turn.events

    def run(self, turns: int | None = None) -> Outcome | None:
        """Play to the end, or to the end of turn number `turns`."""
        while self.outcome is None and self.turn < (MAX_TURNS if turns is None else turns):
            self.step()
        return self.outcome


def battle_at(scenario: Scenario, snapshot: Snapshot, seed: int) -> Battle:
    """Go on under the captains from a position that has no history, so that every earlier turn shows it too."""
    commanders, battle = appoint(scenario, (), {}), Battle.__new__(Battle)
    record = Record(
        scenario=scenario,
        rules_version=game_of(scenario).version,
        seed=seed,
        commanders=commanders.descriptions,
        bots=commanders.descriptions,
        is_repeatable=False,
        units=scenario.units,
        turns=tuple(Turn({}, (), attrs.evolve(snapshot, turn=turn)) for turn in range(snapshot.turn + 1)),
        outcome=None,
    )
    battle.__setstate__((commanders, record))
    return battle


def deliberation(battle: Battle) -> Callable[[], list[Script]] | None:
    """Return the admirals' thinking for the coming turn, as work for another process; or None if there is none."""
    record, commanders = battle.record, battle._commanders
    if not commanders.admirals or record.outcome is not None:
        return None
    return functools.partial(scripts_at, record.scenario, record.turns[-1].snapshot, commanders, record.seed)


def follow(battle: Battle, scripts: Sequence[Script]) -> None:
    """Answer `auto` with these in the coming turn, so that no admiral need think."""
    battle._intake.scripts = scripts
