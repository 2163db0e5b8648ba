"""This module holds the clashes of a campaign.

Its record keeps only how each began and ended, so one is opened by fighting it again.
"""

from typing import NamedTuple, cast

import attrs

from sim.battle.battle import Battle
from sim.campaigns.assault.clashes import clash_data
from sim.campaigns.assault.events import ClashFought
from sim.campaigns.assault.scenario import AssaultScenario
from sim.core.problems import refusal
from sim.core.scripts import StockBot
from sim.files.records import Record
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.ground.state.grid import hex_at


class Clash(NamedTuple):
    number: int  # from 1
    turn: int
    event: ClashFought


def clashes_of(record: Record) -> list[Clash]:
    if not isinstance(record.scenario, AssaultScenario):
        return []
    found = (
        (n, event) for n, turn in enumerate(record.turns) for event in turn.events if isinstance(event, ClashFought)
    )
    return [Clash(number, *each) for number, each in enumerate(found, 1)]


def open_clash(record: Record, clash: Clash) -> Record:
    """One that earlier rules fought begins as it did, and says in its title that it may go otherwise."""
    campaign, event, name = (
        cast(AssaultScenario, record.scenario),
        clash.event,
        f"{record.scenario.name}-clash-{clash.number}",
    )
    try:
        data = clash_data(campaign, hex_at(*event.place), event.parties)
    except (AttributeError, KeyError, ValueError):
        raise refusal(f"the record is damaged: clash {clash.number} could not have been fought") from None
    if is_of_earlier_rules := record.rules_version != game_of(campaign).version:
        data = data | {"title": f"{data['title']}, fought again under today's rules"}
    scenario = scenario_from_data(name, data, f"clash {clash.number}")
    battle = Battle(
        scenario, seed=event.seed, bots={scenario.sides[side]: StockBot.DRIFT.word for side in event.passive}
    )
    battle.run()
    first, last = (battle.record.turns[turn].snapshot.units for turn in (0, -1))
    lost = [
        sum(b.damage - a.damage for a, b in zip(first, last, strict=True) if a.controller == side) for side in (0, 1)
    ]
    if not is_of_earlier_rules and (battle.turn, tuple(lost)) != (event.turns, event.steps_lost):
        raise refusal(f"clash {clash.number} no longer ends as recorded; open it with the release that fought it")
    return attrs.evolve(battle.record, has_secret_seed=record.public_seed is None)
