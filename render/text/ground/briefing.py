"""This module writes a ground scenario's map, deployment, special rules and victory conditions, from
the data that plays them.
"""

from collections.abc import Callable, Sequence

from render.text.levels import levels_table
from render.text.names import force_in_words
from render.text.page import Page, columns, heading, line
from sim.campaigns.carrying import LinkedScenario
from sim.core.objectives import Award
from sim.core.status import Status
from sim.ground.state.piece import NEVER
from sim.ground.state.scenario import GroundScenario, Stage, Start
from sim.ground.state.zones import zone_in_words

SERIES = "The side that wins more of the battles wins. If they win as many, the side with more kills does."
LINKED = (
    "A turn without fighting comes between two battles. A unit that is listed in more than one keeps its damage. "
    "Each side's points are added up over all the battles, less what it has spent, and the same table judges them."
)

Forces = Callable[[GroundScenario, Stage, list[int]], Page]
"""This draws up a profile's table of some units."""


def brief_ground(forces: Forces, scenario: GroundScenario, sides: Sequence[int]) -> Page:
    is_series, page = len(scenario.stages) > 1, Page()
    for stage in scenario.stages:
        page += [line(), line((stage.title, "bold underline"))] if is_series else []
        for side in sides:
            units = [unit for unit in stage.starts if scenario.units[unit].side == side]
            force = force_in_words(scenario, [scenario.units[unit] for unit in units])
            page += heading(f"{scenario.sides[side]}: {force}")
            is_its_own = not any(rule.deploys for rule in stage.specials)
            page += [line(f"It {zone_in_words(stage.zones[side])}.", indent=2)] * is_its_own + forces(
                scenario, stage, units
            )
        page += heading("Special rules") + _rules(scenario, stage)
        page += heading("Victory") + _victory(scenario, stage) if is_series else []
    return page


def how_to_win(scenario: GroundScenario, sides: Sequence[int]) -> Page:
    if len(scenario.stages) == 1:
        return heading("Victory") + _victory(scenario, scenario.stages[0])
    return [*heading("The series"), line(LINKED if isinstance(scenario, LinkedScenario) else SERIES, indent=2)]


def start_notes(scenario: GroundScenario, start: Start) -> list[str]:
    notes = (
        "" if start.carrier is None else f"{Status.CARRIED.word} by {scenario.units[start.carrier].name}",
        f"from turn {start.arrival_turn}" if 1 < start.arrival_turn < NEVER else "",
        "hidden" if start.is_hidden else "",
        f"{start.harm['damage']} damage" if start.harm.get("damage") else "",
    )
    return list(filter(None, notes))


def _rules(scenario: GroundScenario, stage: Stage) -> Page:
    board = stage.board
    rules = [f"Map: {board.columns} columns by {board.rows} rows of hexes, with 1,1 in the north-west."]
    rules += [f"{rule.title[:1].upper()}{rule.title[1:]}: {rule.words(scenario.sides)}" for rule in stage.specials]
    return [line(rule, indent=2) for rule in rules]


def _victory(scenario: GroundScenario, stage: Stage) -> Page:
    victory, sides = stage.victory, scenario.sides
    endings = ["one side has no unit left", *(terms.words for terms in victory.endings)]
    endings += (f"{terms.words} as a turn ends" for terms in victory.late_endings)
    last = f"turn {victory.last_turn}" if victory.last_turn else f"turn {stage.turn_limit} at the latest"
    page = [line(f"The battle ends when {'; or when '.join(endings)}; or else after {last}.", indent=2)]
    if victory.is_contest:
        return [*page, line("Unless a rule says otherwise, the side with most points wins.", indent=2)]
    if victory.claims:
        page.append(line("Each side claims the best of its levels that holds, and the higher claim wins.", indent=2))
        return page + [
            line(f"{sides[claim.side]}, {victory.ranks[claim.rank]}: {claim.terms.words}.", indent=4)
            for claim in victory.claims
        ]
    scorer = f"A positive score favours the {sides[victory.table.scored_for]} side."
    page.append(line(scorer if victory.awards else f"A unit that is lost scores its points. {scorer}", indent=2))
    rows = [(_worth(award), award.tally.words) for award in victory.awards]
    page += [
        line(f"What the {side} side scores is multiplied by {times}.", indent=2)
        for side, times in zip(sides, victory.multipliers, strict=True)
        if times != 1
    ]
    page += columns(("Points", "For"), rows, "><") if rows else []
    return page + levels_table(victory.table, sides)


def _worth(award: Award) -> str:
    parts = [f"{award.times_price:+} x its points"] * bool(award.times_price) + [f"{award.points:+}"] * bool(
        award.points
    )
    return ", ".join(parts) or "0"
