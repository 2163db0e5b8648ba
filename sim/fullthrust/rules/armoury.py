"""This module is the table of each edition's weapons, other than missiles and salvos."""

from collections.abc import Iterator, Mapping
from typing import Any

from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.rows import FORWARD, Defence, Gun, Mechanism, Mount, Piercing, Screening, Weapon
from sim.fullthrust.rules.system_names import with_words
from sim.fullthrust.rules.systems import NAMES, Kind

MORE_THRUST, BOOK_2, CONTINUUM = "More Thrust", "Fleet Book 2", "Project Continuum"
BEAM_BAND = 12.0
TWO_TO_SIX = (2, 3, 4, 5, 6)  # the rolls needed, by band
CLASSES = (1, 2, 3, 4)
RANGES = {"": (6.0, 1.0), "short ": (4.0, 0.5), "long ": (9.0, 2.0)}  # the band, and the share of the usual mass
SETTINGS = {"close": (6,), "medium": (2, 2), "long": (1, 1, 1)}  # of a pulser


def kind_of(gun: Gun) -> Kind:
    if gun.mechanism == Mechanism.NEEDLE:
        return Kind.NEEDLE_BEAM
    if gun.mechanism in (Mechanism.TO_HIT, Mechanism.FUSION):
        return Kind.AIMED_GUN
    return Kind.SCREENED_GUN if gun.screening == Screening.ANY else Kind.UNSCREENED_GUN


def _weapon(what: Kind | str, word: str, gun: Gun, mounts: tuple[Mount, ...], **more: Any) -> Weapon:
    named: dict[str, Any] = (
        {"name": NAMES[what], "kind": what} if isinstance(what, Kind) else {"name": what, "kind": kind_of(gun)}
    )
    named["usual_arcs"] = {1: "F", 6: "all"}.get(mounts[0].arcs, "") if len(mounts) == 1 else ""
    return Weapon(word=word, gun=gun, mounts=mounts, **named | more)


def _by_class(size: int, band: float = BEAM_BAND, **more: Any) -> Gun:
    """It rolls its class in dice, and one fewer for each band after the first."""
    return Gun(figures=tuple(range(size, 0, -1)), band=band, **more)


def _torpedo(needs: tuple[int, ...], band: float = 6.0) -> Gun:
    figures: dict[str, Any] = {"points": 0, "dice": 1, "piercing": Piercing.SEMI, "screening": Screening.ADVANCED}
    return Gun(mechanism=Mechanism.TO_HIT, figures=needs, band=band, repair_rank=6, **figures)


def _pack(rerolls: bool) -> Gun:
    """Ours: at will, it waits for two dice."""
    return Gun(figures=(3, 2, 1), screening=Screening.ADVANCED, rerolls=rerolls, has_one_shot=True, bands_at_will=2)


def _needle(dice: tuple[int, ...], band: float, hull_need: int) -> Gun:
    return Gun(mechanism=Mechanism.NEEDLE, figures=dice, band=band, hull_need=hull_need, repair_rank=8)


def _guard(defence: Defence, rank: int = 10, **more: Any) -> Gun:
    return Gun(mechanism=Mechanism.NONE, defence=defence, repair_rank=rank, **more)


def _second_edition() -> Iterator[Weapon]:
    for letter, size in zip("ABC", (3, 2, 1), strict=True):
        gun = _by_class(size, repair_rank=6 - size, defence=Defence.SMALL_BEAM if size == 1 else Defence.NONE)
        mounts = tuple(Mount(arcs, size, size + 1 + size * arcs) for arcs in range(1, 5))
        yield _weapon(Kind[f"{letter}_BATTERY"], f"{letter} batteries", gun, mounts)
    yield _weapon(Kind.PULSE_TORPEDO, "torpedoes", _torpedo((3, 4, 5, 6)), (Mount(1, 5, 15),), is_fore_only=True)
    yield _weapon(Kind.NEEDLE_BEAM, "needles", _needle((1,), 9.0, 7), (Mount(1, 2, 6),))
    yield _weapon(Kind.SUBMUNITION_PACK, "submunitions", _pack(False), (Mount(1, 1, 3),), may_face_aft=False)
    yield _weapon(Kind.ADAF, "", _guard(Defence.ADAF, 9), (Mount(0, 3, 10),))
    yield _weapon(Kind.PDAF, "", _guard(Defence.PDAF), (Mount(0, 1, 3),))
    gun = Gun(figures=(4, 3, 2), band=18.0, burns_out=True, repair_rank=2)
    yield _weapon("AA battery", "AA batteries", gun, (Mount(1, 5, 15),), is_for_capitals=True, source=MORE_THRUST)


def _priced(points: int, masses: Mapping[int, float], more: int = 0) -> tuple[Mount, ...]:
    """Price by mass. A number of arcs that is not given has the mass of the next."""
    every = {arcs: masses[min(n for n in masses if n >= arcs)] for arcs in range(1, max(masses) + 1)}
    return tuple(Mount(arcs, mass, int(points * mass) + more) for arcs, mass in every.items())


def _rising(first: int, step: int, most: int = 6) -> dict[int, float]:
    return {arcs: first + step * (arcs - 1) for arcs in range(1, most + 1)}


def _light(size: int) -> tuple[Mount, ...]:
    if size == 1:
        return (Mount(6, 1, 3),)
    return _priced(3, {3: 2, 6: 3} if size == 2 else _rising(2 ** (size - 1), 2 ** (size - 3)))


def _heavy(size: int, more: int = 0) -> tuple[Mount, ...]:
    small: dict[int, dict[int, float]] = {1: {3: 1, 6: 2}, 2: {3: 4, 6: 6}}
    return _priced(3, small.get(size) or _rising(2**size, 2 ** (size - 2)), more)


def _fleet_book() -> Iterator[Weapon]:
    for size in (4, 3, 2, 1):
        defence = Defence.SMALL_BEAM if size == 1 else Defence.NONE
        gun = _by_class(size, rerolls=True, repair_rank=6 - size, defence=defence)
        yield _weapon(Kind[f"CLASS_{size}_BEAM"], f"class {size} beams", gun, _light(size))
    yield _weapon("class 5 beam", "class 5 beams", _by_class(5, rerolls=True, repair_rank=2), _light(5))
    yield _weapon(Kind.PULSE_TORPEDO, "torpedoes", _torpedo(TWO_TO_SIX), _priced(3, _rising(4, 1, 3)), usual_arcs="F")
    yield _weapon(Kind.NEEDLE_BEAM, "needles", _needle((1,), BEAM_BAND, 5), _priced(3, {2: 2}), usual_arcs="F")
    packs = _priced(3, {3: 1})
    yield _weapon(Kind.SUBMUNITION_PACK, "submunitions", _pack(True), packs, usual_arcs=FORWARD, may_face_aft=False)
    yield _weapon(Kind.PDS, "", _guard(Defence.PDS), (Mount(0, 1, 3),))


def _kravak() -> Iterator[Weapon]:
    kinetic: dict[str, Any] = {"screening": Screening.NONE, "piercing": Piercing.FULL}
    for prefix, (band, share) in RANGES.items():
        for size in range(1, 9):
            masses = {1: {6: 2}, 2: {1: 3, 2: 4}}.get(size, {1: 3 * size - 4})
            scaled = {n: 1.5 if (size, share) == (1, 0.5) else -(-mass * share // 1) for n, mass in masses.items()}
            gun = Gun(
                mechanism=Mechanism.TO_HIT,
                figures=TWO_TO_SIX,
                band=band,
                points=size,
                doubles_on=min(size, 5),
                defence=Defence.SMALL_GUN if size == 1 else Defence.NONE,
                repair_rank=max(2, 6 - size),
                **kinetic,
            )
            yield _weapon(
                f"{prefix}class {size} K-gun",
                "K-guns",
                gun,
                _priced(4, scaled)[-1 if size == 1 else 0 :],
                usual_arcs="all" if size == 1 else "F",
                other_names=(f"{prefix}K-{size}", f"{prefix}K-{size} gun"),
                source=CONTINUUM if prefix else BOOK_2,
            )
    gun = Gun(figures=(1,), band=BEAM_BAND, points=4, has_one_shot=True, **kinetic)
    yield _weapon("MKP", "MKPs", gun, (Mount(1, 1, 4),), other_names=("MKP pack",), source=BOOK_2)
    gun = Gun(figures=(1,), screening=Screening.NONE, has_one_shot=True, bands_at_will=0, defence=Defence.SCATTERGUN)
    yield _weapon(Kind.SCATTERGUN, "scatterguns", gun, (Mount(0, 1, 5),), source=BOOK_2)


def _steady(dice: tuple[int, ...], defence: Defence) -> Gun:
    return Gun(figures=dice, band=BEAM_BAND, rerolls=True, defence=defence, repair_rank=4)


def _phalon() -> Iterator[Weapon]:
    mounts = _priced(5, {1: 2, 3: 3, 6: 4})
    for name, dice in {"pulser": SETTINGS["medium"], **{f"{way} pulser": n for way, n in SETTINGS.items()}}.items():
        yield _weapon(name, "pulsers", _steady(dice, Defence.AS_PDS), mounts, source=BOOK_2)
    for size in range(1, 7):
        yield _weapon(
            f"class {size} plasma bolt launcher",
            "plasma bolts",
            Gun(mechanism=Mechanism.NONE, figures=(size,), band=30.0, repair_rank=7),
            _priced(3, _rising(3 * size, size, 3)),
            kind=Kind.PLASMA_BOLT_LAUNCHER,
            usual_arcs=FORWARD,
            other_names=(f"PBL-{size}", f"class {size} PBL"),
            source=BOOK_2,
        )


def _by_classes() -> Iterator[tuple[str, str, Gun, tuple[Mount, ...]]]:
    grazing: dict[str, Any] = {"points": 0, "dice": 1, "piercing": Piercing.SEMI}
    for size in CLASSES:
        usual: dict[str, Any] = {"rerolls": True, "repair_rank": 6 - size}
        yield f"class {size} graser", "grasers", _by_class(size, sides=3, **grazing, **usual), _heavy(size)
        phaser = _by_class(size, sides=3, defence=Defence.AS_PDS, **grazing, **usual)
        yield f"class {size} phaser", "phasers", phaser, _heavy(size, 2)
        plasma = _by_class(size, mechanism=Mechanism.PLASMA, **usual)
        yield f"class {size} plasma cannon", "plasma cannons", plasma, _heavy(size)
        pulse = _by_class(size, mechanism=Mechanism.EMP, screening=Screening.ADVANCED, **usual)
        yield f"class {size} EMP projector", "EMP projectors", pulse, _light(size)
        if size < 4:
            yield (
                f"class {size} gravitic gun",
                "gravitic guns",
                _by_class(size, goes_by_speed=True, **usual),
                _light(size),
            )
        if size > 1:
            needle = _needle(tuple(range(size, 0, -1)), BEAM_BAND, 4)
            yield f"class {size} needle beam", "needles", needle, _priced(3, _rising(2**size, 2 ** (size - 1)))
    for size, masses in enumerate(({1: 2.0, 3: 3.0, 6: 4.0}, _rising(9, 3), _rising(24, 6)), 1):
        for name, points in (("heavy graser", 3), ("high-intensity graser", 4)):
            gun = _by_class(size, band=18.0, rerolls=points == 4, repair_rank=2, **grazing)
            yield f"class {size} {name}", "grasers", gun, _priced(points, masses)


def _continuum() -> Iterator[Weapon]:
    yield from (_weapon(*row, source=CONTINUUM) for row in _by_classes())
    for name, word, dice in (
        ("gatling battery", "gatling batteries", (6,)),
        ("particle array", "particle arrays", (2, 2)),
        ("meson projector", "meson projectors", (1, 1, 1, 1)),
    ):
        yield _weapon(
            name, word, _steady(dice, Defence.AS_PDS_IN_ARC), _priced(4, {1: 2, 3: 3, 6: 4}), source=CONTINUUM
        )
    more: dict[str, Any] = {"usual_arcs": "F", "source": CONTINUUM}
    for prefix, masses in (("short ", {1: 2.0, 3: 3.0}), ("long ", _rising(8, 2, 3))):
        gun = _torpedo(TWO_TO_SIX, RANGES[prefix][0])
        yield _weapon(f"{prefix}pulse torpedo", "torpedoes", gun, _priced(3, masses), kind=Kind.PULSE_TORPEDO, **more)
    for name, needs in (("fusion flare", (1, 2, 3, 4, 5, 6)), ("fusion torpedo", (6, 5, 4, 3, 2, 1))):
        gun = Gun(mechanism=Mechanism.FUSION, figures=needs, screening=Screening.ADVANCED, rerolls=True, repair_rank=6)
        yield _weapon(name, "fusion arrays", gun, _priced(3, _rising(3, 1, 3)), **more)
    more = {"kind": Kind.PDS, "source": CONTINUUM}
    yield _weapon("ADS", "", _guard(Defence.ADS), _priced(3, {3: 2, 6: 3}), **more)
    yield _weapon("grapeshot", "", _guard(Defence.GRAPESHOT, has_one_shot=True), (Mount(0, 1, 4),), **more)


_SECOND = with_words([*_second_edition()])
_FLEET_BOOK = with_words([*_fleet_book(), *_kravak(), *_phalon(), *_continuum()], _SECOND)
STOCK_WEAPONS = (*_SECOND, *_FLEET_BOOK)
ARMOURY = {
    edition: {weapon.name: weapon for weapon in weapons}
    for edition, weapons in zip(Edition, (_SECOND, _FLEET_BOOK), strict=True)
}
PLAIN_BEAMS = (Gun(), Gun(rerolls=True))
"""By edition, this is how a fighter, a mine or a cloud of dust rolls."""
