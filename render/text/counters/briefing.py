"""This module writes the forces of a BattleForce scenario, and where its rules come from."""

import functools
from typing import cast

from rich.text import Text

from render.text.ground.briefing import brief_ground, start_notes
from render.text.names import unit_name
from render.text.page import Page, columns
from sim.ground.profiles.counters.counter import BARRAGE, CounterCard
from sim.ground.state.piece import NEVER
from sim.ground.state.scenario import GroundScenario, Stage
from sim.ground.state.zones import zone_in_words

SOURCES = (
    (
        "Published",
        "The counters' prices, the prices of Elite and of +2Fp, the victory table, off-board artillery and the special "
        "rules are those of The Galtor Campaign.",
    ),
    (
        "Our own",
        "The 1987 BattleForce rules are lost to us. The results table, every counter's attack, defence, move and "
        "range, the other prices, and the rules for disruption, chits, aircraft, mines, drops and salvage are "
        "stand-ins, set out in docs/rules/battleforce.md.",
    ),
)


def _forces(scenario: GroundScenario, stage: Stage, units: list[int]) -> Page:
    rows: list[tuple[str | Text, ...]] = []
    for unit in units:
        card, start = cast(CounterCard, scenario.cards[unit]), stage.starts[unit]
        notes = ["off the board"] if card.is_off_board else start_notes(scenario, start)
        if not card.is_off_board:
            notes += ["if it comes through the last battle"] * (scenario.start_of(unit) is not start)
            notes += ["by the table"] * (start.arrival_turn == NEVER and scenario.start_of(unit) is start)
            notes += [zone_in_words(start.zone)] * (
                start.zone != stage.zones[scenario.units[unit].side] and scenario.start_of(unit) is start
            )
        move, reach = f"{card.move}/{card.jump}j" if card.jump else card.move, card.range
        figures = (BARRAGE, "-", "-", "any") if card.is_off_board else (card.attack, card.defence, move, reach)
        rows.append((unit_name(scenario, unit), card.name, *map(str, figures), str(card.points), ", ".join(notes)))
    return columns(("Unit", "Counter", "Attack", "Defence", "Move", "Range", "Points", ""), rows, "<<>>>>><")


brief = functools.partial(brief_ground, _forces)
