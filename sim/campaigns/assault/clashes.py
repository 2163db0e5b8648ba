"""Where both sides have formations, they fight a BattleForce battle, to the last counter or until the turn is up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sim.campaigns.assault.events import ClashFought, Party
from sim.campaigns.assault.places import TERRAIN_TABLES
from sim.campaigns.assault.scenario import ATTACKER, DEFENDER, AssaultScenario
from sim.campaigns.assault.state import War
from sim.core.dice import roll
from sim.core.entries import place_data
from sim.core.game import Command
from sim.core.orders import Fire
from sim.core.plans import line_for_the_bot
from sim.core.problems import Problems
from sim.core.scenario import Heading, hex_number
from sim.core.scripts import StockBot
from sim.ground.game import GroundMatch
from sim.ground.loading.scenario import read_scenario
from sim.ground.profiles.counters.profile import BATTLEFORCE
from sim.ground.profiles.counters.rosters import names_for
from sim.ground.profiles.counters.types import GRADES
from sim.ground.state.grid import Hex, place_of

SEEDS = 1_000_000
HALVES = ("south", "north")  # by side
NAME = "clash"


def fight_on_the_ground(war: War) -> None:
    for spot in sorted(
        {each.hex for each in war.active(ATTACKER) if not each.card.ship and war.at(each.hex, DEFENDER)}
    ):
        _fight(war, spot)


def clash_data(scenario: AssaultScenario, spot: Hex, parties: Sequence[Party]) -> dict[str, Any]:
    """Return the clash as a scenario file would hold it. A hex has the same mapsheets for a clash of the same size."""
    units: list[list[dict[str, Any]]] = [[], []]
    for party, _, table in _counters(scenario, parties):
        units[scenario.units[party.unit].side].append(table)
    return {
        "title": f"The clash at {scenario.name_of(spot)}",
        "rules": BATTLEFORCE.name,
        "turn_limit": scenario.clash_turns,
        "options": {"map": hex_number(*place_of(spot))},
        "field": {"terrain": TERRAIN_TABLES[scenario.campaign_map.surface[spot]]},
        "sides": [
            {"name": name, "deployment": {"half": HALVES[side]}, "units": units[side]}
            for side, name in enumerate(scenario.sides)
        ],
        **scenario.battlefields,
    }


def _counters(scenario: AssaultScenario, parties: Sequence[Party]) -> Iterator[tuple[Party, int, dict[str, Any]]]:
    """Yield the counters that are left, each with its number in its formation.

    Without supply they fight a grade worse.
    """
    grades = list(GRADES)
    for party in parties:
        name, cards = scenario.units[party.unit].name, scenario.cards[party.unit].counters
        names = names_for(name, [card.printed for card in cards])
        for number, (card, lost) in enumerate(zip(cards, party.losses, strict=True)):
            grade = grades[max(0, grades.index(card.printed.grade) - (not party.is_supplied))]
            table = {"name": names[number], "design": card.printed._replace(grade=grade).text, "formation": name}
            if lost < card.hull:
                yield party, number, table | ({"damage": lost} if lost else {})


def _fight(war: War, spot: Hex) -> None:
    scenario, sides = war.scenario, [war.at(spot, side) for side in (ATTACKER, DEFENDER)]
    forces = [force for side in sides for force in side]
    parties = tuple(Party(force.id, tuple(force.losses), force.is_supplied) for force in forces)
    passive = tuple(side for side, own in enumerate(sides) if all(each.order.fire == Fire.HOLD for each in own))
    if len(passive) == len(sides):
        return
    seed = roll(war.dice, SEEDS)
    match = _played(clash_data(scenario, spot, parties), seed, passive)
    lost = Counter[int]()
    for (party, number, _), piece in zip(_counters(scenario, parties), match.battle.pieces, strict=True):
        lost[party.unit] += war.wound(war.forces[party.unit], number, piece.damage - party.losses[number])
    first, second = (sum(lost[force.id] for force in side) for side in sides)
    left = [side for side in (ATTACKER, DEFENDER) if match.battle.on_field(side)]
    winner = left[0] if len(left) == 1 else None
    war.emit(ClashFought(place_of(spot), parties, seed, match.turn, (first, second), winner, passive))
    for force in forces:
        force.is_supplied = False
        war.report_losses(force, lost[force.id])


def _played(data: dict[str, Any], seed: int, passive: Sequence[int]) -> GroundMatch:
    heading = Heading(
        name=NAME,
        title=NAME,
        rules=BATTLEFORCE.name,
        briefing="",
        credit="",
        stand_ins=(),
        turn_limit=data["turn_limit"],
        data={},
    )
    problems = Problems()
    scenario = read_scenario(BATTLEFORCE, heading, place_data(data, data["title"], problems))
    problems.raise_any()
    bots = tuple(StockBot.DRIFT if side in passive else StockBot.CAPTAIN for side in (ATTACKER, DEFENDER))
    command = Command(tuple(map(line_for_the_bot, (ATTACKER, DEFENDER))), bots)
    match = GroundMatch.start(BATTLEFORCE, scenario, command, seed, keeps_events=False)
    while match.outcome is None:
        match.step({})
    return match
