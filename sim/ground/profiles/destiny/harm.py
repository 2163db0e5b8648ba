"""This module says what a machine brings to a battle, or a referee corrects: its damage, heat and critical hits."""

from typing import Any

import attrs

from sim.core.entries import Entry
from sim.ground.profiles.destiny.damage import CONSCIOUS_ON
from sim.ground.profiles.destiny.hardware import ARMS, LEG_PAIR, Hardware
from sim.ground.profiles.destiny.machine import Condition, MachineState

HARM_KEYS = ("damage", "heat", "criticals")
MAX_CRITICALS = 100
COUNTED = {
    "gyro": "gyro_hits",
    "engine": "engine_hits",
    "movement": "movement_lost",
    "head": "head_hits",
    "edge": "edge_spent",
}
STATES = {"unconscious": "is_unconscious", "shut down": "is_shut_down"}


def read_harm(card: Hardware, table: dict[str, Entry]) -> dict[str, Any]:
    harm: dict[str, Any] = {"heat": table["heat"].integer(0, 4)} if table["heat"] else {}
    if table["damage"]:
        names = [section.location.word for section in card.sections]
        given = table["damage"].table(names)
        lost = tuple(
            given[name].integer(
                0, s.armour + s.structure - (s.location not in (*ARMS, *LEG_PAIR) and s.structure > 0), default=0
            )
            for name, s in zip(names, card.sections, strict=True)
        )
        pips = tuple((min(n, s.armour), max(0, n - s.armour)) for n, s in zip(lost, card.sections, strict=True))
        harm |= {"damage": sum(lost), "lost": pips if any(lost) else ()}
    return harm | ({"condition": _read_condition(card, table["criticals"])} if table["criticals"] else {})


def _read_condition(card: Hardware, entry: Entry) -> Condition:
    weapons = [f"weapon {number + 1}" for number in range(len(card.groups))]
    given = [each.choice({word: word for word in (*COUNTED, *STATES, *weapons)}) for each in entry.items(MAX_CRITICALS)]
    fields: dict[str, Any] = {field: given.count(word) for word, field in COUNTED.items()}
    fields |= {field: word in given for word, field in STATES.items()}
    if fields["head_hits"] > len(CONSCIOUS_ON):
        entry.refuse(f"so many hits on the head kill a pilot; expected {len(CONSCIOUS_ON)} at most")
    return Condition(tuple(weapons.index(word) for word in given if word and word in weapons), **fields)


def write_harm(card: Hardware, state: MachineState) -> dict[str, Any]:
    condition = attrs.asdict(state.condition)
    criticals = [f"weapon {number + 1}" for number in state.condition.wrecked]
    criticals += [word for word, field in (COUNTED | STATES).items() for _ in range(condition[field])]
    lost = {
        section.location.word: sum(pips) for section, pips in zip(card.sections, state.lost, strict=False) if any(pips)
    }
    return {key: value for key, value in zip(HARM_KEYS, (lost, state.heat, criticals), strict=True) if value}
