"""This module holds the Destiny profile, and its turn."""

from sim.core.orders import TaskKind, task_of
from sim.core.status import Status
from sim.ground.clauses import FIRST, MELEE, OVERHEAT, PICK_UP
from sim.ground.events import Gait
from sim.ground.profile import Profile
from sim.ground.profiles.destiny import captain, combat, damage, hardware, harm, objectives, sight, terms
from sim.ground.profiles.destiny.deployment import Deployment, edge_of, read_camp
from sim.ground.profiles.destiny.ledger import SkirmishLedger, SkirmishSnapshot, Tab
from sim.ground.profiles.destiny.machine import Machine, MachineState
from sim.ground.rules.attacks import take_attack
from sim.ground.rules.movement import take_move
from sim.ground.rules.sight import Optics
from sim.ground.rules.turn import activations, begin_turn, end_phase, order_of_play
from sim.ground.specials.sided import HoldsInitiative
from sim.ground.specials.special import rules_in
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge


def play_turn(battle: BattleState) -> None:
    """The sides take turns clockwise round the table."""
    begin_turn(battle)
    seats = sorted(range(len(battle.sides)), key=lambda side: edge_of(battle, side))
    for piece in activations(battle, order_of_play(battle, seats), rank=lambda piece: piece.status is Status.WAITING):
        _activate(battle, piece)
        if battle.stage.victory.early_ending(battle):
            return
    end_phase(battle)


def _activate(battle: BattleState, piece: Machine) -> None:
    if piece.condition.is_unconscious:
        damage.check_consciousness(battle, piece)
    take_move(battle, piece)
    if piece.status is not Status.ACTIVE:
        return
    piece.has_jumped = piece.gait is Gait.JUMP
    if task_of(piece.order, TaskKind.PICK_UP) and piece.gait is Gait.STILL and not piece.is_inert:
        objectives.pick_up(battle, piece)
    take_attack(battle, piece)
    damage.settle_heat(battle, piece)
    damage.settle(battle, piece)
    if piece.status is Status.ACTIVE:
        objectives.score_activation(battle, piece)


DESTINY = Profile(
    name="destiny",
    version=1,
    kinds=hardware.NOUNS,
    clauses=(MELEE, OVERHEAT, PICK_UP, FIRST),
    specials=rules_in(HoldsInitiative, objectives),
    standing_rules=lambda scale: {"deployment": Deployment, "victory points": objectives.Race},
    drawbacks={Gait.JUMP: "jumps, which builds a point of heat but makes it harder to hit"},
    state=MachineState,
    snapshot=SkirmishSnapshot,
    piece=Machine,
    optics=lambda is_dark: Optics(trace=sight.trace),
    most_sides=len(Edge),
    read_camp=read_camp,
    is_contest=True,
    ledger=lambda sides: SkirmishLedger((Tab(),) * sides),
    known_ledger=lambda ledger, side: ledger,
    read_options=terms.read_options,
    read_card=hardware.read_card,
    crew_keys=("pilot",),
    with_crew=hardware.with_pilot,
    harm_keys=harm.HARM_KEYS,
    read_harm=harm.read_harm,
    write_harm=harm.write_harm,
    play_turn=play_turn,
    plan_attack=combat.plan_attack,
    resolve=combat.resolve,
    demolish=combat.raid,
    settle=damage.settle,
    steer=captain.steer,
    aim=captain.aim,
    advise_attack=captain.advise_attack,
)
