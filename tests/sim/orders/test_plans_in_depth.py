"""Reading groups, goals, lists of targets, conditions and set-up."""

import contextlib
import functools

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from render.text.orders import read_back
from sim import Battle, InputError, load_scenario, run_batch
from sim.core.conditions import ANY_ENEMY, Condition, Measure, Test
from sim.core.orders import NO_LIMIT, Fire, Goal, Helm, Order, Task, TaskKind
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.files.scenarios import scenario_from_data
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.reader import read_plan
from sim.orders.writer import write_order
from tests.hexkit import TRAFALGAR, craft, hexes
from tests.kit import IRIDIUM, position, ship

Test.__test__ = False
DUEL = load_scenario("iridium-duel")
VARIAG, ASAMA, CHITOSE = 1, 5, 6
CLEAN = """\
game 0a1b2c3d turn 2
side Tsarist
player Anna
formation Van in line ahead, 3 apart: Bayan, Variag
turn 2
  Van when range to "Asama" < 24 and Chitose is not struck: keep 12 from Asama; speed 9
  Askold: S1 -3; fire 2 B batteries at Asama or any escort
"""


def faults(text, scenario=DUEL):
    with pytest.raises(InputError) as caught:
        read_plan(text, scenario)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "On Mon, 3 June 1996 at 10:15, Allan <a@example.org> wrote:\n"
        + "".join(f">> {line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace(" ", "\t").upper().replace("ANNA", "Anna"),
        CLEAN.replace(" ", "\u00a0").replace("-3", "−3").replace('"Asama"', "“Asama”"),
        CLEAN.replace("24", '24"').replace("12", "12”").replace("3 apart", '3" apart'),
        CLEAN + "\nSent from my phone\n",
        CLEAN + "—\nAnna, of Fleet: Variag",
        "On Mon, 3 June 1996 at 10:15, Allan <\na@example.org> wrote:\n" + CLEAN,
        CLEAN + "  Buiny: …  # as the template had it",
        CLEAN + "> -- \n> Anna\n",
    ],
)
def test_orders_pasted_from_an_email_read_as_clean_ones(text):
    plan, clean = (read_plan(each, DUEL) for each in (text, CLEAN))
    assert (plan.lines, plan.stamp, plan.player) == (clean.lines, ("0a1b2c3d", 2), "Anna")


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("turn>=3", [Condition(Measure.TURN, Test.AT_LEAST, 3)]),
        (
            "Speed = 0 AND hull ≤ 12,5 %",
            [Condition(Measure.SPEED, Test.EQUAL, 0), Condition(Measure.HULL, Test.AT_MOST, 12.5)],
        ),
        ("Asama’s hull < 50%", [Condition(Measure.HULL, Test.BELOW, 50, ASAMA)]),
        ("range > 6.5 inches", [Condition(Measure.RANGE, Test.ABOVE, 6.5)]),
        ("range to Asama < 6", [Condition(Measure.RANGE, Test.BELOW, 6, ASAMA)]),
        ("captured", [Condition(Measure.STATUS, Test.EQUAL, Status.CAPTURED)]),
        ("status = struck", [Condition(Measure.STATUS, Test.EQUAL, Status.STRUCK)]),
        ("Asama is not active", [Condition(Measure.STATUS, Test.OTHER_THAN, Status.ACTIVE, ASAMA)]),
        ("any enemy has struck", [Condition(Measure.STATUS, Test.EQUAL, Status.STRUCK, ANY_ENEMY)]),
    ],
)
def test_conditions(text, conditions):
    assert list(read_plan(f"side Tsarist\nalways\nVariag when {text}: -", DUEL).lines[0].conditions) == conditions


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Variag when Asama is sunk: -", 'unknown status "sunk"'),
        ("Variag when sped > 3: -", 'cannot read the condition "sped > 3"'),
        ("Variag when range < 50%: -", "cannot read the condition"),
        ("Variag when " + " and ".join(["turn > 1"] * 5) + ": -", "the limit is 4"),
        ("Variag: fire everything loud at Asama", "expected beams, torpedoes, A batteries"),
        ("Variag: fire at any crusier", "did you mean cruiser?"),
        ("Variag: fire at Asama or Askold", "own ship"),
        ("Variag: repair hull", 'unknown system "hull"'),
        ("Variag: P1; intercept Asama", "both a move and a goal"),
        ("Variag: keep 6; close to 3", "two goals"),
        ("Variag: speed 10", '"speed" and "thrust" limit a goal'),
        ("Variag: station astern 3", "needs a ship"),
        ("Variag: keep", "needs a number"),
        ("Variag: fire at " + " or ".join(["Asama"] * 17), "the limit is 16"),
        ("group Variag: Askold", "the name is taken"),
        ("group Van: Asama", "enemy ship"),
        ("formation Van in a heap: Askold", "unknown shape"),
        ("group Van: Askold\nVann: -", "did you mean Van?"),
        ("Player Onee: P1", 'expected "player NAME"'),
        ("game 00000000 turn 1\ngame 00000000 turn 2", "two stamps"),
        ("Variag: +1\n—\nBuiny: +2", "is in the signature or a quoted report"),
        ("mine at 3,4", 'expected "set-up" above'),
        ("set-up\nVariag: P1", "at set-up; expected something like"),
    ],
)
def test_faults(line, message):
    assert message in faults(f"side Tsarist\nturn 1\n{line}")


def test_a_ship_may_have_the_name_of_anything_in_the_language():
    names = ["nearest", "any cruiser", "A or B", "Group One", "Player One", "12"]
    scenario = position([ship("Group Two", 200), ship("Player Two", 200)], [ship(name, 300) for name in names])
    for number, name in enumerate(names, 2):
        plan = read_plan(
            f"side Tsarist\nalways\nGroup Two, Player Two: fire at {name}\nPlayer Two if hull > 0%: -", scenario
        )
        assert [line.order.target for line in plan.lines] == [number, number, NOBODY]


@pytest.mark.parametrize(
    ("side", "line", "message"),
    [
        ("Tsarist", "Suvorov: at 111,100", 'Suvorov may only come in within 10" of the jump point'),
        ("Tsarist", "Suvorov: course 6 speed 31", "on a course from 1 to 5 and at a speed from 1 to 30"),
        ("Nipponese", "Mikasa: at 120,100", "Mikasa may only start outside the corona"),
        ("Nipponese", "mine at 140,100", "where the sun's heat would not destroy it"),
        ("Nipponese", "101 mines from 170,0 to 170,200", "the side has 100 mines"),
        ("Tsarist", "mine at 170,100", "the side has 0 mines"),
        ("Tsarist", "prize Mikasa: at 170,100", "only its own ships"),
        ("Ghost Bear", "Ursus: at 3,10 speed 1", "with x from 0 to 2 and with speed 0"),
        ("Ghost Bear", "Ursus: course 2", "through a hexside"),
        ("Ghost Bear", "Ice Dart: at 1,1", "starts aboard her carrier"),
        ("Serpent", "Haruna: course 3", "on course 7, 9 or 11"),
    ],
)
def test_set_up_keeps_to_the_scenarios_limits(side, line, message):
    assert message in faults(f"side {side}\nset-up\n{line}", IRIDIUM if side in IRIDIUM.sides else TRAFALGAR)


def test_a_scenario_may_fix_a_sides_deployment():
    data = DUEL.heading.data
    fixed = scenario_from_data(
        "case", data | {"sides": [side | {"deployment": False} for side in data["sides"]]}, "case"
    )
    assert "the scenario fixes where Variag starts" in faults("side Tsarist\nsetup\nVariag: speed 1", fixed)


def test_set_up_places_ships_and_mines_in_a_battle_and_in_a_batch():
    text = """side Tsarist
    formation Line in line ahead, 3 apart: Orel, Suvorov
    set-up
      Line: at 106,100, course 3, speed 30
    side Nipponese
    group Pair: Fuji, Yashima
    set-up
      Pair: arrive at (130, 10) speed 0
      3 mines from 170,0 to 174,8
    """
    plan = read_plan(text, IRIDIUM)
    record = Battle(IRIDIUM, seed=1, orders=[plan]).record
    places = {unit.name: state.place for unit, state in zip(record.units, record.turns[0].snapshot.units, strict=True)}
    assert [places[name] for name in ("Orel", "Suvorov", "Fuji", "Yashima", "Asahi")] == [
        (106, 100, 3, 30), (103, 100, 3, 30), (130, 10, 12, 0), (130, 6, 12, 0), (184, 74, 12, 6),
    ]  # fmt: skip
    assert [(mine.x, mine.y) for mine in record.scenario.mines] == [(170, 0), (172, 4), (174, 8)]
    harmed = run_batch(IRIDIUM, battles=3, seed=1, orders=[plan], turns=0, jobs=1, engine="plain").units
    assert {unit.name for unit in harmed if unit.mean_damage} == {"Orel", "Suvorov", "Fuji", "Yashima"}


AWKWARD = [
    "Turn 5",
    "nearest",
    "any escort",
    "A or B",
    "then",
    "A; B",
    "<b>=1+1[/x]",
    "Варяг",
    "3,4",
    "Taxi 1",
    "prize",
    "O’Brien",
]
FIGURES = st.integers(-5000, 5000).map(lambda tenths: tenths / 10)


@functools.cache
def awkward(number, on_hexes):
    make, place = (hexes, craft) if on_hexes else (position, lambda name: ship(name, 200))
    own, first, second = (place(AWKWARD[number - back]) for back in range(3))
    return make([own], [first, second])


@st.composite
def scenarios_and_orders(draw):
    on_hexes = draw(st.booleans())
    which = draw(st.integers(0, len(AWKWARD) - 1)), on_hexes
    scenario = awkward(*which)
    vocabulary, enemy = scenario.vocabulary, st.sampled_from([1, 2])
    figure = FIGURES.map(round).map(float) if on_hexes else FIGURES
    goal = draw(
        st.fixed_dictionaries({"goal": st.just(Goal.POINT), "x": figure, "y": figure})
        | st.fixed_dictionaries({"goal": st.just(Goal.STATION), "mark": st.just(0), "x": FIGURES, "y": FIGURES})
        | st.fixed_dictionaries(
            {"goal": st.sampled_from([Goal.JOIN, Goal.ESCORT, Goal.FOLLOW]), "mark": st.integers(0, 2)}
        )
        | st.fixed_dictionaries(
            {"goal": st.sampled_from([Goal.INTERCEPT, Goal.PRIZE]), "mark": enemy | st.just(NOBODY)}
        )
        | st.fixed_dictionaries(
            {
                "goal": st.sampled_from([Goal.CLOSE, Goal.KEEP]),
                "mark": enemy | st.just(NOBODY),
                "distance": FIGURES.map(abs),
            }
        )
    )
    limit = st.integers(NO_LIMIT, 20)
    target = st.fixed_dictionaries({"unit": enemy}) | st.fixed_dictionaries({"target_kind": st.integers(NOBODY, 4)})
    weapons = st.builds(
        Task, st.just(TaskKind.FIRE_WEAPONS), st.integers(0, len(vocabulary.weapons) - 1), most=limit.filter(bool)
    )
    if on_hexes:
        weapons |= st.builds(Task, st.sampled_from([TaskKind.FIRE_ARC, TaskKind.FIRE_BAY]), st.integers(0, 11))
    lists = [(each, draw(st.lists(target, min_size=1, max_size=3))) for each in draw(st.lists(weapons, max_size=2))]
    lists += [(Task(TaskKind.FIRE_ALL), draw(st.lists(target, min_size=2, max_size=3)))] * draw(st.integers(0, 1))
    tasks = draw(
        st.lists(
            st.builds(Task, st.sampled_from([TaskKind.SCAN, TaskKind.REFUSE]), unit=enemy | st.just(NOBODY)), max_size=2
        )
    )
    tasks += [Task(TaskKind.REPAIR, number) for number in draw(st.permutations(range(len(vocabulary.systems))))[:2]]
    tasks += [
        attrs.evolve(task, **each, is_fallback=n > 0) for task, targets in lists for n, each in enumerate(targets)
    ]
    rest = {"top_speed": draw(limit), "top_thrust": draw(limit), "strike": draw(st.booleans())}
    return which, Order(helm=Helm.GOAL, **goal, **rest, fire=Fire.AT_WILL, tasks=tasks, task_count=len(tasks))


@given(scenarios_and_orders())
def test_whatever_is_written_reads_back_the_same(case):
    which, order = case
    scenario = awkward(*which)
    text = write_order(order, scenario)
    assert read_order(text, 0, Names(scenario)) == order
    plan = read_plan(f"side {scenario.sides[0]}\nalways\nall: {text}  # a comment", scenario)
    assert (plan.lines[0].order, len(read_back(plan, scenario))) == (order, 4)


WORDS = (
    'Variag|Asama| when | and | or | is |range| to |hull|<|50|1.5|%|:|;|,|"|#|fire | at |any |keep |repair |follow |'
    "station astern |group |formation | in |\nset-up\n|mine|s from |course |speed |game |player |refuse surrender| |"
    f"\n|\x00|{'9' * 30}|²|٣|-|("
).split("|")


@given(
    st.sampled_from(["", "Variag: ", "Variag when ", "set-up\nVariag: "]), st.lists(st.sampled_from(WORDS), max_size=12)
)
def test_any_text_is_read_or_refused(start, words):
    with contextlib.suppress(InputError):
        plan = read_plan("side Tsarist\nalways\n" + start + "".join(words), DUEL)
        assert Battle(DUEL, seed=1, orders=[plan]).step() is not None


@pytest.mark.parametrize("piece", ['"', '1"', " or ", '"a" or ', " and ", "1,", " in ", "a ", ">", " when ", "on "])
@pytest.mark.parametrize("start", ["", "Variag: fire at ", "Variag when ", "formation "])
def test_the_longest_lines_of_the_worst_kind_are_refused(start, piece):
    for length in (990 - len(start), 200_000):
        text = f"side Tsarist\nalways\n{start}{piece * (length // len(piece))}"
        assert faults(text + "Variag:!")
        if (start, piece) == ("", ">"):  # a quoted scrap that names no ship
            assert [note.message for note in read_plan(text + "x:!", DUEL).notes] == ['set aside, as prose: "x:!"']
        else:
            assert faults(text + "x:!")
