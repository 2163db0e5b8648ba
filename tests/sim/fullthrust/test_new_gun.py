"""The documented recipe for a gun, followed on a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
FIRST_LINE = "def _second_edition() -> Iterator[Weapon]:\n"


def test_one_row_is_a_whole_gun(tmp_path):
    for folder in ("sim", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    row = re.search(r"### A gun\n.*?```text\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.S)[1]
    table = tmp_path / "sim" / "fullthrust" / "rules" / "armoury.py"
    table.write_text(table.read_text("utf-8").replace(FIRST_LINE, FIRST_LINE + row), "utf-8")
    assert row in table.read_text("utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/sim/fullthrust/test_house_weapons.py", "-k", "not compiles"],
        cwd=tmp_path,
        env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
