"""Sides and team-mates in a game by email."""

import json
import re
import shutil
from pathlib import Path

import pytest

from sim import load_record
from tests.kit import SAMPLES
from tests.mailkit import apple, eml, gmail, outlook, thunderbird


class Referee:
    def __init__(self, jumppoint, scenario, *options):
        self.jumppoint, self.count = jumppoint, 0
        self("start", scenario, "g.json", "--seed", 2**60, *options)

    def __call__(self, *arguments):
        status, out, errors = self.jumppoint(*arguments)
        assert status == 0, errors
        return out

    def file(self, content):
        self.count += 1
        path = Path(f"{self.count}.{'eml' if isinstance(content, bytes) else 'txt'}")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def hand_over(self, command, *letters):
        return self(command, "g.json", *(["--orders"] * bool(letters)), *map(self.file, letters))

    def turn(self, *letters):
        return self.hand_over("turn", *letters)

    def check(self, *letters):
        return self.hand_over("check", *letters)

    def refusal(self, *letters):
        """Return why both `check` and `turn` refuse these, leaving the game as it was."""
        before, files = Path("g.json").read_bytes(), list(map(self.file, letters))
        check, turn = (self.jumppoint(command, "g.json", "--orders", *files) for command in ("check", "turn"))
        assert (check, turn[0], Path("g.json").read_bytes()) == (turn, 2, before)
        return turn[2]

    def template(self, side):
        return self("report", "g.json", "--side", side, "--template")

    def stamp(self, side):
        return self.template(side).splitlines()[0]

    @property
    def record(self):
        return load_record("g.json")

    @property
    def orders(self):
        return self.record.turns[-1].orders


@pytest.fixture
def duel(jumppoint):
    return Referee(jumppoint, "iridium-duel")


@pytest.fixture
def iridium(jumppoint):
    return Referee(jumppoint, "age-of-iridium")


def letter(player, text, side="Tsarist"):
    return f"side {side}\n" + f"player {player}\n" * bool(player) + text


@pytest.mark.parametrize("players", [("Anna", "Boris"), ("", "")], ids=["named", "unsigned"])
@pytest.mark.parametrize("word", ["group", "formation"])
def test_a_group_belongs_to_its_player(duel, players, word):
    texts = (f"{word} Van: {ship}\nalways\nVan: {order}" for ship, order in (("Bayan", "+1"), ("Buiny", "+6")))
    duel.turn(*map(letter, players, texts))
    assert duel.orders == {"Bayan": "+1", "Buiny": "+6"}
    if players[0]:
        duel.turn(letter("Anna", "turn 2\nVan: -2"))
        assert duel.orders == {"Bayan": "-2", "Buiny": "+6"}
        assert 'Anna and Boris each have a group "Van"' in duel.refusal(letter("Cyril", "turn 3\nVan: -2"))


def test_two_formations_of_one_name_each_have_their_own_guide(duel):
    goals = (("Anna", "Bayan, Askold", "0,-90"), ("Boris", "Variag, Buiny", "0,90"))
    duel.turn(*(letter(who, f"formation Line: {ships}\nalways\nLine: move to {to}") for who, ships, to in goals))
    assert [duel.orders[name][0] for name in ("Bayan", "Variag")] == ["S", "P"]


def test_a_player_is_known_by_address_and_may_use_a_team_mates_only_group(duel):
    duel.turn(eml(letter("Anna", "group Van: Bayan\nalways\nVariag: +1")), letter("Boris", "always\nVan: +2"))
    told = duel.turn(eml(letter("", "turn 2\nall: -1")))
    assert (duel.orders["Variag"], duel.orders["Bayan"], "Nothing came from Boris." in told) == ("-1", "+2", True)


@pytest.mark.parametrize("subject", ["all", "others"])
@pytest.mark.parametrize("way", [1, -1])
def test_an_order_to_all_leaves_alone_what_a_team_mate_names(duel, subject, way):
    letters = [letter("Anna", f"turn 1\n{subject}: hold fire"), letter("Boris", "turn 1\nBuiny: +2")][::way]
    assert "leaves alone Buiny, which Boris orders" in duel.check(*letters)
    assert "leaves alone Buiny" in duel.turn(*letters)
    assert (duel.orders["Buiny"], duel.orders["Bedovy"]) == ("+2", "hold fire")


def test_it_is_the_same_outside_a_game(duel):
    files = map(duel.file, (letter("Anna", "always\nall: hold fire"), letter("Boris", "turn 1\nBuiny: +2")))
    duel("run", "iridium-duel", "--turns", 2, "--record", "r.json", "--orders", *files)
    assert [turn.orders["Buiny"] for turn in load_record("r.json").turns[1:]] == ["+2", "hold fire"]


def test_lasting_orders_belong_to_their_player(duel):
    duel.turn(letter("Anna", "always\nothers: +1"))
    duel.turn(letter("Boris", "always\nothers: hold fire"))
    assert duel.orders["Bayan"] == "+1; hold fire"
    assert re.search(r"Anna has sent.*others: \+1.*Boris has sent.*others: hold", duel.template("Tsarist"), re.DOTALL)


@pytest.mark.parametrize("standing", ["Bayan when speed > 0: -2", "all when speed > 0: -2"])
def test_a_newer_letters_order_for_this_turn_wins(duel, standing):
    duel.turn(letter("Anna", f"always\n{standing}"))
    newer = f"{duel.stamp('Tsarist')}\n{letter('Anna', 'turn 2')}\nBayan: +4"
    assert f'overrules "{standing}"' in duel.check(newer)
    duel.turn(newer)
    assert duel.orders["Bayan"] == "+4"
    duel.turn()
    assert duel.orders["Bayan"] == "-2"


def test_a_player_whose_order_a_team_mate_replaces_is_told(duel):
    duel.turn(letter("Anna", "turn 3\nBayan: +1"))
    duel.turn(letter("Boris", "turn 3\nBayan: -1"))
    words = "replaces earlier orders for Bayan. They were from Anna."
    assert (words in duel.turn(), words in duel("report", "g.json", "--side", "Tsarist")) == (True, True)
    assert "Anna" not in duel("report", "g.json", "--side", "Nipponese")


def test_emails_count_in_the_order_that_they_were_sent(duel):
    duel.turn(*(eml(letter("", f"turn 1\nBayan: {order}"), minute=minute) for order, minute in (("+4", 30), ("-4", 5))))
    assert duel.orders["Bayan"] == "+4"


def mines(player, count, x):
    return letter(player, f"set-up\n{count} mines from {x},51 to {x},149", "Nipponese")


def laid(referee):
    return [mine.x for mine in referee.record.scenario.mines]


def test_team_mates_mines_add_up_to_the_sides_number(iridium):
    assert "lay 101 between them, and the side has 100" in iridium.refusal(mines("A", 50, 161), mines("B", 51, 165))
    iridium.turn(mines("A", 90, 170), mines("B", 50, 165), mines("A", 50, 161))
    assert sorted(laid(iridium)) == [161] * 50 + [165] * 50


def test_mines_laid_at_the_start_leave_the_rest_to_a_team_mate(jumppoint):
    Path("first.txt").write_text(mines("A", 30, 161))
    game = Referee(jumppoint, "age-of-iridium", "--orders", "first.txt")
    assert "too many mines" in game.refusal(mines("B", 71, 165))
    game.turn(mines("B", 70, 165))
    assert laid(game) == [161] * 30 + [165] * 70


def test_a_set_up_stands_after_a_correction_and_so_does_the_correction(iridium):
    iridium("correct", "g.json", "Buiny", "--set", "speed=3")
    iridium("correct", "g.json", "Mikasa", "--set", "damage=2", "--set", "speed=5")
    set_up = letter("A", "set-up\nMikasa: at 170,60 course 9\nturn 1\nMikasa: -", "Nipponese")
    assert "Mikasa starts at 170,60, on course 9 at speed 5" in iridium.check(set_up)
    iridium.turn(set_up)
    ships = {unit["name"]: unit for unit in json.loads(iridium("replay", "g.json", "--json"))["units"]}
    assert (ships["Mikasa"]["position"], ships["Mikasa"]["damage"], ships["Buiny"]["speed"]) == ([165, 60], 2, 3)
    assert "Verified" in iridium("replay", "g.json", "--verify")


def test_check_confirms_no_set_up_and_no_order_that_is_past(duel):
    duel.turn()
    receipt = duel.check(letter("", "set-up\nBayan: at -1,1\nturn 1\nBayan: +3\nturn 2\nBayan: +1"))
    assert ("starts at" in receipt, "by 3" in receipt, receipt.count("is past")) == (False, False, 2)


def test_one_side_cannot_order_the_other(duel):
    ours, theirs, name = duel.stamp("Tsarist"), duel.stamp("Nipponese"), duel.record.post.game
    strike = letter("Newcomer", "turn 1\nAsama: strike", "Nipponese")
    assert theirs.split()[1] not in duel("report", "g.json", "--side", "Tsarist")
    for forged in (
        f"{ours}\n{strike}",
        f"game {name} turn 1\n{strike}",
        f"{strike}\n\n{gmail(duel.template('Tsarist'))}",
    ):
        assert "not the Nipponese side's" in duel.refusal(forged)
    assert "one side only" in duel.refusal(
        letter("", "turn 1\nBayan: +2\n") + letter("", "turn 1\nAsama: +2", "Nipponese")
    )
    assert "anna@example.org plays for the Tsarist side" in duel.refusal(eml(letter("", "")), eml(strike))
    duel.turn(eml(letter("Anna", "turn 1\nBayan: +1")))
    later = "turn 2\nAsama: strike"
    for forged in (eml(letter("Zoe", later, "Nipponese")), letter("ANNA", later, "Nipponese")):
        assert "plays for the Tsarist side" in duel.refusal(forged)


def test_only_a_file_with_the_sides_stamp_is_told_its_facts(duel):
    duel.turn(letter("Chie", "group Van: Kagero\nalways\nVan: +1", "Nipponese"))
    probe = letter("", "turn 2\nVan: -1\nall: hold fire", "Nipponese")
    receipt = duel.check(probe)
    assert [word for word in ("Kagero", "Asama", "Chie", "ends at") if word in receipt] == []
    assert 'unknown ship "Contact 6"' in duel.refusal(letter("", "turn 2\nContact 6: +1", "Nipponese"))
    assert "Kagero: slow down by 1" in duel.check(f"{duel.stamp('Nipponese')}\n{probe}")
    bare = f"{duel.stamp('Tsarist')}\n{letter('', 'turn 2')}\nBayan: +1\nside Nipponese"
    assert ("Bayan" in duel.check(bare), "Nipponese" in duel.check(bare)) == (True, False)


def test_without_fog_the_enemys_standing_orders_are_still_its_own(jumppoint):
    game = Referee(jumppoint, "iridium-duel", "--set", "fog_of_war=false")
    assert "ends at" in game.check(letter("", "turn 1\nBayan: +1"))
    game.turn(letter("", "always\nVariag: +1"))
    assert "Variag" not in game.check(letter("", "turn 2\nBayan: +1"))


def test_an_order_below_a_signature_is_refused(duel):
    assert ".txt:5: this looks like an order" in duel.refusal(letter("", "turn 1\n-- \nAnna\nVariag: P2 +4"))


def test_last_turns_mail_may_be_quoted_above_or_beneath(duel):
    old = f"{duel.stamp('Tsarist')}\n{letter('', 'turn 1')}\nBayan: S2\nalways\nVariag: hold fire\n"
    duel.turn()
    assert "stamped for turn 1" in duel.refusal(f"Bayan: +1\n\n{gmail(old)}")
    for reply in (f"turn 2\nBayan: +1\n\n{gmail(old)}", f"{gmail(old)}\nturn 2\nBayan: +1"):
        assert "Variag: hold course and speed, fire at the best" in duel.check(reply)


def test_a_game_of_format_1_takes_the_templates_that_it_has_sent(duel):
    shutil.copy(SAMPLES / "post-record-1.json", "g.json")
    sent = (SAMPLES / "post-template-1.txt").read_text()
    duel.turn(eml(f"Bayan: +1\n\n{gmail(sent)}"))
    assert (duel.orders["Bayan"][:2], duel.stamp("Tsarist") != duel.stamp("Nipponese")) == ("+1", True)
    assert "not the Tsarist side's" in duel.refusal(sent.replace("turn 3", "turn 4"))


def test_a_game_of_format_2_knows_its_stamps_and_its_players(duel):
    shutil.copy(SAMPLES / "teams-record-2.json", "g.json")
    sent = (SAMPLES / "teams-template-2.txt").read_text().replace("Variag: ...", "Variag: -1")
    assert "nipponese-1@example.org" in duel.refusal(eml(sent, "nipponese-1@example.org"))
    duel.turn(eml(sent, "tsarist@example.org"))
    assert duel.orders["Variag"].startswith("-1")


def test_four_turns_with_two_players_a_side_from_saved_emails(iridium):
    def report(side):
        return iridium("report", "g.json", "--side", side)

    def anna(text):
        return eml(f"Hi,\n\n{text}\n\nCheers,\nAnna\n\n{gmail(report('Tsarist'))}")

    def boris(text):
        body = f"{text}\n\nRegards\nBoris Ivanov | Accounts\nTel: 020 7946 0018\n\n{outlook(report('Tsarist'))}"
        return eml(body, "Boris <boris@example.org>", "base64", "windows-1252", "html")

    def chie(text):
        body = f"{thunderbird(iridium.template('Nipponese'))}\n{text}\n\n-- \nChie\n"
        return eml(body, "chie@example.org", "8bit", form="flowed")

    def dai(ship, order):
        filled = iridium.template("Nipponese").replace(f"{ship}: ...", f"{ship}: {order}")
        return f"From: Dai <dai@example.org>\n\nFilled in below.\n\nSent from my iPhone\n\n{apple(filled)}"

    iridium.turn(
        anna("player Anna\ngroup Van: Suvorov, Orel\nturn 1\nall: +4\nalways\nothers: auto"),
        boris("group Van: Buiny, Bedovy\nalways\nVan: S1 +1"),
        chie("set-up\n60 mines from 161,51 to 161,149\nalways\nothers: auto"),
        dai("Kagero", "P1").replace("# set-up", "set-up\n> 40 mines from 165,51 to 165,149"),
    )
    assert [iridium.orders[name] for name in ("Suvorov", "Buiny", "Kagero")] == ["+4", "S1 +1", "P1"]
    told = iridium.turn(anna("Van: –2"), chie("Mikasa: hold fire"), dai("Kagero", "S1"))
    assert ("Nothing came from boris@example.org." in told, "no order" in told) == (True, False)
    assert [iridium.orders[name] for name in ("Suvorov", "Buiny", "Kagero")] == ["-2", "S1 +1", "S1"]
    late = boris("Van: P1")
    iridium.turn(anna("Orel: fire at any capital or nearest"), chie("Mikasa: +1"), dai("Kagero", "+2"))
    assert "stamped for turn 3, but the next is turn 4" in iridium.refusal(late)
    iridium.turn(anna("all: hold fire"), boris("Van: P1"), chie("Mikasa: -1"), dai("Kagero", "-2"))
    assert [iridium.orders[name] for name in ("Suvorov", "Buiny", "Kagero")] == ["hold fire", "P1", "-2"]
    assert (len(laid(iridium)), "Verified" in iridium("replay", "g.json", "--verify")) == (100, True)
