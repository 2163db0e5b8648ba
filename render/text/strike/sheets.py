"""This module writes a unit's Alpha Strike card, as it stands."""

from collections.abc import Iterator
from typing import cast

from rich.text import Text

from render.text.ground.story import whereabouts
from render.text.names import unit_name
from render.text.page import joined, line
from render.text.sheet import Gauge, Sheet, Zone, section, standing_of, title_of
from render.text.strike.briefing import damage_in_words, move_in_words
from sim.core.names import counted, with_counts
from sim.files.records import Record
from sim.ground.profiles.strike.cards import ALTITUDES, StrikeCard
from sim.ground.profiles.strike.element import BANDS, SHUTDOWN, ElementState, figures_of
from sim.ground.state.scenario import GroundScenario


def sheet(record: Record, turn: int, unit: int) -> Sheet:
    scenario, state = cast(GroundScenario, record.scenario), cast(ElementState, record.turns[turn].snapshot.units[unit])
    card, formation = cast(StrikeCard, scenario.cards[unit]), scenario.start_of(unit).formation
    figures = figures_of(card, state.criticals, state.ammunition == 0)
    move, damage = move_in_words(card, figures.move, figures.jump), damage_in_words(card, figures.damage)
    printed = move_in_words(card, card.move, card.jump), damage_in_words(card, card.damage)
    parts: list[Text | Gauge] = [
        standing_of(record, unit, state),
        *([line((formation, "dim"))] if formation else []),
        *([line(f"At {whereabouts(state)}")] if state.on_field else []),
        line(f"Skill {card.skill}", (f" ({card.skills})" * ("/" in card.skills), "dim"), f", size {card.size}"),
        line("Move ", _now_and_was(move, printed[0]), f", target modifier {figures.tmm}" * (not card.is_flying)),
        line("Damage ", _now_and_was(damage, printed[1]), f", overheat {card.overheat}" * bool(card.overheat)),
        *([Gauge("Armour", max(0, card.armour - state.damage), card.armour)] if card.armour else []),
        Gauge("Structure", min(card.structure, card.hull - state.damage), card.structure),
        *([line(("Specials ", "dim"), ", ".join(card.printed_specials))] if card.printed_specials else []),
    ]
    if notes := [*_condition(card, state), *_honour(record, turn, unit, state)]:
        parts += [section("Condition"), *notes]
    nears = (0, *BANDS)
    zones = [Zone(0, 360, nears[n], BANDS[n], value) for n, value in enumerate(figures.damage) if value]
    return Sheet(title_of(record, unit), parts, [] if card.is_flying else zones, "its damage at each range")


def _now_and_was(now: str, was: str) -> Text:
    return Text(now) if now == was else line((now, "yellow"), " ", (was, "dim strike"))


def _condition(card: StrikeCard, state: ElementState) -> Iterator[Text]:
    altitude = card.altitude + state.climbed
    notes = (
        ", ".join(with_counts(f"{hit.word} hit" for hit in state.criticals)),
        "Shut down" if state.heat == SHUTDOWN else f"Heat {state.heat}" if state.heat else "",
        "Crew stunned" if state.is_stunned else "",
        "Tagged by Narc" if state.has_beacon else "",
        "Short of ammunition" if state.ammunition == 0 else "",
    )
    yield from (line((note[0].upper() + note[1:], "yellow")) for note in notes if note)
    facts = (
        f"Ammunition for {counted(state.ammunition, 'attack')}" if state.ammunition else "",
        f"At {ALTITUDES[altitude]} altitude" if card.is_flying and altitude in range(len(ALTITUDES)) else "",
        counted(card.bombs - state.bombs_dropped, "bomb") if card.bombs else "",
        "Searchlight" if card.has_searchlight else "",
    )
    yield from map(line, filter(None, facts))


def _honour(record: Record, turn: int, unit: int, state: ElementState) -> Iterator[Text]:
    states, repute = cast(list[ElementState], record.turns[turn].snapshot.units), state.repute
    if state.carrier is not None:
        yield line("Riding on ", unit_name(record.scenario, state.carrier))
    foes = [
        unit_name(record.scenario, number)
        for number, other in enumerate(states)
        if repute.duel is not None and other.repute.duel == repute.duel and other.controller != state.controller
    ]
    if foes:
        yield line("In a duel with ", joined(foes))
    if repute.dezgra:
        yield line(counted(repute.dezgra, "Dezgra Point"))
    if repute.is_fair_game:
        yield line(("Fair game: no duel protects it", "yellow"))
