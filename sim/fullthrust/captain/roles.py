"""This module says what each ship should be doing, and so where it should steer and how fast."""

import math
from collections.abc import Sequence

from sim.core.orders import NO_LIMIT, Helm, Order
from sim.core.rule import NOBODY, row, rule
from sim.core.status import Status
from sim.fullthrust.captain.errands import (
    can_get_away,
    has_errand,
    is_needed_at_the_place,
    make_for_the_place,
    make_for_the_way_out,
    screen,
    threatens,
    way_out,
)
from sim.fullthrust.captain.hazards import count_mines, find_way_round
from sim.fullthrust.captain.intent import Duty, Intent, hull_left, is_armed, set_mark
from sim.fullthrust.rules.arcs import FIRST_ARC, arcs_of
from sim.fullthrust.rules.fighters.traits import INTERCEPTOR, has_trait
from sim.fullthrust.rules.rows import BAND, BANDS
from sim.fullthrust.rules.weapons import expected_damage
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import distance, length
from sim.space.objectives import Aim
from sim.space.patches import nears
from sim.space.sides import is_hostile
from sim.space.sight import is_active, is_active_enemy, nearest_enemy_ship

UNDER_WAY = 4
RUNNING_SPEED = 20
JOINED = 45.0  # inches between the fleets at which firing will begin within a turn
GATHERED = 6.0  # inches from the middle of the fleet
CRIPPLED = 0.3  # share of hull left
OUTGUNNED, UNANSWERED = 2, 1000.0
ORDNANCE_FIREPOWER, BOLT_FIREPOWER, FIGHTER_FIREPOWER = 4.0, 1.0, 0.3
CARRIER_RANGE = 42.0  # at which one lies off while it has fighters
SALVO_STAND_OFF = 20.0
BOLT_BANDS = 1.5  # so as to keep clear of her own bursts
LONGEST_LEAD = 4.0  # turns, in heading off a runner


@rule
def strongest_enemy(sight: Sight) -> float:
    most = 0.0
    for side in range(len(sight.sides)):
        most = max(most, strength(sight, side)) if is_hostile(sight.sides, sight.side, side) else most
    return most


@rule
def strength(sight: Sight, side: int) -> float:
    """By Lanchester's square law, strength is the root of a team's firepower times the damage that it can stand."""
    firepower, hull = 0.0, 0
    for ship in sight.contacts:
        is_a_rumour = sight.field.has_edges and not ship.is_identified  # where one step leaves the battle for good
        if not ship.present or is_a_rumour or is_hostile(sight.sides, side, ship.side):
            continue
        if is_active(ship, ship.side) and is_armed(ship):
            best = 0.0
            for arc in arcs_of(ship.edition):
                best = max(best, expected_damage(ship.armament, arc, 1, 0))
            best += ORDNANCE_FIREPOWER if ship.armament.salvo_range > 0 or ship.armament.missiles > 0 else 0.0
            best += BOLT_FIREPOWER * ship.armament.bolts
            firepower, hull = firepower + best, hull + hull_left(ship) + ship.armour
        elif ship.is_fighter_group:
            firepower += FIGHTER_FIREPOWER * hull_left(ship)
    return math.sqrt(firepower * hull)


@rule
def outranges_the_enemy(sight: Sight) -> bool:
    """However weak it is, a fleet with longer guns and no less thrust can choose its range, and so is not beaten."""
    reach, thrust, their_reach, their_thrust = math.inf, math.inf, 0.0, 0.0
    for ship in sight.contacts:
        if is_active(ship, sight.side):
            reach, thrust = min(reach, ship.reach), min(thrust, ship.thrust)
        elif is_active_enemy(ship):
            has_ordnance = ship.hangars > 0 or ship.armament.salvo_range > 0 or ship.armament.missiles > 0
            their_reach = max(their_reach, math.inf if has_ordnance else ship.reach)
            their_thrust = max(their_thrust, ship.thrust)
    return reach > their_reach and thrust >= their_thrust


@rule
def is_battle_joined(sight: Sight) -> bool:
    for ship in sight.contacts:
        if is_active(ship, sight.side):
            for patch in sight.enemy_patches:
                is_near = nears(patch, ship.x, ship.y, 0.0, 0.0, JOINED)
                for enemy in sight.contacts[patch.first : patch.end if is_near else 0]:
                    if is_active_enemy(enemy) and distance(ship, enemy) < JOINED:
                        return True
    return False


@rule
def is_engaged(sight: Sight, ship: Contact, intent: Intent) -> bool:
    return intent.quarry != NOBODY and distance(ship, sight.contacts[intent.quarry]) < ship.reach


@rule
def has_time_to_sweep(sight: Sight, ship: Contact, intent: Intent) -> bool:
    """A sweeper does not fire, so it leaves the mines alone if this move could bring it within anyone's range."""
    if intent.quarry == NOBODY:
        return True
    quarry = sight.contacts[intent.quarry]
    return distance(ship, quarry) >= max(ship.reach, quarry.reach) + ship.speed


@rule
def nearest_friend(sight: Sight, ship: Contact, least_reach: float) -> int:
    nearest, shortest = NOBODY, 0.0
    for other in sight.contacts:
        if is_active(other, sight.side) and other.id != ship.id and other.reach >= least_reach:
            inches = distance(ship, other)
            if nearest == NOBODY or inches < shortest:
                nearest, shortest = other.id, inches
    return nearest


@rule
def should_withdraw(sight: Sight, ship: Contact, intent: Intent, beaten: bool) -> bool:
    if ship.status == Status.ACTIVE and has_errand(sight, ship, Aim.EXIT):
        return True
    has_a_post = ship.status == Status.ACTIVE and ship.errand != NOBODY and ship.bound_for == NOBODY
    if ship.status == Status.STRUCK or has_a_post or not can_get_away(sight, ship):
        return False
    return (
        ship.status != Status.ACTIVE
        or not is_armed(ship)
        or hull_left(ship) < intent.style.crippled_at * ship.hull
        or (beaten and intent.ward == NOBODY)
    )


@rule
def assign_duty(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent], is_joined: bool) -> None:
    intent = intents[ship.id]
    if ship.status == Status.STRUCK:
        await_prize_crew(sight, ship, intents)
    elif order.withdraw and not sight.field.has_jump_point and not sight.field.has_edges:
        run_from(sight, ship, intent)
    elif order.withdraw and way_out(sight, ship) != (0, NOBODY):
        make_for_the_way_out(sight, ship, intent)
    elif ship.status == Status.ACTIVE and not order.withdraw and is_needed_at_the_place(sight, ship, intent):
        make_for_the_place(sight, ship, intent)
    elif intent.prize != NOBODY and order.helm == Helm.AUTO and not is_engaged(sight, ship, intent):
        join(sight, ship, intents, intent.prize, 0.0)
    elif intent.ward != NOBODY and not order.withdraw and not has_threat_to_meet(sight, intent):
        screen(ship, intent, intents)
    elif intent.quarry != NOBODY and not order.withdraw and not intent.is_shy:
        engage(sight, ship, intents, is_joined)
    else:
        take_shelter(sight, ship, intents)
    if ship.status == Status.ACTIVE and not intent.may_sweep:
        find_way_round(sight, ship, intent)


@rule
def has_threat_to_meet(sight: Sight, intent: Intent) -> bool:
    return intent.quarry != NOBODY and threatens(sight.contacts[intent.quarry], sight.contacts[intent.ward])


@rule
def await_prize_crew(sight: Sight, ship: Contact, intents: Sequence[Intent]) -> None:
    captor = nearest_friend(sight, ship, 0.0)
    if captor == NOBODY:
        heave_to(ship, intents[ship.id])
    else:
        other = intents[captor].prize
        intents[captor].prize = ship.id if other == NOBODY or ship.contact >= sight.contacts[other].contact else other
        join(sight, ship, intents, captor, 0.0)


@rule
def take_shelter(sight: Sight, ship: Contact, intents: Sequence[Intent]) -> None:
    guard = nearest_friend(sight, ship, BAND)
    if guard != NOBODY and not intents[ship.id].is_shy and nearest_enemy_ship(sight.contacts, ship) != NOBODY:
        join(sight, ship, intents, guard, 2 * BAND)
    else:
        run_from(sight, ship, intents[ship.id])


@rule
def heave_to(ship: Contact, intent: Intent) -> None:
    set_mark(intent, ship.x, ship.y, 0.0, 0.0, 0.0)
    intent.duty, intent.speed = Duty.RUN, 0


@rule
def run_from(sight: Sight, ship: Contact, intent: Intent) -> None:
    enemy = nearest_enemy_ship(sight.contacts, ship)
    if enemy == NOBODY:
        heave_to(ship, intent)
        intent.speed = UNDER_WAY
        return
    pursuer = sight.contacts[enemy]
    scale = 10 * RUNNING_SPEED / max(1.0, distance(ship, pursuer))
    set_mark(intent, ship.x + (ship.x - pursuer.x) * scale, ship.y + (ship.y - pursuer.y) * scale, 0.0, 0.0, 0.0)
    intent.duty, intent.speed = Duty.RUN, RUNNING_SPEED


@rule
def join(sight: Sight, ship: Contact, intents: Sequence[Intent], other: int, stand_off: float) -> None:
    follow(ship, intents[ship.id], sight.contacts[other], intents[other], stand_off)
    intents[ship.id].duty = Duty.JOIN


@rule
def engage(sight: Sight, ship: Contact, intents: Sequence[Intent], is_joined: bool) -> None:
    intent = intents[ship.id]
    quarry = sight.contacts[intent.quarry]
    stand_off = intent.style.stand_off
    if stand_off == NO_LIMIT:
        is_flying = ship.is_carrier and has_fighters(sight, ship)
        stand_off = CARRIER_RANGE if is_flying else best_range(ship, quarry, intent.style.caution)
    follow(ship, intent, quarry, intents[quarry.id], stand_off)
    intent.duty = Duty.FIGHT
    dx, dy = intent.x - ship.x, intent.y - ship.y
    is_coming = intent.dx * dx + intent.dy * dy < -UNDER_WAY * length(dx, dy)
    if is_coming and not is_joined and count_mines(sight, False, ship.x, ship.y, dx, dy) > 0:
        gather(ship, intent)  # while it comes through our mines
    elif quarry.interest > 1 and quarry.speed > UNDER_WAY and not is_engaged(sight, ship, intent):
        head_off(ship, intent, quarry)
    elif intent.style.cohesion > 0 and not is_engaged(sight, ship, intent):
        lead = length(quarry.x - intent.middle_x, quarry.y - intent.middle_y) - distance(ship, quarry)
        intent.speed -= int(intent.style.cohesion * lead)
    gap = distance(ship, quarry)
    if not (quarry.reach < gap <= stand_off + UNDER_WAY and quarry.speed < UNDER_WAY):  # or it would creep into range
        intent.speed = max(intent.speed, intent.style.least_speed)


@rule
def head_off(ship: Contact, intent: Intent, quarry: Contact) -> None:
    """Steer for where a runner will be when the ship could reach her."""
    turns = min(LONGEST_LEAD, (distance(ship, quarry) - intent.stand_off) / (quarry.speed + intent.cruising_speed + 1))
    intent.x, intent.y = intent.x + turns * quarry.dx, intent.y + turns * quarry.dy


@rule
def middle_of_the_fleet(sight: Sight) -> tuple[float, float]:
    x, y, hull = 0.0, 0.0, 0
    for other in sight.contacts:
        if is_active(other, sight.side):
            x, y, hull = x + other.x * other.hull, y + other.y * other.hull, hull + other.hull
    return x / max(1, hull), y / max(1, hull)


@rule
def gather(ship: Contact, intent: Intent) -> None:
    """Make for the middle of the fleet, so that it does not fight piecemeal. Once there, wait."""
    x, y = intent.middle_x, intent.middle_y
    gap, intent.speed = length(x - ship.x, y - ship.y), 0
    if gap > GATHERED:
        set_mark(intent, x, y, 0.0, 0.0, 0.0)
        intent.speed = min(intent.cruising_speed, int(gap / 2))


@rule
def has_fighters(sight: Sight, carrier: Contact) -> bool:
    for group in sight.contacts:
        if (
            group.is_fighter_group
            and group.present
            and group.home == carrier.id
            and not has_trait(group.traits, INTERCEPTOR)
        ):
            return carrier.hangars > 0
    return False


@rule
def follow(ship: Contact, intent: Intent, other: Contact, others_intent: Intent, stand_off: float) -> None:
    """Steer for where another ship will be, fast enough to gain on it and slowing as the gap closes."""
    dx, dy = other.dx, other.dy
    set_mark(intent, others_intent.path.x, others_intent.path.y, dx, dy, stand_off)
    gap = max(1.0, distance(ship, other))
    recession = (dx * (other.x - ship.x) + dy * (other.y - ship.y)) / gap
    intent.speed = int(min(max(0.0, gap - stand_off) / 2, intent.cruising_speed) + max(0.0, recession) + 0.5)


@rule
def best_range(ship: Contact, quarry: Contact, caution: float) -> float:
    """Return the middle of the band in which the exchange of fire, bow to bow, is most in the ship's favour.

    However bold its style, a ship that is outgunned close in takes any shot that cannot be answered.
    """
    if ship.armament.salvo_range > 0 or (ship.reach == 0 and ship.armament.missiles > 0):
        return SALVO_STAND_OFF
    best, best_edge, bow = 0, -1000.0, row(FIRST_ARC, ship.edition)
    closest = expected_damage(ship.armament, bow, 0, quarry.screens)
    if closest == 0 and ship.armament.bolts > 0:
        return SALVO_STAND_OFF
    is_outgunned = expected_damage(quarry.armament, bow, 0, ship.screens) > OUTGUNNED * closest
    for band in range(BANDS):
        dealt = expected_damage(ship.armament, bow, band, quarry.screens)
        if dealt == 0:
            break
        taken = expected_damage(quarry.armament, bow, band, ship.screens) if caution > 0 or is_outgunned else 0.0
        edge = dealt - caution * taken + (UNANSWERED if is_outgunned and taken == 0 else 0.0)
        if edge >= best_edge:
            best, best_edge = band, edge
    return max(best + 0.5, BOLT_BANDS if ship.armament.bolts > 0 else 0.0) * BAND
