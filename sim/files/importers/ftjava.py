"""This module covers FTJava's XML: a ship, or a game whose players each have a fleet."""

import re

from sim.core.names import counted, listed, quote
from sim.core.problems import Problems, refusal
from sim.core.scenario import MAX_UNITS
from sim.files.importers.elements import Element, read_xml
from sim.files.importers.ftjava_ship import read_ship, texts_of
from sim.files.importers.imported import Imported, as_name
from sim.files.importers.parts import Part, as_key
from sim.files.importers.shipyard import EMPTY_HANGAR, TRAITS, Slip, muster
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH, ROLES

ACCEPTED = "expected a <Ship>, or a <GameEngine> whose <Player>s have ships"


def read_ftjava(text: str, file: str) -> Imported:
    problems = Problems()
    root = read_xml(text, file, problems)
    if root.tag == "ship":
        return muster(file, [("", [read_ship(root, "Ship")])], problems)
    if root.tag not in ("gameengine", "player"):
        raise refusal(f"this is XML, but no FTJava file; {ACCEPTED}", file)
    players = [each for each in (root, *root.each("player")) if any(each.each("ship"))]
    if not players:
        raise refusal(f"there is no ship in it; {ACCEPTED}", file)
    names = [_name(root) or _name(players[0])] if len(players) == 1 else map(_name, players)
    return muster(file, zip(names, map(_read_fleet, players), strict=True), problems)


def _name(element: Element) -> str:
    return as_name(str(Part(element.entry, element.entry.key)["name"].value or ""))


def _read_fleet(player: Element) -> list[Slip]:
    ships, groups = list(player.each("ship")), list(player.each("fightergroup"))
    if max(len(ships), len(groups)) > MAX_UNITS:
        raise refusal(f"a fleet is too large; the limit is {MAX_UNITS:,}", player.entry.file, player.entry.line)
    slips = [read_ship(ship, f"Ship {number}") for number, ship in enumerate(ships, 1)]
    for group in groups:
        _embark(group, slips)
    if others := [each.entry.key for each in player.children if each.tag not in ("ship", "fightergroup", "player")]:
        player.entry.warn(
            f"only ships and fighters are read; left out: {listed(map(quote, list(dict.fromkeys(others))[:9]))}"
        )
    return slips


def _embark(element: Element, slips: list[Slip]) -> None:
    """FTJava keeps a group beside the ships, and not in their prices. Ours starts in the first empty hangar."""
    group = texts_of(element, "a fighter group")
    number = group["Count"].integer(0, 99, default=FULL_STRENGTH)
    if not number:
        return
    if (carrier := next((slip for slip in slips if EMPTY_HANGAR in slip.fittings), None)) is None:
        element.entry.warn(f"a group of {counted(number, 'fighter')} is left out, since no hangar is free for it")
        return
    kind = re.sub(r"(?i)long[ -]range", "longRange", str(group["Type"].value or ""))
    words = [word for word in re.findall(r"\w+", kind) if as_key(word) not in ("standard", "normal", "fighter")]
    role = next((word for word in words if TRAITS.get(as_key(word), 0) & ROLES), "")
    carrier.embark(role, [word for word in words if word != role])
    carrier.unplayed += [f"{pilots} fighters" for pilots in [group.word("PilotQuality", "normal", "average")] if pilots]
    strength = f", with {FULL_STRENGTH} fighters for its {number}" * (number != FULL_STRENGTH)
    element.entry.warn(f"a fighter group is put aboard {quote(carrier.name)}{strength}, and adds to her points")
