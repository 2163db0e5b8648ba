"""This is the `jumppoint report` command."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from render.text.post.dispatch import Dispatch, dispatch_for
from render.text.post.letter import as_letter, is_a_letter
from render.text.post.template import is_untouched
from render.text.report import battle_report
from render.text.webpages import MAX_PAGE, REPORT_PAGE
from sim.battle.command import find_side
from sim.core.problems import refusal
from sim.files.disk import file_word, read_text
from sim.files.records import Record
from sim.files.starter import side_labels
from sim.files.writing import Output, make_folder, why_irreplaceable, write_files
from tools import options
from tools.opening import open_sound_record
from tools.terminal import print_lines, print_page, quiet_pygame, warn

MAP_SIZE = (1440, 900)
LETTER = Output("a side's report", lambda path: is_a_letter(read_text(path, MAX_PAGE)))
TEMPLATE = Output("a template", lambda path: is_untouched(read_text(path)))


def report(
    game: options.GameName,
    /,
    *,
    side: Annotated[
        str | None, Parameter(help="Whose private report. Without it, the referee's, which tells all.")
    ] = None,
    html: Annotated[bool, options.switch("Print it as a web page, with the map.")] = False,
    template: Annotated[bool, options.switch("Print only the next turn's order file.")] = False,
    out: Annotated[Path | None, Parameter(help="Write all three into this folder, for the side or for each.")] = None,
) -> None:
    """Print a side's private report on a game's last turn."""
    if html + template + (out is not None) > 1 or (side is None and (html or template)):
        raise refusal("expected --side SIDE with one of --html and --template, or else --out FOLDER")
    record = open_sound_record(game)
    sides = range(len(record.scenario.sides)) if side is None else [find_side(record.scenario, side)]
    if out is not None:
        print_lines(*(f"Wrote {path}" for path in _write_all(record, list(sides), out, file_word(game.stem))))
    elif side is None:
        print_page(battle_report(record))
    else:
        dispatch = dispatch_for(record, sides[0])
        if template and not dispatch.template:
            raise refusal("the battle is over, so there are no more orders to give", str(game))
        sys.stdout.write(
            _webpage(record, sides[0], dispatch) if html else dispatch.template if template else as_letter(dispatch)
        )


def _webpage(record: Record, side: int, dispatch: Dispatch) -> str:
    quiet_pygame()
    from render.text.post.webpage import as_webpage
    from render.window.export import Studio

    return as_webpage(dispatch, Studio(record, side, MAP_SIZE, is_whole=True).png(len(record.turns) - 1))


def _write_all(record: Record, sides: list[int], folder: Path, game: str) -> list[Path]:
    """A template that somebody has edited is left, since it may hold their orders."""
    turn, files = len(record.turns) - 1, {}
    for side in sides:
        dispatch, stem = dispatch_for(record, side), f"{game or 'game'}-{side_labels(record.scenario)[side]}"
        files[folder / f"{stem}-report-{turn}.txt"] = LETTER, as_letter(dispatch)
        files[folder / f"{stem}-report-{turn}.html"] = REPORT_PAGE, _webpage(record, side, dispatch)
        if dispatch.template and why_irreplaceable(orders := folder / f"{stem}-orders-{turn + 1}.txt", TEMPLATE):
            warn(f"{orders} has been edited, and is kept as it is; the report ends with a fresh template")
        elif dispatch.template:
            files[orders] = TEMPLATE, dispatch.template
    make_folder(folder)
    write_files(files)
    return list(files)
