"""This module holds a unit's record sheet. A unit is one airframe, or a squadron of several."""

from typing import Annotated

import attrs

from sim.battlespace.rules.arcs import ARCS, BRACKETS
from sim.battlespace.rules.parts import ArmourType, Cockpit, Facing, Kind, Place, System, WeaponType
from sim.core.rule import NOBODY, Short
from sim.space.craft import Berth, Craft

MAX_FRAMES = 10
MAX_BAYS = 160
CLOSE_RANGES = 2
UNLIMITED = -1


@attrs.frozen(kw_only=True)
class Weapon:
    damage: Annotated[tuple[int, ...], BRACKETS]  # in standard points
    heat: int
    to_hit: int = 0
    is_capital: bool = False
    missile_critical: int = 0  # a capital missile's own roll for a critical hit
    type: WeaponType = WeaponType.BALLISTIC
    is_sub_capital: bool = False  # and so capital too
    is_point_defence: bool = False
    easier_within: Annotated[tuple[int, ...], CLOSE_RANGES] = (NOBODY,) * CLOSE_RANGES  # by 1 for each of these ranges
    is_fixed_ahead: bool = False


@attrs.define(kw_only=True)
class Mount:
    """A mount is some identical weapons, in a bay or on one fighter."""

    weapon: Short
    count: Short
    volleys: Short = UNLIMITED
    frame: Short = 0


@attrs.define(kw_only=True)
class Bay:
    """A bay is what fires on one roll: a large craft's bay, a small craft's weapon, or a squadron's
    weapons of one kind.
    """

    arc: int
    facing: Facing  # where it can be hit
    mounts: Annotated[list[Mount], MAX_FRAMES]
    mount_count: int
    is_one_at_a_time: bool = False  # its mounts are one launcher's kinds of missile, heaviest first

    # These follow from the mounts; see update_capabilities.
    damage: Annotated[list[int], BRACKETS] = attrs.Factory(lambda: [0] * BRACKETS)  # in a squadron, of one weapon
    weapons: int = 0  # 1, except in a squadron; 0 if it cannot fire
    heat: int = 0
    to_hit: int = 0
    is_capital: bool = False
    missile_critical: int = 0
    needs_ammunition: bool = False
    count: int = 0  # of its working weapons
    type: WeaponType = WeaponType.BALLISTIC
    is_sub_capital: bool = False
    is_point_defence: bool = False
    is_fixed_ahead: bool = False
    easier_within: Annotated[list[int], CLOSE_RANGES] = attrs.Factory(lambda: [NOBODY] * CLOSE_RANGES)

    # Within the fire phase.
    bearing: int = NOBODY
    value: float = 0.0
    uses: Short = 0
    q: int = 0  # of the hex that a screen launcher fires at
    r: int = 0


@attrs.define(kw_only=True)
class Frame:
    full_thrust: int
    full_structure: int
    full_armour: Annotated[list[int], len(Facing)]
    full_sinks: int  # the heat that they shed
    heat_per_sink: int
    armour_type: ArmourType
    cockpit: Cockpit

    place: Place
    berth: Berth
    armour: Annotated[list[int], len(Facing)]
    structure: int
    heat: int = 0
    hits: Annotated[list[int], len(System)] = attrs.Factory(lambda: [0] * len(System))  # for heat sinks, those lost
    wing_hits: int = 0
    hurt: int = 0  # by the present attacker


@attrs.frozen(kw_only=True)
class Worth:
    """This is what each of a unit's fates adds to the score."""

    destroyed: int = 0
    captured: int = 0
    disabled: int = 0
    escaped: int = 0
    is_objective: bool = False  # boarding it takes it, and the battle ends when all of its side's have met their fates
    is_vital: bool = False  # the battle ends when its side has no such unit left


@attrs.define(kw_only=True, eq=False)
class Ship(Craft):
    kind: Kind
    tons: int
    gunnery: int
    piloting: int
    worth: Worth
    home: int  # the column that it withdraws towards
    crew: int  # in marine points
    full_drive: int  # the hits that its K-F drive can take
    full_toughness: int
    has_battery: bool
    is_station: bool
    frames: Annotated[list[Frame], MAX_FRAMES]
    frame_count: int
    bays: Annotated[list[Bay], MAX_BAYS]
    bay_count: int

    other_doors: int
    defenders: int
    has_foothold: bool = False  # the boarders have
    is_drive_wrecked: bool = False
    quarters_checked: int = 0
    is_launching: bool = False  # it has begun to, and has fighters still to come
    stored_thrust: int = 0  # in fifths
    is_rolled: bool = False
    is_out_of_control: bool = False
    is_tumbling: bool = False
    overburn: int = 0  # as it stood at the end of the last turn
    is_shut_down: bool = False

    # These follow from the frames and bays; see update_capabilities.
    is_stale: bool = True
    flying: int = 0
    structure: int = 0
    toughness: int = 0  # about the standard points that it takes to destroy
    attack_modifier: int = 0
    control_modifier: int = 0
    cluster_modifier: int = 0
    can_aim: bool = True
    is_stealthy: bool = False
    has_console: bool = False
    has_point_defence: bool = False
    has_screen_launchers: bool = False
    # Standard points by arc and bracket.
    capital_power: Annotated[list[int], ARCS * BRACKETS] = attrs.Factory(lambda: [0] * (ARCS * BRACKETS))
    standard_power: Annotated[list[int], ARCS * BRACKETS] = attrs.Factory(lambda: [0] * (ARCS * BRACKETS))

    # Within one turn.
    has_moved: bool = False
    is_just_launched: bool = False
    thrust_spent: int = 0
    is_over_thrusting: bool = False
    is_evading: bool = False
    control_rolls: int = 0
    control_extra: int = 0
    heat_spent: int = 0  # by a large craft
    aimed_at: float = 0.0
