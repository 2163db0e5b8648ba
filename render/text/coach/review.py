"""This module writes the coach's review of a battle, in words and as JSON."""

from typing import Any

from render.text.bench.words import signed_span
from render.text.coach.advice import orders_json, reasoning
from render.text.page import Page, columns, heading, line
from sim.coach.review import Review, TurnReview
from sim.core.names import listed

HEADER = ("Turn", "As played", "Best found", "Cost, in points", "95% interval", "Luck")


def side_of(review: Review) -> str:
    return review.turns[0].seen.scenario.sides[review.side]


def review_table(review: Review) -> list[list[str]]:
    return [
        [
            str(each.turn),
            f"{each.played:.0%}",
            f"{each.best:.0%}",
            f"{100 * each.cost:.0f}" if each.cost else "-",
            signed_span(each.interval) if each.cost else "",
            "" if luck is None else f"{round(100 * luck):+}",
        ]
        for each, luck in zip(review.turns, review.luck, strict=True)
    ]


def verdict(review: Review) -> str:
    turns = [str(each.turn) for each in review.mistakes]
    orders = (
        f"The orders that cost most were those of turn{'s' * (len(turns) > 1)} {listed(turns)}."
        if turns
        else "No turn's orders were worse than the best found by more than this review's own noise."
    )
    luck, (low, high) = review.total_luck
    dice = "The dice, with whatever the enemy did that was not expected,"
    if low <= 0 <= high:
        return f"{orders} {dice} made no difference that shows ({signed_span((low, high))} points, at 95%)."
    least, most = sorted((abs(low), abs(high)))
    change = f"{'gave' if luck > 0 else 'cost'} the side {100 * abs(luck):.0f} points of chance"
    return f"{orders} {dice} {change} ({100 * least:.0f} to {100 * most:.0f}, at 95%)."


def cost_in_words(turn: TurnReview) -> str:
    return f"Turn {turn.turn}: a chance of {turn.played:.0%} as played, and {turn.best:.0%} with the best found"


def better_way(turn: TurnReview) -> list[str]:
    return [reasoning(turn.seen.scenario, each.kind, reasons) for each, reasons in turn.squadrons]


def changed_orders(turn: TurnReview) -> list[tuple[str, str, str]]:
    """Return each unit that would have had another order, with the one given and the one found."""
    given, found = (
        orders_json({unit: each.order for unit, each in forecasts.items()}, turn.seen.scenario)
        for forecasts in (turn.given, turn.found)
    )
    return [(name, given[name], text) for name, text in found.items() if text != given[name]]


def review_report(review: Review) -> Page:
    page = [line((review.turns[0].seen.scenario.title, "bold"), f": a review for {side_of(review)}")]
    page += [line("Each chance is judged from what the side then knew, with captains fighting on."), line()]
    page += columns(HEADER, review_table(review), ">" * len(HEADER))
    for turn in review.mistakes:
        page += heading(cost_in_words(turn)) + [line(words, indent=2) for words in better_way(turn)] + [line()]
        page += columns(("", "Given", "Found"), changed_orders(turn), "<<<")
    return [*page, line(), line((verdict(review), "bold"))]


def review_json(review: Review) -> dict[str, Any]:
    turns = [
        {
            "turn": each.turn,
            "played": each.played,
            "best": each.best,
            "interval": each.interval,
            "orders": orders_json({unit: found.order for unit, found in each.found.items()}, each.seen.scenario),
            "luck": luck,
            "play_outs": each.play_outs,
        }
        for each, luck in zip(review.turns, review.luck, strict=True)
    ]
    luck, ends = review.total_luck
    return {
        "side": side_of(review),
        "turns": turns,
        "mistakes": [each.turn for each in review.mistakes],
        "luck": {"value": luck, "interval": ends},
        "verdict": verdict(review),
    }
