"""This module writes the forces of a Destiny skirmish, and where its rules come from."""

import functools
from typing import cast

from render.text.ground.briefing import brief_ground
from render.text.names import unit_name
from render.text.page import Page, columns
from sim.ground.profiles.destiny.hardware import Hardware
from sim.ground.state.scenario import GroundScenario, Stage

SOURCES = (
    (
        "Published",
        "Initiative, movement, sight, ranges, pilots, head hits, deployment, objectives and victory are those of the "
        "article. Attacks, damage, heat and the machines' figures are MechWarrior: Destiny's, as a fan has "
        "transcribed them.",
    ),
    (
        "Our own",
        "The terrain modifiers, what Edge is spent on, rear armour, a vehicle's criticals, and each choice that the "
        "rules make for a player. docs/rules/destiny.md lists them.",
    ),
)


def _forces(scenario: GroundScenario, stage: Stage, units: list[int]) -> Page:
    cards = {unit: cast(Hardware, scenario.cards[unit]) for unit in units}
    rows = [
        (
            unit_name(scenario, unit),
            card.name,
            card.pilot.word,
            str(card.points),
            f"{card.movement}{'j' * card.can_jump}",
            "; ".join(group.name for group in card.groups),
        )
        for unit, card in cards.items()
    ]
    return columns(("Unit", "Design", "Pilot", "HP", "Move", "Weapons"), rows, "<<<>><")


brief = functools.partial(brief_ground, _forces)
