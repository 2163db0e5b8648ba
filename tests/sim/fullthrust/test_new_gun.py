"""The documented recipe for a gun, followed on a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
LAST_ROW = "    TROOP_BERTHS = 33\n"


@pytest.mark.parametrize("cases", ["not compiles", pytest.param("compiles", marks=pytest.mark.compiled)])
def test_one_row_is_a_whole_gun(tmp_path, cases):
    for folder in ("sim", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    row = re.search(r"### A gun\n.*?```text\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.S)[1]
    table = tmp_path / "sim" / "fullthrust" / "rules" / "systems.py"
    table.write_text(table.read_text("utf-8").replace(LAST_ROW, LAST_ROW + row), "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/sim/fullthrust/new_gun_cases.py", "-k", cases],
        cwd=tmp_path,
        env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
