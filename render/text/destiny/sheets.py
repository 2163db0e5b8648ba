"""This module writes a machine's sheet, as it stands."""

from typing import cast

from rich.text import Text

from render.text.ground.story import whereabouts
from render.text.page import line
from render.text.sheet import Gauge, Sheet, Zone, merged, section, standing_of, title_of
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.profiles.destiny.hardware import BANDS, Group
from sim.ground.profiles.destiny.machine import Machine, MachineState
from sim.ground.profiles.destiny.profile import DESTINY
from sim.ground.state.scenario import GroundScenario
from sim.ground.state.snapshots import piece_from


def sheet(record: Record, turn: int, unit: int) -> Sheet:
    state = cast(MachineState, record.turns[turn].snapshot.units[unit])
    machine = cast(Machine, piece_from(DESTINY, cast(GroundScenario, record.scenario), unit, state))
    card, condition = machine.card, state.condition
    hits = {"head hit": condition.head_hits, "gyro hit": condition.gyro_hits, "engine hit": condition.engine_hits}
    facts = (
        f"At {whereabouts(state)}" * state.on_field,
        f"{card.pilot.word.capitalize()} (+{card.pilot.skill}), Edge {card.pilot.edge - condition.edge_spent}",
        f"Movement {machine.movement}{', jumps' * card.can_jump}"
        + f"; heat {state.heat}, dissipating {card.dissipation}" * bool(card.overheat),
        ", ".join(counted(count, noun) for noun, count in hits.items() if count),
    )
    parts: list[Text | Gauge] = [standing_of(record, unit, state), *map(line, filter(None, facts))]
    parts += [section("Armour and structure")]
    parts += [
        Gauge(s.location.word.capitalize(), sum(machine.pips_left(s.location)), s.armour + s.structure)
        for s in card.sections
    ]
    parts += [section("Weapons: damage, heat, and range modifiers")]
    parts += [
        line(_in_words(machine.groups[n])) if n in machine.groups else line((each.name, "strike"))
        for n, each in enumerate(card.groups)
    ]
    damage = [sum(shot.group.damage for shot in machine.volley(far)) for far in BANDS]
    zones = [
        Zone(0, 360, near, far, points) for near, far, points in zip((0, *BANDS), BANDS, damage, strict=False) if points
    ]
    return Sheet(title_of(record, unit), parts, merged(zones), "the damage of its usual volley, without missile dice")


def _in_words(group: Group) -> str:
    missiles = f"+{group.missile_dice}d" * bool(group.missile_dice)
    bands = "/".join("-" if each is None else str(each) for each in group.modifiers)
    return f"{group.name}: {group.damage}{missiles}, {group.heat}, {bands}"
