"""This module writes a review as one web page, with a map of the orders given and found in each turn that differs."""

from collections.abc import Iterable
from typing import NamedTuple

from render.text.bench.webpage import render_page
from render.text.coach import review as words
from sim.coach.review import Review, TurnReview
from sim.core.advice import Forecast, Spot

WIDTH, HEIGHT, MARGIN = 900, 480, 50
LEAST_SPAN = 12.0  # of the field, that a map shows
BOW = 11
MOST_NAMED = 14


class Mark(NamedTuple):
    name: str
    side: str
    x: float
    y: float


class Track(NamedTuple):
    points: str
    x: float
    y: float
    degrees: int  # of its last course, clockwise from north


class Chart(NamedTuple):
    marks: list[Mark]
    mines: list[Spot]
    given: list[Track]
    found: list[Track]
    has_names: bool


def review_page(review: Review) -> str:
    others = [each for each in review.turns if each.cost and each.turn not in [m.turn for m in review.mistakes]]
    return render_page(
        "coach/review.html",
        review.turns[0].seen.scenario,
        review=review,
        words=words,
        others=others or ([] if review.mistakes else review.turns[:1]),
        chart_of=chart_of,
        size=(WIDTH, HEIGHT),
    )


def chart_of(turn: TurnReview) -> Chart:
    """Lay out what the side could see before a turn, and both ways in which its units might have moved."""
    scenario, snapshot = turn.seen.scenario, turn.seen.snapshot
    moves = {unit: each.move for unit, each in turn.given.items() if each.move}
    spots = {unit: state.spot for unit, state in enumerate(snapshot.units) if state.on_field}
    spots |= {unit: move.path[0] for unit, move in moves.items()}
    paths = [each.move.path for forecasts in (turn.given, turn.found) for each in forecasts.values() if each.move]
    xs, ys = zip(*([*spots.values(), *(spot for path in paths for spot in path)] or [(0.0, 0.0)]), strict=True)
    scale = min(
        (size - 2 * MARGIN) / max(LEAST_SPAN, max(along) - min(along)) for size, along in ((WIDTH, xs), (HEIGHT, ys))
    )
    middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2

    def on_page(spot: Spot) -> Spot:
        return round(WIDTH / 2 + scale * (spot[0] - middle[0]), 1), round(HEIGHT / 2 - scale * (spot[1] - middle[1]), 1)

    def tracks(forecasts: Iterable[Forecast]) -> list[Track]:
        return [
            Track(
                " ".join("{},{}".format(*on_page(spot)) for spot in move.path),
                *on_page(move.path[-1]),
                30 * move.course,
            )
            for move in (each.move for each in forecasts if each.move)
        ]

    marks = [
        Mark(scenario.units[unit].name, scenario.sides[snapshot.units[unit].controller], *on_page(spot))
        for unit, spot in spots.items()
    ]
    mines = [on_page(scenario.spot_of_mine(mine)) for mine in snapshot.live_mines(scenario.mines)]
    return Chart(marks, mines, tracks(turn.given.values()), tracks(turn.found.values()), len(marks) <= MOST_NAMED)
