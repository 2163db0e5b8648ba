"""This module holds the jumppoint command. Exit status: 0 done, 1 a failed verification or battle, 2 bad input."""

import importlib.metadata
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, MissingArgumentError, Parameter, UnusedCliTokensError

from sim import InputError
from sim.core.names import quote, straighten
from sim.files.pitting import VERSUS, fleets_in
from tools.terminal import tell, tell_what_is_logged, warned

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

COMMANDS = (
    *("list", "show", "run", "watch", "batch", "compare", "sweep", "odds", "advise", "review", "replay", "clash"),
    *("export", "new", "check", "import", "start", "turn", "report", "correct", "undo", "host", "join"),
)
"""Each is the function of its name in the module of its name, which is imported only if it is run."""
RENAMED = {"list": "listing:listing", "import": "importing:import_files"}


def _app_for(words: Sequence[str]) -> App:
    app = App(
        name="jumppoint",
        help="A space and ground combat simulator: watch a battle, script it, or fight it thousands of times.",
        version=lambda: importlib.metadata.version("jumppoint"),
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for place, name in enumerate([word for word in words[:1] if word in COMMANDS] or COMMANDS):
        app.command(pkgutil.resolve_name(f"tools.{RENAMED.get(name, f'{name}:{name}')}"), name=name, sort_key=place)
    return app


def _with_fleets_joined(arguments: Sequence[str]) -> list[str]:
    """A.json vs B.json is one scenario, with or without quotes round it."""
    words = list(arguments)
    for place in reversed(range(len(words) - 2)):
        if len(three := words[place : place + 3]) == 3 and three[1].lower() in VERSUS and fleets_in(" ".join(three)):
            words[place : place + 3] = [" ".join(three)]
    return words


def _explain(error: CycloptsError, words: Sequence[str]) -> str:
    """Explain the commonest slips, with their cures."""
    if isinstance(error, UnusedCliTokensError) and error.unused_tokens:
        word = error.unused_tokens[0]
        if any(each.lower() in VERSUS for each in words):
            advice = "vs takes a fleet on each side: a .json, .xml, .blk or .toml file, or a folder that is there"
        elif straighten(word).startswith("-"):
            advice = "an option starts with two plain hyphens, which a word processor may have joined"
        elif "=" in word:
            advice = "each KEY=VALUE needs its own --set, and SIDE=NAME follows --bot"
        elif word.lower().endswith(".txt"):
            advice = "order files follow --orders"
        else:
            advice = 'a name with spaces in it needs "quotes"'
        return f"did not expect {quote(word)}; {advice}"
    if isinstance(error, MissingArgumentError) and error.argument and not error.argument.name.startswith("-"):
        greedy = next((word for word in words if word in ("--orders", "--bot")), None)
        advice = f"put it before {greedy}, which takes every word that follows" if greedy else ""
        return f"{error.argument.name} is missing; {advice or f'see `jumppoint {words[0]} --help`'}"
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = _with_fleets_joined(sys.argv[1:] if arguments is None else arguments)
    warned.clear()
    tell_what_is_logged()
    try:
        status = _app_for(words)(words, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (InputError, CycloptsError) as error:
        tell(_explain(error, words) if isinstance(error, CycloptsError) else str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        tell("Interrupted.")
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return PIPE_CLOSED
    return int(status or 0)
