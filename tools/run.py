"""jumppoint run"""

from render.text.report import battle_report
from render.text.report_json import battle_json
from sim.files.records import RECORD, Record, write_record
from tools import options
from tools.opening import check_output
from tools.terminal import print_json, print_page
from tools.terms import USUAL_TERMS, Terms


def run(
    scenario: options.ScenarioName,
    /,
    *,
    seed: options.Seed = None,
    terms: Terms = USUAL_TERMS,
    record: options.RecordFile = None,
    moves: options.Moves = False,
    dice: options.Dice = False,
    json: options.Json = False,
) -> None:
    """Fight one battle and print its report."""
    check_output(record, RECORD, scenario, *terms.orders)
    fought = terms.fight(scenario, seed)
    if record is not None:
        write_record(fought, record, RECORD)
    print_record(fought, moves, dice, json)


def print_record(record: Record, moves: bool, dice: bool, json: bool) -> None:
    if json:
        print_json(battle_json(record))
    else:
        print_page(battle_report(record, moves=moves, dice=dice))
