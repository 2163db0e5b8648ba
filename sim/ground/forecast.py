"""This covers advice on the ground, found by moving a side's pieces in a copy of the battle while its enemies stand."""

import functools
from collections.abc import Callable, Mapping

from sim.core.advice import ExpectedDamage, Forecast, Move, Prospect, Spot
from sim.core.dice import seed_dice
from sim.core.events import Event
from sim.core.orders import Fire, Goal, Helm, Order, Task, TaskKind, as_given, task_of, with_tasks
from sim.core.scenario import hex_number
from sim.core.status import Status
from sim.ground.clauses import BREAK_OFF, FIRST, PICK_UP
from sim.ground.events import Balk, Balked, Gait, Moved
from sim.ground.ordering import Staff, is_under_orders
from sim.ground.profile import Attack, Blow
from sim.ground.rules.movement import exit_for, home_for, why_cannot_charge
from sim.ground.rules.reach import Reach, Route, reach_of
from sim.ground.rules.riding import can_mount, reach_on_dismounting
from sim.ground.rules.targeting import plan, plan_fire
from sim.ground.rules.turn import movement_phase
from sim.ground.specials.blinds import is_under_blind
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, centre_of, direction_of, hex_at, length, place_of, place_under
from sim.ground.state.piece import Piece
from sim.ground.state.snapshots import state_of

REHEARSAL_STREAM = 1000  # of dice, which no battle rolls
MOST_OFFERED = 3  # of each kind of order that names another unit or a hex


class GroundAdviser:
    def __init__(self, copy: Callable[[], tuple[BattleState, Staff]], side: int, is_interlude: bool) -> None:
        self._copy, self._side = copy, side
        self._battle, before = self._rehearsal({}), copy()[0]
        self._is_interlude = is_interlude
        self._own = [piece.id for piece in before.forces[side] if is_under_orders(before, piece)]

    def forecast(self, orders: Mapping[int, Order]) -> dict[int, Forecast]:
        battle = self._rehearsal(orders)
        movement_phase(battle, [] if self._is_interlude else [self._side])
        events = battle.log.take() if battle.log else ()
        return {unit: self._forecast(battle, battle.pieces[unit], events) for unit in self._own}

    def moves(self, unit: int, order: Order) -> list[Move]:
        piece = self._battle.pieces[unit]
        if piece.is_withdrawing or piece.card.is_off_board or self._is_interlude:
            return []
        reach = self._reach(piece)
        return [self._move(piece, reach.route_to(spot, order.jump)) for spot in reach.gaits]

    def finishes(self, unit: int, order: Order, spot: Spot) -> list[Move]:
        piece = self._battle.pieces[unit]
        reach = self._reach(piece)
        end = next((each for each in reach.gaits if centre_of(each) == spot), None)
        if end is None or piece.card.is_flying or piece.is_withdrawing or not piece.mobility.is_mobile:
            return []
        return [self._move(piece, reach.route_to(end, order.jump), facing % 6) for facing in range(1, 7)]

    def offers(self, unit: int) -> list[Order]:
        battle, piece = self._battle, self._battle.pieces[unit]
        if self._is_interlude:
            return [with_tasks(Order(), Task(TaskKind.RESERVE))]
        offers = [Order(helm=Helm.PLOTTED), Order(fire=Fire.AT_WILL), Order(fire=Fire.HOLD)]
        offers += [Order(helm=Helm.GOAL, goal=Goal.EXIT)] if exit_for(battle, piece) is not None else []
        offers += [Order(helm=Helm.GOAL, withdraw=True)] if home_for(battle, piece) is not None else []
        offers += [Order(break_off=True) for rule in battle.stage.specials if BREAK_OFF in rule.clauses]
        offers += [with_tasks(Order(), Task(each.task)) for each in (FIRST, PICK_UP) if each in battle.profile.clauses]
        offers += [Order(heat=heat) for heat in range(1, piece.card.overheat + 1)]
        task_kinds = [TaskKind.DISMOUNT] if piece.status == Status.CARRIED else []
        task_kinds += [TaskKind.CLIMB, TaskKind.DIVE] if piece.card.is_flying else []
        offers += [with_tasks(Order(), Task(task_kind)) for task_kind in task_kinds]
        near = piece.mobility.walk + 1
        carriers = [f for f in battle.on_field(piece.side) if length(f.hex - piece.hex) <= near and f is not piece]
        if piece.status == Status.ACTIVE:
            offers += [
                Order(helm=Helm.GOAL, goal=Goal.MOUNT, mark=f.id) for f in carriers if can_mount(battle, piece, f)
            ]
        return offers + self._against_others(piece, max(near, piece.mobility.jump + 1))

    def assumed(self) -> dict[int, Move]:
        return {}

    def prospect(self, unit: int, move: Move) -> Prospect:
        battle, order = self._rehearsed, move.order
        piece = battle.pieces[unit]
        was, gait = (piece.hex, piece.status), Gait.WALK if len(move.path) > 1 else Gait.STILL
        gait = Gait.JUMP if order.jump else Gait.SPRINT if task_of(order, TaskKind.SPRINT) else gait
        piece.gait, piece.facing = Gait.FLY if piece.card.is_flying else gait, move.course // 2 % 6
        battle.put(piece, hex_at(*place_under(*move.path[-1])))
        piece.status = Status.ACTIVE
        known = (each for each in battle.enemies_of(piece) if not is_under_blind(battle, each))
        answers = {each.id: plan_fire(battle, each, piece) for each in known}
        shots = self._shots(piece, self._attacks(battle, piece))
        battle.put(piece, was[0])
        piece.status = was[1]
        return Prospect(shots, {enemy: each.expected for enemy, each in answers.items() if isinstance(each, Attack)})

    @functools.cached_property
    def _rehearsed(self) -> BattleState:
        battle = self._rehearsal({})
        movement_phase(battle, [] if self._is_interlude else [self._side])
        return battle

    def _attacks(self, battle: BattleState, piece: Piece) -> dict[int, Attack | Balk]:
        can_attack = (piece.status == Status.ACTIVE or piece.card.is_off_board) and piece.gait != Gait.SPRINT
        enemies = battle.enemies_of(piece) if can_attack and not self._is_interlude else ()
        return {other.id: plan_fire(battle, piece, other) for other in enemies}

    def _shots(self, piece: Piece, attacks: Mapping[int, Attack | Balk]) -> tuple[ExpectedDamage, ...]:
        shots = [
            ExpectedDamage(unit, length(attack.target.hex - piece.hex), attack.expected, attack.chance)
            for unit, attack in attacks.items()
            if isinstance(attack, Attack) and not is_under_blind(self._battle, self._battle.pieces[unit])
        ]
        return tuple(sorted(shots, key=lambda shot: -shot.damage))

    def _against_others(self, piece: Piece, near: int) -> list[Order]:
        battle, offers = self._battle, []
        for other in list(battle.enemies_by_range(piece))[:MOST_OFFERED]:
            if any(special.allows_challenge(battle, piece, other) for special in battle.stage.specials):
                offers.append(with_tasks(Order(), Task(TaskKind.CHALLENGE, unit=other.id)))
            if length(other.hex - piece.hex) <= near:
                if plan(battle, piece, other, Blow.MELEE) not in (Balk.NO_PHYSICAL_ATTACK, Balk.DISHONOURABLE_BLOW):
                    offers.append(with_tasks(Order(fire=Fire.AT_WILL), Task(TaskKind.MELEE, unit=other.id)))
                if why_cannot_charge(battle, piece, other, Blow.CHARGE) is None:
                    offers.append(Order(helm=Helm.GOAL, goal=Goal.CHARGE, mark=other.id))
            offers.append(Order(helm=Helm.GOAL, goal=Goal.INTERCEPT, mark=other.id))
        spots = [each.hex for each in battle.standing_structures().values() if each.spared_by not in (-1, piece.side)]
        spots += [spot for rule in battle.stage.specials for spot in rule.targets_for(battle, piece)]
        for spot in sorted(spots, key=lambda spot: length(spot - piece.hex))[:MOST_OFFERED]:
            offers.append(with_tasks(Order(fire=Fire.AT_WILL), Task(TaskKind.FIRE_HEX, hex_number(*place_of(spot)))))
        return offers

    def _rehearsal(self, orders: Mapping[int, Order]) -> BattleState:
        """Return the battle at the start of the coming turn, with dice of its own."""
        battle, staff = self._copy()
        seed_dice(battle.dice, 0, REHEARSAL_STREAM)
        staff.write_orders(battle, orders)
        battle.turn += 1
        for piece in battle.cast:
            if piece.side != self._side:
                piece.order, piece.gait = Order(), Gait.WALK
        return battle

    def _reach(self, piece: Piece) -> Reach:
        is_riding = piece.status == Status.CARRIED
        return (
            reach_on_dismounting(self._battle, piece)
            if is_riding
            else reach_of(self._battle, piece, sprints=True, any_door=True)
        )

    def _move(self, piece: Piece, route: Route, facing: int | None = None) -> Move:
        (x, y), is_still = place_of(route.path[-1]), route.gait == Gait.STILL
        order = Order(helm=Helm.PLOTTED) if is_still else Order(helm=Helm.GOAL, goal=Goal.POINT, x=x, y=y)
        order.jump = route.gait == Gait.JUMP
        tasks = [Task(TaskKind.SPRINT)] if route.gait == Gait.SPRINT else []
        tasks += [] if facing is None else [Task(TaskKind.FACE, facing)]
        tasks += [Task(TaskKind.DISMOUNT)] if piece.status == Status.CARRIED else []
        if facing is None:
            near = None if piece.card.is_flying else self._battle.nearest_enemy(piece)
            step = near.hex - route.path[-1] if near else route.path[-1] - route.path[0]
            facing = direction_of(step) if step else piece.facing
        return _as_move(self._battle, with_tasks(order, *tasks), route.path, route.gait, facing)

    def _forecast(self, battle: BattleState, piece: Piece, events: tuple[Event, ...]) -> Forecast:
        moved = next((each for each in events if isinstance(each, Moved) and each.unit == piece.id), None)
        path = [hex_at(*place) for place in moved.path] if moved else [piece.hex]
        refusals = [each for each in events if isinstance(each, Balked) and each.unit == piece.id]
        attacks = self._attacks(battle, piece)
        if isinstance(balk := attacks.get(piece.order.target), Balk) and piece.order.fire == Fire.AT_TARGET:
            refusals.append(Balked(piece.id, balk))
        if (melee := task_of(piece.order, TaskKind.MELEE)) and attacks:
            blow = plan(battle, piece, battle.pieces[melee.unit], Blow.MELEE)
            refusals += [Balked(piece.id, blow)] if isinstance(blow, Balk) else []
        order = as_given(piece.order)
        is_there = piece.status in (Status.ACTIVE, Status.WITHDRAWN)
        return Forecast(
            order=order,
            move=_as_move(battle, order, path, piece.gait, piece.facing) if is_there else None,
            state=state_of(battle.profile, piece, True),
            refusals=tuple(refusals),
            shots=self._shots(piece, attacks),
        )


def _as_move(battle: BattleState, order: Order, path: list[Hex], gait: Gait, facing: int) -> Move:
    costs = tuple(words for each, words in battle.profile.drawbacks.items() if each == gait)
    speed = length(path[-1] - path[0])
    return Move(order=order, path=tuple(map(centre_of, path)), course=2 * facing or 12, speed=speed, costs=costs)
