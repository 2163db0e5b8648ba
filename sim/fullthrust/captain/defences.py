"""This module says when to raise a shroud, to jam, and to spend scatterguns on a ship."""

from collections.abc import Sequence

from sim.core.orders import Draft, Fire, Order, TaskKind, add_task, directs_fire, has_task
from sim.core.rule import NOBODY, rule
from sim.fullthrust.captain.bolts import place_bolts
from sim.fullthrust.captain.intent import Intent
from sim.fullthrust.rules.arcs import arcs_toward
from sim.fullthrust.rules.defence import DEFENCE_RANGE
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.system_names import SCATTERGUNS_SET
from sim.fullthrust.rules.weapons import SHROUD_SCREENS, expected_damage, range_band
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import distance
from sim.space.sight import is_active_enemy

SWERVE = 3.0  # inches by which an enemy may be nearer than it was foreseen
RAID_REACH, ANYWHERE = 42.0, 1000.0
SHARE_OF_THE_FIRE = 0.5  # that a ship in range of an enemy should draw


@rule
def use_the_rest(sight: Sight, ship: Contact, orders: Sequence[Draft], intents: Sequence[Intent]) -> None:
    order = orders[ship.id]
    if ship.armament.bolts > 0:
        place_bolts(sight, ship, orders, intents)
    if ship.armament.scatterguns > 0 and (ship.reach <= DEFENCE_RANGE or not can_be_raided(sight, ship, ANYWHERE)):
        add_task(order, TaskKind.FIRE_WEAPONS, NOBODY, SCATTERGUNS_SET)
    elif ship.has_shroud and not directs_fire(order) and not can_be_raided(sight, ship, 0.0):
        dealt, saved = exchange(sight, ship, intents)
        if SHARE_OF_THE_FIRE * saved > dealt:
            order.fire, order.target = Fire.AT_WILL, NOBODY
            add_task(order, TaskKind.SHROUD, NOBODY, 0)
    if ship.has_ecm and should_jam(sight, ship, order, intents):
        add_task(order, TaskKind.JAM, NOBODY, 0)


@rule
def can_be_raided(sight: Sight, ship: Contact, margin: float) -> bool:
    """Say whether fighters or ordnance could reach her, or come within the margin of that."""
    for enemy in sight.contacts:
        if enemy.present and enemy.is_hostile:
            has_any = enemy.is_fighter_group or enemy.armament.salvo_range > 0 or enemy.armament.missiles > 0
            has_any |= margin > 0 and (enemy.is_veiled or enemy.armament.bolts > 0 or enemy.hangars > 0)
            if has_any and distance(ship, enemy) < RAID_REACH + ship.speed + margin:
                return True
    return False


@rule
def exchange(sight: Sight, ship: Contact, intents: Sequence[Intent]) -> tuple[float, float]:
    """Return the most that she should do to one enemy where she ends, and what a shroud should save her."""
    dealt, hundredths, own = 0.0, 0, intents[ship.id]
    for enemy in sight.contacts:
        if is_active_enemy(enemy):
            lies = intents[enemy.id].path
            dx, dy = lies.x - own.path.x, lies.y - own.path.y
            band = range_band(distance(own.path, lies) - SWERVE)
            arc = arcs_toward(ship.edition, own.course, dx, dy)[0]
            dealt = max(dealt, expected_damage(ship.armament, arc, band, enemy.screens))
            arc = arcs_toward(ship.edition, enemy.course, -dx, -dy)[0]
            bare = expected_damage(enemy.armament, arc, band, ship.screens)
            hundredths += int(100 * (bare - expected_damage(enemy.armament, arc, band, SHROUD_SCREENS)))
    return dealt, hundredths / 100


@rule
def should_jam(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> bool:
    """In 2nd edition it costs only her own scans. The Fleet Book's area ECM costs her fire."""
    if ship.edition == Edition.SECOND:
        return sight.setting.has_fog and not has_task(order, TaskKind.SCAN, NOBODY)
    is_useful = sight.setting.has_fog or can_be_raided(sight, ship, 0.0)
    return ship.has_area_ecm and is_useful and not directs_fire(order) and exchange(sight, ship, intents)[0] == 0
