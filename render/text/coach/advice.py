"""This module writes the coach's advice, as an order file and as JSON."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from render.text.post.template import WIDTH
from sim.coach.advice import Advice, Reason
from sim.core.names import counted, listed, printable
from sim.core.orders import Order
from sim.core.scenario import Scenario
from sim.orders.writer import write_name, write_order, write_subject


def advice_file(advice: Advice) -> str:
    scenario, side = advice.scenario, advice.side
    low, high = advice.interval
    chance = (
        f"These orders leave a chance of {advice.chance:.0%} ({low:.0%} to {high:.0%}, at 95%), from "
        f"{counted(advice.play_outs, 'play-out')} in which captains fight on."
    )
    guess = " What the side cannot see is guessed." * scenario.has_secret_units
    lines = [*_comment(chance + guess), f"side {write_name(scenario.sides[side])}", "", f"turn {advice.turn}"]
    squads = [(_with_its_worth(advice, each.kind, reasons), each.units) for each, reasons in advice.squadrons]
    prizes = tuple(unit for unit in advice.orders if scenario.units[unit].side != side)
    for words, units in [*squads, *[("Prizes go as the captain would have them.", prizes)] * bool(prizes)]:
        lines += ["", *_comment(words, "  ")]
        lines += [f"  {write_subject(scenario, side, n)}: {write_order(advice.orders[n], scenario)}" for n in units]
    return "\n".join(lines) + "\n"


def reasoning(scenario: Scenario, kind: str, reasons: Sequence[Reason]) -> str:
    """Say what a squadron is to do, in a sentence for each part of it that has its own tactics."""
    sentences = []
    for reason in reasons:
        names = [scenario.units[unit].name for unit in reason.units]
        subject = f"Each {kind}" if len(reasons) == 1 and len(names) > 1 else listed(names)
        deeds = listed(reason.deeds) or "fight as the captain would, since nothing tried did better"
        sentences.append(f"{subject} {'are' if len(reasons) > 1 and len(names) > 1 else 'is'} to {deeds}.")
    return printable(" ".join(sentences))


def orders_json(orders: Mapping[int, Order], scenario: Scenario) -> dict[str, str]:
    return {scenario.units[unit].name: write_order(order, scenario) for unit, order in orders.items()}


def advice_json(advice: Advice) -> dict[str, Any]:
    scenario = advice.scenario
    return {
        "side": scenario.sides[advice.side],
        "turn": advice.turn,
        "orders": orders_json(advice.orders, scenario),
        "chance": advice.chance,
        "interval": advice.interval,
        "play_outs": advice.play_outs,
        "reasons": {each.kind: _with_its_worth(advice, each.kind, reasons) for each, reasons in advice.squadrons},
    }


def _with_its_worth(advice: Advice, kind: str, reasons: Sequence[Reason]) -> str:
    words, gain = reasoning(advice.scenario, kind, reasons), advice.gains.get(kind)
    if gain is None:
        return words
    if gain.interval()[0] > 0:
        return f"{words} The captain's way would leave only {advice.chance - gain.value:.0%}."
    return f"{words} That did better in the search, but by too little to be sure of."


def _comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")
