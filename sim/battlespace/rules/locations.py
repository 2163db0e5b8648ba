"""This module says where a hit lands, and which system is at risk there."""

from sim.battlespace.rules.arcs import Aspect
from sim.battlespace.rules.parts import Facing, Kind, System, is_capital_ship
from sim.core.rule import rule

# Each row is a roll from 2 to 12, with a facing and a system for a hit from the nose, from the right and from aft.
# From the left is the mirror of from the right. On a craft with four facings, FR and FL are its sides.
CAPITAL_SHIPS = """
    N:life_support      N:avionics      A:fuel
    N:control           FR:sensors      A:avionics
    FR:weapon           FR:weapon       AR:weapon
    FR:right_thruster   FR:collar       AR:right_thruster
    N:fire_control      FR:jump_drive   A:engine
    N:weapon            AR:broadside    A:weapon
    N:sensors           AR:nothing      A:engine
    FL:left_thruster    AR:door         AL:left_thruster
    FL:weapon           AR:weapon       AL:weapon
    N:crew              A:cargo         A:control
    N:jump_drive        A:engine        A:jump_drive
"""
DROPSHIPS_AND_SMALL_CRAFT = """
    N:crew              N:weapon            A:life_support
    N:avionics          N:fire_control      A:control
    FR:weapon           N:sensors           FR:weapon
    FR:right_thruster   FR:right_thruster   FR:door
    N:fire_control      FR:cargo            A:engine
    N:weapon            FR:weapon           A:weapon
    N:control           FR:door             A:collar
    FL:left_thruster    FR:right_thruster   FL:door
    FL:weapon           A:avionics          FL:weapon
    N:sensors           A:engine            A:nothing
    N:nothing           A:weapon            A:fuel
"""
FIGHTERS = """
    N:weapon            N:weapon        A:weapon
    N:sensors           FR:nothing      A:heat_sink
    FR:heat_sink        N:sensors       FR:fuel
    FR:weapon           N:crew          FR:weapon
    N:avionics          FR:weapon       A:engine
    N:control           FR:avionics     A:control
    N:fire_control      FR:nothing      A:engine
    FL:weapon           A:control       FL:weapon
    FL:heat_sink        A:engine        FL:fuel
    N:nothing           FR:nothing      A:heat_sink
    N:weapon            A:weapon        A:weapon
"""
ROLLS, ASPECTS = 11, len(Aspect)
_FACINGS = dict(zip(("N", "FL", "FR", "AL", "AR", "A"), Facing, strict=True))


def _cells(table: str) -> list[list[str]]:
    rows = [line.split() for line in table.strip().splitlines()]
    mirrored = [[*row, row[1].replace("R:", "L:").replace("right", "left")] for row in rows]
    return [cell.split(":") for row in mirrored for cell in row]


_CELLS = _cells(CAPITAL_SHIPS) + _cells(DROPSHIPS_AND_SMALL_CRAFT) + _cells(FIGHTERS)
FACINGS_HIT = tuple(_FACINGS[facing] for facing, _ in _CELLS)
SYSTEMS_AT_RISK = tuple(System[system.upper()] for _, system in _CELLS)


@rule
def location(kind: Kind, aspect: int, total: int) -> tuple[Facing, System]:
    table = 0 if is_capital_ship(kind) else 2 if kind == Kind.SQUADRON else 1
    cell = (table * ROLLS + total - 2) * ASPECTS + aspect
    return FACINGS_HIT[cell], SYSTEMS_AT_RISK[cell]
