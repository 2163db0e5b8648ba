"""This module takes up a record at one of its turns, to judge it or advise on it."""

from collections.abc import Iterable, Mapping

import attrs

from sim.battle.command import own_command
from sim.bots.search import admirals_scripts
from sim.bots.table import parse_bot
from sim.bots.worlds import OwnCommand
from sim.core.advice import Adviser
from sim.core.game import Command, Match
from sim.core.observation import Observation
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.core.scripts import Script, StockBot
from sim.core.state import Snapshot
from sim.core.victory import Outcome
from sim.core.view import ObjectiveView
from sim.files.records import Record
from sim.games import game_of
from sim.orders.plan import Plan


def match_at(record: Record, turn: int, command: Command) -> Match:
    try:
        return game_of(record.scenario).resume(record.scenario, command, record.turns[turn].snapshot)
    except ValueError as error:
        raise refusal(f"the record is damaged: {error}") from None


def silent_command(scenario: Scenario) -> Command:
    return Command((), (StockBot.CAPTAIN,) * len(scenario.sides))


def standing_after(record: Record, turn: int) -> Outcome:
    return match_at(record, turn, silent_command(record.scenario)).standing


def objectives_after(record: Record, turn: int) -> list[ObjectiveView]:
    """Return how each side's own objectives stand. In a side's record, that is as far as it knows.

    On the ground they are judged only at the end.
    """
    if not (record.scenario.has_written_objectives or (record.outcome and record.scenario.objective_names)):
        return []
    return [each for each in match_at(record, turn, silent_command(record.scenario)).objectives(0) if each.name]


def known_standing(observation: Observation[Scenario, Snapshot]) -> Outcome | None:
    """Return the score as far as a side can tell it, or None under fog of war."""
    if observation.scenario.has_fog:
        return None
    game = game_of(observation.scenario)
    scenario, snapshot = game.sample(observation, 0)
    return game.resume(scenario, silent_command(scenario), snapshot).standing


def check_sound(record: Record) -> None:
    """Refuse a record whose last state the rules could not go on from."""
    standing_after(record, -1)


def adviser_for(record: Record, side: int, plans: Iterable[Plan], bots: Mapping[str, str]) -> Adviser:
    """Return advice on the coming turn from a side's observation, its own plans and what its own bot remembers."""
    true, name = record.turns[-1].snapshot, record.scenario.sides[side]
    seen = game_of(record.scenario).observe(record.scenario, true, side)
    bot = parse_bot(bots.get(name, StockBot.CAPTAIN.word))
    own = own_command(side, plans, bot.name)
    scripts = admirals_scripts(seen, own, bot.effort, record.seed) if bot.effort and record.outcome is None else ()
    return adviser_on(attrs.evolve(seen, snapshot=seen.snapshot.with_memory_from(true, side)), own, scripts)


def adviser_on(seen: Observation[Scenario, Snapshot], own: OwnCommand, scripts: Iterable[Script] = ()) -> Adviser:
    command = attrs.evolve(own(seen.scenario), scripts=tuple(scripts))
    return game_of(seen.scenario).advise(seen.scenario, command, seen.snapshot, seen.side)
