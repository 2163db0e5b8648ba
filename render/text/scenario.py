"""This module writes a scenario's briefing."""

from typing import Any

from render.text.page import Page, columns, heading, line
from render.text.styles import style_of
from sim.core.scenario import Scenario


def briefing(scenario: Scenario, only: int | None = None, has_options: bool = True) -> Page:
    """With a side given, it is for that side's eyes: it has no enemy force, and no notes on where that comes from."""
    about, style = scenario.heading, style_of(scenario)
    page = [line((scenario.title, "bold"), f" ({scenario.name})")]
    if about.briefing:
        page += [line(), line(about.briefing)]
    sides = range(len(scenario.sides)) if only is None else [only]
    page += style.how_to_win(scenario, sides) + style.brief(scenario, sides)
    if only is not None:
        return page
    options = [
        (option.key, str(option.value).lower(), f"{option.meaning}: {option.accepts}") for option in scenario.settings
    ]
    if has_options:
        page += heading("Options, for --set KEY=VALUE") + columns(("Key", "Now", "Meaning"), options, "<<<")
    page += heading("Where it comes from")
    sources = [("This scenario", about.credit), *style.sources, *(("Stand-in", text) for text in about.stand_ins)]
    return page + [line((f"{kind}: ", "italic"), text, indent=2) for kind, text in sources if text]


def scenario_json(scenario: Scenario) -> dict[str, Any]:
    teams = list(map(scenario.contender_of, range(len(scenario.sides))))
    objectives = [{"name": name, "side": scenario.sides[side]} for side, name in scenario.objective_names]
    return {
        "name": scenario.name,
        "title": scenario.title,
        "rules": scenario.heading.rules,
        "sides": list(scenario.sides),
        **({"teams": dict(zip(scenario.sides, teams, strict=True))} if teams != list(scenario.sides) else {}),
        **({"objectives": objectives} if objectives else {}),
        "units": [
            {
                "name": unit.name,
                "side": scenario.sides[unit.side],
                "design": unit.design,
                "kind": unit.kind,
                "points": unit.points,
            }
            | ({"fighters": unit.fighters} if unit.fighters else {})
            for unit in scenario.units
        ],
        "options": {option.key: option.value for option in scenario.settings},
    }
