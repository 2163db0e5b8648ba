"""This is the `jumppoint review` command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from render.text.coach.review import review_json, review_report
from render.text.webpages import REVIEW_PAGE
from sim.battle.command import find_side
from sim.battle.seeds import pick_seed
from sim.coach.review import review as review_of
from sim.files.writing import write_file
from tools import options
from tools.opening import check_output, open_sound_record
from tools.terminal import print_json, print_page, tell


def review(
    record: options.RecordName,
    /,
    *,
    side: options.Side,
    effort: options.Effort = 1,
    seed: options.SearchSeed = 0,
    report: Annotated[Path | None, Parameter(help="Also write the review, with maps, to this HTML file.")] = None,
    json: options.Json = False,
) -> None:
    """Go through a battle for a side: each turn's chance under the orders given, and under the best found."""
    fought = open_sound_record(record)
    number, turns = find_side(fought.scenario, side), len(fought.turns) - 1
    check_output(report, REVIEW_PAGE, record)
    found = review_of(fought, number, effort, pick_seed(seed), lambda turn: tell(f"Reviewed turn {turn} of {turns}"))
    if json:
        print_json(review_json(found))
    else:
        print_page(review_report(found))
    if report is not None:
        from render.text.coach.webpage import review_page

        write_file(report, REVIEW_PAGE, review_page(found))
