"""This module covers the clouds that screen launchers lay, and what they do to a line of fire."""

from sim.battlespace.events import ScreenCleared
from sim.battlespace.state.battle import MAX_CLOUDS, BattleState, Screens
from sim.core.dice import roll_2d6
from sim.core.events import emit
from sim.core.rule import rule
from sim.space.craft import Pose
from sim.space.geometry import EDGE, length
from sim.space.hexmove import centre_of

CLEARING_NEED = 7
HALF_A_HEX = 0.5


@rule
def add_screens(screens: Screens, q: int, r: int, count: int) -> None:
    for cloud in screens.clouds[: screens.count]:
        if cloud.q == q and cloud.r == r:
            cloud.screens += count
            return
    if screens.count < MAX_CLOUDS:
        cloud = screens.clouds[screens.count]
        cloud.q, cloud.r, cloud.screens, screens.count = q, r, count, screens.count + 1


@rule
def screen_modifier(screens: Screens, firer: Pose, target: Pose) -> int:
    """Firing into a screened hex, or out of one, is 1 harder, and 1 more for each screen there."""
    modifier = 0
    for cloud in screens.clouds[: screens.count]:
        is_at_an_end = (cloud.q == firer.q and cloud.r == firer.r) or (cloud.q == target.q and cloud.r == target.r)
        modifier += 1 + cloud.screens if is_at_an_end else 0
    return modifier


@rule
def is_screened(screens: Screens, firer: Pose, q: int, r: int) -> bool:
    """A cloud lies between if the line passes within half a hex of its centre."""
    for cloud in screens.clouds[: screens.count]:
        dx, dy = centre_of(q - firer.q, r - firer.r)
        x, y = centre_of(cloud.q - firer.q, cloud.r - firer.r)
        is_between = EDGE < x * dx + y * dy < dx * dx + dy * dy - EDGE
        if is_between and abs(x * dy - y * dx) <= HALF_A_HEX * length(dx, dy) + EDGE:
            return True
    return False


@rule
def clear_screens(battle: BattleState) -> None:
    screens, kept = battle.screens, 0
    for number in range(screens.count):
        cloud, slot = screens.clouds[number], screens.clouds[kept]
        if roll_2d6(battle.dice) >= CLEARING_NEED:
            emit(battle.log, ScreenCleared(cloud.q, cloud.r))
        else:
            slot.q, slot.r, slot.screens, kept = cloud.q, cloud.r, cloud.screens, kept + 1
    screens.count = kept
