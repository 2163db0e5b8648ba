"""The Destiny profile, its turn, and what it adds to the captain."""

from sim.core.orders import Chore, Fire, Goal, Helm, add_task, clear_goal, task_of
from sim.core.rule import NOBODY
from sim.core.scenario import hex_number
from sim.core.status import Status
from sim.ground.attacks import take_attack
from sim.ground.battle import Battle
from sim.ground.captain import gunnery, helm
from sim.ground.destiny import combat, damage, hardware, machine, objectives, sight
from sim.ground.destiny.deployment import Deployment, edge_of, read_camp
from sim.ground.destiny.ledger import SkirmishLedger, SkirmishSnapshot, Tab
from sim.ground.destiny.machine import SPOILS_AIM_AT, Machine, MachineState
from sim.ground.events import Gait
from sim.ground.grid import Edge, direction_of, hex_at, length
from sim.ground.movement import take_move
from sim.ground.profile import Profile
from sim.ground.sight import Optics
from sim.ground.specials.sided import HoldsInitiative
from sim.ground.turn import activations, begin_turn, end_phase, order_of_play

STANDING = 1_000  # the strength of a building, which nothing here attacks


def play_turn(battle: Battle) -> None:
    """The sides take turns clockwise round the table."""
    begin_turn(battle)
    seats = sorted(range(len(battle.sides)), key=lambda side: edge_of(battle, side))
    for piece in activations(battle, order_of_play(battle, seats), rank=lambda piece: piece.status is Status.WAITING):
        _activate(battle, piece)
        if battle.stage.victory.early_ending(battle):
            return
    end_phase(battle)


def _activate(battle: Battle, piece: Machine) -> None:
    if piece.condition.is_unconscious:
        damage.check_consciousness(battle, piece)
    take_move(battle, piece)
    if piece.status is not Status.ACTIVE:
        return
    piece.has_jumped = piece.gait is Gait.JUMP
    if task_of(piece.order, Chore.PICK_UP) and piece.gait is Gait.STILL and not piece.is_inert:
        objectives.pick_up(battle, piece)
    take_attack(battle, piece)
    damage.settle_heat(battle, piece)
    damage.settle(battle, piece)
    if piece.status is Status.ACTIVE:
        objectives.score_activation(battle, piece)


def steer(battle: Battle, piece: Machine) -> None:
    """It picks up loot that it stands on, and faces a token that it has come to raid."""
    order, is_auto = piece.order, piece.order.helm == Helm.AUTO
    if is_auto and objectives.loot_under(battle, piece):
        order.helm = Helm.PLOTTED
        clear_goal(order)
        add_task(order, Chore.PICK_UP, NOBODY, 0)
    helm.steer(battle, piece)
    spot = hex_at(int(order.x), int(order.y)) if order.goal == Goal.POINT else piece.hex
    beside = [each for each in objectives.raids_for(battle, piece) if length(each.hex - spot) == 1]
    if is_auto and beside and not task_of(order, Chore.FACE):
        add_task(order, Chore.FACE, NOBODY, direction_of(beside[0].hex - spot))


def aim(battle: Battle, piece: Machine) -> None:
    """It raids whenever that is likely to score."""
    odds = {each: combat.expected_from_raid(battle, piece, each) for each in objectives.raids_for(battle, piece)}
    token = max(odds, key=odds.__getitem__, default=None)
    if piece.order.fire == Fire.AUTO and token and odds[token] >= objectives.RAID_DAMAGE - 1:
        piece.order.fire = Fire.AT_WILL
        add_task(piece.order, Chore.FIRE_HEX, NOBODY, hex_number(*token.place))
    gunnery.aim(battle, piece)


def advise_attack(battle: Battle, attack: combat.Volley) -> int:
    """It runs hot enough to spoil its aim only against a target that is nearly done for."""
    return SPOILS_AIM_AT * (attack.target.hull_left < attack.target.card.hull / 2)


DESTINY = Profile(
    name="destiny",
    version=1,
    kinds=hardware.NOUNS,
    clauses=("melee", "heat", "pick up", "first"),
    specials={"objectives": objectives.Objectives, "initiative": HoldsInitiative},
    standing_rules=lambda scale: {"deployment": Deployment, "victory points": objectives.Race},
    drawbacks={Gait.JUMP: "jumps, which builds a point of heat but makes it harder to hit"},
    state=MachineState,
    snapshot=SkirmishSnapshot,
    piece=Machine,
    optics=lambda is_dark: Optics(trace=sight.trace),
    building_strength=lambda terrain, scale: STANDING,
    most_sides=len(Edge),
    read_camp=read_camp,
    is_contest=True,
    ledger=lambda sides: SkirmishLedger((Tab(),) * sides),
    read_options=hardware.read_options,
    read_card=hardware.read_card,
    crew_keys=("pilot",),
    with_crew=hardware.with_pilot,
    harm_keys=("damage", "heat"),
    read_harm=machine.read_harm,
    write_harm=machine.write_harm,
    play_turn=play_turn,
    plan_attack=combat.plan_attack,
    resolve=combat.resolve,
    demolish=combat.raid,
    settle=damage.settle,
    can_charge=lambda piece: False,
    steer=steer,
    aim=aim,
    advise_attack=advise_attack,
)
