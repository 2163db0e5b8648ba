"""This module writes a victory table, for a briefing."""

from render.text.page import Page, columns, figure, line
from sim.core.names import counted
from sim.core.rule import NOBODY
from sim.core.victory import Level, VictoryTable


def levels_table(victory: VictoryTable, sides: tuple[str, ...]) -> Page:
    if not victory.levels:
        return [line("A side that holds the field wins. Otherwise the sign of the score decides.", indent=2)]
    page = columns(("Score", "Level"), [(_figures(level), _name(level, sides)) for level in victory.levels], "><")
    return page + [
        line(f"Holding the field gains the {side} side {counted(shift, 'level')}.", indent=2)
        for side, shift in zip(sides, victory.field_shift, strict=True)
        if shift
    ]


def _name(level: Level, sides: tuple[str, ...]) -> str:
    is_plain = level.winner == NOBODY or sides[level.winner] in level.name
    return level.name if is_plain else f"{level.name} for the {sides[level.winner]} side"


def _figures(level: Level) -> str:
    if level.at_least is not None:
        return f"{figure(level.at_least)} or more"
    return "in between" if level.at_most is None else f"{figure(level.at_most)} or less"
