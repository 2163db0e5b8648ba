"""What costs a compile, and what the cache keeps."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.compiler.cache import FOLDERS_KEPT, keep_only_the_latest
from sim.compiler.fingerprint import fingerprint

ASK = "from sim.compiler.cache import cache_folder as f; print(f('full-thrust').name, f('battlespace').name)"
NEITHER, FULL_THRUST, BATTLESPACE, BOTH = [False, False], [True, False], [False, True], [True, True]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    shutil.copytree(Path(sim.__file__).parent, folder / "sim")
    return folder, keys_in(folder)


def keys_in(folder):
    return subprocess.run([sys.executable, "-c", ASK], cwd=folder, capture_output=True, check=True).stdout.split()


@pytest.mark.parametrize(
    ("file", "old", "new", "compiles"),
    [
        ("ground/rules/paths.py", "import ", "import  ", NEITHER),
        ("fullthrust/loading/scenario.py", "\n\n\ndef ", "\n\nUNUSED = 1\n\ndef ", NEITHER),
        ("fullthrust/rules/targeting.py", "@rule\n", "# A remark.\n@rule\n", NEITHER),
        ("fullthrust/rules/targeting.py", "Guns cannot hit", "No gun can hit", NEITHER),
        ("fullthrust/rules/targeting.py", "bearing.boxes - battle", "bearing.boxes + battle", FULL_THRUST),
        ("fullthrust/rules/estimates.py", "(7, 14, 23)", "(7, 14, 240)", FULL_THRUST),
        ("fullthrust/captain/intent.py", "    RUN = 3", "    RUN = 30", FULL_THRUST),
        ("battlespace/rules/heat.py", "MOST_OVERBURN = ", "MOST_OVERBURN = 1 + ", BATTLESPACE),
        ("space/sensors.py", "36.0", "136.0", BOTH),
        ("space/craft.py", "    scanners: int = 1", "    scanners: float = 1", BOTH),
        ("compiler/linking.py", "= 1000", "= 999", BOTH),
        ("compiler/progress.py", "= 70", "= 60", NEITHER),
    ],
)
def test_only_a_change_to_what_a_rule_set_compiles_costs_it_a_compile(checkout, file, old, new, compiles):
    folder, before = checkout
    path = folder / "sim" / file
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1) + "\n", "utf-8")
    try:
        assert [was != now for was, now in zip(before, keys_in(folder), strict=True)] == compiles
    finally:
        path.write_text(text, "utf-8")


def test_a_value_that_cannot_be_described_is_not_passed_over():
    with pytest.raises(TypeError, match="would not be noticed"):
        fingerprint([{"range": 12}], "")


def test_the_folders_unused_for_longest_are_removed_and_nothing_else(tmp_path):
    names = [f"{0:016x}", *(f"full-thrust-{age:016x}" for age in range(1, FOLDERS_KEPT + 2))]
    for when, name in enumerate(["notes", *names]):
        (tmp_path / name / "inner").mkdir(parents=True)
        os.utime(tmp_path / name, (when, when))
    keep_only_the_latest(tmp_path / names[1])
    assert {path.name for path in tmp_path.iterdir()} == {"notes", names[1], *names[3:]}
