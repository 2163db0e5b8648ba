"""This module reads a stage's victory table, its points, its claims and what ends it."""

from collections.abc import Mapping

from sim.core.entries import Entry
from sim.core.names import fold
from sim.core.objectives import ALL, Award, Fate, Quota, Tally
from sim.core.scenario import MAX_TURNS
from sim.core.victory import MAX_LEVELS, read_victory
from sim.ground.rules.victory import Claim, Demolition, Requirements, Victory
from sim.ground.state.selection import WHO_KEYS, Context
from sim.ground.state.terrain import BUILDINGS, Terrain

VICTORY_KEYS = ("victory", "scoring", "claims", "endings", "last_turn", "multipliers")
RANKS = ("Decisive Victory", "Substantial Victory", "Marginal Victory", "Victory")
MAX_LINES = 100
MAX_POINTS = 1_000_000
FATES = {fate.word: fate for fate in Fate if fate <= Fate.DESTROYED}
STRUCTURES = {terrain.word: terrain for terrain in (Terrain.CONSOLE, Terrain.STATUE, *BUILDINGS)}


def read_terms(table: Mapping[str, Entry], context: Context) -> Victory:
    claims = [each.table(["side", "level", "when"]) for each in table["claims"].items(MAX_LEVELS)]
    levels = [claim["level"].choice({rank: rank for rank in RANKS}) or RANKS[0] for claim in claims]
    ranks = tuple(rank for rank in RANKS if rank in levels)
    victory = read_victory(table["victory"], context.sides, table["sides"])
    if claims and victory.levels:
        table["claims"].refuse("there are both claims and victory levels; keep one way of judging the battle")
    rows = (each.table(["when", "at_end_of_turn"]) for each in table["endings"].items(MAX_LINES))
    endings = [(read_tests(row["when"], context), row["at_end_of_turn"].flag(default=False)) for row in rows]
    return Victory(
        table=victory,
        awards=tuple(_read_award(each, context, victory.scored_for) for each in table["scoring"].items(MAX_LINES)),
        endings=tuple(terms for terms, is_late in endings if not is_late),
        late_endings=tuple(terms for terms, is_late in endings if is_late),
        last_turn=table["last_turn"].integer(1, MAX_TURNS) if table["last_turn"] else None,
        claims=tuple(
            Claim(context.side(claim["side"]), ranks.index(level), read_tests(claim["when"], context))
            for claim, level in zip(claims, levels, strict=True)
        ),
        ranks=ranks,
        multipliers=tuple(
            each.integer(0, 100, default=1) for each in table["multipliers"].table(context.sides).values()
        ),
    )


def _read_award(entry: Entry, context: Context, side: int) -> Award:
    table = entry.table([*WHO_KEYS, "fate", "points", "times_price"])
    points = table["points"].integer(-MAX_POINTS, MAX_POINTS, default=0 if table["times_price"] else None)
    return Award(_read_tally(table, context), side, points, table["times_price"].integer(-100, 100, default=0))


def _read_tally(table: Mapping[str, Entry], context: Context) -> Tally:
    fates = (each.choice(FATES) for each in table["fate"].one_or_more() or [table["fate"]])
    who = context.who(table)
    return Tally(
        tuple(sorted(who.units)), tuple(fate for fate in fates if fate is not None), who.words, who.is_one, who.takes_in
    )


def read_tests(entry: Entry, context: Context) -> Requirements:
    if not entry.value:
        entry.expect('a list of tests, such as [{ side = "Clan", fate = "destroyed", at_least = "all" }]')
    return Requirements(tuple(_read_test(each, context) for each in entry.items(MAX_LINES)))


def _read_test(entry: Entry, context: Context) -> Quota | Demolition:
    if "destroyed" in entry.members():
        terrain = entry.table(["destroyed"])["destroyed"].choice(STRUCTURES)
        if terrain is not None and terrain not in context.structures:
            entry.refuse(f"there is no {terrain.word} for this test to count; add the special rule that places it")
        return Demolition(terrain or Terrain.CONSOLE)
    table = entry.table([*WHO_KEYS, "fate", "at_least", "at_most"])
    tally = _read_tally(table, context)
    everyone, least = len(tally.units), table["at_least"]
    if not everyone:
        entry.refuse(f"there is no {tally.noun} for this test to count")
    is_all = fold(least.value) == "all" if isinstance(least.value, str) else not (least or table["at_most"])
    at_least = everyone if is_all else least.integer(0, MAX_POINTS, default=0)
    at_most = table["at_most"].integer(0, MAX_POINTS, default=everyone)
    return Quota(tally, ALL if at_least == everyone else at_least, ALL if at_most >= everyone else at_most)
