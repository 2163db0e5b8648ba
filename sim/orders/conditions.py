"""This module reads what follows "when"."""

import re

from sim.core.conditions import ANY_ENEMY, MAX_CONDITIONS, Condition, Measure, Test
from sim.core.names import fold, quote, suggest
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.orders.names import Names
from sim.orders.syntax import OrderError, split_list

TESTS = {
    "<": Test.BELOW,
    **dict.fromkeys(["<=", "\u2264"], Test.AT_MOST),
    **dict.fromkeys(["=", "=="], Test.EQUAL),
    **dict.fromkeys([">=", "\u2265"], Test.AT_LEAST),
    ">": Test.ABOVE,
}
STATUSES = {status.word: status for status in Status}
FORMS = (
    'expected "SHIP when hull < 50%:", or a condition such as "turn >= 3", "speed > 10", "range < 24", '
    '"range to NAME < 24" or "NAME is struck", with "and" between them'
)

_COMPARED = re.compile(
    r"(.+?) ?([<>=]=?|\u2264|\u2265) ?([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?(%|inches|hexes)?",
    re.I,
)
_RANGE = re.compile(r"range(?: (?:to|from) (.+))?", re.I)
_MEASURED = re.compile(r"(?:(.+?)(?:'s)? )?(hull|speed|turn)", re.I)
_STATUS = re.compile(r"(?:status ?(?:==?|is) ?|(.+) (?:is|has) )?(not )?([a-z]+)", re.I)


def read_conditions(text: str, names: Names) -> tuple[Condition, ...]:
    parts = split_list(text, "and")
    if len(parts) > MAX_CONDITIONS:
        raise OrderError(f"too many conditions; the limit is {MAX_CONDITIONS}")
    return tuple(_read_condition(part, names) for part in parts)


def _read_condition(text: str, names: Names) -> Condition:
    if compared := _COMPARED.fullmatch(text):
        what, test, value = compared[1], TESTS[compared[2]], float(compared[3].replace(",", "."))
        is_share = compared[4] == "%"
        if (found := _RANGE.fullmatch(what)) and not is_share:
            unit = _read_whose(found[1], names)
            return Condition(Measure.RANGE, test, value, NOBODY if unit == ANY_ENEMY else unit)
        if (found := _MEASURED.fullmatch(what)) and is_share == (found[2].lower() == "hull"):
            if value > 100 and is_share:
                raise OrderError(f"hull cannot be {compared[3]}%; expected 0% to 100%, the share still intact")
            return Condition(Measure[found[2].upper()], test, value, _read_whose(found[1], names))
    elif (found := _STATUS.fullmatch(text)) and (found[1] or fold(found[3]) in STATUSES):
        if fold(found[3]) not in STATUSES:
            raise OrderError(f"unknown status {quote(found[3])}; {suggest(found[3], STATUSES)}")
        test = Test.OTHER_THAN if found[2] else Test.EQUAL
        return Condition(Measure.STATUS, test, float(STATUSES[fold(found[3])]), _read_whose(found[1], names))
    raise OrderError(f"cannot read the condition {quote(text)}; {FORMS}")


def _read_whose(name: str | None, names: Names) -> int:
    if name is None:
        return NOBODY
    is_anyone = fold(name) in ("any enemy", "an enemy", "enemy", "nearest", "nearest enemy")
    return ANY_ENEMY if is_anyone and fold(name) not in names.numbers else names.find_any(name)
