"""This module covers the hull track."""

from sim.core.rule import rule
from sim.fullthrust.rules.editions import Edition


@rule
def boxes_in_row(edition: Edition, hull: int, rows: int, number: int) -> int:
    """Spare boxes go in the lower rows in 2nd edition, and in the upper ones in the Fleet Book."""
    has_spare = number < hull % rows if edition == Edition.FLEET_BOOK else number >= rows - hull % rows
    return hull // rows + (1 if has_spare else 0)


@rule
def rows_lost(edition: Edition, hull: int, rows: int, damage: int) -> int:
    """Return the hull rows that are wholly crossed off."""
    end = 0
    for number in range(rows):
        end += boxes_in_row(edition, hull, rows, number)
        if damage < end:
            return number
    return rows


@rule
def crew_left(crew: int, hull: int, damage: int) -> int:
    """The Fleet Book's parties are spaced along the track, with the last in the last box."""
    if crew == 0 or damage >= hull:
        return 0
    return max(1, crew - damage // ((hull + crew - 1) // crew))
