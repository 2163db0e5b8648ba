"""Whatever is alive at the end of one battle starts the next as it was."""

import attrs
import pytest

from sim import Battle, InputError, load_scenario
from sim.battle.corrections import corrected
from sim.battlespace.rules.parts import Place
from sim.core.status import Status
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from tests.hexkit import HexCase, craft, hexes, hull
from tests.kit import SAMPLES, Case, armed, in_open_space, ship

NUMBERED = ("carrier", "boarded_from", "group")  # these name units by their places, which change
OF_ONE_BATTLE = (
    *("damage_seen", "has_delivered", "ready_turn", "is_identified", "rows_checked", "quarters_checked", "hangars"),
    *("x", "y", "vector", "frames", "volleys", "damage"),  # the rest of these are compared in their own ways
)
OF_THE_PLACE = (
    *("x", "y", "facing", "status", "on_field", "carrier", "is_hidden", "has_exited", "called_for", "attacked_on"),
    *("repute", "is_crippled", "is_withdrawing", "has_fled", "experience", "salvage", "has_jumped", "last_hit_by"),
    "is_identified",
)


def states_by_name(record, turn):
    return {unit.name: state for unit, state in zip(record.units, record.turns[turn].snapshot.units, strict=True)}


def carried_on(record):
    return Battle(scenario_from_data("next", survivors(record), "next"), seed=1).record


def fields(state, but):
    return {name: value for name, value in attrs.asdict(state, recurse=False).items() if name not in but}


def naval(record, state):
    def name(unit):
        return None if unit is None else record.units[unit].name

    group = getattr(state, "group", None)
    frames = [
        (each.place, each.armour, each.structure, each.heat, [hit for hit in each.hits if hit[0]])
        for each in getattr(state, "frames", ())
        if each.place != Place.LOST
    ]
    return (
        fields(state, NUMBERED + OF_ONE_BATTLE),
        [round(part, 2) for part in (state.x, state.y, *state.drift)],
        (name(state.carrier), frames or state.damage),
        group and (group.endurance, group.turns_spent, group.balks),
    )


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("carrier-action", {}),
        ("trafalgar", {"movement": "vector"}),
        (SAMPLES / "depot-1.toml", {}),
        (SAMPLES / "convoy-1.toml", {}),
        (SAMPLES / "raid-1.toml", {}),
    ],
)
def test_after_any_turn_in_space(source, options):
    battle = Battle(load_scenario(source, options), seed=3)
    while battle.turn < 9 and battle.step() and battle.outcome is None:
        before, after = battle.record, carried_on(battle.record)
        alive = {
            name: naval(before, state)
            for name, state in states_by_name(before, -1).items()
            if state.on_field or state.status == Status.CARRIED
        }
        again = states_by_name(after, 0)
        assert {name: naval(after, again[name]) for name in alive} == alive
    assert battle.turn > 2


@pytest.mark.parametrize("source", ["bushwhack", "destiny-skirmish", "twilight-7", "galtor-3"])
def test_after_any_turn_on_the_ground(source):
    battle, hurt = Battle(load_scenario(source), seed=2), 0
    while battle.turn < 6 and battle.step() and battle.outcome is None:
        alive = {name: state for name, state in states_by_name(battle.record, -1).items() if state.on_field}
        again = states_by_name(carried_on(battle.record), 0)
        assert {name: fields(again[name], OF_THE_PLACE) for name in alive} == {
            name: fields(state, OF_THE_PLACE) for name, state in alive.items()
        }
        hurt += sum(state.damage for state in alive.values())
    assert hurt


def test_a_rule_that_counts_a_kind_of_unit_goes_with_the_last_of_them():
    record = Battle(load_scenario("galtor-3"), seed=0).record
    dropship = [unit.kind for unit in record.units].index("dropship")
    before, after = survivors(record), survivors(corrected(record, dropship, {"status": "destroyed"}))
    assert [[line.get("kind") for line in each["scoring"]].count("dropship") for each in (before, after)] == [1, 0]
    assert scenario_from_data("next", after, "next")


def test_groups_outlive_their_carrier_and_those_aboard_her_do_not():
    fleet = [
        ship("Nest", 0, 0, armed("fast fighter group", "fighter group"), groups=["Red", "Blue"]),
        ship("Guard", 0, 9),
    ]
    case = Case(in_open_space(fleet, [ship("Far", 500)])).step(Nest="launch Red", Red="move to 10,0")
    after = carried_on(corrected(case.battle.record, 0, {"status": "destroyed"}))
    assert [(unit.name, unit.design) for unit in after.units[:2]] == [("Red", "fast fighter group"), ("Guard", "hulk")]
    again = Case(after.scenario).step(Red="move to 28,0")
    assert (again["Red"]["position"], Battle(after.scenario, seed=1).run(5)) == ([28, 0], None)


def test_a_missile_in_flight_flies_on():
    case = Case(in_open_space([ship("Bow", 0, 0, armed("EMP missile"))], [ship("Mark", 50, 0)]))
    record = case.step(Bow="fire missiles at Mark").battle.record
    (missile,) = record.turns[-1].snapshot.missiles
    assert (missile.x, carried_on(record).turns[0].snapshot.missiles) == (18, (missile,))


def test_boarders_and_a_countdown_go_on():
    boat = craft("Boat", "NL-42 Battle Taxi", at=(9, 0))
    ferry = craft("Ferry", hull(crew=900), at=(9, 0), charges_from=1, boarders=50, boarded_from="Boat", defenders=40)
    record = HexCase(hexes([boat], [ferry], turn_limit=9), seed=5).step().battle.record
    was, after = states_by_name(record, -1)["Ferry"], carried_on(record)
    now = states_by_name(after, 0)["Ferry"]
    assert (now.boarders, now.defenders, now.boarded_from) == (was.boarders, was.defenders, 0)
    assert (0 < was.boarders < 50, survivors(record)["sides"][1]["ships"][0]["charge_rolls"]) == (True, 1)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"group": "PDAF", "position": [0, 0]}, "one type of fighter group"),
        ({"group": "fighter group", "aboard": "Guard"}, "Guard has no hangar free"),
        ({"group": "fighter group", "aboard": "Far"}, 'unknown aboard "Far"'),
        ({"group": "fighter group", "position": [0, 0], "endurance": 4}, "from 0 to 3"),
        ({"design": "hulk", "aboard": "Guard"}, "Guard has no dock free"),
        (ship("X", 0, past_repair=["drive"]), "only what is lost can be past repair"),
    ],
)
def test_a_state_that_a_ship_cannot_be_in_is_refused(keys, message):
    data = in_open_space([ship("Guard", 0)], [ship("Far", 99)]).heading.data
    data["sides"][0]["ships"].append({"name": "X"} | keys)
    with pytest.raises(InputError, match=message):
        scenario_from_data("case", data, "case")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"heat": 3}, "a figure for a small craft"),
        ({"drift": {"course_1": 2}}, "only for vector movement"),
        ({"boarders": 5}, "boarded_from is missing"),
        ({"condition": ["launching"]}, "carrier is missing"),
    ],
)
def test_a_condition_that_a_craft_cannot_be_in_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        hexes([craft("Gun", speed=2, **keys), craft("Other")])
