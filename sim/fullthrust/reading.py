"""Reading a Full Thrust scenario's data: its options, designs, field and sides."""

from sim.core.entries import Entry
from sim.core.names import quote
from sim.core.scenario import HEADING_KEYS, Heading, Option, Vocabulary
from sim.core.victory import read_victory
from sim.fullthrust.design import KINDS, MAX_MASS, MAX_SYSTEMS, MAX_THRUST, Design
from sim.fullthrust.repair import REPAIR_SETS
from sim.fullthrust.roster import FleetRoster
from sim.fullthrust.scenario import FleetScenario, Options
from sim.fullthrust.sight import USUAL_HULL
from sim.fullthrust.systems import BUILT_IN, Fitting, parse_fittings
from sim.fullthrust.volleys import WEAPON_SETS
from sim.space.field import FIELD_KEYS, read_field
from sim.space.scenario import NAVAL_CLAUSES, Blip, as_contacts, read_fog

VOCABULARY = Vocabulary(
    (*NAVAL_CLAUSES, "sweep", "repair", "break off"),
    "point",
    KINDS,
    tuple(WEAPON_SETS),
    systems=tuple(REPAIR_SETS),
)


def read_scenario(heading: Heading, file: Entry) -> FleetScenario:
    table = file.table([*HEADING_KEYS, "options", "field", "designs", "victory", "sides"])
    options, has_fog, settings = _read_options(table["options"])
    field = read_field(table["field"].table(FIELD_KEYS))
    roster = FleetRoster(designs=table["designs"].catalogue(_read_design), field=field)
    roster.read(table["sides"])
    sides = tuple(roster.sides)
    victory = read_victory(table["victory"], sides, table["sides"])
    blips = [
        Blip(KINDS[ship.design.size_group], USUAL_HULL[ship.design.size_group], ship.arrival_turn)
        for ship in roster.ships
    ]
    return FleetScenario(
        heading=heading,
        sides=sides,
        units=tuple(roster.units),
        contacts=as_contacts(roster.units, blips),
        has_fog=has_fog,
        zones=tuple(roster.zones),
        ships=tuple(roster.ships),
        mines=tuple(roster.mines),
        field=field,
        options=options,
        settings=settings,
        vocabulary=VOCABULARY,
        victory=victory,
        levels=victory.names,
        warnings=tuple(sorted(set(file.problems.warnings))),
    )


def _read_options(entry: Entry) -> tuple[Options, bool, tuple[Option, ...]]:
    table = entry.table(["fire", "aft_fire", "striking", "fog_of_war"])
    has_fog, fog = read_fog(table["fog_of_war"])
    options = Options(
        alternating_fire=bool(table["fire"].choice({"simultaneous": False, "alternating": True}, default=False)),
        aft_fire=table["aft_fire"].flag(default=True),
        striking=table["striking"].flag(default=True),
    )
    fire = "alternating" if options.alternating_fire else "simultaneous"
    return (
        options,
        has_fog,
        (
            Option("fire", fire, "simultaneous or alternating", "whether ships fire all at once or a side at a time"),
            Option("aft_fire", options.aft_fire, "true or false", "whether weapons may fire through the aft arc"),
            Option("striking", options.striking, "true or false", "whether ships may strike their colours"),
            fog,
        ),
    )


def _read_design(entry: Entry) -> Design:
    table = entry.table(["mass", "thrust", "systems", "ftl", "merchant"])
    faults_before = len(entry.problems.faults)
    mass = table["mass"].integer(1, MAX_MASS)
    is_weighed = len(entry.problems.faults) == faults_before
    design = Design(
        name=entry.key_as_name(),
        mass=mass if is_weighed else MAX_MASS,  # so that no other fault follows from this one
        thrust=table["thrust"].integer(0, MAX_THRUST),
        fittings=tuple(fitting for item in table["systems"].items(MAX_SYSTEMS) for fitting in _read_fittings(item)),
        has_ftl=table["ftl"].flag(default=True),
        is_merchant=table["merchant"].flag(default=False),
    )
    for fault in design.faults():
        (table["systems"] or entry).refuse(f"design {quote(design.name)}: {fault}")
    return design


def _read_fittings(entry: Entry) -> list[Fitting]:
    text = entry.name()
    try:
        fittings = parse_fittings(text) if text else []
    except ValueError as error:
        entry.refuse(str(error))
        return []
    if any(fitting.kind in BUILT_IN for fitting in fittings):
        entry.refuse(f"{quote(text)} follows from thrust and ftl; leave it out of systems")
        return []
    return fittings
