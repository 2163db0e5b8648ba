"""Reading a Full Thrust scenario's data: its options, designs, field and sides."""

from sim.core.entries import Entry
from sim.core.names import quote
from sim.core.scenario import HEADING_KEYS, Heading, Option, Vocabulary
from sim.core.victory import read_victory
from sim.fullthrust.design import MAX_MASS, MAX_SYSTEMS, MAX_THRUST, Design
from sim.fullthrust.roster import FleetRoster
from sim.fullthrust.scenario import FleetScenario, Options
from sim.fullthrust.systems import BUILT_IN, Fitting, parse_fittings
from sim.space.field import FIELD_KEYS, read_field

VOCABULARY = Vocabulary(
    ("fire at", "prefer", "fire at will", "hold fire", "sweep", "jump", "break off", "withdraw", "auto"), "point"
)


def read_scenario(heading: Heading, file: Entry) -> FleetScenario:
    table = file.table([*HEADING_KEYS, "options", "field", "designs", "victory", "sides"])
    options, settings = _read_options(table["options"])
    field = read_field(table["field"].table(FIELD_KEYS))
    roster = FleetRoster(designs=table["designs"].catalogue(_read_design), field=field)
    roster.read(table["sides"])
    sides = tuple(roster.sides)
    victory = read_victory(table["victory"], sides, table["sides"])
    return FleetScenario(
        heading=heading,
        sides=sides,
        units=tuple(roster.units),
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


def _read_options(entry: Entry) -> tuple[Options, tuple[Option, ...]]:
    table = entry.table(["fire", "aft_fire", "striking"])
    options = Options(
        alternating_fire=bool(table["fire"].choice({"simultaneous": False, "alternating": True}, default=False)),
        aft_fire=table["aft_fire"].flag(default=True),
        striking=table["striking"].flag(default=True),
    )
    fire = "alternating" if options.alternating_fire else "simultaneous"
    return options, (
        Option("fire", fire, "simultaneous or alternating", "whether ships fire all at once or a side at a time"),
        Option("aft_fire", options.aft_fire, "true or false", "whether weapons may fire through the aft arc"),
        Option("striking", options.striking, "true or false", "whether ships may strike their colours"),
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
