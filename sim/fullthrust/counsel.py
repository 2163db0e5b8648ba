"""Full Thrust's part in advising a side."""

from collections.abc import Iterator, Sequence

from sim.core.advice import Move, Shot, Spot
from sim.core.names import counted
from sim.core.orders import Fire, Helm, Order
from sim.fullthrust.battle import Battle
from sim.fullthrust.captain.gunnery import damage_at
from sim.fullthrust.mines import MINE_RADIUS, stream_sweeps
from sim.fullthrust.movement import ABOUT_FACE, bar_to_move, move_ships, plot
from sim.fullthrust.ship import Ship
from sim.fullthrust.sight import Contact
from sim.space.adviser import Counsel
from sim.space.colours import is_fighting
from sim.space.geometry import NEVER, distance, turned
from sim.space.paths import Path, first_contact


def rehearse(battle: Battle) -> None:
    """With no mine going off, so that each path is seen whole."""
    stream_sweeps(battle)
    move_ships(battle._replace(mines=()))


def mine_dangers(battle: Battle, ship: Ship, path: Path) -> list[str]:
    mines = [mine for mine in battle.mines if mine.live and mine.side != ship.side and is_fighting(ship)]
    count = sum(first_contact(path, mine.x, mine.y, MINE_RADIUS) != NEVER for mine in mines)
    return [f'passes within {MINE_RADIUS:g}" of {counted(count, "mine")}'] if count else []


def shots(battle: Battle, ship: Ship, contacts: Sequence[Contact]) -> Iterator[Shot]:
    for target in battle.ships:
        if target.side != ship.side and is_fighting(target) and not ship.sweeping:
            damage = damage_at(
                contacts[ship.id], ship.course, target.x - ship.x, target.y - ship.y, contacts[target.id]
            )
            yield Shot(target.id, distance(ship, target), damage)


def plots(battle: Battle, ship: Ship, order: Order, spot: Spot | None) -> Iterator[Move]:
    tries = [
        (turn, accelerate)
        for turn in range(-ABOUT_FACE, ABOUT_FACE + 1)
        for accelerate in range(-ship.thrust, ship.thrust + 1)
        if not bar_to_move(ship.speed, ship.thrust, turn, accelerate)[0]
    ]
    for turn, accelerate in sorted(tries, key=lambda each: abs(each[0]) + abs(each[1])):
        path = Path()
        plot(path, ship.x, ship.y, ship.course, ship.speed + accelerate, turn)
        yield Move(
            order=Order(helm=Helm.PLOTTED, turn=turn, accelerate=accelerate),
            path=(*((leg.x, leg.y) for leg in path.legs[: path.count]), (path.x, path.y)),
            course=turned(ship.course, turn),
            speed=ship.speed + accelerate,
            dangers=tuple(mine_dangers(battle, ship, path)),
        )


def offers(battle: Battle, ship: Ship, contacts: Sequence[Contact]) -> Iterator[Order]:
    if ship.can_sweep and is_fighting(ship):
        yield Order(fire=Fire.AT_WILL, sweep=True)
    yield Order(break_off=True)


COUNSEL = Counsel(
    rehearse=rehearse,
    flown=lambda battle, ship: (mine_dangers(battle, ship, ship.path), []),
    shots=shots,
    plots=plots,
    offers=offers,
)
