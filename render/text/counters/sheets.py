"""This module writes a counter, as it stands."""

from typing import cast

from rich.text import Text

from render.text.ground.story import whereabouts
from render.text.page import line
from render.text.sheet import Gauge, Sheet, Zone, standing_of, title_of
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.profiles.counters.counter import BARRAGE, CounterCard, CounterState
from sim.ground.profiles.counters.types import GRADES
from sim.ground.state.scenario import GroundScenario


def sheet(record: Record, turn: int, unit: int) -> Sheet:
    scenario, state = cast(GroundScenario, record.scenario), cast(CounterState, record.turns[turn].snapshot.units[unit])
    card, formation = cast(CounterCard, scenario.cards[unit]), scenario.start_of(unit).formation
    grade, attack = GRADES[card.printed.grade], card.strength(min(state.damage, card.hull))
    facts = (
        formation,
        f"At {whereabouts(state)}" * state.on_field,
        f"{grade.word.capitalize()} ({grade.edge:+}), worth {counted(card.points, 'point')}",
        f"Off the board, with a strength of {BARRAGE}"
        if card.is_off_board
        else f"Attack {attack}, defence {card.defence}, range {card.range}, move {card.move}"
        + f", jump {card.jump}" * bool(card.jump),
        f"Bombs {card.printed.bombs - state.bombs_dropped}" * bool(card.printed.bombs),
        f"It has salvaged {counted(len(state.salvage), 'lance')}" * bool(state.salvage),
    )
    parts: list[Text | Gauge] = [standing_of(record, unit, state), *map(line, filter(None, facts))]
    parts += [] if card.is_off_board else [Gauge("Steps", card.hull - state.damage, card.hull)]
    zones = [Zone(0, 360, 0, card.range, attack)] if attack and not (card.is_flying or card.is_artillery) else []
    return Sheet(title_of(record, unit), parts, zones, "its attack")
