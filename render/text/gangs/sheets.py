"""This module writes a fighter's card, as it stands."""

from typing import cast

from rich.text import Text

from render.text.gangs.briefing import LABELS, figures_of
from render.text.ground.story import whereabouts
from render.text.page import line
from render.text.sheet import Gauge, Sheet, Zone, section, standing_of, title_of
from sim.core.names import listed
from sim.files.records import Record
from sim.ground.profiles.gangs.figures import NO_SAVE, FighterCard, Weapon
from sim.ground.profiles.gangs.ledger import GangSnapshot
from sim.ground.state.scenario import GroundScenario


def sheet(record: Record, turn: int, unit: int) -> Sheet:
    snapshot = cast(GangSnapshot, record.turns[turn].snapshot)
    card, state = cast(FighterCard, cast(GroundScenario, record.scenario).cards[unit]), snapshot.units[unit]
    hand = [each.word.title() for each in snapshot.ledger.sides[record.units[unit].side].hand]
    wounds, toughness = card.stats.wounds, card.stats.toughness
    parts: list[Text | Gauge] = [standing_of(record, unit, state), *[line(f"At {whereabouts(state)}")] * state.on_field]
    parts += [line(", ".join(f"{label} {figure}" for label, figure in zip(LABELS, figures_of(card), strict=True)))]
    parts += [line(f"Save {card.save}+")] * (card.save < NO_SAVE)
    parts += [
        Gauge("Wounds", max(0, wounds - state.damage), wounds),
        Gauge("Toughness", min(toughness, card.hull - state.damage), toughness),
    ]
    parts += [
        section("Weapons"),
        *(line(_in_words(each), " (empty)" * (n in state.empty)) for n, each in enumerate(card.weapons)),
    ]
    parts += [section("Its gang's tactics cards"), line(listed(hand))] if hand else []
    gun = max(
        (each for n, each in enumerate(card.weapons) if n not in state.empty),
        key=lambda each: each.ranges,
        default=None,
    )
    ends = gun.ranges if gun and gun.ranges[1] and not state.is_down else ()
    needs = [max(2, card.stats.ballistic_skill - each) for each in gun.accuracy] if gun else []
    zones = [Zone(0, 360, near, far, need) for near, far, need in zip((0, *ends), ends, needs, strict=False)]
    return Sheet(title_of(record, unit), parts, zones, "what it needs to hit in the open, with its longest gun")


def _in_words(weapon: Weapon) -> str:
    traits = [*[f"rapid fire {weapon.rapid_fire}"] * bool(weapon.rapid_fire), *sorted(weapon.traits)]
    reach = (
        "{}/{} inches, S {}".format(*weapon.ranges, weapon.strength)
        if weapon.ranges[1]
        else f"melee, S {weapon.strength:+}"
    )
    return ", ".join([f"{weapon.name.capitalize()}: {reach}", f"AP {-weapon.piercing}", f"D {weapon.damage}", *traits])
