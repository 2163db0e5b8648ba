"""This module writes the forces of an Alpha Strike scenario, and where its rules come from."""

import functools
from typing import cast

from render.text.ground.briefing import brief_ground, start_notes
from render.text.names import unit_name
from render.text.page import Page, columns, line
from sim.core.names import listed
from sim.ground.profiles.strike.abilities import IDLE, MINIMAL, Values, name_of
from sim.ground.profiles.strike.cards import StrikeCard
from sim.ground.state.scenario import GroundScenario, Stage

SOURCES = (
    ("Published", "Clan honour, forced withdrawal and the special rules are those of Twilight of the Clans."),
    (
        "Later edition",
        "The book's scenarios are for classic BattleTech. Here units have cards, and move and fight by the hex rules "
        "of Alpha Strike: Commander's Edition. Skill is the mean of Piloting and Gunnery, rounded down.",
    ),
    (
        "Our own",
        "Toughness, which multiplies armour and structure so that battles last as long as the book's timers expect; "
        "the order in which a side's units move; what buildings absorb; how far fighters fly; and the rulings in "
        "docs/rules/ground.md.",
    ),
)


def values_in_words(values: Values) -> str:
    return "/".join("0*" if value == MINIMAL else f"{value:g}" for value in values)


def damage_in_words(card: StrikeCard, values: Values) -> str:
    return values_in_words(values if card.is_flying else values[:3])


def move_in_words(card: StrikeCard, move: int, jump: int) -> str:
    return f"thrust {move}" if card.is_flying else f"{move}/{jump}j" if jump else str(move)


def _forces(scenario: GroundScenario, stage: Stage, units: list[int]) -> Page:
    rows = []
    for unit in units:
        card = cast(StrikeCard, scenario.cards[unit])
        notes = start_notes(scenario, stage.starts[unit]) + ["searchlight"] * card.has_searchlight
        figures = (
            str(card.skill),
            move_in_words(card, card.move, card.jump),
            damage_in_words(card, card.damage),
            f"{card.armour}+{card.structure}",
        )
        rows.append((unit_name(scenario, unit), card.name, *figures, str(card.points), ", ".join(notes)))
    table = columns(("Unit", "Design", "Skill", "Move", "Damage", "Armour", "Points", ""), rows, "<<>>>>><")
    return table + _specials([cast(StrikeCard, scenario.cards[unit]) for unit in units])


def _specials(cards: list[StrikeCard]) -> Page:
    """Say which of these cards' specials are played, which are idle and why, and which are left out."""
    standing: dict[str, dict[str, None]] = {"Specials played": {}}
    for card in cards:
        for each in (*card.printed_specials, *card.unsupported):
            why = f"Idle, since {IDLE[name_of(each)]}" if each in card.idle_specials else "Specials played"
            is_left_out = each in card.unsupported
            standing.setdefault("Unsupported, and left out" if is_left_out else why, {})[
                each if is_left_out else name_of(each)
            ] = None
    return [line(f"{what}: {listed(sorted(names))}.", indent=2) for what, names in standing.items() if names]


brief = functools.partial(brief_ground, _forces)
