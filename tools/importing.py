"""This is the `jumppoint import` command."""

import itertools
import os
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sim.core.names import listed, quote
from sim.core.problems import refusal
from sim.files.importers import import_file, importer_of
from sim.files.importers.imported import Table, as_toml, kept_apart
from tools import options
from tools.opening import open_each
from tools.terminal import print_json, tell, warn

MAX_FILES = 5000


def import_files(
    *files: Annotated[Path, Parameter(help="ftLibShip .json, FTJava .xml, MegaMek .blk or .board, or folders.")],
    json: options.Json = False,
) -> None:
    """Print other tools' ships and maps as our TOML designs and mapsheets."""
    if not files:
        raise refusal("name a file to import, or several")
    taken: dict[str, Table] = {}
    has_folders, files = any(map(os.path.isdir, files)), tuple(each for path in files for each in _files_in(path))
    imports = open_each(files, lambda path: kept_apart(import_file(path), taken))
    if not json:
        _check_one_rule_set(files)
    for imported in imports:
        warn(*imported.warnings)
        for each in imported.summaries if "designs" in imported.tables else ():
            if systems := each["unsupported"]:
                warn(f"{imported.file}: {quote(each['name'])} has unsupported systems: {listed(systems)}")
    if has_folders:
        summaries = [summary for imported in imports for summary in imported.summaries]
        whole = sum(not each["unsupported"] for each in summaries)
        tell(f"{whole:,} of {len(summaries):,} have nothing unsupported ({whole / len(summaries):.1%}).")
    if json:
        print_json([summary for imported in imports for summary in imported.summaries])
    else:
        sys.stdout.write(as_toml(imports))


def _files_in(path: Path) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112, since Path's raises for too long a name
        return [path]
    found = (each for each in path.rglob("*") if importer_of(each) and not each.name.startswith("."))
    files = sorted(itertools.islice(found, MAX_FILES + 1))
    if not 0 < len(files) <= MAX_FILES:
        raise refusal(f"expected the folder to have from 1 to {MAX_FILES:,} files that can be imported", str(path))
    return files


def _check_one_rule_set(files: tuple[Path, ...]) -> None:
    """No scenario could take its designs from a file that mixed them."""
    kinds = {each.rules: each.what for each in map(importer_of, files) if each and each.lends == "designs"}
    if len(kinds) > 1:
        raise refusal(f"{listed(kinds.values())} are for different rules; import each kind into a file of its own")
