"""This module holds a referee's changes to a unit of a campaign."""

from collections.abc import Sequence
from typing import Any

import attrs

from sim.campaigns.assault.loading.sides import read_place
from sim.campaigns.assault.scenario import AssaultScenario
from sim.campaigns.assault.state import ForceState
from sim.core.entries import Entry
from sim.core.problems import refusal
from sim.core.status import Status
from sim.ground.state.grid import hex_at, place_of


def survivor(scenario: AssaultScenario, states: Any, unit: int, turn: int, table: dict[str, Any]) -> None:
    raise refusal("only the survivors of a single battle can be carried on, and this is a campaign")


def correct(scenario: AssaultScenario, states: Sequence[ForceState], unit: int, entry: Entry) -> ForceState:
    """`damage` is shared among the counters from the last, each being destroyed before the next suffers."""
    table, state = entry.table(["position", "status", "damage", "supplied"]), states[unit]
    card, name, campaign_map = scenario.cards[unit], scenario.units[unit].name, scenario.campaign_map
    places = {word: hex_at(*place) for word, place in scenario.vocabulary.places.items()}
    spot = (read_place(table["position"], places) if table["position"] else None) or state.hex
    status = table["status"].choice(
        {each.word: each for each in (Status.ACTIVE, Status.DESTROYED)}, default=Status.ACTIVE
    )
    damage = table["damage"].integer(0, sum(card.steps) - 1) if table["damage"] else state.damage
    if (spot in campaign_map.surface if card.ship else spot not in campaign_map.steps) and status == Status.ACTIVE:
        table["position"].refuse(f"{name} cannot be at {scenario.name_of(spot)}")
    if any(other.carrier == unit for other in states) and (spot != state.hex or status != Status.ACTIVE):
        entry.refuse(f"{name} has formations aboard, which must land first")
    if status == Status.ACTIVE and damage == sum(card.steps):
        table["status"].refuse(f"{name} has no step left; give its damage too")
    after = [sum(card.steps[number + 1 :]) for number in range(len(card.steps))]
    losses = tuple(min(steps, max(0, damage - rest)) for steps, rest in zip(card.steps, after, strict=True))
    x, y = place_of(spot)
    return attrs.evolve(
        state,
        x=float(x),
        y=float(y),
        place=scenario.name_of(spot),
        status=status or Status.ACTIVE,
        on_field=status == Status.ACTIVE,
        damage=damage,
        losses=state.losses if not table["damage"] else losses if damage else (),
        is_supplied=table["supplied"].flag(default=state.is_supplied),
    )
