"""One unit's order for one turn. A player, an order file and a bot all produce these."""

import enum

import attrs

from sim.core.rule import NOBODY, rule

ANY_SPEED = -1


class Helm(enum.IntEnum):
    UNSET = 0  # hold course and speed
    PLOTTED = 1
    WITHDRAW = 2  # the helmsman plots the way out
    AUTO = 3


class Fire(enum.IntEnum):
    UNSET = 0  # fire at the best target
    AT_WILL = 1
    AT_TARGET = 2
    PREFER_TARGET = 3
    HOLD = 4
    AUTO = 5


@attrs.define(kw_only=True)
class Order:
    helm: Helm = Helm.UNSET
    turn: int = 0  # points to starboard; port is negative
    accelerate: int = 0
    from_speed: int = ANY_SPEED  # the speed that the writer believed the unit had
    withdraw: bool = False
    jump: bool = False

    fire: Fire = Fire.UNSET
    target: int = NOBODY
    sweep: bool = False

    break_off: bool = False


@rule
def copy_helm(source: Order, order: Order) -> None:
    order.helm, order.withdraw = source.helm, source.withdraw
    order.turn, order.accelerate, order.from_speed = source.turn, source.accelerate, source.from_speed


@rule
def copy_fire(source: Order, order: Order) -> None:
    order.fire, order.target, order.sweep = source.fire, source.target, source.sweep


@rule
def clear_order(order: Order) -> None:
    order.helm, order.withdraw = Helm.UNSET, False
    order.turn, order.accelerate, order.from_speed = 0, 0, ANY_SPEED
    order.fire, order.target, order.sweep = Fire.UNSET, NOBODY, False
    order.jump, order.break_off = False, False


@rule
def copy_order(source: Order, order: Order) -> None:
    copy_helm(source, order)
    copy_fire(source, order)
    order.jump, order.break_off = source.jump, source.break_off


@rule
def merge_order(weaker: Order, order: Order) -> None:
    """Fill in the parts of an order that no stronger line has settled."""
    if order.helm == Helm.UNSET:
        copy_helm(weaker, order)
        order.jump |= weaker.jump
    elif weaker.helm == Helm.UNSET:
        order.jump |= weaker.jump  # a jump plotted with a move falls with that move; one on its own stands
    if order.fire == Fire.UNSET:
        copy_fire(weaker, order)
    order.break_off |= weaker.break_off
