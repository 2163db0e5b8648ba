"""This module reads a planetary assault's data."""

import datetime
from collections.abc import Mapping

import attrs

from sim.campaigns.assault.cards import KINDS
from sim.campaigns.assault.loading.sides import AssaultRoster, read_place
from sim.campaigns.assault.places import COSTS, TERRAIN_TABLES, CampaignMap, read_campaign_map
from sim.campaigns.assault.scenario import AssaultScenario, Rules, Settlement, Site, Verdict
from sim.core.entries import Entry
from sim.core.names import fold, quote, straighten
from sim.core.rule import NOBODY
from sim.core.scenario import DEFAULT_TURN_LIMIT, HEADING_KEYS, MAX_TURNS, Heading
from sim.core.victory import DRAW, MAX_LEVELS
from sim.ground.clauses import CAMPAIGN_CLAUSES
from sim.ground.loading.maps import read_board
from sim.ground.loading.terrain_tables import read_table
from sim.ground.state.grid import Hex, place_of
from sim.ground.vocabulary import CampaignVocabulary

MAX_SETTLEMENTS = 100
KEYS = (
    "begins",
    "days_to_a_turn",
    "clash_turns",
    "options",
    "planet",
    "system",
    "settlements",
    "special_rules",
    "victory",
    "sides",
)
SIDED_RULES = ("observed bombardment", "spared settlements", "convoy limit")
TESTS = ("defenders_eliminated_by", "all_seized_by", "objectives_held")


def read_assault(heading: Heading, file: Entry) -> AssaultScenario:
    table = file.table([*HEADING_KEYS, *KEYS, "maps", "terrain_tables"])
    table["options"].table([])
    for key in (key for key in ("planet", "system", "victory") if not isinstance(table[key].value, dict)):
        table[key].expect(f"a table, [{key}]")
    file.problems.raise_any()
    campaign_map = read_campaign_map(table["planet"], table["system"])
    settlements = _read_settlements(table["settlements"], campaign_map)
    spellings = campaign_map.spellings | {fold(each.name): each.hex for each in settlements}
    muster = AssaultRoster(campaign_map=campaign_map, spellings=spellings)
    muster.read(table["sides"])
    sides = {name: number for number, name in enumerate(muster.sides)}
    victory = table["victory"].table(["first_check", "last_check", "levels"])
    verdicts = tuple(_read_verdict(each, sides) for each in victory["levels"].items(MAX_LEVELS))
    if not verdicts:
        victory["levels"].expect('a list such as [{ name = "Victory", winner = "NAME", all_seized_by = 10 }]')
    first = victory["first_check"].integer(0, MAX_TURNS)
    _check_battlefields(table["terrain_tables"], table["maps"], table["planet"], campaign_map)
    names = campaign_map.names | {each.hex: each.name for each in settlements}
    size = tuple(map(max, zip(*map(place_of, (*names, campaign_map.planet)), strict=True)))
    return AssaultScenario(
        heading=heading,
        sides=tuple(muster.sides),
        units=tuple(muster.units),
        has_fog=False,
        mines=(),
        levels=tuple(dict.fromkeys([*(each.name for each in verdicts), DRAW])),
        settings=(),
        vocabulary=CampaignVocabulary(
            CAMPAIGN_CLAUSES,
            "hexside",
            KINDS,
            map_size=(size[0], size[1]),
            places={name: place_of(spot) for name, spot in spellings.items()},
            place_names={place_of(spot): name for spot, name in names.items()},
        ),
        warnings=tuple(sorted(set(file.problems.warnings))),
        campaign_map=campaign_map,
        settlements=settlements,
        cards=tuple(muster.cards),
        starts=tuple(muster.starts),
        rules=_read_rules(table["special_rules"], sides),
        verdicts=verdicts,
        first_check=first,
        last_check=victory["last_check"].integer(first, MAX_TURNS),
        begins=_read_date(table["begins"]),
        days_to_a_turn=table["days_to_a_turn"].integer(1, 30, default=1),
        clash_turns=table["clash_turns"].integer(1, DEFAULT_TURN_LIMIT, default=DEFAULT_TURN_LIMIT),
        battlefields={key: table[key].bare() for key in ("maps", "terrain_tables")},
    )


def _read_settlements(entry: Entry, campaign_map: CampaignMap) -> tuple[Settlement, ...]:
    settlements: dict[Hex, Settlement] = {}
    for each in entry.items(MAX_SETTLEMENTS):
        table = each.table(["name", "kind", "position", "objective"])
        name, spot = table["name"].name(), read_place(table["position"], campaign_map.spellings)
        site = table["kind"].choice({site.word: site for site in Site}) or Site.CITY
        if fold(name) in (*campaign_map.spellings, *(fold(other.name) for other in settlements.values())):
            table["name"].refuse(f"there is already a place called {quote(name)}; give each its own name")
        elif spot is not None and (spot in settlements or campaign_map.surface.get(spot) not in COSTS):
            table["position"].refuse(f"{name} needs a hex of land to itself")
        elif spot is not None:
            settlements[spot] = Settlement(name, site, spot, table["objective"].flag(default=True))
    if not any(each.is_objective for each in settlements.values()):
        entry.expect('at least one objective, such as { name = "Lootera", kind = "city", position = "G23" }')
    entry.problems.raise_any()
    return tuple(settlements.values())


def _read_rules(entry: Entry, sides: Mapping[str, int]) -> Rules:
    bound, limits = {name: set[int]() for name in ("major world", *SIDED_RULES)}, dict[int, int]()
    for each in entry.items(MAX_LEVELS):
        named = each.members().get("rule", attrs.evolve(each, key="rule", value=None))
        if (rule := named.choice({name: name for name in bound})) is not None:
            table = each.table(["rule", *["side"] * (rule in SIDED_RULES), *["most"] * (rule == "convoy limit")])
            side = (table["side"].choice(sides) or 0) if "side" in table else NOBODY
            bound[rule].add(side)
            limits |= {side: table["most"].integer(0, MAX_SETTLEMENTS)} if "most" in table else {}
    return Rules(
        is_major_world=bool(bound["major world"]),
        need_observers=frozenset(bound["observed bombardment"]),
        spare_settlements=frozenset(bound["spared settlements"]),
        convoy_limits=limits,
    )


def _read_verdict(entry: Entry, sides: Mapping[str, int]) -> Verdict:
    table = entry.table(["name", "winner", *TESTS, "attackers_eliminated"])
    figures = {key: table[key].integer(0, MAX_TURNS) for key in TESTS if table[key]}
    winner = table["winner"].choice(sides, default=NOBODY)
    is_for_a_rout = table["attackers_eliminated"].flag(default=False)
    if not (figures or is_for_a_rout):
        entry.refuse(f"this level has no test; expected {', '.join(TESTS)} or attackers_eliminated")
    return Verdict(
        name=table["name"].name(),
        winner=NOBODY if winner is None else winner,
        attackers_eliminated=is_for_a_rout,
        **figures,
    )


def _read_date(entry: Entry) -> datetime.date | None:
    try:
        date = datetime.date.fromisoformat(straighten(entry.text())) if entry else None
    except ValueError:
        date = datetime.date.max
    if date and date.year > 9000:
        entry.expect('a date in quotes, before the year 9000, such as "3060-03-05"')
    return date


def _check_battlefields(tables: Entry, maps: Entry, planet: Entry, campaign_map: CampaignMap) -> None:
    """Check the mapsheets now, so that a fault in one is not found in the middle of the campaign."""
    for land in sorted(set(campaign_map.surface.values()) & TERRAIN_TABLES.keys()):
        sheets = read_table(attrs.evolve(planet, key="table of terrain", value=TERRAIN_TABLES[land]), tables)
        row = attrs.evolve(sheets[0], key="sheets", value=[attrs.evolve(sheets[0], value=sheets)])
        read_board(attrs.evolve(sheets[0], value={"sheets": row}), maps)
