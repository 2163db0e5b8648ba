"""This is the `jumppoint watch` command."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from render.text.report import verdict
from render.text.report_json import battle_json
from render.window.command.fixture import Fixture
from render.window.command.saves import BATTLE_IN_PLAY, KeptRecord
from sim import Battle
from sim.batch.background_odds import BackgroundOdds
from sim.battle.command import find_side
from sim.compiler.background import start_compiling
from sim.core.problems import refusal
from sim.files.kinds import is_record
from sim.files.records import Record
from sim.files.scenarios import load_scenario
from tools import options
from tools.battle_options import USUAL_OPTIONS, BattleOptions
from tools.opening import (
    check_output,
    open_scenario,
    open_to_go_on,
)
from tools.terminal import print_json, print_lines, quiet_pygame

USUAL_SCENARIO = "age-of-iridium"


def watch(
    source: Annotated[str | None, Parameter(help="A scenario, by shipped name or path, or a record.")] = None,
    /,
    *,
    command: Annotated[
        tuple[str, ...],
        Parameter(
            help="A side to command; again for each player. With --turns, from after that turn.", show_default=False
        ),
    ] = (),
    seed: options.Seed = None,
    battle_options: BattleOptions = USUAL_OPTIONS,
    record: options.RecordFile = None,
    no_odds: Annotated[bool, options.switch("Do not work out the odds in the background.")] = False,
    json: options.Json = False,
) -> None:
    """Watch or command a battle in a window. With no argument, choose one there."""
    quiet_pygame()
    from render.window.lobby.waiting import WaitingScreen
    from render.window.window import Window, open_display
    from tools.server.launching import Launcher

    open_display()
    fixture, wait, kept = None, None, KeptRecord(record) if record else None

    def kept_fixture(fought: Record) -> Fixture:
        if kept is not None:
            kept.keep(fought)
        return Fixture(fought, keep_in=kept)

    def show(fought: Record) -> None:
        shown = kept_fixture(fought)
        window.show_battle(shown, _sides_to_command(shown, command))

    if source is not None and is_record(Path(source)):
        if (
            battle_options.settings
            or seed is not None
            or (not command and (battle_options.turns, record) != (None, None))
        ):
            raise refusal("a record is shown as it was fought; --turns and --record need --command", source)
        check_output(record, BATTLE_IN_PLAY, source, *battle_options.orders)
        fixture = _stored(Path(source), battle_options, kept)
    elif source is not None or battle_options != USUAL_OPTIONS or json or (command, seed, record) != ((), None, None):
        name = source or USUAL_SCENARIO
        check_output(record, BATTLE_IN_PLAY, name, *battle_options.orders)
        scenario = open_scenario(name, battle_options.settings)
        if [find_side(scenario, each) for each in command]:  # before any file is written
            battle_options = attrs.evolve(battle_options, turns=battle_options.turns or 0)
        begin, has_admiral = battle_options.beginning(scenario, seed)
        if has_admiral:
            wait = scenario, begin, battle_options.turns, show
        else:
            fixture = kept_fixture(battle_options.fight(begin))
    sides = [] if fixture is None else _sides_to_command(fixture, command)
    if wait is not None or not no_odds:  # the odds, a hint or an admiral will soon want the compiled rules
        start_compiling(wait[0] if wait else fixture.record.scenario if fixture else load_scenario(USUAL_SCENARIO))
    with contextlib.closing(BackgroundOdds()) as background_odds, contextlib.closing(Launcher()) as launcher:
        window = Window(fixture, sides, None if no_odds else background_odds, launcher)
        if wait is not None:
            window.show_alone(WaitingScreen(window, *wait))
        window.run()
    if window.viewer is not None:
        _report(window.viewer.fixture, json)


def _sides_to_command(fixture: Fixture, command: Sequence[str]) -> list[int]:
    sides = sorted({find_side(fixture.record.scenario, each) for each in command})
    if sides and fixture.record.outcome is not None:
        raise refusal("the battle is over; expected --turns N, to take over after an earlier turn", "--command")
    return sides


def _stored(path: Path, battle_options: BattleOptions, keep_in: KeptRecord | None) -> Fixture:
    record = open_to_go_on(path, battle_options.orders, battle_options.bots)
    resumed = Battle.resume(record, turn=battle_options.turns).record
    if len(resumed.turns) == len(record.turns):
        return Fixture(record, path, keep_in)
    return Fixture(attrs.evolve(resumed, commanders=record.commanders), None, keep_in)


def _report(fixture: Fixture, json: bool) -> None:
    if json:
        print_json(battle_json(fixture.record))
        return
    seed = fixture.record.public_seed
    print_lines(("" if seed is None else f"Seed {seed}. ") + verdict(fixture.record).plain)
    if fixture.source is not None and fixture.players:
        print_lines(f"It is saved in {fixture.source}")
