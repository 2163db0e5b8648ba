"""A hosted game, through its requests."""

import contextlib
import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.exceptions import HTTPException

from sim import InputError, load_record
from sim.battle.verify import first_difference
from tests.hostkit import AUTO, Host, ask, new_game, state, until
from tests.kit import SAMPLES
from tools.host import seconds_in
from tools.server import limits


def last_orders(host):
    return load_record(host.game).turns[-1].orders


def link_of(host, whose):
    (found,) = (each for each in state(host.referee)["links"] if each["whose"] == whose)
    return f"{host.referee.rpartition('/')[0]}/{found['secret']}", found["digest"]


def test_a_turn_plays_when_all_have_sent_and_orders_can_be_changed_until_then(hosting, jumppoint):
    host = hosting(fog_of_war=True)
    ours, theirs = host.sides
    assert ours.startswith("http://127.0.0.1:")
    assert [state(ours)[key] for key in ("turn", "finished", "waiting_for")] == [0, False, ["Tsarist", "Nipponese"]]
    status, receipt, _ = ask(ours, "orders", "turn 1\nBayan: P1\nVariag: +2")
    assert (status, "Bayan: turn 1 point to port" in receipt, state(theirs)["waiting_for"]) == (
        200,
        True,
        ["Nipponese"],
    )
    assert ask(ours, "orders", "\ufeffSIDE tsarist\r\nturn 1\r\nbayan: S1\r\n")[0] == 200
    assert ask(theirs, "orders", AUTO)[0] == 200
    until(lambda: state(ours)["turn"] == 1)
    assert (last_orders(host)["Bayan"], "Variag" in last_orders(host)) == ("S1", False)
    assert ask(ours, "report")[1] == jumppoint("report", host.game, "--side", "Tsarist")[1]
    status, problem, _ = ask(ours, "orders", "turn 1\nBayan: S1")
    assert (status, "the next is turn 2" in problem) == (400, True)
    status, problem, _ = ask(ours, "orders?turn=1", AUTO)
    assert (status, problem) == (400, "that was for turn 1, but the next is now turn 2\n")
    assert first_difference(load_record(host.game)) is None
    assert host.close() == "Interrupted.\n"


def test_bad_requests_are_refused_and_no_link_reaches_beyond_its_place(hosting):
    host = hosting(fog_of_war=True)
    ours, before = host.sides[0], host.game.read_bytes()
    wrong = ours[:-1] + ("A" if ours[-1] != "A" else "B")
    assert {
        ask(wrong, what, body)[0] for what in ("", "state", "report", "orders", "view") for body in (None, AUTO)
    } == {404}
    for body, cause in [
        ("turn 1\nBayan: warp 9", "orders:2: cannot read"),
        ("side Nipponese\nturn 1\nAsma: P1", "one side only"),
        ("side Tsarist\nalways\nall: -\nside Nipponese\nalways\nall: -", "one side only"),
        (b"\xff\xfe\x00\xd8", "orders"),
        ("set-up\nBayan: at 50,0", "may only start"),
    ]:
        status, problem, _ = ask(ours, "orders", body)
        assert (status, cause in problem, "Asama" in problem) == (400, True, False)
    assert ask(ours, "orders", b"", {"Content-Length": str(limits.MAX_BODY + 1)})[0] == 413
    assert ask(ours, "orders", iter([b"#" * 100_000] * 3))[0] == 413
    assert [
        ask(link, what, {})[0] for link, what in ((ours, "play"), (host.spectator, "look"), (host.referee, "orders"))
    ] == [403] * 3
    assert [ask(host.spectator, what)[0] for what in ("seat", "record")] == [400, 400]
    assert [ask(ours, what)[0] for what in ("place?x=nan&y=1", "moves?unit=Asama")] == [400, 400]
    assert [ask(host.referee, "replace", body)[0] for body in ("[", "[]", {"link": "x"})] == [400] * 3
    assert host.game.read_bytes() == before
    _, page, headers = ask(ours)
    assert ("default-src 'none'" in headers["Content-Security-Policy"], headers["Referrer-Policy"]) == (
        True,
        "no-referrer",
    )
    sent = page + "".join(ask(link, what)[1] for link in (ours, host.spectator) for what in ("state", "view", "report"))
    assert not [link for link in (*host.sides, host.referee) if link.rpartition("/")[2] in sent]
    assert not [name for name in ("Asama", "Kagero") if name in sent + ask(host.referee, "view")[1]]
    assert host.close() == "Interrupted.\n"


def test_an_enemys_orders_and_set_up_tell_nothing_before_the_turn(hosting):
    host, seen = hosting(fog_of_war=True), []
    for orders in (AUTO, "set-up\nAsama: at 60,-20\nalways\nall: S1"):
        assert ask(host.sides[1], "orders", orders)[0] == 200
        seen.append([ask(host.sides[0], what)[1] for what in ("state", "view", "report", "seat")])
        seen[-1] += [ask(host.sides[0], "check", AUTO)[1], ask(host.spectator, "view")[1]]
    assert seen[0] == seen[1]
    ask(host.sides[0], "orders", AUTO)
    until(lambda: state(host.referee)["turn"] == 1)
    assert load_record(host.game).turns[0].snapshot.units[5].y == -20


def test_killed_and_started_again_it_has_the_same_links_orders_and_turn(hosting):
    host = hosting()
    host.play()
    ask(host.sides[0], "orders", "turn 2\nBayan: P1")
    links = host.links
    host.kill()
    host.start()
    assert (host.links, state(host.referee)["turn"], state(host.referee)["waiting_for"]) == (links, 1, ["Nipponese"])
    with ThreadPoolExecutor(4) as pool:
        statuses = [*pool.map(lambda _: ask(host.sides[1], "orders", "turn 2\nAsama: S1")[0], range(4))]
    until(lambda: state(host.referee)["turn"] == 2)
    assert (200 in statuses, set(statuses) <= {200, 400}, len(state(host.referee)["waiting_for"])) == (True, True, 2)
    assert (last_orders(host)["Bayan"][:2], last_orders(host)["Asama"][:2]) == ("P1", "S1")


def test_at_the_deadline_the_late_keep_their_standing_orders_and_bots_play(hosting):
    host = hosting("--deadline", "2s", name="three-way", bots={"Freehold": "cadet"})
    first = load_record(host.game).units[0].name
    assert list(host.links["sides"]) == ["Crown", "Combine"]
    assert ask(host.sides[0], "orders", f"always\n{first}: -; hold fire")[0] == 200
    until(lambda: state(host.referee)["turn"] >= 3)
    record = load_record(host.game)
    assert (record.turns[3].orders[first], record.units[-1].name in record.turns[3].orders) == ("-; hold fire", True)


def test_email_plays_the_same_game_with_the_orders_that_came_by_link(hosting, jumppoint, tmp_path):
    host = hosting()
    ask(host.sides[0], "orders", "turn 1\nBayan: P1")
    (tmp_path / "theirs.txt").write_text("side Nipponese\nturn 1\nAsama: S1")
    assert jumppoint("turn", host.game, "--orders", "theirs.txt")[0] == 0
    assert (state(host.sides[0])["turn"], state(host.sides[0])["has_sent"]) == (1, False)
    assert (last_orders(host)["Bayan"], last_orders(host)["Asama"]) == ("P1", "S1")


def test_the_referee_plays_undoes_looks_corrects_and_changes_links(hosting):
    host = hosting(fog_of_war=True)
    ours = host.sides[0]
    assert [ask(host.referee, "play", {"turn": 0})[0] for _ in range(2)] == [200, 400]
    assert ask(host.referee, "undo", {"note": "<b>oops</b>"})[0] == 200
    assert (state(ours)["turn"], "undid this turn. <b>oops</b>" in ask(ours, "report")[1]) == (0, True)
    correction = {"unit": "Asama", "changes": "damage=3"}
    assert "look at the true state first" in ask(host.referee, "correct", correction)[1]
    ask(host.referee, "look", {})
    assert state(ours)["notices"] == ["The referee looked at the true state after turn 0."]
    edition = state(ours)["edition"]
    assert (ask(host.referee, "correct", correction)[0], "Asama" in ask(host.referee, "view")[1]) == (200, True)
    assert (load_record(host.game).turns[0].snapshot.units[5].damage, state(ours)["edition"]) == (3, edition)

    ask(host.referee, "invite", {"side": "tsarist", "name": "Olga"})
    mate, _ = link_of(host, "Tsarist (Olga)")
    ask(ours, "orders", "turn 1\nall: S2")
    ask(host.referee, "replace", {"link": link_of(host, "Tsarist")[1]})
    assert (ask(ours, "state")[0], len(state(mate)["awaited"])) == (404, 3)
    for link, orders in ((link_of(host, "Tsarist")[0], "turn 1\nall: +1"), (host.sides[1], AUTO)):
        ask(link, "orders", orders)
    assert state(mate)["awaited"] == ["Tsarist (Olga)"]
    ask(mate, "orders", "turn 1\nBuiny: P1")
    until(lambda: state(mate)["turn"] == 1)
    assert (last_orders(host)["Bayan"], last_orders(host)["Buiny"]) == ("+1", "P1")
    assert "Asama" not in ask(host.referee, "view")[1]  # until the next look


def test_a_finished_game_gives_no_link_away_and_its_links_still_work(hosting, tmp_path):
    host = hosting(turn_limit=1, fog_of_war=True)
    host.play()
    old = host.sides[0]
    (tmp_path / "shared.json").write_text(ask(host.spectator, "record")[1])
    texts = host.game.read_text() + (tmp_path / "shared.json").read_text()
    assert not [link for link in (*host.sides, host.referee, host.spectator) if link.rpartition("/")[2] in texts]
    assert (load_record(tmp_path / "shared.json").is_as_saved, "Asama" in ask(host.spectator, "report")[1]) == (
        True,
        True,
    )
    assert ask(old, "orders", AUTO)[:2] == (400, "the battle is over\n")
    host.kill()
    host.start()
    assert [state(link)["finished"] for link in (old, host.sides[0])] == [True, True]


@pytest.mark.parametrize(
    "name", ["trafalgar", "twilight-2", "galtor-2", "conquest-of-huntress", "destiny-skirmish", "bushwhack"]
)
def test_it_serves_every_kind_of_battle(hosting, name):
    host = hosting(name=name)
    host.play()
    view = json.loads(ask(host.sides[0], "view")[1])
    assert (len(view["chart"]["units"]) > 1, len(view["own"]) > 0, ask(host.spectator, "view")[0]) == (True, True, 200)
    assert host.close() == "Interrupted.\n"


def test_connections_past_the_limit_are_turned_away(hosting):
    host = hosting()
    state(host.referee)
    open_ones = [
        socket.create_connection(("127.0.0.1", host.port), timeout=30) for _ in range(limits.MAX_FROM_ONE_ADDRESS + 1)
    ]
    assert open_ones[-1].recv(100).startswith(b"HTTP/1.1 503")
    for each in open_ones:
        each.close()
    until(lambda: ask(host.referee, "state")[0] == 200)


def test_a_ration_runs_out_and_comes_back(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    ration = limits.Ration(3, 2)
    for key in "aaab":
        ration.spend(key)
    with pytest.raises(HTTPException, match="429"):
        ration.spend("a")
    now[0] = 0.5
    ration.spend("a")


@pytest.mark.parametrize(
    ("text", "seconds"), [("90s", 90), ("10 Minutes", 600), ("1h30m", 5400), ("2d", 172800), ("1.5 hrs", 5400)]
)
def test_a_deadline_is_read_as_people_write_it(text, seconds):
    assert seconds_in(text) == seconds


@pytest.mark.parametrize("text", ["10", "0s", "soon", "-1m", "999d", "3 months"])
def test_a_deadline_with_no_sense_is_refused(text):
    with pytest.raises(InputError, match="expected a time with its unit"):
        seconds_in(text)


def test_what_cannot_be_hosted_says_why(jumppoint, tmp_path):
    jumppoint("run", "iridium-duel", "--turns", 1, "--record", "plain.json")
    assert "no game to host" in jumppoint("host", "plain.json")[2]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, message = jumppoint("host", new_game(tmp_path / "game.json"), "--port", taken.getsockname()[1])
    assert (status, "cannot listen there" in message) == (2, True)


def test_the_sample_of_format_2_goes_on_with_its_links_and_the_orders_that_were_sent(tmp_path):
    with contextlib.closing(Host(shutil.copy(SAMPLES / "hosted-record-2.json", tmp_path / "game.json"))) as host:
        assert [link.rpartition("/")[2].rstrip("0") for link in host.sides] == ["sample-link-2", "sample-link-3"]
        assert state(host.spectator)["waiting_for"] == ["Nipponese"]
        assert ask(host.sides[1], "orders", AUTO)[0] == 200
        until(lambda: state(host.spectator)["turn"] == 2)
        assert last_orders(host)["Variag"].startswith("P1 +2")
