"""What a unit's order will come to, in words."""

from collections.abc import Iterator

import attrs
from rich.text import Text

from render.text.page import line
from render.text.styles import style_of
from sim.core.advice import Forecast
from sim.files.records import Record


def outlook(record: Record, forecast: Forecast) -> Iterator[Text]:
    narrator, move = style_of(record.scenario).narrator, forecast.move
    yield from (narrator.sentence(record, attrs.evolve(event, dice=())) for event in forecast.refusals)
    if move is None:
        yield line("She is aboard her carrier when movement ends.")
        return
    yield line(f"She ends at {narrator.whereabouts(forecast.state)}.")
    yield from (line((f"She {words}.", "magenta")) for words in move.dangers)
    yield from (line((f"She {words}.", "yellow")) for words in move.costs)
