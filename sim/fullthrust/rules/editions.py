"""This module covers the editions. Each chapter keeps its own differences, as tables with a row for each of these."""

from sim.core.status import Worded


class Edition(Worded):
    SECOND = 0  # with More Thrust
    FLEET_BOOK = 1


TITLES = ("2nd edition", "Fleet Book")
