"""This writes a planetary assault's forces, settlements, rules and victory table, from the data that plays them."""

from collections.abc import Iterator, Sequence

from render.text.names import force_in_words, unit_name
from render.text.page import Page, columns, heading, line
from sim.campaigns.assault.scenario import ATTACKER, DEFENDER, AssaultScenario, Verdict
from sim.campaigns.assault.state import STACKING
from sim.campaigns.assault.supply import CONVOY_RANGE
from sim.core.names import counted, listed

SOURCES = (
    ("Published", "The table of terrain for each kind of hex, and one mapsheet for every five counters."),
    (
        "Our own",
        "BattleForce 2's planetary assault rules are lost to us. Transit, fleet actions, landing, marching, supply, "
        "bombardment, control and every unit's figures are stand-ins, set out in docs/rules/campaigns.md. Clashes are "
        "fought under our own rules for counters, in docs/rules/battleforce.md.",
    ),
)


def brief(scenario: AssaultScenario, sides: Sequence[int]) -> Page:
    page = Page()
    for side in sides:
        units = [number for number, unit in enumerate(scenario.units) if unit.side == side]
        force = force_in_words(scenario, [scenario.units[unit] for unit in units])
        rows = [
            (unit_name(scenario, n), scenario.units[n].design, str(scenario.units[n].points), _start(scenario, n))
            for n in units
        ]
        page += heading(f"{scenario.sides[side]}, the {('attacker', 'defender')[side]}: {force}")
        page += columns(("Unit", "Force", "Points", "Starts"), rows, "<<><")
    campaign_map = scenario.campaign_map
    sites = [
        (
            s.name,
            s.site.word,
            campaign_map.names[s.hex],
            campaign_map.names[campaign_map.zone_over(s.hex)],
            "objective" * s.is_objective,
        )
        for s in scenario.settlements
    ]
    page += heading("Settlements") + columns(("Name", "Kind", "Hex", "Under", ""), sites, "<<<<<")
    return page + heading("Rules") + [line(rule, indent=2) for rule in _rules(scenario)]


def how_to_win(scenario: AssaultScenario, sides: Sequence[int]) -> Page:
    ending = (
        f"Turns are counted from the first landing. From turn {scenario.first_check}, the campaign ends as soon as a "
        f"side holds every objective, and it ends after turn {scenario.last_check} in any case. The first row that "
        "holds is the result, and the score is the number of objectives that the attacker holds."
    )
    levels = [(each.name, _tests(scenario, each)) for each in scenario.verdicts]
    return [*heading("Victory"), line(ending, indent=2), *columns(("Level", "When"), levels, "<<")]


def _start(scenario: AssaultScenario, unit: int) -> str:
    start = scenario.starts[unit]
    if start.carrier is not None:
        return f"aboard {scenario.units[start.carrier].name}"
    return start.limit + ", at the first landing" * start.is_reinforcement


def _rules(scenario: AssaultScenario) -> Iterator[str]:
    rules, sides = scenario.rules, scenario.sides
    yield (
        "Ships move a hex of the system in a turn, or into or between orbit zones. A formation lands in the zone under "
        f"its transport. At most {STACKING} of a side share a hex, and where the sides meet they fight a clash."
    )
    yield (
        "Supply: a clash uses up a formation's supply, and without it the formation fights a grade worse. Each turn a "
        f"city sends a convoy to a hex within {CONVOY_RANGE}, and a large transport to one below it. A base supplies "
        "its own hex."
    )
    if rules.is_major_world:
        yield f"Major world: a settlement goes back to the {sides[DEFENDER]} side unless it is garrisoned."
    for side in sorted(rules.need_observers):
        yield f"Observed bombardment: the {sides[side]} side may bombard only a hex in or beside which it has troops."
    for side in sorted(rules.spare_settlements):
        yield f"Spared settlements: the {sides[side]} side may not bombard a settlement, whoever holds it."
    for side, most in rules.convoy_limits.items():
        yield f"Convoy limit: the {sides[side]} side sends at most {counted(most, 'convoy')} in a turn."


def _tests(scenario: AssaultScenario, verdict: Verdict) -> str:
    attacker, defender = scenario.sides[ATTACKER], scenario.sides[DEFENDER]
    tests = {
        f"the {defender} side is eliminated by turn {verdict.defenders_eliminated_by}": verdict.defenders_eliminated_by,
        f"every objective is seized by turn {verdict.all_seized_by}": verdict.all_seized_by,
        f"the {defender} side holds {verdict.objectives_held} or more": verdict.objectives_held,
        f"the {attacker} side is eliminated": verdict.attackers_eliminated or None,
    }
    return listed((words for words, figure in tests.items() if figure is not None), "or")
