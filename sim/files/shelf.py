"""This module finds and opens a scenario's file, and the files that it names."""

import os
from importlib import resources
from pathlib import Path

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, quote, suggest
from sim.core.problems import Problems, refusal
from sim.files.disk import MEGABYTE, read_text
from sim.files.importers import import_file, importer_of
from sim.files.importers.imported import Imported
from sim.files.kinds import is_record
from sim.files.located import read_toml

SHIPPED = Path(str(resources.files("scenarios")))
MAX_DRAWN_ON = 12 * MEGABYTE


def find_file(name: str, shipped: Path, folder: Path) -> Path:
    """A shipped name comes first, so that it means the same in every folder.

    Raise LookupError if there is no such file.
    """
    paths = {fold(path.stem): path for path in sorted(shipped.glob("*.toml"))}
    if fold(name) in paths:
        return paths[fold(name)]
    for candidate in (name, name + ".toml"):
        if name and os.path.exists(folder / candidate) and not os.path.isdir(folder / candidate):  # noqa: PTH110, PTH112
            return folder / candidate
    hint = suggest(name, [path.stem for path in paths.values()])
    raise LookupError(f"{quote(name)} is neither a file nor a shipped name; {hint}")


@attrs.define
class Shelf:
    """A shelf opens the files of one scenario.

    Each counts as often as it is named, or a few small ones could cost hours.
    """

    problems: Problems
    _drawn_on: int = 0

    def scenario(self, path: Path) -> Entry:
        if is_record(path):
            advice = "`replay` and `watch` show it, and `new NAME --from` carries on its survivors"
            raise refusal(f"this is a battle's record, not a scenario; {advice}", str(path))
        if importer := importer_of(path):
            advice = f"name it in one's {importer.lends}_from"
            advice += f", or pit it against another: A{path.suffix} vs B{path.suffix}" * (importer.lends == "designs")
            self.imported(path)  # whose own faults come first
            raise refusal(f"this is {importer.what}, not a scenario; {advice}", str(path))
        return self.ours(path)

    def ours(self, path: Path) -> Entry:
        text = read_text(path)
        if not text.strip():
            raise refusal("the file is empty", str(path))
        self._count(path, len(text))
        return read_toml(text, str(path), self.problems)

    def imported(self, path: Path) -> Imported:
        imported = import_file(path)
        self._count(path, path.stat().st_size)
        return imported

    def _count(self, path: Path, size: int) -> None:
        self._drawn_on += size
        if self._drawn_on > MAX_DRAWN_ON:
            limit = f"the limit is {MAX_DRAWN_ON // MEGABYTE} MB, counting a file each time that it is named"
            raise refusal(f"with this one, the scenario draws on too many files; {limit}", str(path))
