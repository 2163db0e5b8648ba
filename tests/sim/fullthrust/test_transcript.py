"""A Fleet Book battle under vector movement, as a player reads it. The transcript guards only against change."""

from render.text.orders import read_back
from render.text.report import battle_report
from sim import load_orders, load_record
from tests.kit import SAMPLES


def transcript():
    record = load_record(SAMPLES / "depot-record-1.json")
    plan = load_orders(SAMPLES / "depot-orders-1.txt", record.scenario)
    return "".join(line.plain + "\n" for line in read_back(plan, plan.scenario)[2:] + battle_report(record, moves=True))


def test_the_transcript_has_not_changed():
    assert transcript() == (SAMPLES / "depot-report.txt").read_text("utf-8")
