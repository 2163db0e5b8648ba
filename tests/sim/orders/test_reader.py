import contextlib

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import InputError, load_scenario
from sim.core.names import fold
from sim.core.orders import ANY_SPEED, Fire, Helm, Order
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.reader import MAX_ORDERS, read_plan
from sim.orders.template import write_template
from sim.orders.writer import write_name, write_order
from tests.kit import position, ship

DUEL = load_scenario("iridium-duel")
ASAMA = 5
CLEAN = """\
# A plan.
side Tsarist

turn 1
  Variag: S1 -3
turn 2-3
  Variag: P1 +2; fire at Asama

always
  Variag when hull < 50%: withdraw
  prizes: withdraw
  others: auto
"""


def order(text):
    return read_plan(f"side Tsarist\nturn 1\nVariag: {text}", DUEL).lines[0].order


def faults(text):
    with pytest.raises(InputError) as caught:
        read_plan(text, DUEL, "plan.txt")
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("texts", "turn", "accelerate", "from_speed"),
    [
        (["P2 +4", "+4,P2", "p2+4", "P2, +4", "2P+4", "P 2 + 4", "port 2 +4", "+4 2p"], -2, 4, ANY_SPEED),
        (["8P2+4: 12", "8 P2 +4", "P2+4:12"], -2, 4, 8),
        (["1S+1", "s1+1", "starboard 1, +1"], 1, 1, ANY_SPEED),
        (["S1 -3", "S1 –3", "S1−3", "-3S1"], 1, -3, ANY_SPEED),
        (["10S1-3: 7"], 1, -3, 10),
        (["-12"], 0, -12, ANY_SPEED),
        (["8+4: 12"], 0, 4, 8),
        (["-", "—", "--", "+0", "P0"], 0, 0, ANY_SPEED),
    ],
)
def test_moves_as_players_write_them(texts, turn, accelerate, from_speed):
    for text in texts:
        assert order(text) == Order(helm=Helm.PLOTTED, turn=turn, accelerate=accelerate, from_speed=from_speed), text


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("hold fire", {"fire": Fire.HOLD}),
        ("Fire At ASAMA", {"fire": Fire.AT_TARGET, "target": ASAMA}),
        ("fire at “Asama”", {"fire": Fire.AT_TARGET, "target": ASAMA}),
        ("prefer Asama", {"fire": Fire.PREFER_TARGET, "target": ASAMA}),
        ("fire at will", {"fire": Fire.AT_WILL}),
        ("sweep", {"fire": Fire.AT_WILL, "sweep": True}),
        ("FTL Jump", {"jump": True}),
        ("break-off", {"break_off": True}),
        ("withdraw", {"helm": Helm.GOAL, "withdraw": True}),
        ("auto", {"helm": Helm.AUTO, "fire": Fire.AUTO}),
        ("auto; hold fire", {"helm": Helm.AUTO, "fire": Fire.HOLD}),
        ("withdraw, auto", {"helm": Helm.GOAL, "withdraw": True, "fire": Fire.AUTO}),
        ("S1 sweep; jump;", {"helm": Helm.PLOTTED, "turn": 1, "sweep": True, "fire": Fire.AT_WILL, "jump": True}),
    ],
)
def test_clauses(text, fields):
    assert order(text) == Order(**fields)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("  ", ""),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("-", "–"),
        CLEAN.replace(":", " : ").replace("< 50%", "<50 %").replace("2-3", "2 to 3"),
        CLEAN.replace("side", "Side:").replace("turn 1", "Turn 1:").replace("always", "always:"),
        "".join(f"> > {line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("auto", "auto # no comment: here"),
        CLEAN + "-- \nThe Admiral\nVariag: P9",
    ],
)
def test_a_file_as_people_send_it(text):
    assert read_plan(text, DUEL).lines == read_plan(CLEAN, DUEL).lines


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Varaig: P2", 'unknown ship "Varaig"; did you mean Variag?'),
        ("Variag: fire at Asma", "did you mean Asama?"),
        ("Asama: P1", 'write "prize Asama:"'),
        ("prize Variag: P1", "own ship"),
        ("Variag: fire at Askold", "own ship"),
        ("Variag: 4", '"P2 +4"'),
        ("Variag: P2 S1", '"P2 +4"'),
        ("Variag: P2; +4", "together"),
        ("Variag: 8P2+4: 13", "do not add up"),
        ("Variag: hold fire; fire at Asama", "two fire orders"),
        ("Variag: P1; withdrew", "did you mean withdraw?"),
        ("Variag: fire at", "needs a name"),
        ("Variag:", "no order is given"),
        ("Variag P1", '"SHIP: ORDER"'),
        ("Variag when hull < 0.5: -", '"SHIP when hull < 50%:"'),
        ("Variag when hull < 150%: -", "0% to 100%"),
        ("turn 3-2", "run upwards"),
        ("turn 0", "start at 1"),
        ("side Tsar", "did you mean Tsarist?"),
        ("Variag: " + "jump; " * 200, "the limit is 1,000"),
        ("Var\x1b[2Jiag: -", r'"Var\x1b[2Jiag"'),
    ],
)
def test_a_fault_gives_its_line_and_what_would_be_accepted(line, message):
    [fault] = faults(f"side Tsarist\nturn 1\n{line}\n")
    assert fault.startswith("plan.txt:3: ")
    assert message in fault


def test_every_fault_is_reported_at_once():
    found = faults("Variag: -\nside Tsarist\nNobody: fire at Nothing\nVariag: -\nVariag: dance\n")
    assert [fault.split(":")[1] for fault in found] == ["1", "1", "3", "3", "5"]


def test_a_file_must_name_its_side():
    assert '"side Tsarist"' in faults("# nothing\n")[0]


def test_too_many_orders_or_faults_stop_the_reading():
    assert "the limit is 10,000" in faults("side Tsarist\nalways\n" + "all,all:-\n" * (MAX_ORDERS // 2 + 1))[0]
    assert len(faults("side Tsarist\nalways\n" + "Bayan: what\n" * 5000)) == 101
    assert "the limit is 300" in faults("what\n" * 5000)[0]


ORDERS = st.builds(
    lambda helm, fire, jump, break_off: Order(**helm, **fire, jump=jump, break_off=break_off),
    st.fixed_dictionaries(
        {
            "helm": st.just(Helm.PLOTTED),
            "turn": st.integers(-11, 11),
            "accelerate": st.integers(-8, 8),
            "from_speed": st.integers(ANY_SPEED, 99),
            "withdraw": st.booleans(),
        }
    ),
    st.sampled_from([{}, {"fire": Fire.HOLD}, {"fire": Fire.AT_WILL}, {"fire": Fire.AT_WILL, "sweep": True}])
    | st.fixed_dictionaries({"fire": st.sampled_from([Fire.AT_TARGET, Fire.PREFER_TARGET]), "target": st.just(1)}),
    st.booleans(),
    st.booleans(),
)
AWKWARD = ["Turn 5", "others", "all", "prize A", "A, B: #3; C", "will", "Side Show", "<b>=1+1[/x]", "Варяг", "S1",
           'HMS "Victory"', "O’Brien", "-- ", "> x", "What if hull", "A when B", "break off", "always"]  # fmt: skip
NAMES = (st.sampled_from(AWKWARD) | st.text("aS1 :;,#-\"'é", min_size=1, max_size=6)).filter(fold)


@given(ORDERS, NAMES)
def test_whatever_is_written_reads_back_the_same(written, name):
    scenario = position([ship("Own ship", 200)], [ship(name, 300)])
    text = write_order(written, scenario)
    assert read_order(text, 0, Names(scenario)) == written
    [line] = read_plan(f"side Tsarist\nalways\nprize {write_name(name)}: {text}", scenario).lines
    assert (line.unit, line.order) == (1, written)
    [line, _] = read_plan(write_template(scenario, 1), scenario).lines
    assert (line.unit, attrs.evolve(line.order, helm=Helm.UNSET)) == (1, Order(fire=Fire.AUTO))


WORDS = ["Variag", "prize", "when", "hull", "<", "50", "%", ":", ";", ",", "P", "2", "+", "-", '"', "#", "fire at",
         "turn", "side", " ", "\n", "\x00", "auto", "9" * 30, "²"]  # fmt: skip


@given(st.lists(st.sampled_from(WORDS), max_size=12))
def test_any_text_is_read_or_refused(words):
    with contextlib.suppress(InputError):
        plan = read_plan("side Tsarist\nalways\n" + "".join(words), DUEL)
        assert all(line.side == 0 for line in plan.lines)
