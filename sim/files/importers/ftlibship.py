"""This module covers ftLibShip's JSON: a ship, a fleet of them, or a list of fleets."""

import json

from sim.core.entries import Entry, place_data
from sim.core.names import fold
from sim.core.problems import Problems, refusal
from sim.core.scenario import MAX_UNITS
from sim.files.importers.ftlibship_ship import ShipFile
from sim.files.importers.imported import Imported, Table, as_name, free_name

MAX_SHIPS = 1000
ACCEPTED = "expected a ship with its mass and hull, a fleet with its ships, or a list of fleets"


def read_ftlibship(text: str, file: str) -> Imported:
    problems = Problems()
    designs: dict[str, Table] = {}
    taken: dict[str, Table] = {}
    summaries: list[Table] = []
    fleets: dict[str, list[str]] = {}
    for fleet, entries in _fleets(place_data(_parsed(text, file), file, problems)):
        names = fleets[free_name(fleet, None, dict.fromkeys(map(fold, fleets), "taken"))] = []
        for entry in entries:
            if len(summaries) == MAX_SHIPS:
                raise refusal(f"too many ships; the limit is {MAX_SHIPS:,}", file)
            ship = ShipFile(entry, f"Ship {len(summaries) + 1}")
            names.append(name := free_name(ship.design.name, ship.table, taken))
            if fold(name) not in taken:
                designs[name] = taken[fold(name)] = ship.table
            summaries.append({"name": name} | ship.summary)
    problems.raise_any()
    return Imported(
        file=file,
        tables={"designs": designs},
        summaries=tuple(summaries),
        warnings=tuple(dict.fromkeys(problems.warnings)),
        fleets=fleets,
    )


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
