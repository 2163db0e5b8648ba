"""This is the `jumppoint run` command."""

from render.text.report import battle_report
from render.text.report_json import battle_json
from sim.files.records import RECORD, Record, write_record
from tools import options
from tools.battle_options import USUAL_OPTIONS, BattleOptions
from tools.opening import check_output, open_scenario
from tools.terminal import print_json, print_page


def run(
    scenario: options.ScenarioName,
    /,
    *,
    seed: options.Seed = None,
    battle_options: BattleOptions = USUAL_OPTIONS,
    record: options.RecordFile = None,
    moves: options.Moves = False,
    dice: options.Dice = False,
    json: options.Json = False,
) -> None:
    """Fight one battle and print its report."""
    check_output(record, RECORD, scenario, *battle_options.orders)
    begin, _ = battle_options.beginning(open_scenario(scenario, battle_options.settings), seed)
    fought = battle_options.fight(begin)
    if record is not None:
        write_record(fought, record, RECORD)
    print_record(fought, moves, dice, json)


def print_record(record: Record, moves: bool, dice: bool, json: bool) -> None:
    if json:
        print_json(battle_json(record))
    else:
        print_page(battle_report(record, moves=moves, dice=dice))
