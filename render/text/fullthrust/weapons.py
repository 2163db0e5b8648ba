"""This module puts a weapon's row into words, for the briefing."""

from sim.core.names import listed
from sim.fullthrust.rules.bolts import BLAST_RADIUS
from sim.fullthrust.rules.rows import Defence, Gun, Mechanism, Piercing, Screening, Weapon
from sim.fullthrust.rules.systems import Kind

ROLLS = {
    Mechanism.DICE: "beam dice {}",
    Mechanism.TO_HIT: "hits on {}",
    Mechanism.NEEDLE: "needle dice {}",
    Mechanism.PLASMA: "dice {}, each scoring its face less 2",
    Mechanism.FUSION: "hits on {}, for as many beam dice as it needed",
    Mechanism.EMP: "beam dice {}, whose hits test systems and do no damage",
}
PIERCING = {
    Piercing.NONE: "",
    Piercing.SEMI: ", half of it past a layer of armour",
    Piercing.FULL: ", of which each layer of armour stops 1",
}
SCREENS = {Screening.ANY: "", Screening.ADVANCED: "only advanced screens count", Screening.NONE: "screens do not count"}
DEFENCES = {
    Defence.ADS: 'one PDS die to 12", or two to 6", in its arcs, at any raider',
    Defence.SMALL_GUN: "or it kills a fighter or a missile on 5+",
    Defence.AS_PDS: "or it fires as a PDS",
    Defence.AS_PDS_IN_ARC: "or it fires as a PDS in its arcs",
    Defence.SCATTERGUN: "or it kills a die of fighters or missiles; it needs no fire control, "
    "and fires at a ship only if named",
    Defence.GRAPESHOT: "four PDS dice",
}


def weapon_in_words(weapon: Weapon) -> str:
    gun = weapon.gun
    if weapon.kind == Kind.PLASMA_BOLT_LAUNCHER:
        burst = f'{gun.figures[0]}d6 to everything within {BLAST_RADIUS:g}"'
        return f'every other turn, before the ships move, a bolt is placed within {gun.inches:g}", for {burst}'
    parts = (
        _rolls(gun),
        _damage(gun),
        SCREENS[gun.screening] if gun.mechanism != Mechanism.NEEDLE else "",
        "a 6 earns another die" * (gun.rerolls and gun.mechanism != Mechanism.TO_HIT),
        "two 1s burn it out" * gun.burns_out,
        "one shot" * gun.has_one_shot,
        DEFENCES.get(gun.defence, ""),
    )
    return "; ".join(filter(None, parts))


def hit_in_words(gun: Gun) -> str:
    dice = f"{gun.dice if gun.dice > 1 else ''}d{gun.sides}" * (gun.dice > 0)
    return "+".join(filter(None, (dice, str(gun.points or ""))))


def _rolls(gun: Gun) -> str:
    plus = "+" * (gun.mechanism in (Mechanism.TO_HIT, Mechanism.FUSION))
    ends = {
        band: figure
        for band, figure in enumerate(gun.figures, 1)
        if figure and (figure,) != gun.figures[band : band + 1]
    }
    steps = listed(f'{figure}{plus} to {band * gun.band:g}"' for band, figure in ends.items())
    return ROLLS.get(gun.mechanism, "").format(steps)


def _damage(gun: Gun) -> str:
    if gun.goes_by_speed:
        return "each hit does 1 for each 6 of its target's speed, up to 4"
    if (gun.points, gun.dice, gun.piercing) == (1, 0, Piercing.NONE) and gun.mechanism != Mechanism.TO_HIT:
        return ""
    doubled = f", doubled on {gun.doubles_on} or less" * (gun.doubles_on > 0)
    return f"each hit does {hit_in_words(gun)}{doubled}{PIERCING[gun.piercing]}"
