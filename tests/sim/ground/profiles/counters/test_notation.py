"""Rosters in the book's notation, and forces as Twilight of the Clans describes them."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import InputError, load_scenario
from sim.files.scenarios import scenario_from_data
from sim.ground.profiles.counters.counter import card_of
from sim.ground.profiles.counters.notation import NotationError, Printed, read_roster
from sim.ground.profiles.counters.types import TYPES
from tests.counterkit import battle_data


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("A2–VT–(25)+2Arm/+2Fp", Printed("A2", "VT", 25, ("+2Arm", "+2Fp"))),
        ("a2 - vt - ( 25 ) +2 arm / +2 FP", Printed("A2", "VT", 25, ("+2Arm", "+2Fp"))),
        ("*L1—RG—(6)B30", Printed("*L1", "RG", 6, bombs=30)),
        ("*L2–RG–(8)B5*", Printed("*L2", "RG", 8, bombs=5, losses=1)),
        ("M6–RG–(16)**", Printed("M6", "RG", 16, losses=2)),
        ("• Battalion Headquarters: A3–EL–(20)Extra ’Mech", Printed("A3", "EL", 20, ("Extra 'Mech",))),
        ("H2–EL–(18)ECM/2Arm", Printed("H2", "EL", 18, ("ECM", "+2Arm"))),
        ("A1–EL–(20)+2Fp Elazar's Battalion", Printed("A1", "EL", 20, ("+2Fp",))),  # not its usual price
        ("L5–GR–(6)", Printed("L5", "GR", 6)),
        ("V1–VT–(30)", Printed("Ar2", "VT", 30)),
        ("V1–VT–(0)ECM", Printed("V1", "VT", 0, ("ECM",))),
        ("*M2–VT–(17)+2Arm", Printed("M2", "VT", 17, ("+2Arm",))),  # the Flying Reserve
        ("*M2–VT–(15)", Printed("*M2", "VT", 15)),
        ("Leopard–VT–(24)", Printed("Leopard", "VT", 24)),
        ("H2-EL-(18)*ECM", Printed("H2", "EL", 18, ("ECM",), losses=1)),
        ("h2 el", Printed("H2", "EL", 18)),
    ],
)
def test_as_printed_and_as_typed(text, printed):
    assert read_roster(text) == [printed]


def test_a_star_belongs_to_the_counter_that_it_touches():
    found = read_roster("*H2–EL–(24)*, *H2–EL–(24); M3–VT–(14) *L1–RG–(6)")
    assert [(each.type, each.losses) for each in found] == [("*H2", 1), ("*H2", 0), ("M3", 0), ("*L1", 0)]


@pytest.mark.parametrize(("text", "points"), [("H2–EL–(18)", 28), ("H2–EL–(18)+2Fp", 31), ("H2–EL–(18)+2Fp**", 31)])
def test_the_books_example_of_points(text, points):
    assert card_of(read_roster(text)[0]).points == points


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("H2-EL-(18), Q7-EL-(18)", 13, 'unknown type "Q7"'),
        ("H2-XX-(18)", 4, 'unknown grade "XX"'),
        ("H2-EL-(18)ECN", 11, "did you mean ECM?"),
        ("H2-EL-(18) ECN", 12, 'cannot read "ECN"'),
        ("H2-EL-(18)ECM/ECM", 15, "given twice"),
        ("H2-EL-(18)B30", 11, "H2 cannot have"),
        ("H2-EL-(18)****", 11, "3 step losses at most"),
        ("H2-EL-(18), Extra Mech", 13, "cannot read"),
        ("two M1-RG-(18)", 1, "cannot read"),
        ("H4-EL-(23), Leopard Veteran", 13, "cannot read"),
        ("Mine points", 1, "there is no counter"),
    ],
)
def test_a_bad_entry_is_refused_with_its_line_and_column(tmp_path, text, column, cause):
    lines = [
        'based_on = "galtor-8"',
        "[[sides]]",
        'name = "Davion"',
        "[[sides.units]]",
        'name = "Bragg"',
        "counters = [",
    ]
    lines += [
        '"A1-EL-(23)",',
        f'"{text}",',
        "]",
        "[[sides]]",
        'name = "Kurita"',
        'units = [{name = "K", design = "L1-RG"}]',
    ]
    (tmp_path / "bad.toml").write_text("\n".join(lines))
    with pytest.raises(InputError) as raised:
        load_scenario(tmp_path / "bad.toml")
    (problem,) = raised.value.problems
    assert (problem.line, problem.message.startswith(f"column {column} "), cause in problem.message) == (8, True, True)


def with_unit(**keys):
    return scenario_from_data("case", battle_data([{"name": "A", **keys}]), "case")


@pytest.mark.parametrize("roster", ["First Lance\nH2-EL-(18)\n\n\tM1-RG\t\n", ["H2-EL-(18)", " ", "M1-RG"]])
def test_a_roster_may_have_line_breaks_tabs_and_blank_lines(roster):
    assert [unit.name for unit in with_unit(counters=roster).units] == ["A H2", "A M1", "Far"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"counters": "H2-EL\n  Q7-EL"}, "column 3 of line 2 of this roster"),
        ({"counters": " "}, "counters is empty"),
        ({"counters": []}, "counters is empty"),
        ({"design": ""}, "a design is one counter"),
        ({"counters": ["H2-EL " * 1000] * 200}, "too many units; the limit is 2,000"),
        ({"design": "H2-EL", "damage": "1"}, "without quotes"),
    ],
)
def test_no_unit_is_dropped_or_misread(keys, message):
    with pytest.raises(InputError, match=message):
        with_unit(**keys)


@given(st.sampled_from(sorted(TYPES)), st.sampled_from(["GR", "RG", "VT", "EL"]), st.integers(0, 3), st.booleans())
def test_a_counter_reads_back_as_it_is_written(name, grade, losses, has_ecm):
    printed = Printed(name, grade, TYPES[name].price, ("ECM",) * has_ecm, losses=losses)
    assert read_roster(printed.text + "*" * losses) == [printed]


@given(
    st.lists(st.sampled_from([*"*-–(),;/ +", "H2", "EL", "18", "ECM", "B", "2Fp", "Union", "9th", "’"])).map("".join)
)
def test_any_line_is_read_or_refused(text):
    try:
        assert read_roster(text)
    except NotationError:
        return


def counters_of(force):
    scenario = scenario_from_data("case", battle_data([{"name": "F", "force": force}]), "case")
    return [card.printed for card in scenario.cards[:-1]]


@pytest.mark.parametrize(
    ("force", "kinds", "grade", "chits"),
    [
        ("Heavy 'Mech Bn (IU/Elite)", {"mech": 10}, "EL", ("ECM",)),
        ("heavy mech battalion ( iu / elite )", {"mech": 10}, "EL", ("ECM",)),
        ("Light ’Mech Lg Cluster (IU/Regular)", {"mech": 12}, "RG", ("ECM", "Extra 'Mech")),
        (
            "Heavy 'Mech Sm Nova Cluster (C1/Veteran)",
            {"mech": 9, "infantry": 3},
            "VT",
            ("+2Fp", "+2Arm", "ECM", "Extra 'Mech"),
        ),
        ("Heavy Fighter Trinary (C2/Veteran)", {"air lance": 6}, "VT", ("+2Fp", "ECM")),
        ("Infantry Regiment (Elite)", {"infantry": 10}, "EL", ()),
        ("Battle Armor Bn (IS/Veteran)", {"infantry": 4}, "VT", ("+2Fp", "+2Arm")),
    ],
)
def test_a_force_is_made_up_by_size_technology_and_experience(force, kinds, grade, chits):
    counters = counters_of(force)
    assert Counter(TYPES[each.type].kind for each in counters) == kinds
    assert ({each.grade for each in counters}, counters[0].chits) == ({grade}, chits)


def test_a_heavier_force_costs_more():
    prices = [
        sum(c.price for c in counters_of(f"{w} 'Mech Bn (Regular)")) for w in ("Light", "Medium", "Heavy", "Assault")
    ]
    assert prices == sorted(set(prices))


@pytest.mark.parametrize(
    ("force", "cause"),
    [
        ("Heavy 'Mech Bn", "cannot read the force"),
        ("Heavy 'Mech Horde (Elite)", "unknown size"),
        ("Heavy 'Mech Bn (C3/Elite)", "unknown technology"),
        ("Heavy 'Mech Bn (IU/Elit)", "did you mean elite?"),
    ],
)
def test_a_bad_force_is_refused(force, cause):
    with pytest.raises(InputError, match=cause):
        counters_of(force)
