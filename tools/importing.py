"""This is the `jumppoint import` command."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sim.core.names import listed, quote
from sim.core.problems import refusal
from sim.files.importers import import_file, importer_of
from sim.files.importers.imported import Table, as_toml, kept_apart
from tools import options
from tools.opening import (
    open_each,
)
from tools.terminal import print_json, warn


def import_files(
    *files: Annotated[Path, Parameter(help="ftLibShip .json, FTJava .xml, or MegaMek .blk or .board.")],
    json: options.Json = False,
) -> None:
    """Print other tools' ships and maps as our TOML designs and mapsheets."""
    if not files:
        raise refusal("name a file to import, or several")
    taken: dict[str, Table] = {}
    imports = open_each(files, lambda path: kept_apart(import_file(path), taken))
    if not json:
        _check_one_rule_set(files)
    for imported in imports:
        warn(*imported.warnings)
        for each in imported.summaries if "designs" in imported.tables else ():
            if systems := each["unsupported"]:
                warn(f"{imported.file}: {quote(each['name'])} has unsupported systems: {listed(systems)}")
    if json:
        print_json([summary for imported in imports for summary in imported.summaries])
    else:
        sys.stdout.write(as_toml(imports))


def _check_one_rule_set(files: tuple[Path, ...]) -> None:
    """No scenario could take its designs from a file that mixed them."""
    kinds = {each.rules: each.what for each in map(importer_of, files) if each and each.lends == "designs"}
    if len(kinds) > 1:
        raise refusal(f"{listed(kinds.values())} are for different rules; import each kind into a file of its own")
