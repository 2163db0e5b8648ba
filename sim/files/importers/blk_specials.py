"""This module reads the special armour and the cockpit of a .blk craft."""

from sim.battlespace.rules.parts import ArmourType, Cockpit, Kind
from sim.core.entries import Entry
from sim.core.names import listed
from sim.files.importers.blocks import Blocks, as_number, squash
from sim.files.importers.imported import Table

PATCHWORK = 7
SPECIAL_ARMOUR = {
    2: "reactive",
    3: "reflective",
    4: "hardened",
    8: "stealth",
    16: "ferro-lamellor",
    18: "electric discharge",
    22: "stealth",
    23: "anti-penetrative ablation",
    24: "heat-dissipating",
    25: "impact-resistant",
    26: "ballistic-reinforced",
}
"""These are the special armours, by <armor_type>. The other types differ only in weight."""
PLAYED = {squash(each.word) for each in ArmourType}
COCKPITS = (Cockpit.STANDARD, Cockpit.SMALL, Cockpit.COMMAND_CONSOLE, Cockpit.STANDARD)  # the last is primitive


def read_specials(blocks: Blocks, kind: Kind, has_ecm: bool) -> tuple[Table, list[str]]:
    """Return the design's keys for them, and what is unsupported."""
    keys, unsupported = {}, []
    entries = [blocks.word("armor_type")]
    if as_number(entries[0]).value == PATCHWORK:
        entries = [blocks.word(tag) for tag in blocks.found if tag.endswith("armortype") and tag != "armortype"]
    armour, *others = sorted(set(map(_armour_of, entries)) or {""}, reverse=True)
    if others:
        unsupported.append(f"patchwork of {listed(each or 'standard' for each in (armour, *others))} armour")
    elif armour == "stealth" and not has_ecm:
        entries[0].warn("its stealth armour has no ECM suite, and so is played as standard")
    elif squash(armour) in PLAYED:
        keys["armour_type"] = armour
    elif armour:
        unsupported.append(f"{armour} armour")
    number = max(0, blocks.integer("cockpit_type", -1, 1000, default=0))
    if number >= len(COCKPITS) or (COCKPITS[number] and kind != Kind.SQUADRON):
        unsupported.append(f"cockpit type {number}")
    elif COCKPITS[number]:
        keys["cockpit"] = COCKPITS[number].word
    return keys, unsupported


def _armour_of(entry: Entry) -> str:
    """It is given by number or, for one facing, by name."""
    if entry and isinstance(as_number(entry).value, str) and entry.key.lower() != "<armor_type>":
        return next((name for name in SPECIAL_ARMOUR.values() if squash(name) in squash(entry.value)), "")
    return SPECIAL_ARMOUR.get(as_number(entry).integer(-1, 1000, default=0), "")
