"""This module covers ftLibShip's JSON: a ship, a fleet of them, or a list of fleets."""

import itertools
import json

from sim.core.entries import Entry, place_data
from sim.core.problems import Problems, refusal
from sim.core.scenario import MAX_UNITS
from sim.files.importers.ftlibship_ship import read_ship
from sim.files.importers.imported import Imported, as_name
from sim.files.importers.shipyard import MAX_SHIPS, muster

ACCEPTED = "expected a ship with its mass and hull, a fleet with its ships, or a list of fleets"


def read_ftlibship(text: str, file: str) -> Imported:
    problems = Problems()
    numbers = itertools.count(1)
    fleets = _fleets(place_data(_parsed(text, file), file, problems))
    slips = ((name, (read_ship(each, f"Ship {next(numbers)}") for each in entries)) for name, entries in fleets)
    return muster(file, slips, problems)


def _parsed(text: str, file: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON ends too soon, as if the file were cut short" if is_cut else "this is not valid JSON"
        raise refusal(f"{cause} ({error.msg}, column {error.colno})", file, error.lineno) from None
    except (RecursionError, ValueError):
        raise refusal("the JSON is nested too deeply, or has a number that is too long", file) from None


def _fleets(file: Entry) -> list[tuple[str, list[Entry]]]:
    """Ships that are listed in no fleet make one with no name."""
    loose: list[Entry] = []
    fleets: list[tuple[str, list[Entry]]] = []
    for entry in file.items(MAX_SHIPS) if isinstance(file.value, list) else [file]:
        members = entry.members() if isinstance(entry.value, dict) else {}
        if "ships" in members:
            name = as_name(str(members["name"].value)) if members.get("name") else ""
            fleets.append((name or f"Fleet {len(fleets) + 1}", members["ships"].items(MAX_UNITS)))
        elif members.keys() & {"mass", "hull"}:
            loose.append(entry)
        else:
            is_record = "format" in members and members["format"].value == "jumppoint record"
            what = "a battle's record, and no ftLibShip file" if is_record else "JSON, but no ftLibShip file"
            raise refusal(f"this is {what}; {ACCEPTED}", file.file)
    if not loose and not any(ships for _, ships in fleets):
        file.problems.raise_any()
        raise refusal(f"there is no ship in it; {ACCEPTED}", file.file)
    return fleets + ([("", loose)] if loose else [])
