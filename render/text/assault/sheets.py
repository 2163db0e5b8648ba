"""This module writes a formation or a group of ships, as it stands."""

from typing import cast

from rich.text import Text

from render.text.names import unit_name
from render.text.page import joined, line
from render.text.sheet import Gauge, Sheet, standing_of, title_of
from sim.battle.seen import is_out_of_sight
from sim.campaigns.assault.scenario import AssaultScenario
from sim.campaigns.assault.state import AssaultSnapshot, ForceState
from sim.core.names import counted
from sim.files.records import Record


def whereabouts(state: ForceState) -> str:
    return state.place


def sheet(record: Record, turn: int, unit: int) -> Sheet:
    scenario, states = cast(AssaultScenario, record.scenario), cast(AssaultSnapshot, record.turns[turn].snapshot).units
    card, state = scenario.cards[unit], states[unit]
    parts: list[Text | Gauge] = [standing_of(record, unit, state)]
    parts += [line(f"At {state.place}")] if state.on_field else []
    parts += [line("Aboard ", unit_name(scenario, state.carrier))] if state.carrier is not None else []
    if ship := card.ship:
        extras = {"berth": ship.berths, "salvo": ship.salvos}
        figures = "".join(f", {counted(count, noun)}" for noun, count in extras.items() if count)
        cargo = [n for n, each in enumerate(states) if each.carrier == unit and not is_out_of_sight(record, n, each)]
        parts.append(line(f"Attack {ship.attack}, defence {ship.defence}{figures}"))
        parts += [line("Carries ", joined([unit_name(scenario, n) for n in cargo]))] if cargo else []
    else:
        parts.append(line(f"Move {card.move}, {'in' if state.is_supplied else 'out of'} supply"))
    labels = [each.printed.type for each in card.counters] or ["Steps"]
    losses = state.losses or (0,) * len(labels)
    parts += [Gauge(label, steps - lost, steps) for label, steps, lost in zip(labels, card.steps, losses, strict=False)]
    return Sheet(title_of(record, unit), parts)
