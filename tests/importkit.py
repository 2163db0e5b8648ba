"""Small MegaMek files of our own making."""

from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"
needs_samples = pytest.mark.skipif(not (SHARED / "samples").is_dir(), reason="there is no ../shared/samples")

CAPITAL = ("Nose", "Left Front Side", "Right Front Side", "Aft", "Aft Left Side", "Aft Right Side")
LOCATIONS = {
    "Warship": (*CAPITAL, "Left Broadsides", "Right Broadsides"),
    "Jumpship": CAPITAL,
    "SpaceStation": CAPITAL,
    "Aero": ("Nose", "Left Wing", "Right Wing", "Aft"),
}


def blk(kind="Warship", equipment=None, **changes):
    """A block given as None is left out."""
    is_capital = LOCATIONS.get(kind, ())[:6] == CAPITAL
    blocks = {"UnitType": kind, "Name": "Heron", "Model": "II", "type": "IS Level 2", "motion_type": "Aerodyne"}
    blocks |= {"SafeThrust": 3, "heatsinks": 200, "sink_type": 1}
    blocks |= {"armor": [30, 25, 25, 15, 20, 20] if is_capital else [60, 50, 50, 40]}
    places = dict.fromkeys(LOCATIONS.get(kind, ("Nose", "Left Side", "Right Side", "Aft")), ()) | (equipment or {})
    blocks |= {f"{place} Equipment": list(items) for place, items in places.items()}
    blocks |= {"structural_integrity": 40, "crew": 100, "tonnage": "200000.0" if is_capital else "80.0"} | changes
    return "# Made for a test\n" + "".join(
        f"<{tag}>\n" + "".join(f"{line}\n" for line in (v if isinstance(v, list) else [v])) + f"</{tag}>\n\n"
        for tag, v in blocks.items()
        if v is not None
    )


def board(*rows):
    """Each hex is its terrains, or its level and those."""
    hexes = [
        (x, y, *(each if isinstance(each, tuple) else (0, each)))
        for y, row in enumerate(rows, 1)
        for x, each in enumerate(row, 1)
    ]
    lines = [f'hex {x:02}{y:02} {level} "{terrains}" ""\n' for x, y, level, terrains in hexes]
    return f"size {len(rows[0])} {len(rows)}\n" + "".join(lines) + "end\n"


def save(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def duel(first, second, top="", aboard=""):
    """Each of the two is a ship's keys."""
    return f"""rules = "battlespace"
{top}
[[sides]]
name = "Red"
ships = [{{ name = "Ajax", {first}, position = [0, 0], course = 3, speed = 1 }}, {aboard}]
[[sides]]
name = "Blue"
ships = [{{ name = "Hector", {second}, position = [12, 0], course = 9, speed = 1 }}]
"""


def skirmish(sheets, top=""):
    return f"""rules = "alpha-strike"
designs_from = "twilight"
{top}
field.sheets = {sheets}
[[sides]]
name = "Inner Sphere"
deployment = {{ edge = "west" }}
units = [{{ name = "Ortega", design = "VTR-9K Victor" }}]
[[sides]]
name = "Clan"
deployment = {{ edge = "east" }}
units = [{{ name = "Ruk", design = "Ryoken B" }}]
"""
