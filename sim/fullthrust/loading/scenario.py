"""This module reads a Full Thrust scenario's data: its options, designs, field and sides."""

import functools
from collections.abc import Mapping

from sim.core.clauses import BREAK_OFF, Clause, Takes
from sim.core.entries import Entry
from sim.core.names import quote
from sim.core.orders import TaskKind
from sim.core.scenario import HEADING_KEYS, Heading, Option
from sim.core.unsupported import read_unsupported_option
from sim.fullthrust.loading.designs import read_design
from sim.fullthrust.loading.fittings import Outfitter
from sim.fullthrust.loading.house_rules import read_armouries
from sim.fullthrust.loading.scoring import usual_objectives
from sim.fullthrust.loading.sides import FleetRoster
from sim.fullthrust.rules.armoury import STOCK_WEAPONS
from sim.fullthrust.rules.designs.design import KINDS, Design
from sim.fullthrust.rules.designs.fleetbook import FleetBookDesign
from sim.fullthrust.rules.designs.second import SecondEditionDesign
from sim.fullthrust.rules.editions import TITLES, Edition
from sim.fullthrust.rules.system_names import aims_of, system_words, weapon_words
from sim.fullthrust.state.scenario import FleetScenario, Options
from sim.space.clauses import BOARD, DOCK_WITH, LAUNCH, NAVAL_CLAUSES, RAM, UNDOCK
from sim.space.loading.field import FIELD_KEYS, read_field
from sim.space.loading.objectives import ObjectiveReader
from sim.space.loading.terms import read_table, read_terms
from sim.space.scenario import read_fog
from sim.space.vocabulary import NavalVocabulary

CLAUSES = (
    *NAVAL_CLAUSES,
    Clause("sweep", "sweep for mines in place of firing", "sweep", spelt="sweep( mines)?"),
    Clause("repair", "put repairs to {} first", TaskKind.REPAIR, Takes.SYSTEMS),
    *(BREAK_OFF, LAUNCH, DOCK_WITH, UNDOCK, BOARD, RAM),
    Clause(
        "shroud", "raise her shroud, and fire nothing", TaskKind.SHROUD, spelt="(raise (the |her )?)?(vapou?r )?shroud"
    ),
    Clause("jam", "turn on her ECM", TaskKind.JAM, spelt="jam|ecm( on)?"),
    Clause("dump core", "dump her power core if it is hit", TaskKind.DUMP_CORE, spelt="dump (the |her )?(power )?core"),
    Clause("lay mines", "lay mines", TaskKind.LAY_MINES, spelt="lay( a)? mines?"),
    Clause(
        "aim for",
        "aim needles for the {}",
        TaskKind.AIM,
        Takes.SYSTEMS,
        spelt=r"aim( needles?)? (for|at)( the| her)?\b",
    ),
)
OPTIONS = (
    "edition",
    "movement",
    "fire",
    "aft_fire",
    "striking",
    "core_systems",
    "core_explosions",
    "fog_of_war",
    "unsupported",
)
DESIGN_RULES: tuple[type[Design], ...] = (SecondEditionDesign, FleetBookDesign)
EDITIONS = {edition.word: edition for edition in Edition} | {"2nd": Edition.SECOND, "fleetbook": Edition.FLEET_BOOK}


def read_scenario(heading: Heading, file: Entry) -> FleetScenario:
    table = file.table([*HEADING_KEYS, "options", "field", "weapons", "designs", "victory", "sides"])
    given = table["options"].table(OPTIONS)
    is_vector = bool(given["movement"].choice({"cinematic": False, "vector": True}, default=False))
    field = read_field(table["field"].table([*FIELD_KEYS, "edges"]))
    armouries, has_core = read_armouries(table["weapons"]), given["core_systems"].flag(default=False)
    outfitters = {rules: Outfitter(rules, armouries[rules.edition].values()) for rules in DESIGN_RULES}
    designs = table["designs"].catalogue(functools.partial(read_design, outfitters, has_core))
    weapons = weapon_words([*STOCK_WEAPONS, *armouries[Edition.FLEET_BOOK].values()])
    roster = FleetRoster(designs=designs, field=field, vector_movement=is_vector, aims=aims_of(system_words(weapons)))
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
        core_systems=has_core,
        core_explosions=given["core_explosions"].flag(default=False),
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
        weapons=armouries[options.edition],
        settings=(*_settings(options), fog, unsupported.option),
        vocabulary=NavalVocabulary(
            CLAUSES,
            "point",
            KINDS,
            weapons,
            systems=system_words(weapons),
            is_on_vectors=is_vector,
            weapons_for_points=("salvos", "plasma bolts"),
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
        Option(
            "core_systems",
            options.core_systems,
            "true or false",
            "whether the bridge, life support and power core can be hit",
        ),
        Option(
            "core_explosions", options.core_explosions, "true or false", 'whether an exploding core harms all within 3"'
        ),
    )
