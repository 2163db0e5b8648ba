"""This module says where a ship steers for the objectives' sake: to a place, to a way out, or beside her ward."""

from collections.abc import Sequence

from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.captain.intent import Duty, Intent, hull_left, is_armed, set_mark
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.errands import nearest_way_out, past_the_edge
from sim.space.field import Region
from sim.space.geometry import distance, is_within, length
from sim.space.objectives import ANY_POINT, Aim
from sim.space.pilotage import clear_of_bodies
from sim.space.sight import is_active, is_active_enemy
from sim.space.terrain import terrain_damage

RUN_IN_SPEED = 12  # from outside the corona to the jump point in one move
FLIGHT_SPEED = 28
HASTE = 2  # times its cruising speed, for a ship that runs for an edge
WIDEST_SWING = 40.0
TURNS_IN_THE_CORONA = 2  # to allow for, on the way to a jump
DEFENDED = 6.0  # inches round a place, within which its holders go for an enemy
SCREEN = 10.0  # inches from her ward
WELL_INSIDE = 0.6  # of a place's radius


@rule
def has_errand(sight: Sight, ship: Contact, aim: Aim) -> bool:
    return ship.errand != NOBODY and sight.objectives[ship.errand].aim == aim


@rule
def has_objectives(sight: Sight) -> bool:
    """Any that there are come before the usual scoring."""
    return len(sight.objectives) > 0 and sight.objectives[0].aim != Aim.NONE


@rule
def is_all_or_nothing(sight: Sight) -> bool:
    """Say whether the side knows of an objective that wins, so that there is nothing to save by leaving."""
    for objective in sight.objectives:
        if objective.wins and (objective.side == sight.side or not objective.is_secret):
            return True
    return False


@rule
def has_errands_left(sight: Sight) -> bool:
    for ship in sight.contacts:
        has_port = ship.bound_for == NOBODY or is_active(sight.contacts[ship.bound_for], sight.side)
        if is_active(ship, sight.side) and ship.errand != NOBODY and has_port:
            return True
    return False


@rule
def way_out(sight: Sight, ship: Contact) -> tuple[int, int]:
    """Return the nearest edge or jump point that the ship can and may leave by."""
    has_point = sight.field.has_jump_point and ship.has_jump_drive
    return nearest_way_out(sight.field, ship.exit_edges, ship.exit_point if has_point else NOBODY, ship.x, ship.y)


@rule
def can_get_away(sight: Sight, ship: Contact) -> bool:
    """Say whether the ship can leave, and alive."""
    edge, number = way_out(sight, ship)
    if number == NOBODY:
        return edge != 0 and ship.thrust > 0
    point = sight.field.regions[number]
    toll = TURNS_IN_THE_CORONA * terrain_damage(sight.field, point.x + point.radius, point.y)
    return ship.thrust > 0 and hull_left(ship) > toll


@rule
def make_for_the_way_out(sight: Sight, ship: Contact, intent: Intent) -> None:
    edge, intent.jump_point = way_out(sight, ship)
    if intent.jump_point != NOBODY:
        make_for_jump_point(sight, sight.field.regions[intent.jump_point], ship, intent)
    else:
        x, y = past_the_edge(sight.field, edge, ship.x, ship.y)
        set_mark(intent, x, y, 0.0, 0.0, 0.0)
        intent.duty, intent.speed = Duty.RUN, HASTE * intent.cruising_speed
    intent.open_edges = ship.exit_edges if edge != 0 or ship.exit_point == ANY_POINT else 0


@rule
def make_for_jump_point(sight: Sight, point: Region, ship: Contact, intent: Intent) -> None:
    """By a sun, aim for its cooler side, and from north or south swing wide, so as not to run along the corona."""
    swing = min(max(0.0, abs(ship.y - point.y) - point.radius), WIDEST_SWING)
    x = point.x + point.radius / 2 + swing if sight.field.has_sun_to_the_west else point.x
    set_mark(intent, x, point.y, 0.0, 0.0, 0.0)
    least = RUN_IN_SPEED if sight.field.has_sun_to_the_west else min(RUN_IN_SPEED, int(2 * point.radius) + 2)
    intent.duty, intent.speed = Duty.JUMP, max(least, min(FLIGHT_SPEED, int(distance(ship, intent) / 2)))


@rule
def is_needed_at_the_place(sight: Sight, ship: Contact, intent: Intent) -> bool:
    """A holder leaves its post only for an enemy that threatens it, whom it takes for its quarry."""
    if not has_errand(sight, ship, Aim.HOLD):
        return has_errand(sight, ship, Aim.DELIVER) and sight.objectives[ship.errand].port == NOBODY
    place = sight.objectives[ship.errand]
    if intent.quarry == NOBODY:
        return True
    if is_within(sight.contacts[intent.quarry], place, place.radius + DEFENDED):
        return False
    for enemy in sight.contacts:
        if is_active_enemy(enemy) and is_within(enemy, place, place.radius):
            intent.quarry = enemy.id
            return False
    return True


@rule
def make_for_the_place(sight: Sight, ship: Contact, intent: Intent) -> None:
    """A ship that is well inside stops."""
    place = sight.objectives[ship.errand]
    x, y = clear_of_bodies(sight.field, ship, place.x, place.y, place.radius)
    room = WELL_INSIDE * max(0.0, place.radius - length(x - place.x, y - place.y))
    set_mark(intent, x, y, 0.0, 0.0, min(room, length(x - ship.x, y - ship.y)))
    intent.duty, intent.speed = Duty.STATION, intent.cruising_speed * (1 if place.aim == Aim.HOLD else HASTE)
    intent.place, intent.wanted_course = ship.errand, ship.course


@rule
def find_ward(sight: Sight, ship: Contact) -> int:
    """Return the nearest friend that an objective is about and that cannot look after itself, or NOBODY."""
    nearest, shortest = NOBODY, 0.0
    for other in sight.contacts[: len(sight.contacts) if has_objectives(sight) else 0]:
        is_ward = other.is_ward and other.present and other.id != ship.id and needs_an_escort(sight, other)
        if is_ward and (nearest == NOBODY or distance(ship, other) < shortest):
            nearest, shortest = other.id, distance(ship, other)
    return nearest


@rule
def needs_an_escort(sight: Sight, ward: Contact) -> bool:
    is_running = has_errand(sight, ward, Aim.EXIT) or has_errand(sight, ward, Aim.DELIVER)
    is_helpless = ward.is_merchant or not is_armed(ward)
    return ward.status == Status.ACTIVE and not ward.is_fighter_group and (is_running or is_helpless)


@rule
def screen(ship: Contact, intent: Intent, intents: Sequence[Intent]) -> None:
    """Keep station on the ward, on the side that faces the quarry."""
    ward = intents[intent.ward]
    toward = intent.path if intent.quarry == NOBODY else intents[intent.quarry].path
    share = SCREEN / max(SCREEN, distance(ward.path, toward))
    x, y = ward.path.x + (toward.x - ward.path.x) * share, ward.path.y + (toward.y - ward.path.y) * share
    set_mark(intent, x, y, ward.new_dx, ward.new_dy, 0.0)
    intent.duty, intent.speed, intent.wanted_course = Duty.STATION, intent.cruising_speed, ward.course


@rule
def threatens(enemy: Contact, ward: Contact) -> bool:
    return distance(enemy, ward) < enemy.reach + enemy.speed
