"""This covers the movement phase: class by class, the sides move in turn, and the loser of the initiative first."""

from sim.battlespace.rules.launching import launch_craft, leave_rest_aboard
from sim.battlespace.rules.parts import KINDS, Kind, is_large
from sim.battlespace.rules.passage import fly
from sim.battlespace.rules.piloting import spend_thrust, take_the_helm
from sim.battlespace.rules.ramming import ram, risk_collisions
from sim.battlespace.rules.recovery import land
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.orders import Goal, Helm, Order
from sim.core.rule import rule
from sim.space.colours import is_fighting
from sim.space.hexmove import leaves_chart
from sim.space.initiative import roll_initiative
from sim.space.jump import withdraw
from sim.space.sides import next_side

STATIONS = -1  # which move before any kind
CONSOLE_BONUS = 2


@rule
def movement_phase(battle: BattleState) -> None:
    for each in battle.sides:
        each.initiative_bonus = 0
    for ship in battle.ships:
        if ship.has_console and is_fighting(ship):
            battle.sides[ship.side].initiative_bonus = CONSOLE_BONUS
    first = next_side(battle.sides, roll_initiative(battle, 2))
    for kind in range(STATIONS, KINDS):
        side = first
        ours, theirs = count_unmoved(battle, kind, side)
        while ours + theirs > 0:
            for _ in range(min(ours, max(1, ours // max(1, theirs)))):
                move_next(battle, kind, side)
            side = next_side(battle.sides, side)
            ours, theirs = count_unmoved(battle, kind, side)


@rule
def is_next(ship: Ship, kind: int) -> bool:
    return ship.on_field and not ship.has_moved and kind == (STATIONS if ship.is_station else ship.kind + 0)


@rule
def count_unmoved(battle: BattleState, kind: int, side: int) -> tuple[int, int]:
    """Count those of this side, and those of all the others."""
    ours, everyone = 0, 0
    for ship in battle.ships:
        if is_next(ship, kind):
            ours, everyone = ours + (ship.controller == side), everyone + 1
    return ours, everyone - ours


@rule
def move_next(battle: BattleState, kind: int, side: int) -> None:
    for ship in battle.ships:
        if ship.controller == side and is_next(ship, kind):
            move(battle, ship, battle.orders[ship.id])
            return


@rule
def move(battle: BattleState, ship: Ship, order: Order) -> None:
    track = battle.helmsman.track
    if ship.is_just_launched and order.helm == Helm.UNSET:
        spend_thrust(battle, ship, order)
    else:
        leave_rest_aboard(battle, ship)
        take_the_helm(battle, ship, order)
        fly(battle, ship, track)
        if ship.on_field and leaves_chart(battle.field.map_size, track):
            withdraw(battle, ship)
    ship.has_moved = True
    if ship.on_field and ship.is_out_of_control:
        risk_collisions(battle, ship)
    elif ship.on_field and order.goal == Goal.RAM:
        ram(battle, ship, battle.ships[order.mark], order.helm == Helm.PLOTTED)
    if ship.on_field and order.goal == Goal.DOCK and ship.kind != Kind.DROPSHIP:
        land(battle, ship, battle.ships[order.mark], order.helm == Helm.PLOTTED)
    if ship.on_field and is_large(ship.kind):
        bring_along_squadrons(battle, ship)
        launch_craft(battle, ship)


@rule
def bring_along_squadrons(battle: BattleState, carrier: Ship) -> None:
    """One that is still launching keeps station with its carrier, unless it is ordered away."""
    for squadron in battle.ships:
        is_waiting = squadron.carrier == carrier.id and squadron.is_launching and squadron.on_field
        if is_waiting and battle.orders[squadron.id].helm == Helm.UNSET:
            spend_thrust(battle, squadron, battle.orders[squadron.id])
            fly(battle, squadron, battle.helmsman.track)
            squadron.has_moved = True
