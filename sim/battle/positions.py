"""Taking up a record at one of its turns, to judge it or advise on it."""

from collections.abc import Iterable, Mapping

from sim.battle.command import appoint
from sim.core.advice import Adviser
from sim.core.game import Command, Match
from sim.core.problems import refusal
from sim.core.victory import Outcome
from sim.files.records import Record
from sim.games import game_of
from sim.orders.plan import Plan


def match_at(record: Record, turn: int, command: Command) -> Match:
    try:
        return game_of(record.scenario).resume(record.scenario, command, record.turns[turn].snapshot)
    except ValueError as error:
        raise refusal(f"the record is damaged: {error}") from None


def standing_after(record: Record, turn: int) -> Outcome:
    return match_at(record, turn, appoint(record.scenario, (), {}).command).standing


def check_sound(record: Record) -> None:
    """Refuse a record whose last state the rules could not go on from."""
    standing_after(record, -1)


def adviser_for(record: Record, side: int, plans: Iterable[Plan], bots: Mapping[str, str]) -> Adviser:
    """On the turn that comes after the record's last."""
    command = appoint(record.scenario, plans, bots).command
    return game_of(record.scenario).advise(record.scenario, command, record.turns[-1].snapshot, side)
