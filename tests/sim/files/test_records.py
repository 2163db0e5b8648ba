import enum
import hashlib
import json
import typing

import pytest

from sim import Battle, InputError, load_orders, load_record, load_scenario, save_record
from sim.battle.verify import first_difference
from sim.battlespace.events import Modifier
from sim.battlespace.state.scenario import FrameState
from sim.campaigns.assault.events import Party
from sim.campaigns.assault.state import ForceState
from sim.campaigns.linked import LinkedSnapshot
from sim.campaigns.series import SeriesSnapshot
from sim.core.events import event_kinds
from sim.core.scenario import Mine
from sim.core.state import Snapshot
from sim.core.victory import Reward, SideResult
from sim.files.folding import checksum_of, fold_turn
from sim.files.records import Correction, Letter, Post, Undone
from sim.files.writing import OWN, drafting
from sim.fullthrust.state.scenario import GroupState, MissileState
from sim.games import GAMES, game_named, game_of
from sim.ground.profiles.counters.counter import CounterSnapshot, CounterState
from sim.ground.profiles.destiny import ledger as destiny
from sim.ground.profiles.destiny.machine import Condition, MachineState
from sim.ground.profiles.gangs import ledger as gangs
from sim.ground.profiles.gangs.fighter import FighterState
from sim.ground.profiles.strike.element import ElementState
from sim.ground.state.grid import Edge
from sim.ground.state.piece import Repute
from sim.space.scenario import CraftState, NavalSnapshot
from tests.kit import SAMPLES

SAMPLE = SAMPLES / "everything-record-1.json"


def first_event(content, kind):
    return next(event for turn in content["turns"] for event in turn["events"] if event["event"] == kind)


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """The text of a record that today's rules fought."""
    scenario, path = load_scenario(SAMPLES / "everything-1.toml"), tmp_path_factory.mktemp("fresh") / "battle.json"
    battle = Battle(scenario, seed=1, orders=[load_orders(SAMPLES / "everything-orders-1.txt", scenario)])
    battle.run()
    save_record(battle.record, path)
    return path.read_text()


@pytest.fixture
def edited(tmp_path, fresh):
    def load_edited(find, key, value):
        content = json.loads(fresh)
        find(content)[key] = value
        (tmp_path / "edited.json").write_text(json.dumps(content))
        return load_record(tmp_path / "edited.json")

    return load_edited


KINDS_OF_THE_FIRST_FORMAT = 34


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*-record-?.json")), ids=lambda path: path.name)
def test_a_record_of_any_format_opens_whole_and_verifies(tmp_path, sample):
    record = load_record(sample)
    save_record(record, tmp_path / "again.json")
    again, stored = json.loads((tmp_path / "again.json").read_text()), json.loads(sample.read_text())
    for content in (again, stored) if stored["version"] == 1 else ():
        for key in ("version", "checksum", "bots", "is_repeatable"):
            content.pop(key, None)
        content.get("post", {}).pop("named_until", None)
        for state in (state for turn in content["turns"] for state in turn["snapshot"]["units"]):
            state.pop("contact", None)
        for missile in (each for turn in content["turns"] for each in turn["snapshot"].get("missiles", ())):
            missile["aim"] %= 2**KINDS_OF_THE_FIRST_FORMAT  # an aim at fire controls now takes in advanced ones
    assert (again, load_record(tmp_path / "again.json")) == (stored, record)
    difference = first_difference(record)
    is_under_old_rules = record.rules_version < game_of(record.scenario).version
    assert difference is None or (is_under_old_rules and difference.startswith("the rules have changed"))


def test_an_edit_is_not_blamed_on_the_rules(tmp_path):
    (tmp_path / "edited.json").write_text(json.dumps(json.loads(SAMPLE.read_text()) | {"seed": 999}))
    assert first_difference(load_record(SAMPLE)).startswith("the rules have changed")
    assert first_difference(load_record(tmp_path / "edited.json")).startswith("the file has been edited")


def stored_names():
    """Of every event's fields, and of the members of the enums that those and the snapshots hold."""
    for rules in GAMES:
        game_named(rules)
    classes = [
        *event_kinds(),
        *Snapshot.__subclasses__(),
        *NavalSnapshot.__subclasses__(),
        *CraftState.__subclasses__(),
        *(ElementState, Repute, SeriesSnapshot, SideResult, CounterState, LinkedSnapshot, ForceState, Party),
        *(FighterState, MachineState, Condition, Reward, CounterSnapshot),
        *(gangs.Tab, gangs.GangLedger, gangs.GangSnapshot),
        *(destiny.Tab, destiny.Token, destiny.SkirmishLedger, destiny.SkirmishSnapshot),
        *(FrameState, GroupState, MissileState, Mine),
        Correction,
        Letter,
        Undone,
        Post,
    ]
    fields = [(kind, name, hint) for kind in classes for name, hint in typing.get_type_hints(kind).items()]
    enums = {hint for _, _, hint in fields if isinstance(hint, enum.EnumType)} | {Modifier, Edge}
    return {f"{kind.__name__}.{name}" for kind, name, _ in fields} | {
        f"{kind.__name__}.{member.name}" for kind in enums for member in kind
    }


def test_no_name_that_format_1_stores_has_gone():
    assert set((SAMPLES / "record-names-1.txt").read_text().split()) - stored_names() == set()
    assert len({kind.__name__ for kind in event_kinds()}) == len(event_kinds())


def test_a_record_needs_no_other_file(tmp_path):
    (tmp_path / "picket.toml").write_text((SAMPLES / "picket-1.toml").read_text())
    scenario = load_scenario(tmp_path / "picket.toml", {"fire": "alternating"})
    battle = Battle(scenario, seed=3, orders=[load_orders(SAMPLES / "picket-orders-1.txt", scenario)])
    battle.run()
    save_record(battle.record, tmp_path / "battle.json")
    (tmp_path / "picket.toml").unlink()
    assert load_record(tmp_path / "battle.json") == battle.record


def test_reformatting_is_no_tampering(tmp_path, fresh):
    text = json.dumps(json.loads(fresh), indent=2, sort_keys=True)
    (tmp_path / "pretty.json").write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())
    assert first_difference(load_record(tmp_path / "pretty.json")) is None


@pytest.mark.parametrize(
    ("find", "key", "value", "difference"),
    [
        (lambda c: c, "seed", 999, "set-up"),
        (lambda c: c["turns"][2]["snapshot"]["units"][0], "damage", 99, "turn 2, Aurora, damage: the record has 99"),
        (lambda c: c["turns"][2]["snapshot"], "dice", [1, 2, 3, 4], "turn 2, dice"),
        (lambda c: c["turns"][2]["orders"], "Aurora", "S2", "turn 2, event"),
        (lambda c: c["turns"][2]["orders"], "Aurora", "dance", 'turn 2: the order for "Aurora"'),
        (lambda c: c["turns"][3], "events", [], "turn 3, event 1"),
        (lambda c: first_event(c, "BeamFired"), "damage", 77, "damage: the record has 77"),
        (lambda c: first_event(c, "BeamFired"), "dice", [7], "dice: the record has (7,)"),
        (lambda c: c["units"][0], "points", 1, "Aurora, points"),
        (lambda c: c["outcome"], "level", "Triumph", "the outcome, level"),
        (lambda c: c["scenario"]["designs"]["monitor"], "thrust", 4, "Monitor, points"),
        (lambda c: c["scenario"], "title", "Another", "checksum"),
    ],
)
def test_verifying_names_the_first_difference(edited, find, key, value, difference):
    assert difference in first_difference(edited(find, key, value))


@pytest.mark.parametrize(
    ("find", "key", "value", "message"),
    [
        (lambda c: c, "version", 3, "upgrade"),
        (lambda c: c, "format", "other", "not a whole record"),
        (lambda c: c, "turns", [], "missing"),
        (lambda c: c, "turns", 3, "damaged"),
        (lambda c: c, "seed", -1, "damaged"),
        (lambda c: c, "seed", "7", "damaged"),
        (lambda c: c, "scenario", [], "expected a table"),
        (lambda c: c["turns"][1]["snapshot"], "units", [], "missing"),
        (lambda c: c["turns"][1]["snapshot"]["units"][0], "course", 13, "damaged"),
        (lambda c: c["turns"][1]["snapshot"]["units"][0], "x", float("nan"), "out of range"),
        (lambda c: c["turns"][1]["snapshot"]["units"][0], "status", "lost", "unknown"),
        (lambda c: first_event(c, "BeamFired"), "target", 7, "no number 7"),
        (lambda c: first_event(c, "BeamFired"), "event", "Nothing", "unknown"),
    ],
)
def test_a_damaged_record_is_refused(edited, find, key, value, message):
    with pytest.raises(InputError, match=message):
        edited(find, key, value)


@pytest.mark.parametrize("text", ["", SAMPLE.read_text()[:5000], "[" * 100_000, "[]"], ids=len)
def test_what_is_no_record_is_refused(tmp_path, text):
    (tmp_path / "file").write_text(text)
    with pytest.raises(InputError, match="not a whole record"):
        load_record(tmp_path / "file")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def interrupted():
        with drafting(tmp_path / "saved", OWN) as draft:
            draft.write_text("new")
            raise KeyboardInterrupt

    (tmp_path / "saved").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_no_two_events_share_a_name():
    names = [kind.__name__ for kind in event_kinds()]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    "content",
    [
        {},
        [[], {"b": 1, "a": ()}],
        {"z": {"y": [1.5, None], "é": "ß"}, "turns": [{"snapshot": {"b": 1, "a": 2}, "events": []}] * 2},
        {"post": {"undone": [{"turn": {"snapshot": {}, "events": [{"b": 0, "a": 0}]}}]}},
    ],
)
def test_a_checksum_is_that_of_the_sorted_json_whether_or_not_its_turns_are_folded(content):
    expected = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    assert checksum_of(content) == checksum_of(json.loads(json.dumps(content), object_hook=fold_turn)) == expected
