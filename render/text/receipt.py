"""This module says what a unit's order will come to, in words."""

from collections.abc import Iterator, Mapping

import attrs
from rich.text import Text

from render.text.names import unit_name
from render.text.order_words import order_in_words
from render.text.page import Page, heading, joined, line
from render.text.styles import style_of
from render.text.telling import some_of
from sim.battle.seen import SeenRecord
from sim.core.advice import Forecast
from sim.core.orders import Fire, Helm, Order
from sim.core.status import Status
from sim.files.records import Record


def outlook(record: Record, forecast: Forecast) -> Iterator[Text]:
    narrator, move = style_of(record.scenario).narrator, forecast.move
    she = record.scenario.vocabulary.wording.she
    yield from (narrator.sentence(record, attrs.evolve(event, dice=())) for event in forecast.refusals)
    if move is None:
        yield line(record.scenario.vocabulary.wording.is_away)
        return
    yield line(f"{she} ends at {narrator.whereabouts(forecast.state)}.")
    yield from (line((f"{she} {words}.", "magenta")) for words in move.dangers)
    yield from (line((f"{she} {words}.", "yellow")) for words in move.costs)
    if forecast.blocked:
        hidden = joined(some_of([unit_name(record.scenario, each) for each in forecast.blocked], "others"))
        yield line(("Terrain will block her fire at ", "yellow"), hidden, (".", "yellow"))


def receipt(seen: SeenRecord, forecasts: Mapping[int, Forecast]) -> Page:
    """Tell what each of a side's ships will do, if the enemy holds its course and speed."""
    scenario = seen.scenario
    page = heading(f"Turn {len(seen.turns)}: what the {scenario.sides[seen.side]} side will do")
    for unit, forecast in forecasts.items():
        page.append(
            line(unit_name(scenario, unit), ": ", order_in_words(scenario, _with_defaults(forecast)), ".", indent=2)
        )
        page += [line(text, indent=4) for text in outlook(seen, forecast)]
    return page


def _with_defaults(forecast: Forecast) -> Order:
    order, is_active = forecast.order, forecast.state.status == Status.ACTIVE
    return attrs.evolve(
        order,
        helm=Helm.PLOTTED if order.helm == Helm.UNSET and forecast.move else order.helm,
        fire=(order.fire or Fire.AT_WILL) if is_active else Fire.UNSET,
    )
