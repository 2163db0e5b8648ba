"""This module says how a unit stands besides its damage, such as its heat, drift and boarders: reading
that, and writing it.
"""

from collections.abc import Mapping
from typing import Any

from sim.battlespace.rules.heat import MOST_OVERBURN
from sim.battlespace.rules.parts import Kind, Place, is_large
from sim.battlespace.state.ship import MAX_FRAMES, Ship
from sim.core.entries import Entry
from sim.core.hexes import STEP_Q, STEP_R, hex_length
from sim.core.rule import NOBODY
from sim.core.scenario import MAX_TURNS
from sim.space.craft import Berth
from sim.space.deployment import MAX_SPEED

MAX_FIGURE = 100_000
STATES = {
    "rolled": "is_rolled",
    "out of control": "is_out_of_control",
    "tumbling": "is_tumbling",
    "shut down": "is_shut_down",
    "charged": "is_charged",
    "launching": "is_launching",
    "foothold": "has_foothold",
}
FIGURES = {
    "boarders": MAX_FIGURE,
    "defenders": MAX_FIGURE,
    "stored_thrust": 5,
    "ready_turn": MAX_TURNS,
}
CONDITION_KEYS = ("condition", "heat", "drift", "boarded_from", "carrier", "still_aboard", *FIGURES)
COURSES = {f"course_{2 * facing + 1}": (STEP_Q[facing], STEP_R[facing]) for facing in range(6)}


def impose(ship: Ship, table: Mapping[str, Entry], friends: Mapping[str, int], enemies: Mapping[str, int]) -> None:
    """Give a unit the condition that its keys state. What it cannot be in is refused through the entry."""
    for each in table["condition"].items(len(STATES)):
        if field := each.choice(STATES):
            setattr(ship, field, True)
    for key, most in FIGURES.items():
        setattr(ship, key, table[key].integer(0, most, default=getattr(ship, key)))
    if table["boarded_from"] or ship.boarders:
        ship.boarded_from = table["boarded_from"].choice(enemies) or 0
    if table["carrier"] or table["still_aboard"] or ship.is_launching:
        ship.carrier = table["carrier"].choice(friends) or 0
        _leave_aboard(ship, table["still_aboard"])
    if table["heat"]:
        _heat(ship, table["heat"])
    if table["drift"]:
        _set_adrift(ship, table["drift"])


def _leave_aboard(ship: Ship, entry: Entry) -> None:
    berths = entry.table(f"fighter_{number + 1}" for number in range(ship.frame_count))
    for frame, given in zip(ship.frames, berths.values(), strict=True):
        if given:
            frame.place = Place.ABOARD
            frame.berth = given.choice({"fighter bay": Berth.FIGHTER_BAY, "craft bay": Berth.CRAFT_BAY}) or Berth(0)
    if not ship.on_field or len({frame.place for frame in ship.frames}) < 2:
        entry.expect('some of the fighters of a squadron on the field, such as { fighter_2 = "fighter bay" }')


def _heat(ship: Ship, entry: Entry) -> None:
    figures = entry.items(MAX_FRAMES) if isinstance(entry.value, list) else [entry] * ship.frame_count
    if is_large(ship.kind) or len(figures) != ship.frame_count:
        entry.expect("a figure for a small craft, or one for each fighter of a squadron")
        return
    for frame, figure in zip(ship.frames, figures, strict=True):
        frame.heat = figure.integer(0, MOST_OVERBURN if ship.kind == Kind.SQUADRON else MAX_FIGURE)
    ship.overburn = max((frame.heat for frame in ship.frames if frame.place == Place.FLYING), default=0)


def _set_adrift(ship: Ship, entry: Entry) -> None:
    hexes, pose = {key: each.integer(0, MAX_SPEED, default=0) for key, each in entry.table(COURSES).items()}, ship.pose
    pose.dq, pose.dr = (sum(count * COURSES[key][axis] for key, count in hexes.items()) for axis in (0, 1))
    if hex_length(pose.dq, pose.dr) != ship.speed:
        entry.refuse(f"this drift is {hex_length(pose.dq, pose.dr)} hexes a turn; expected the same as its speed")


def condition_table(built: Ship, ship: Ship, names: Mapping[int, str]) -> dict[str, Any]:
    """Return the keys that would put a unit in this condition. `names` are those of the units that it may name."""
    frames = [frame for frame in ship.frames if frame.place != Place.LOST]
    table: dict[str, Any] = {
        "condition": [word for word, field in STATES.items() if getattr(ship, field)],
        "heat": [frame.heat for frame in frames] if any(frame.heat for frame in frames) else None,
        "drift": _drift_of(ship) if ship.on_field else None,
        "boarded_from": names.get(ship.boarded_from) if ship.boarders else None,
    }
    if ship.on_field and ship.carrier != NOBODY:
        table["carrier"] = names[ship.carrier]
        table["still_aboard"] = {
            f"fighter_{number}": frame.berth.name.lower().replace("_", " ")
            for number, frame in enumerate(frames, 1)
            if frame.place == Place.ABOARD
        }
    figures = {key: getattr(ship, key) for key in FIGURES if getattr(ship, key) != getattr(built, key)}
    return {key: value for key, value in table.items() if value} | figures


def _drift_of(ship: Ship) -> dict[str, int]:
    """Split its velocity between two neighbouring courses, unless it goes the way that it faces."""
    pose, keys = ship.pose, list(COURSES)
    for first in (pose.facing, *range(6)):
        second = (first + 1) % 6
        for along in range(ship.speed, -1, -1):
            rest = ship.speed - along
            if (pose.dq, pose.dr) == tuple(along * step[first] + rest * step[second] for step in (STEP_Q, STEP_R)):
                drift = {key: count for key, count in ((keys[first], along), (keys[second], rest)) if count}
                return {} if drift.keys() <= {keys[pose.facing]} else drift
    return {}
