"""This module holds the clauses of the ground games. A profile or a special rule lists those that it has."""

import attrs

from sim.core import clauses
from sim.core.clauses import AUTO, CLOSE_TO, FIRE_AT_WILL, HOLD_FIRE, INTERCEPT, KEEP, PREFER, Clause, Part, Takes
from sim.core.orders import Fire, Goal, Helm, TaskKind

MOVE_TO = attrs.evolve(clauses.MOVE_TO, sets=Goal.POINT)
HOLD = Clause("hold", "stand", Helm.PLOTTED, bare="(hold( position)?|stand( still)?)")
JUMP = attrs.evolve(clauses.JUMP, words="by jumping", part=Part.MANNER)
SPRINT = Clause("sprint", "at a sprint", TaskKind.SPRINT, part=Part.MANNER)
SPEED = Clause("speed", "by no more than {} hexes a turn", "top_speed", Takes.NUMBER, part=Part.MANNER)
FACE = Clause("face", "face {}", TaskKind.FACE, Takes.DIRECTION, spelt=r"fac(e|ing)\b", part=Part.MANNER)
ATTACK = Clause("attack", "fire at {}", Fire.AT_TARGET, Takes.TARGETS)
EXIT = Clause("exit", "make for its exit and leave", Goal.EXIT, spelt="exit|escape")
WITHDRAW = attrs.evolve(clauses.WITHDRAW, words="make for its home edge and leave", part=Part.GOAL)
OVERHEAT = attrs.evolve(clauses.HEAT, words="overheat by at most {}", written="overheat {}")
BREAK_OFF = attrs.evolve(clauses.BREAK_OFF, part=Part.LAST)
MELEE = Clause("melee", "make a physical attack on {}", TaskKind.MELEE, Takes.ENEMY, spelt=r"(melee|punch|kick)\b")
CHARGE = Clause("charge", "charge {}", Goal.CHARGE, Takes.ENEMY)
DEATH_FROM_ABOVE = attrs.evolve(
    CHARGE, keyword="death from above", spelt=r"death[ -]from[ -]above( on)?\b", manner=JUMP
)
MOUNT = Clause("mount", "climb onto {}", Goal.MOUNT, Takes.FRIEND)
DISMOUNT = Clause("dismount", "get off its carrier", TaskKind.DISMOUNT)
CLIMB = Clause("climb", "climb a step", TaskKind.CLIMB)
DIVE = Clause("dive", "dive a step", TaskKind.DIVE)
RESERVE = Clause("reserve", "be set aside for the next battle", TaskKind.RESERVE)
FIRST = Clause("first", "act before the rest of its side", TaskKind.FIRST, spelt="((go|activate) )?first")
PICK_UP = Clause("pick up", "pick up the loot", TaskKind.PICK_UP, spelt="pick[ _-]?up( (the )?loot)?|loot")
CHALLENGE = Clause("challenge", "challenge {}", TaskKind.CHALLENGE, Takes.ENEMY)
REFUSE_CHALLENGE = Clause(
    "refuse challenge", "refuse a challenge from another weight class", TaskKind.DECLINE, spelt="refuse challenges?"
)
WAIVE_DEZGRA = Clause(
    "waive dezgra", "spare its opponent any Dezgra Point", TaskKind.WAIVE_DEZGRA, spelt="waive dezgra( points?)?"
)

SPRINTING = SPRINT, attrs.evolve(MOVE_TO, keyword="sprint to", spelt="", manner=SPRINT, is_listed=False)
JUMPING = JUMP, attrs.evolve(MOVE_TO, keyword="jump to", spelt="", manner=JUMP, is_listed=False)
FIRING = ATTACK, clauses.FIRE_AT, PREFER, FIRE_AT_WILL, HOLD_FIRE
GROUND_CLAUSES = MOVE_TO, HOLD, FACE, SPEED, *JUMPING, CLOSE_TO, KEEP, INTERCEPT, *FIRING
CAMPAIGN_CLAUSES = MOVE_TO, HOLD, INTERCEPT, attrs.evolve(MOUNT, words="go aboard {}"), *FIRING, AUTO
