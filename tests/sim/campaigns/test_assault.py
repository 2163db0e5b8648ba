"""A planetary assault, on the chart of Huntress."""

import functools
import re

import pytest

from render.text.report import battle_report
from sim import Battle, InputError, load_scenario
from sim.battle.clashes import clashes_of, open_clash
from sim.battle.command import appoint
from sim.battle.corrections import corrected
from sim.battle.verify import first_difference
from sim.campaigns.assault import events
from sim.core.status import Status
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.ground.events import Balk
from sim.orders.reader import read_plan
from tests.groundkit import Fight
from tests.kit import Case

CONQUEST = load_scenario("conquest-of-huntress")
MECHS, FOOT, WING = "Assault 'Mech Trinary (C1/Elite)", "Infantry Bn (Green)", "Light Fighter Binary (Regular)"
WARSHIP, TRANSPORT = "Space Craft Group (Large WarShip/Veteran)", "DropShip Fleet (Sm Trans/Regular)"
STORES = "DropShip Fleet (Lg Trans/Regular)"
RULES = CONQUEST.heading.data["special_rules"]


def force(name, position=None, design=MECHS, **more):
    return {"name": name, "force": design} | ({"position": position} if position else {}) | more


def without(rule):
    return {"special_rules": [each for each in RULES if each["rule"] != rule]}


class Assault(Fight):
    """Each side also has a formation far away, so that neither is eliminated."""

    def __init__(self, first, second=(), orders=("all: hold", "all: hold"), **keys):
        forces = [*first, force("North", "A01", FOOT)], [*second, force("South", "O01", FOOT)]
        sides = [{"name": name, "units": units} for name, units in zip(CONQUEST.sides, forces, strict=True)]
        data = CONQUEST.heading.data | {"sides": sides, "clash_turns": 60} | keys
        Case.__init__(self, scenario_from_data("case", data, "case"), *orders)

    def place(self, name):
        return self[name]["place"]

    def holder(self, name):
        number = [each.name for each in self.scenario.settlements].index(name)
        return self.scenario.sides[self.battle.record.turns[-1].snapshot.holders[number]]


def test_the_forces_and_settlements_are_the_books():
    kinds = [[unit.kind for unit in CONQUEST.units if unit.side == side] for side in (0, 1)]
    counts = [
        [
            each.count(kind)
            for kind in ("mech", "vehicle", "infantry", "fighter", "fortress", "warship", "assault ship", "transport")
        ]
        for each in kinds
    ]
    assert counts == [[25, 2, 4, 4, 0, 3, 1, 10], [12, 0, 0, 4, 4, 3, 1, 2]]
    hexes = {
        CONQUEST.campaign_map.names[each.hex]: (each.site.word, each.is_objective) for each in CONQUEST.settlements
    }
    assert hexes == {
        **dict.fromkeys(["G23", "K20"], ("city", True)),
        **dict.fromkeys(["G22", "H23", "J19", "I18"], ("fortress", True)),
        "L20": ("base", False),
        "J08": ("base", True),
    }


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("33rd Assault: at K21", None),
        ("33rd Assault: at K22", "within 1 hex of New Andery"),
        ("Trinary Fighter: at G24", "may only start at Lootera"),
        ("Pouncing Fury: in orbit 1", None),
        ("Pouncing Fury: at zenith", "may only start in orbit"),
    ],
)
def test_set_up(line, fault):
    read = functools.partial(read_plan, f"side Clan\nset-up\n{line}", CONQUEST)
    if fault:
        with pytest.raises(InputError, match=fault):
            read()
    else:
        battle = Battle(CONQUEST, seed=1, orders=[read()])
        places = {
            unit.name: state.place
            for unit, state in zip(CONQUEST.units, battle.record.turns[0].snapshot.units, strict=True)
        }
        assert line.endswith(places[line.split(":")[0]])


@pytest.mark.parametrize("goal", ["J08", "j8", "hex J 8", "8,10", "abysmal training facility"])
def test_a_fleet_crosses_from_the_jump_point_and_lands_in_the_next_turn(goal):
    fight = Assault(
        [force("T", "zenith", TRANSPORT), force("A", aboard="T")], orders=(f"T, A: move to {goal}", "all: hold")
    )
    assert [(fight.step().place("T"), fight["A"]["status"]) for _ in range(3)] == [
        ("system 0703", "carried"),
        ("orbit 2", "carried"),
        ("orbit 2", "active"),
    ]
    assert (fight.at("A"), fight.holder("Abysmal Training Facility")) == ((8, 10), "Inner Sphere")


@pytest.mark.parametrize("goal", ["Z99", "orbit 5", "0803", "0512", "40,1"])
def test_no_such_place(goal):
    with pytest.raises(InputError, match="there is no place"):
        read_plan(f"side Clan\nalways\nAlpha: move to {goal}", CONQUEST)


def test_a_landing_is_under_the_transport_and_not_on_the_enemy():
    fight = Assault([force("T", "orbit 4", TRANSPORT), force("A", aboard="T")], [force("B", "Lootera")])
    assert fight.step(A="move to Myer").balks == [Balk.NOT_OVERHEAD]
    fight.step(A="move to Lootera")
    assert fight.state("A").range_to(fight.state("B")) == 1


def test_loading_needs_a_transport_overhead_with_a_berth():
    own = [
        force("T", "orbit 4", TRANSPORT),
        *(force(name, "G24") for name in "ABC"),
        force("D", "Myer"),
        force("W", "G24", WING),
    ]
    fight = Assault(own).step(**dict.fromkeys("ABCDW", "mount T"))
    assert [fight[name]["status"] for name in "ABCDW"] == ["carried", "carried", "active", "active", "carried"]
    assert fight.balks == [Balk.NO_BERTH, Balk.NOT_OVERHEAD]


def test_a_formation_changes_transport_before_the_fleet_parts():
    own = [force("T", "zenith", TRANSPORT), force("U", "zenith", TRANSPORT), force("A", aboard="T")]
    assert Assault(own).step(A="mount U", U="move to orbit 1").place("A") == "system 0703"


@pytest.mark.parametrize(
    ("design", "start", "goal", "end"),
    [
        (MECHS, "H10", "K10", "K10"),
        (FOOT, "H10", "K10", "J10"),
        (FOOT, "G06", "G07", "G07"),
        (MECHS, "J11", "J15", "J11"),
        (WING, "J11", "J15", "J15"),
    ],
)
def test_marching(design, start, goal, end):
    assert Assault([force("A", start, design)]).step(A=f"move to {goal}").place("A") == end


def test_six_formations_fill_a_hex():
    fight = Assault([*(force(name, "G24") for name in "ABCDEF"), force("G", "G25")]).step(G="move to G24")
    assert (fight.place("G"), fight.balks) == ("G25", [Balk.NO_WAY_THERE])


def test_escorts_screen_transports_and_a_transport_takes_its_cargo_with_it(dice):
    dice(then=(6,))
    enemies = [
        force("T", "orbit 1", TRANSPORT),
        force("B", aboard="T"),
        force("E", "orbit 1", "DropShip Fleet (Assault/Green)"),
    ]
    fight = Assault([force("W", "orbit 1", WARSHIP)], enemies, orders=("all: attack T", "all: hold fire")).step()
    shots = [
        (fight.scenario.units[each.target].name, each.column, each.steps) for each in fight.last(events.BroadsideRolled)
    ]
    assert shots == [("E", 13 - 6 + 2, 4), ("T", 13 - 4 + 1, 4)]
    assert (fight["B"]["status"], fight["B"]["damage"]) == ("destroyed", 0)


@pytest.mark.parametrize(
    ("observer", "keys", "salvos"),
    [
        ([], {}, 0),
        ([force("A", "G25")], {}, 0),
        ([force("A", "G24", WING)], {}, 0),
        ([force("A", "G24")], {}, 4),
        ([], without("observed bombardment"), 4),
    ],
)
def test_serpent_bombards_only_beside_its_troops(dice, observer, keys, salvos):
    fight = Assault([force("W", "orbit 4", WARSHIP), *observer], [force("B", "Lootera", FOOT)], **keys).step(
        W="attack Lootera"
    )
    assert (len(fight.last(events.SalvoRolled)), fight.balks) == (salvos, [Balk.NO_OBSERVER] * (not salvos))


@pytest.mark.parametrize(
    ("place", "keys", "salvos"), [("G24", {}, 4), ("Lootera", {}, 0), ("Lootera", without("spared settlements"), 4)]
)
def test_the_jaguars_spare_their_settlements(dice, place, keys, salvos):
    fight = Assault([force("A", place, FOOT)], [force("W", "orbit 4", WARSHIP)], **keys).step().step(W="attack A")
    assert (len(fight.last(events.SalvoRolled)), fight.balks) == (salvos, [Balk.SETTLEMENT_SPARED] * (not salvos))


def test_reinforcements_come_at_the_end_of_the_turn_of_the_first_landing():
    late = [force("N", "0703", TRANSPORT, reinforcement=True), force("K", aboard="N")]
    fight = Assault([force("T", "orbit 1", TRANSPORT), force("A", aboard="T")], late).step(2)
    assert (fight["N"]["status"], fight["K"]["status"]) == ("waiting", "waiting")
    assert (fight.step(A="move to J05")["N"]["status"], fight["K"]["status"]) == ("active", "carried")
    arrivals = {
        unit.name: CONQUEST.name_of(start.hex)
        for unit, start in zip(CONQUEST.units, CONQUEST.starts, strict=True)
        if start.is_reinforcement
    }
    assert (len(arrivals), arrivals["Khan's Cluster"], arrivals["Alpha"]) == (14, "system 0703", "zenith")


@pytest.mark.parametrize(("keys", "holder"), [({}, "Clan"), (without("major world"), "Inner Sphere")])
def test_on_a_major_world_a_settlement_needs_a_garrison_and_fighters_are_none(keys, holder):
    fight = Assault([force("A", "Myer"), force("W", "Myer", WING)], **keys)
    assert [fight.step().holder("Myer"), fight.step(A="move to I17").holder("Myer")] == ["Inner Sphere", holder]


def in_want(fight, *names):
    record = fight.battle.record
    for name in names:
        record = corrected(record, fight.number(name), {"supplied": "false"})
    fight.battle = Battle.resume(record, bots=dict.fromkeys(CONQUEST.sides, "drift"))
    return fight


@pytest.mark.parametrize(("keys", "supplied"), [({}, [False, True]), (without("convoy limit"), [True, True])])
def test_the_jaguars_have_one_convoy_a_turn_though_they_hold_two_cities(keys, supplied):
    fight = in_want(Assault([], [force("B", "I20", FOOT), force("C", "I21")], **keys), "B", "C").step()
    assert [fight[name]["supplied"] for name in "BC"] == supplied


@pytest.mark.parametrize(
    ("place", "ship", "is_supplied"),
    [("J09", STORES, True), ("J09", TRANSPORT, False), ("J05", STORES, False), ("J08", TRANSPORT, True)],
)
def test_a_large_transport_or_a_base_gives_supply(place, ship, is_supplied):
    assert (
        in_want(Assault([force("A", place), force("T", "orbit 2", ship)]), "A").step()["A"]["supplied"] == is_supplied
    )


@pytest.mark.parametrize(
    ("place", "table"),
    [
        ("G20", "hill"),
        ("G19", "wooded"),
        ("F19", "mountain"),
        ("H20", "wetlands"),
        ("J09", "badlands"),
        ("A09", "flatlands"),
    ],
)
def test_a_clash_is_a_battleforce_battle_on_the_hexs_terrain(place, table):
    fight = Assault([force("A", place)], [force("B", place, FOOT)]).step()
    opened = open_clash(fight.battle.record, *clashes_of(fight.battle.record))
    assert (opened.scenario.heading.data["field"], len(opened.units), first_difference(opened)) == (
        {"terrain": table},
        7,
        None,
    )
    damage = [sum(s.damage for s in opened.turns[-1].snapshot.units if s.controller == side) for side in (0, 1)]
    assert ([fight[name]["damage"] for name in "AB"], fight["B"]["status"]) == (damage, "destroyed")


def test_a_clash_that_runs_out_of_turns_goes_on_and_the_settlement_stays_as_it_was():
    fight = Assault([force("A", "Myer")], [force("B", "Myer")], clash_turns=1).step(2)
    clashes = [
        event for turn in fight.battle.record.turns for event in turn.events if type(event) is events.ClashFought
    ]
    assert ([(each.turns, each.winner) for each in clashes], fight.holder("Myer")) == ([(1, None)] * 2, "Clan")


def test_losses_and_want_of_supply_go_into_the_next_clash():
    fight = Assault([force("A", "J05")], [force("B", "J06", FOOT), force("C", "I05", FOOT)])
    fight.battle = Battle.resume(corrected(fight.battle.record, 0, {"damage": "7"}), bots={"Clan": "drift"})
    record = fight.step(A="move to J06").step(A="move to I05").battle.record
    opened = open_clash(record, clashes_of(record)[1])
    own = [
        (unit.design[:5], state.damage)
        for unit, state in zip(opened.units, opened.turns[0].snapshot.units, strict=True)
        if unit.side == 0
    ]
    assert own == [("A2-VT", 0), ("A1-VT", 2)]


@pytest.mark.parametrize(
    ("turn", "held", "eliminated", "level"),
    [
        (4, 3, 1, "Decisive Task Force Serpent victory"),
        (1, 3, 1, "Decisive Task Force Serpent victory"),
        (5, 3, 1, None),
        (3, 0, None, None),
        (4, 0, None, "Substantial Task Force Serpent victory"),
        (5, 0, None, "Marginal Task Force Serpent victory"),
        (7, 0, None, "Marginal Task Force Serpent victory"),
        (8, 0, None, "Draw"),
        (10, 0, None, "Draw"),
        (9, 6, None, None),
        (10, 1, None, "Marginal Smoke Jaguar victory"),
        (10, 2, None, "Marginal Smoke Jaguar victory"),
        (10, 3, None, "Substantial Smoke Jaguar victory"),
        (10, 5, None, "Substantial Smoke Jaguar victory"),
        (10, 6, None, "Decisive Smoke Jaguar victory"),
        (3, 7, None, None),
        (4, 7, None, "Decisive Smoke Jaguar victory"),
        (2, 1, 0, "Decisive Smoke Jaguar victory"),
    ],
)
def test_the_victory_table_is_timed_from_the_first_landing(turn, held, eliminated, level):
    match = game_of(CONQUEST).start(CONQUEST, appoint(CONQUEST, (), {}).command, 1, False)
    war, objectives = match.war, [number for number, each in enumerate(CONQUEST.settlements) if each.is_objective]
    war.landed_on, war.turn = 3, 3 + turn
    for number in objectives[held:]:
        war.holders[number] = 0
    for each in (each for each in war.forces if each.side == eliminated and not each.card.ship):
        each.status = Status.DESTROYED
    assert (match.outcome and match.outcome.level) == level


def test_the_captain_lands_and_takes_what_is_weakly_held():
    own = [force("T", "zenith", STORES), *(force(name, aboard="T") for name in "ABC")]
    fight = Assault(own, [force("D", "Myer", FOOT)], orders=("all: auto", "all: hold"))
    assert (fight.step(5).holder("Myer"), fight.balks, first_difference(fight.battle.record)) == (
        "Inner Sphere",
        [],
        None,
    )
    assert fight.battle.record.turns[-1].snapshot.holders.count(0) == 3


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([force("A", "C01")], "a formation cannot be at C01"),
        ([force("W", "G23", WARSHIP)], "cannot be on the surface"),
        ([force("A", "Lootra")], "did you mean lootera"),
        ([force("T", "zenith", TRANSPORT), *(force(name, aboard="T") for name in "ABC")], "T is full"),
        ([force("A", aboard="T")], "list a transport above"),
        ([force("W", "zenith", "DropShip Fleet (Huge Trans/Elite)")], "unknown kind of ship"),
    ],
)
def test_a_bad_unit_is_refused(units, cause):
    with pytest.raises(InputError, match=cause):
        Assault(units)


@pytest.mark.parametrize("key", ["planet", "system", "victory", "settlements", "sides", "terrain_tables", "maps"])
def test_a_missing_table_is_refused(key):
    with pytest.raises(InputError):
        scenario_from_data(
            "case", {name: value for name, value in CONQUEST.heading.data.items() if name != key}, "case"
        )


def test_the_captain_sends_its_escorts_where_its_transports_will_meet_the_enemy():
    battle = Battle(CONQUEST, seed=1)
    battle.run(2)
    shots = [event for event in battle.record.turns[2].events if isinstance(event, events.BroadsideRolled)]
    assert {CONQUEST.units[each.target].kind for each in shots} == {"warship"}


def test_the_report_gives_the_steps_that_each_ship_lost():
    battle = Battle(CONQUEST, seed=1)
    battle.run(2)
    before, after = (turn.snapshot.units for turn in battle.record.turns[1:])
    lost = {unit.name: now.damage - was.damage for unit, was, now in zip(CONQUEST.units, before, after, strict=True)}
    story = "\n".join(text.plain for text in battle_report(battle.record)).split("Turn 2")[1]
    told = {name: int(steps) for name, steps in re.findall(r"  (.+) loses (\d+) steps? to the guns", story)}
    assert (told, max(told.values()) > 1) == ({name: steps for name, steps in lost.items() if steps}, True)
