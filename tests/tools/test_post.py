"""A game by email, through the commands."""

import json
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from sim import load_record, load_scenario
from tests.kit import SAMPLES

BORDER = """
based_on = "iridium-duel"
title = "Border"

[[sides]]
name = "Tsarist"
ships = [
  { name = "Bayan", design = "heavy-cruiser", position = [0, 0], course = 3, speed = 8 },
  { name = "Variag", design = "light-cruiser", position = [0, 10], course = 3, speed = 8 },
]

[[sides]]
name = "Nipponese"
ships = [
  { name = "Asama", design = "heavy-cruiser", position = [70, 0], course = 9, speed = 8 },
  { name = "Kagero", design = "destroyer", position = [150, 0], course = 9, speed = 2 },
]
"""


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def referee(jumppoint):
    """Runs a command that must succeed, and returns what it prints. The game is begun."""

    def run(*arguments):
        status, out, errors = jumppoint(*arguments)
        assert status == 0, errors
        return out

    run("start", write("border.toml", BORDER), "game.json", "--seed", 2**60)
    return run


def ships(referee):
    return {unit["name"]: unit for unit in json.loads(referee("replay", "game.json", "--json"))["units"]}


def test_three_turns_with_three_players_and_then_a_second_battle(referee, jumppoint):
    stamp = referee("report", "game.json", "--side", "tsarist", "--template").splitlines()[0]
    anna = write("anna.txt", f"{stamp}\nside Tsarist\nplayer Anna\nturn 1\nBayan: +2\n")
    boris = write(
        "boris.txt",
        f"> {stamp}\r\n> side Tsarist\r\nplayer Boris\r\nturn 1\r\nVaraig: –2\r\nalways\r\nVariag: +1\r\n-- \r\nB.",
    )
    chie = write("chie.txt", "side Nipponese\nplayer Chie\nalways\nall: -; hold fire\n")
    before = Path("game.json").read_bytes()
    assert jumppoint("turn", "game.json", "--orders", anna, boris, chie) == (
        2, "", 'boris.txt:5: unknown ship "Varaig"; did you mean Variag?\n'
    )  # fmt: skip
    write(boris, Path(boris).read_text("utf-8").replace("Varaig", "Variag"))
    assert "She ends at (6, 10), course 3, speed 6." in referee("check", "game.json", "--orders", boris)
    assert "nothing is saved" in referee("turn", "game.json", "--orders", anna, boris, chie, "--preview")
    assert Path("game.json").read_bytes() == before
    referee("turn", "game.json", "--orders", anna, boris, chie)

    first, second = (write(f"anna-{n}.txt", f"side Tsarist\nplayer Anna\nturn 2\nBayan: {n}\n") for n in ("+4", "-4"))
    told = referee("turn", "game.json", "--orders", first, second, chie)
    assert [line.strip() for line in told.splitlines()[2:5]] == [
        "anna--4.txt replaces earlier orders for Bayan.",
        "Nothing came from Boris.",
        "On earlier orders: Variag.",
    ]
    assert [ships(referee)[name]["position"] for name in ("Bayan", "Variag")] == [[10 + 6, 0], [6 + 7, 10]]

    referee("correct", "game.json", "variag", "--set", "damage=4", "--set", "lost=drive", "--note", "Agreed.")
    assert "The referee corrects Variag: damage 4; lost drive. Agreed." in referee(
        "report", "game.json", "--side", "Tsarist"
    )
    assert "corrects" not in referee("report", "game.json", "--side", "Nipponese")
    told = referee("turn", "game.json", "--orders", write("anna.txt", "side Tsarist\nturn 3\nall: hold fire"))
    assert "Nothing came from Anna and Boris." in told
    assert "Verified" in referee("replay", "game.json", "--verify")
    record = load_record("game.json")
    assert (record.turns[2].corrections[0].was.damage, len(record.post.letters)) == (0, 7)

    referee("new", "second", "--from", "game.json")
    second_battle = json.loads(referee("run", "second.toml", "--turns", 0, "--json"))["units"]
    assert second_battle == list(ships(referee).values())
    assert [(each["position"], each["damage"]) for each in second_battle[:2]] == [([22, 0], 0), ([21, 10], 4)]
    assert load_scenario("second.toml").ships[1].state.lost == record.turns[3].snapshot.units[1].lost
    assert json.loads(referee("run", "second.toml", "--seed", 1, "--json"))["finished"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game {game} turn 1\nside Tsarist\nalways\nBayan: +1", "stamped for turn 1, but the next is turn 2"),
        ("game {game} turn 3\nside Tsarist\nturn 3\nBayan: +1", "stamped for turn 3, but the next is turn 2"),
        ("game 01234567 turn 2\nside Tsarist\nturn 2\nBayan: +1", "stamped for game 01234567, but this is game {game}"),
        ("side Tsarist\nturn 1\nBayan: +1\nalways\nall: auto", "no further than turn 1, but the next is turn 2"),
        ("side Tsarist\nplayer Boris\nturn 2\nBayan: -\nside Nipponese\nturn 2\nall: strike", "for one side only"),
        ("side Tsarist\nturn 2\nAsama: +1", 'unknown ship "Asama"'),
        ("side Tsarist\nturn 2\nprize Asama: +1", "does not control that ship: she is not its prize"),
        ("side Tsarist\nturn 2\nVariag: +1", "does not control Variag: she is destroyed"),
        ("side Tsarist\nturn 2\nBayan: fire at Contact 11", 'unknown ship "Contact 11"'),
    ],
)
def test_wrong_orders_are_refused_and_the_game_is_untouched(referee, jumppoint, text, message):
    referee("turn", "game.json")
    referee("correct", "game.json", "Variag", "--set", "status=destroyed")
    before, game = Path("game.json").read_bytes(), load_record("game.json").post.game
    good, bad = write("good.txt", "side Nipponese\nturn 2\nAsama: +1"), write("bad.txt", text.format(game=game))
    for command in ("check", "turn"):
        status, _, errors = jumppoint(command, "game.json", "--orders", good, bad)
        assert (status, message.format(game=game) in errors, Path("game.json").read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["start", "iridium-duel", "game.json"], "it exists already"),
        (["start", "iridium-duel", "new.json", "--orders", "stamped.txt"], "stamped for game 12345678"),
        (["undo", "game.json"], "no turn has been played"),
        (["turn", "border.toml"], "this is not a whole record"),
        (["correct", "game.json", "Bayan"], "this changes nothing"),
        (["correct", "game.json", "Bayon", "--set", "speed=1"], "did you mean Bayan?"),
        (["correct", "game.json", "Bayan", "--set", "sped=1"], "did you mean speed?"),
        (["correct", "game.json", "Bayan", "--set", "damage=16"], "a whole number from 0 to 15"),
        (["correct", "game.json", "Bayan", "--set", "damage=lots"], "expected a number"),
        (["correct", "game.json", "Bayan", "--set", "position=3"], "expected [x, y]"),
        (["correct", "game.json", "Bayan", "--set", "lost=screen"], 'no working "screen"'),
        (["report", "game.json", "--html"], "expected --side SIDE"),
    ],
)
def test_the_referees_slips_are_refused(referee, jumppoint, arguments, message):
    write("stamped.txt", "game 12345678 turn 1\nside Tsarist")
    before = Path("game.json").read_bytes()
    status, _, errors = jumppoint(*arguments)
    assert (status, message in errors, Path("game.json").read_bytes()) == (2, True, before)


def test_a_template_sent_back_as_it_came_changes_nothing(referee):
    referee("turn", "game.json", "--orders", write("plan.txt", "side Tsarist\ngroup Van: Bayan\nalways\nVan: +1"))
    letter = referee("report", "game.json", "--side", "Tsarist")
    template = referee("report", "game.json", "--side", "Tsarist", "--template")
    assert letter.endswith(template)
    referee(
        "turn", "game.json", "--orders", write("reply.txt", "".join(f"> {line}\n" for line in template.splitlines()))
    )
    referee("turn", "game.json", "--orders", write("more.txt", "side Tsarist\nalways\nVan: -3"))
    assert [ships(referee)[name]["speed"] for name in ("Bayan", "Variag")] == [8 + 1 + 1 - 3, 8]


def test_two_players_can_each_send_back_the_whole_template(referee):
    template = referee("report", "game.json", "--side", "Tsarist", "--template")
    files = [write(f"{name}.txt", template.replace(f"{name}: ...", f"{name}: +1")) for name in ("Bayan", "Variag")]
    assert "replaces" not in referee("turn", "game.json", "--orders", *files)
    assert [ships(referee)[name]["speed"] for name in ("Bayan", "Variag")] == [9, 9]


@pytest.mark.parametrize(
    ("first", "second", "orders"),
    [
        ("always\nBayan: +1", "turn 2\nBayan: hold fire", {"Bayan": "+1; hold fire"}),
        ("always\nBayan: +1", "always\nBayan: hold fire", {"Bayan": "hold fire"}),
        ("turn 1+\nBayan: +1", "always\nBayan: -2", {"Bayan": "-2"}),
        ("turn 2\nBayan: +1", "always\nBayan: -2", {"Bayan": "+1"}),
        ("group G: Bayan\nalways\nG: +1", "group G: Variag\nalways\nG: -1", {"Variag": "-1"}),
        ("always\nbreak off", "always\nBayan: +1", {"Bayan": "+1"}),
        ("always\nbreak off", "player Boris\nalways\nBayan: +1", {"Bayan": "+1; break off", "Variag": "break off"}),
    ],
)
def test_what_a_later_file_replaces(referee, first, second, orders):
    for text in (first, second):
        referee("turn", "game.json", "--orders", write("orders.txt", f"side Tsarist\n{text}"))
    assert load_record("game.json").turns[2].orders == orders


@pytest.mark.parametrize("edit", [{"damage": 99}, {"lost": ["warp"]}])
@pytest.mark.parametrize(
    "arguments", [["turn"], ["check"], ["report", "--side", "Tsarist"], ["undo"], ["new", "b", "--from"]]
)
def test_a_damaged_game_is_refused(referee, jumppoint, edit, arguments):
    game = json.loads(Path("game.json").read_text())
    game["turns"][-1]["snapshot"]["units"][1] |= edit
    status, _, errors = jumppoint(*arguments, write("game.json", json.dumps(game)))
    assert (status, "the record is damaged" in errors) == (2, True)


def test_a_stored_game_goes_on_under_its_standing_orders(jumppoint):
    shutil.copy(SAMPLES / "post-record-1.json", "game.json")
    assert jumppoint("turn", "game.json")[0] == 0
    record = load_record("game.json")
    assert "fire at any cruiser or nearest" in record.turns[-1].orders["Bayan"]
    assert (len(record.post.undone), record.turns[1].corrections[0].note) == (1, "Agreed.")


def test_undoing_a_turn_keeps_it_and_lets_it_be_played_again(referee):
    referee("turn", "game.json", "--orders", write("wrong.txt", "side Tsarist\nalways\nBayan: +4"))
    played = load_record("game.json").turns[1]
    referee("undo", "game.json", "--note", "The wrong file.")
    assert "The referee undid this turn. The wrong file." in referee("report", "game.json", "--side", "Nipponese")
    referee("turn", "game.json")
    assert "undid this turn, and it was played again." in referee("report", "game.json", "--side", "Nipponese")
    (undone,) = load_record("game.json").post.undone
    assert (ships(referee)["Bayan"]["speed"], undone.turn, undone.letters[0].file) == (8, played, "wrong.txt")
    assert "Verified" in referee("replay", "game.json", "--verify")


def test_a_side_may_set_up_with_its_first_orders_or_be_left_to_a_bot(jumppoint):
    jumppoint("start", "iridium-duel", "game.json", "--bot", "Nipponese=captain")
    orders = write("a.txt", "side Tsarist\nset-up\nBayan: at -10,20 course 12 speed 1")
    for _ in range(2):
        told = jumppoint("turn", "game.json", "--orders", orders, write("b.txt", "side Nipponese\nalways\nKagero: -"))[
            1
        ]
    record = load_record("game.json")
    assert (record.turns[2].snapshot.units[0].place, "set-up, which is past" in told) == ((-10, 22, 12, 1), True)
    assert ("Asama" in record.turns[2].orders, record.seed > 2**48) == (True, True)
    assert jumppoint("replay", "game.json", "--verify")[0] == 0


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace", "json.dumps"])
def test_a_turn_killed_as_it_saves_leaves_the_old_one(referee, step):
    """The process dies at once, with no chance to tidy up."""
    before = Path("game.json").read_bytes()
    script = f"import os, json, pathlib; from tools.main import main; {step} = lambda *_, **__: os._exit(9); main()"
    assert subprocess.run([sys.executable, "-c", script, "turn", "game.json"]).returncode == 9
    assert Path("game.json").read_bytes() == before
    referee("turn", "game.json")
    assert len(load_record("game.json").turns) == 2


def reports(jumppoint, scenario, side, *turns):
    """Everything that a side is sent, over some turns, each given by its order files."""
    Path("game.json").unlink(missing_ok=True)
    assert jumppoint("start", write("border.toml", scenario), "game.json", "--seed", 2**60)[0] == 0
    sent = []
    for own, other in turns:
        files = write("own.txt", own), write("other.txt", other)
        sent.append(jumppoint("check", "game.json", "--orders", files[0]))
        sent.append(jumppoint("report", "game.json", "--side", side))
        assert jumppoint("turn", "game.json", "--orders", *files)[0] == 0
    return sent + [jumppoint("report", "game.json", "--side", side, *flag) for flag in ([], ["--html"])]


OWN, OTHER = "side Tsarist\nalways\nall: auto; hold fire", "side Nipponese\nalways\nall: hold fire\n"
LATER = '{ name = "Fuji", design = "destroyer", position = [9, 9], course = 9, speed = 2, arrival_turn = 9 },\n'


@pytest.mark.parametrize(
    ("old", "new", "orders", "is_hidden"),
    [
        ('"Kagero"', '"Yugiri"', "", True),
        ("", "", "Kagero when turn > 8: withdraw\nKagero: sweep; jump", True),
        ('"Kagero", design = "destroyer"', '"Kagero", design = "sloop"', "", True),
        ('"Kagero",', '"Kagero", damage = 5, lost = ["FTL drive"], lapsed_strikes = 2,', "", True),
        ('"Asama",', '"Asama", damage = 3, lost = ["drive", "A battery F P S"],', "", True),
        ('{ name = "Asama"', LATER + '{ name = "Asama"', "", True),
        ('"Asama"', '"Tokiwa"', "", False),
        ('"Kagero", design = "destroyer"', '"Kagero", design = "light-cruiser"', "", False),
    ],
    ids=["name", "orders", "design", "damage", "damage when identified", "reinforcement", "identified name", "size"],
)
def test_a_hidden_fact_leaves_the_report_byte_for_byte_the_same(jumppoint, dice, old, new, orders, is_hidden):
    scenario = BORDER + '[designs.sloop]\nmass = 8\nthrust = 8\nsystems = ["C battery F"]'
    changed = scenario.replace(old, new)
    first = reports(jumppoint, scenario, "Tsarist", *[(OWN, OTHER)] * 2)
    second = reports(jumppoint, changed, "Tsarist", *[(OWN, OTHER + orders)] * 2)
    assert (first == second, "Contact 3 is identified as Asama" in first[-2][1]) == (is_hidden, True)


CONVOY = """
based_on = "trafalgar"
title = "Convoy"
[[sides]]
name = "Serpent"
ships = [{ name = "Haruna", design = "Kyushu", position = [60, 20], course = 9, speed = 3 }]
[[sides]]
name = "Ghost Bear"
ships = [
  { name = "Ursus", design = "Congress", position = [2, 16], course = 3, speed = 0 },
  { name = "Star", fighters = ["2 x Sulla A"], aboard = "Ursus" },
]
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('design = "Congress"', 'design = "Whirlwind", crew = "elite", damage = { nose = 9 }, lost = ["engine"]'),
        ('["2 x Sulla A"]', '["Turk B"]'),
        ('{ name = "Star"', '{ name = "Boat", design = "Union-C", aboard = "Ursus" }, { name = "Star"'),
        ('aboard = "Ursus" },', 'aboard = "Ursus" }, { name = "More", fighters = ["Turk B"], aboard = "Ursus" },'),
    ],
)
def test_hidden_facts_on_hexes(jumppoint, old, new):
    turns = [
        ("side Serpent\nalways\nall: auto; hold fire", "side Ghost Bear\nalways\nall: hold fire\nStar: launch")
    ] * 2
    assert reports(jumppoint, CONVOY, "Serpent", *turns) == reports(
        jumppoint, CONVOY.replace(old, new), "Serpent", *turns
    )


def test_a_captor_learns_only_the_drive_level_until_a_prize_crew_is_aboard(jumppoint, dice):
    def sheet(distance, harm):
        scenario = BORDER.replace(
            "[70, 0], course = 9, speed = 8", f'[{distance}, 0], course = 3, speed = 8, status = "struck", {harm}'
        )
        return reports(jumppoint, scenario, "Tsarist", (OWN.replace("auto", "-"), OTHER))[-2][1]

    light, heavy = 'lost = ["drive"]', 'damage = 9, lost = ["drive", "FTL drive", "A battery F P S"]'
    assert sheet(20, light) == sheet(20, heavy) != sheet(20, "damage = 0")
    assert "Her drive gives thrust 2." in sheet(20, heavy)
    assert re.search(r"Asama  heavy-cruiser.*Hull: 7 of 16.*FTL drive lost", sheet(3, heavy), re.DOTALL)


def test_an_active_scan_reaches_further_and_gives_the_scanner_away(jumppoint):
    def names(side, own, other):
        letter = reports(jumppoint, BORDER, side, (own, other))[-2][1]
        return re.findall(r"is identified as (\w+)", letter)

    scanning = "side Tsarist\nturn 1\nBayan: scan"  # Asama ends exactly 54 inches from her
    assert (names("Tsarist", scanning, OTHER), names("Nipponese", OTHER, scanning)) == (["Asama"], ["Bayan"])
    assert names("Tsarist", scanning + "; -1", OTHER) == names("Tsarist", OWN.replace("auto", "-"), OTHER) == []


def test_no_players_file_holds_the_seed_and_the_last_reveals_all(referee):
    orders = [write(f"{side}.txt", f"side {side}\nalways\nall: auto") for side in ("Tsarist", "Nipponese")]
    referee("report", "game.json", "--out", "post")
    while load_record("game.json").outcome is None:
        referee("turn", "game.json", "--orders", *orders)
    referee("report", "game.json", "--out", "post")
    files = {path.name: path.read_text("utf-8") for path in Path("post").iterdir()}
    assert (len(files), [name for name, text in files.items() if str(2**60) in text]) == (10, [])
    assert "Kagero" not in files["game-tsarist-report-0.txt"] + files["game-tsarist-report-0.html"]
    last = files[f"game-tsarist-report-{len(load_record('game.json').turns) - 1}.txt"]
    assert re.search(r"Turn 1\n.*Kagero \(", last, re.DOTALL)
    assert max(len(line) for line in files["game-tsarist-report-0.txt"].splitlines() if "  " not in line.strip()) <= 72


def test_a_ships_name_stays_text_everywhere(jumppoint):
    name = "<b>=1+1[/x]"
    jumppoint("start", write("odd.toml", BORDER.replace("Bayan", name).replace("Border", name)), "game.json")
    template = jumppoint("report", "game.json", "--side", "Tsarist", "--template")[1]
    orders = write("odd.txt", template.replace(f'"{name}": ...', f'"{name}": +1'))
    for arguments in (
        ["check", "game.json", "--orders", orders],
        ["correct", "game.json", name, "--set", "damage=1", "--note", "<script>"],
        ["turn", "game.json", "--orders", orders, "--moves"],
        ["report", "game.json", "--side", "Tsarist"],
    ):
        assert name in jumppoint(*arguments)[1]
    parser, tags, words = HTMLParser(), set(), []
    parser.handle_starttag = lambda tag, attributes: tags.update(
        [tag, *(v[:5] for k, v in attributes if k in ("src", "href"))]
    )
    parser.handle_data = words.append
    parser.feed(jumppoint("report", "game.json", "--side", "Tsarist", "--html")[1])
    assert (tags & {"b", "script", "link", "http:", "https", "data:"}, name in words) == ({"data:"}, True)


def test_a_reply_may_quote_the_whole_report(referee, jumppoint):
    report = referee("report", "game.json", "--side", "Tsarist").replace("Bayan: ...", "Bayan: +2")
    reply = "On 3 May, the referee wrote:\n" + "".join(f"> {line}\n" for line in report.splitlines())
    astray = write("astray.txt", reply.replace("> Record sheets", "> Variag: +4"))
    assert "a quoted report, and so is not read" in jumppoint("check", "game.json", "--orders", astray)[2]
    assert jumppoint("turn", "game.json", "--orders", write("reply.txt", reply))[::2] == (0, "")
    assert [ships(referee)[name]["speed"] for name in ("Bayan", "Variag")] == [10, 8]
