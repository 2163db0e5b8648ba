"""This module reads a Full Thrust scenario's data: its options, designs, field and sides."""

from collections.abc import Mapping

from sim.core.clauses import BREAK_OFF, Clause, Takes
from sim.core.entries import Entry
from sim.core.names import quote
from sim.core.orders import TaskKind
from sim.core.scenario import HEADING_KEYS, Heading, Option
from sim.core.vocabulary import Vocabulary
from sim.fullthrust.loading.designs import read_design
from sim.fullthrust.loading.scoring import usual_objectives
from sim.fullthrust.loading.sides import FleetRoster
from sim.fullthrust.rules.designs.design import KINDS, Design
from sim.fullthrust.rules.editions import TITLES, Edition
from sim.fullthrust.rules.system_names import SYSTEM_SETS, WEAPON_SETS
from sim.fullthrust.state.scenario import FleetScenario, Options
from sim.space.clauses import BOARD, DOCK_WITH, LAUNCH, NAVAL_CLAUSES, RAM, UNDOCK
from sim.space.loading.field import FIELD_KEYS, read_field
from sim.space.loading.objectives import ObjectiveReader
from sim.space.loading.terms import read_table, read_terms
from sim.space.scenario import read_fog
from sim.space.unsupported import read_unsupported_option

CLAUSES = (
    *NAVAL_CLAUSES,
    Clause("sweep", "sweep for mines in place of firing", "sweep", spelt="sweep( mines)?"),
    Clause("repair", "put repairs to {} first", TaskKind.REPAIR, Takes.SYSTEMS),
    *(BREAK_OFF, LAUNCH, DOCK_WITH, UNDOCK, BOARD, RAM),
    Clause("lay mines", "lay mines", TaskKind.LAY_MINES, spelt="lay( a)? mines?"),
    Clause(
        "aim for",
        "aim needles for the {}",
        TaskKind.AIM,
        Takes.SYSTEMS,
        spelt=r"aim( needles?)? (for|at)( the| her)?\b",
    ),
)
EDITIONS = {edition.word: edition for edition in Edition} | {"2nd": Edition.SECOND, "fleetbook": Edition.FLEET_BOOK}


def read_scenario(heading: Heading, file: Entry) -> FleetScenario:
    table = file.table([*HEADING_KEYS, "options", "field", "designs", "victory", "sides"])
    given = table["options"].table(["edition", "movement", "fire", "aft_fire", "striking", "fog_of_war", "unsupported"])
    is_vector = bool(given["movement"].choice({"cinematic": False, "vector": True}, default=False))
    field = read_field(table["field"].table([*FIELD_KEYS, "edges"]))
    roster = FleetRoster(designs=table["designs"].catalogue(read_design), field=field, vector_movement=is_vector)
    roster.read(table["sides"])
    unsupported = read_unsupported_option(given["unsupported"])
    for design, entry in roster.fielded.items():
        unsupported.judge(design.name, design.unsupported, entry)
    options = Options(
        edition=_read_edition(given["edition"], roster.fielded),
        vector_movement=is_vector,
        alternating_fire=bool(given["fire"].choice({"simultaneous": False, "alternating": True}, default=False)),
        aft_fire=given["aft_fire"].flag(default=True),
        striking=given["striking"].flag(default=True),
    )
    has_fog, fog = read_fog(given["fog_of_war"])
    reader = ObjectiveReader(roster, KINDS, heading.turn_limit, [True] * len(roster.sides))
    terms = read_terms(
        table["victory"], read_table(table, roster), reader, usual_objectives(roster.units, roster.ships, has_fog)
    )
    return FleetScenario(
        heading=heading,
        units=tuple(roster.units),
        has_fog=has_fog,
        ships=tuple(roster.ships),
        mines=tuple(roster.mines),
        missiles=tuple(roster.missiles),
        options=options,
        settings=(*_settings(options), fog, unsupported.option),
        vocabulary=Vocabulary(
            CLAUSES,
            "point",
            KINDS,
            tuple(WEAPON_SETS),
            systems=tuple(SYSTEM_SETS),
            is_on_vectors=is_vector,
            weapons_for_points=("salvos",),
        ),
        warnings=tuple(sorted(set(file.problems.warnings))),
        **terms,
    )


def _read_edition(entry: Entry, fielded: Mapping[Design, Entry]) -> Edition:
    """Unless the scenario says, it is that of its first ship."""
    first = next((design.edition for design in fielded), Edition.SECOND)
    edition = Edition(entry.choice(EDITIONS, default=first) or 0)
    for design, named_in in fielded.items():
        if design.edition != edition:
            (entry or named_in).refuse(
                f"design {quote(design.name)} is a {TITLES[design.edition]} one, and this is a {TITLES[edition]} "
                "battle; their arcs and points do not mix. A Fleet Book design is one that gives its hull"
            )
            break
    return edition


def _settings(options: Options) -> tuple[Option, ...]:
    fire = "alternating" if options.alternating_fire else "simultaneous"
    movement = "vector" if options.vector_movement else "cinematic"
    return (
        Option("edition", options.edition.word, "second or fleet book", "the rulebook, which the designs must suit"),
        Option("movement", movement, "cinematic or vector", "whether a ship goes where her bow points, or drifts"),
        Option("fire", fire, "simultaneous or alternating", "whether ships fire all at once or a side at a time"),
        Option("aft_fire", options.aft_fire, "true or false", "whether weapons may fire through the aft arc"),
        Option("striking", options.striking, "true or false", "whether ships may strike their colours"),
    )
