"""jumppoint import"""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sim.core.names import listed, quote
from sim.core.problems import InputError, Problem, refusal
from sim.files.importers import import_file, importer_of
from sim.files.importers.imported import Imported, Table, as_toml, kept_apart
from tools.options import Json
from tools.terminal import print_json, tell


def import_files(
    *files: Annotated[Path, Parameter(help="ftLibShip .json, or MegaMek .blk or .board.")], json: Json = False
) -> None:
    """Print other tools' ships and maps as our TOML designs and mapsheets."""
    imports = _open_all(files)
    if not json:
        _check_one_rule_set(files)
    for imported in imports:
        for warning in imported.warnings:
            tell(f"warning: {warning}")
        for each in imported.summaries if "designs" in imported.tables else ():
            if systems := each["unsupported"]:
                tell(f"warning: {imported.file}: {quote(each['name'])} has unsupported systems: {listed(systems)}")
    if json:
        print_json([summary for imported in imports for summary in imported.summaries])
    else:
        sys.stdout.write(as_toml(imports))


def _open_all(files: tuple[Path, ...]) -> list[Imported]:
    """The faults of all the files are raised together."""
    if not files:
        raise refusal("name a file to import, or several")
    imports = []
    problems: list[Problem] = []
    taken: dict[str, Table] = {}
    for path in files:
        try:
            imports.append(kept_apart(import_file(path), taken))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    return imports


def _check_one_rule_set(files: tuple[Path, ...]) -> None:
    """No scenario could take its designs from a file that mixed them."""
    kinds = {each.rules: each.what for each in map(importer_of, files) if each and each.lends == "designs"}
    if len(kinds) > 1:
        raise refusal(f"{listed(kinds.values())} are for different rules; import each kind into a file of its own")
