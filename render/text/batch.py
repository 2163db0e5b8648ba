"""A batch's summary."""

from rich.text import Text

from render.text.names import unit_name
from render.text.page import Page, columns, heading, line
from sim.batch.summary import Summary
from sim.core.names import counted
from sim.core.scenario import Scenario
from sim.core.status import Status

BAR_WIDTH = 30


def batch_report(scenario: Scenario, summary: Summary) -> Page:
    def share(count: int) -> str:
        return f"{count / summary.battles:.1%}" if count else "-"

    def bar(count: int) -> str:
        return "#" * round(BAR_WIDTH * count / summary.battles)

    last = summary.seed + summary.battles - 1
    page = [
        line((scenario.title, "bold"), f": {counted(summary.battles, 'battle')}, seeds {summary.seed} to {last}"),
        line(f"{summary.seconds:.2f} s on the {summary.engine} engine; {summary.mean_turns:.1f} turns a battle"),
    ]
    winners = [
        (winner, f"{count:,}", share(count), "{:.1%} to {:.1%}".format(*summary.intervals[winner]), bar(count))
        for winner, count in summary.winners.items()
        if count or winner in scenario.sides
    ]
    page += heading("Winners") + columns(("Winner", "Battles", "Rate", "95% interval", ""), winners, "<>>><")
    for title, column, counts in (("Victory levels", "Level", summary.levels), ("Endings", "Reason", summary.reasons)):
        rows = [(name, f"{count:,}", share(count), bar(count)) for name, count in counts.items()]
        page += heading(title) + columns((column, "Battles", "Rate", ""), rows, "<>><") if rows else []
    seen = [status.word for status in Status if any(status.word in unit.status for unit in summary.units)]
    fates: list[tuple[str | Text, ...]] = [
        (unit_name(scenario, number), f"{unit.mean_damage:.1f}", *(share(unit.status.get(word, 0)) for word in seen))
        for number, unit in enumerate(summary.units)
    ]
    header = (scenario.vocabulary.noun.capitalize(), "Mean damage", *map(str.capitalize, seen))
    page += heading("Fates") + columns(header, fates, "<" + ">" * (len(header) - 1))
    page += heading("Order lines that never took effect") if summary.unused_orders else []
    return page + [line(f"{each.file}:{each.line}: {each.text}", indent=2) for each in summary.unused_orders]
