"""This module writes the gangs of a scenario, and where its rules come from."""

import functools
from typing import cast

from rich.text import Text

from render.text.ground.briefing import brief_ground
from render.text.names import unit_name
from render.text.page import Page, columns
from sim.ground.profiles.gangs.figures import NO_SAVE, FighterCard
from sim.ground.state.scenario import GroundScenario, Stage

SOURCES = (
    (
        "Published",
        "Activations, shooting, close combat, injuries, nerve and the weapons' figures are Necromunda's, from 2017 on, "
        "as fans have summarised them.",
    ),
    ("Later edition", "Most of those summaries are of the 2023 rulebook, which is later than the scenario."),
    (
        "Our own",
        "Play on hexes, sight and cover, the tiles, prices, the tactics cards and the underdog's bonus. "
        "docs/rules/gangs.md lists them.",
    ),
)
LABELS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Cl", "Wil", "Int")
ROLLED = ("WS", "BS", "I", "Ld", "Cl", "Wil", "Int")


def figures_of(card: FighterCard) -> list[str]:
    return [f"{figure}{'+' * (label in ROLLED)}" for label, figure in zip(LABELS, card.stats, strict=True)]


def _forces(scenario: GroundScenario, stage: Stage, units: list[int]) -> Page:
    rows: list[tuple[str | Text, ...]] = []
    for unit in units:
        card = cast(FighterCard, scenario.cards[unit])
        kit = [
            *(each.name for each in card.weapons),
            *[f"save {card.save}+"] * (card.save < NO_SAVE),
            *["recovering"] * card.is_recovering,
        ]
        rows.append((unit_name(scenario, unit), card.kind, *figures_of(card), str(card.points), ", ".join(kit)))
    return columns(("Fighter", "", *LABELS, "Credits", ""), rows, "<<" + ">" * (len(LABELS) + 1) + "<")


brief = functools.partial(brief_ground, _forces)
