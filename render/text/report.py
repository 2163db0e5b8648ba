"""This module writes the report of one battle, from its record alone."""

from rich.text import Text

from render.text.names import force_in_words, level_in_words, side_name, unit_name
from render.text.naval.objectives import objectives_table
from render.text.page import Page, columns, figure, heading, line
from render.text.styles import style_of
from sim.battle.seen import is_out_of_sight, is_veiled
from sim.core.events import Destroyed, Withdrew
from sim.core.names import counted, listed
from sim.core.state import UnitState
from sim.core.status import Status
from sim.core.victory import BOTH, NO_VICTORY, Outcome
from sim.files.records import Record
from sim.space.events import JumpedOut
from sim.space.scenario import CraftState

DEPARTURES = (Destroyed, JumpedOut, Withdrew)


def battle_report(record: Record, *, moves: bool = False, dice: bool = False) -> Page:
    scenario = record.scenario
    page = [line((scenario.title, "bold"), seed_in_words(record))]
    for side, commander in enumerate(record.commanders):
        units = [unit for unit in record.units if unit.side == side]
        force = force_in_words(scenario, units)
        page.append(line(side_name(scenario, side), f": {force}, under {commander}", indent=2))
    for number in range(len(record.turns)):
        story = style_of(scenario).narrator.narrate(record, number, moves or dice, dice)
        story += undoings(record, number)
        if story or number:
            page += heading(f"Turn {number}" if number else "Set-up") + story
    return [*page, *fates(record), *objectives_table(record), *rewards(record), Text(), verdict(record)]


def seed_in_words(record: Record) -> str:
    """Return what follows a title or a turn."""
    return "" if record.public_seed is None else f", seed {record.public_seed}"


def undoings(record: Record, turn: int) -> Page:
    undone = [each for each in record.post.undone if each.turn.snapshot.turn == turn] if record.post else []
    words = "The referee undid this turn" + (", and it was played again." if turn < len(record.turns) else ".")
    return [line((words, "yellow"), f" {each.note}".rstrip(), indent=2) for each in undone]


def looks(record: Record) -> Page:
    turns = [str(each) for each in dict.fromkeys(record.post.looks if record.post else ())]
    words = f"The referee looked at the true state after turn{'s' * (len(turns) > 1)} {listed(turns)}."
    return [line((words, "yellow"), indent=2)] if turns else []


def fates(record: Record) -> Page:
    sides, words = enumerate(record.scenario.sides), fates_in_words(record)
    return [row for side, name in sides for row in heading(f"The {name} side") + _fates(record, side, words)]


def fates_in_words(record: Record) -> dict[int, str]:
    """Return what has become of each unit that is in sight."""
    happened = ((number, event) for number, turn in enumerate(record.turns) for event in turn.events)
    gone = {event.ship: number for number, event in happened if isinstance(event, DEPARTURES)}
    return {
        number: "off the board" if record.scenario.is_off_board(number) else _fate(state, gone.get(number))
        for number, state in enumerate(record.turns[-1].snapshot.units)
        if not is_out_of_sight(record, number, state)
    }


def rewards(record: Record) -> Page:
    page = Page()
    for side, result in ((record.outcome and record.outcome.sides) or {}).items():
        if reward := result.reward:
            gains = listed(f"{name} {gain}" for name, gain in reward.experience.items())
            rested = f" {listed(reward.recovered)} recovered." if reward.recovered else ""
            page.append(line(f"{side}: {reward.reputation:+} Reputation. Experience: {gains}.{rested}", indent=2))
    return heading("Rewards") + page if page else []


def score_in_words(record: Record, outcome: Outcome) -> str:
    """In a contest, and in space among more than two sides, each side has its own score."""
    stages = getattr(record.scenario, "stages", None)
    if not (outcome.sides and (stages is None or any(stage.victory.is_contest for stage in stages))):
        return figure(outcome.score)
    sides = outcome.sides.items() if stages else sorted(outcome.sides.items(), key=lambda each: -each[1].score)
    return ", ".join(f"{side} {figure(each.score)}" for side, each in sides)


def standing_in_words(standing: Outcome) -> str:
    """A level that does not say whose it is would mislead the side that is behind."""
    if standing.winner == BOTH or level_in_words(standing) == standing.level:
        return level_in_words(standing)
    return f"{standing.winner} leads"


def verdict(record: Record) -> Text:
    turns, outcome = len(record.turns) - 1, record.outcome
    if outcome is None:
        return line((f"Stopped after turn {turns}.", "bold"), " The battle is not over.")
    claims = [
        f" The {side} side claims a {result.level}."
        for side, result in (outcome.sides or {}).items()
        if result.level not in (outcome.level, NO_VICTORY)
    ]
    ending = f" after {counted(turns, 'turn')}: {outcome.reason}. Score {score_in_words(record, outcome)}."
    return line((level_in_words(outcome), "bold"), ending, *claims)


def _fates(record: Record, side: int, words: dict[int, str]) -> Page:
    style, states = style_of(record.scenario), record.turns[-1].snapshot.units
    rows = [
        (
            unit_name(record.scenario, number),
            unit.kind if unit.fighters and "," in unit.design else unit.design,  # a mixed squadron's would not fit
            str(unit.points),
            "-"
            if state.status == Status.DESTROYED or is_veiled(record, -1, number)
            else f"{unit.hull - state.damage}/{unit.hull}",
            words[number],
            style.narrator.whereabouts(state) if state.on_field else _berth(record, state),
        )
        for number, (unit, state) in enumerate(zip(record.units, states, strict=True))
        if unit.side == side and number in words
    ]
    return columns(
        (record.scenario.vocabulary.noun.capitalize(), "Design", "Points", "Hull", "Fate", ""), rows, "<<>><<"
    )


def _berth(record: Record, state: UnitState) -> str:
    carrier: int | None = getattr(state, "carrier", None)
    return f"by {record.units[carrier].name}" if carrier is not None and state.status == Status.CARRIED else ""


def _fate(state: UnitState, gone_on: int | None) -> str:
    if state.on_field or state.status in (Status.WAITING, Status.CARRIED, Status.ACTIVE):
        return state.word
    if gone_on is None:
        return f"{state.word} with her carrier" if isinstance(state, CraftState) else state.word
    word = "captured, and taken away" if state.status == Status.CAPTURED else state.word
    return f"{word} on turn {gone_on}" if gone_on else f"{word} at set-up"
