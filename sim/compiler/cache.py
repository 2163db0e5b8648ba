"""This module says where compiled rules are kept. Asking does not import Numba."""

import contextlib
import functools
import importlib.metadata
import os
import re
import shutil
import sys
from pathlib import Path

import platformdirs

from sim.compiler.fingerprint import Fingerprint, fingerprint
from sim.core.dice import PLAY_OUT_STREAM, seed_dice
from sim.core.scenario import Scenario
from sim.core.status import Cause, Status
from sim.games import game_of, kernel_of

NUMBAS_TRIED = ("0.68.",)
SWITCH = "JUMPPOINT_PUBLIC_NUMBA"
BEARING_ON_THE_CODE = ("kernel", "linking", "lookups", "packing", "position", "references", "registry")
FOLDERS_KEPT = 8  # enough for both naval games in four installations
OUR_FOLDER = re.compile(r"([a-z-]+-)?[0-9a-f]{16}")


def may_use_numbas_insides() -> bool:
    """They make the rules quicker to compile and to run, but a version that has not been tried may have moved them."""
    return importlib.metadata.version("numba").startswith(NUMBAS_TRIED) and not os.environ.get(SWITCH)


def cache_root() -> Path:
    return platformdirs.user_cache_path("jumppoint")


def cache_folder(rules: str) -> Path:
    return cache_root() / f"{rules}-{_survey(rules).digest}"


def rules_to_compile(rules: str) -> int:
    return _survey(rules).rules


def is_compiled(rules: str) -> bool:
    return any(cache_folder(rules).rglob("*.nbc"))


def must_compile(scenario: Scenario) -> bool:
    """Say whether a search of this scenario would have to wait for its rules."""
    return game_of(scenario).kernel is not None and not is_compiled(scenario.heading.rules)


def keep_only_the_latest(in_use: Path) -> None:
    """Mark a folder as just used, and remove those that have gone unused for longest."""
    with contextlib.suppress(OSError):
        in_use.mkdir(parents=True, exist_ok=True)
        in_use.touch()
        folders = [each for each in in_use.parent.iterdir() if OUR_FOLDER.fullmatch(each.name) and each != in_use]
        for stale in sorted(folders, key=lambda each: each.stat().st_mtime, reverse=True)[FOLDERS_KEPT - 1 :]:
            shutil.rmtree(stale, ignore_errors=True)


@functools.cache
def _survey(rules: str) -> Fingerprint:
    kernel, here = kernel_of(rules), Path(__file__).parent
    compiler = [(here / f"{name}.py").read_text("utf-8") for name in BEARING_ON_THE_CODE]
    numba = f"{importlib.metadata.version('numba')} {may_use_numbas_insides()}"
    context = "\n".join([str(here), sys.version, numba, *compiler])
    steps = kernel.begin, kernel.write_orders, kernel.play_turn, kernel.survey
    named_by_the_loop = seed_dice, PLAY_OUT_STREAM, Status, Cause
    return fingerprint((*steps, *named_by_the_loop), context)
