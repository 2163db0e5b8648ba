"""This module builds Fleet Book designs and fleets, part by part, as another tool's file lists them."""

from collections.abc import Iterable
from typing import Any

from sim.core.entries import Entry
from sim.core.names import fold, quote, with_counts
from sim.core.problems import Problems, refusal
from sim.core.unsupported import MAX_UNSUPPORTED
from sim.files.importers.imported import Imported, Table, as_name, free_name
from sim.files.importers.parts import as_key
from sim.fullthrust.loading.fittings import Outfitter
from sim.fullthrust.rules.arcs import arc_letters
from sim.fullthrust.rules.armoury import ARMOURY
from sim.fullthrust.rules.designs.design import MAX_LAYERS, MAX_SYSTEMS
from sim.fullthrust.rules.designs.fleetbook import USUAL_ROWS, FleetBookDesign
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fighters.traits import ROLES, WORDS
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.systems import BUILT_IN, SCREENS, Kind, is_among

MAX_SHIPS = 1000
MAX_ITEMS = 5 * MAX_SYSTEMS
OUTFITTER = Outfitter(FleetBookDesign, ARMOURY[Edition.FLEET_BOOK].values())
TRAITS = {as_key(word): trait for word, trait in WORDS.items()}
EMPTY_HANGAR = Fitting(Kind.HANGAR)


def _fitting(*words: object) -> Fitting | None:
    try:
        fitting = OUTFITTER.parse(" ".join(map(str, filter(None, words))))[0]
    except (ValueError, IndexError):
        return None
    return None if is_among(fitting.kind, BUILT_IN) else fitting


class Slip:
    """A ship is built on a slip. Whatever it has that we do not play is named, as its file spells it."""

    def __init__(self, name: str, entry: Entry) -> None:
        self.name, self.entry = name, entry
        self.figures: dict[str, Any] = {"thrust": 0, "has_ftl": False}
        """These are the design's fields, other than its name and fittings."""
        self.fittings: list[Fitting] = []
        self.unplayed: list[str] = []
        self.notes: list[str] = []

    def fit(self, name: str, spelt: str, arcs: int = 0, size: int = 0) -> None:
        """The name is ours. With no arcs, a weapon has its usual ones."""
        if (fitting := _fitting(name, *arc_letters(arcs), size)) is None:
            is_known = arcs and any(_fitting(name, usual) for usual in ("", "F", "FP F FS"))
            self.unplayed.append(f"{spelt} with arcs {' '.join(arc_letters(arcs))}" if is_known else spelt)
        elif is_among(fitting.kind, SCREENS) and self._screens == FleetBookDesign.most_screens:
            self.unplayed.append("a third screen")
        else:
            self.fittings.append(fitting)

    def set_armour(self, layers: Iterable[int]) -> None:
        self.figures["layers"] = (every := tuple(filter(None, layers)))[:MAX_LAYERS]
        self.unplayed += [f"{len(every)} layers of armour"] * (len(every) > MAX_LAYERS)

    def embark(self, role: str, refinements: Iterable[str]) -> None:
        """A group takes the place of an empty hangar. A standard one has no role."""
        traits = {each: TRAITS.get(as_key(each), 0) & ~ROLES for each in refinements}
        self.unplayed += [f"{each} fighters" for each, trait in traits.items() if not trait]
        if role and not TRAITS.get(as_key(role), 0) & ROLES:
            self.unplayed.append(f"{role} fighters")
        elif EMPTY_HANGAR not in self.fittings:
            self.unplayed.append("fighters with no hangar")
        else:
            group = Fitting(Kind.FIGHTER_GROUP, traits=TRAITS.get(as_key(role), 0) | sum(set(traits.values())))
            self.fittings[self.fittings.index(EMPTY_HANGAR)] = group

    @property
    def _screens(self) -> int:
        return sum(is_among(each.kind, SCREENS) for each in self.fittings)

    @property
    def design(self) -> FleetBookDesign:
        return FleetBookDesign(name=self.name, fittings=tuple(sorted(self.fittings)), **self.figures)

    @property
    def unsupported(self) -> list[str]:
        return list(dict.fromkeys(map(as_name, self.unplayed)))[:MAX_UNSUPPORTED]

    def survey(self, stated: Entry, reasons: Iterable[str] = ()) -> None:
        """Check the ship against the design rules and its file's price. The reasons may explain a difference."""
        design = self.design
        if self.entry.problems.faults:
            return
        for fault in design.broken_limits():
            self.entry.refuse(f"{quote(self.name)}: {fault}")
        if stated and stated.value not in (design.points, design.own_points):
            without = " without what is unsupported" * bool(self.unplayed)
            price = f"{quote(self.name)} comes to {design.points} points by the Fleet Book{without}"
            stated.warn("; ".join([price, f"the file says {stated.bare()!s:.20}", *reasons]))
        if not self.unplayed and design.faults():
            excess = design.load - design.mass
            self.unplayed.append(f"too heavy by {excess:g}" if excess > 0 else "too few hull boxes")

    def as_table(self, design: FleetBookDesign) -> Table:
        table: Table = {"mass": design.mass, "thrust": design.thrust, "hull": design.hull}
        table |= {"rows": design.rows} if design.rows != USUAL_ROWS else {}
        table |= {} if design.has_ftl else {"ftl": False}
        more = {
            "advanced_drive": design.has_advanced_drive,
            "armour": list(design.layers) if len(design.layers) > 1 else design.armour,
            "merchant": design.is_merchant,
            "systems": with_counts(map(str, design.fittings)),
            "unsupported": self.unsupported,
        }
        return table | {key: value for key, value in more.items() if value}


def muster(file: str, fleets: Iterable[tuple[str, Iterable[Slip]]], problems: Problems) -> Imported:
    designs: dict[str, Table] = {}
    taken: dict[str, Table] = {}
    summaries: list[Table] = []
    notes: list[str] = []
    mustered: dict[str, list[str]] = {}
    for fleet, slips in fleets:
        names = mustered[free_name(fleet, None, dict.fromkeys(map(fold, mustered), "taken"))] = []
        for slip in slips:
            if len(summaries) == MAX_SHIPS:
                raise refusal(f"too many ships; the limit is {MAX_SHIPS:,}", file)
            design = slip.design
            names.append(name := free_name(design.name, table := slip.as_table(design), taken))
            if fold(name) not in taken:
                designs[name] = taken[fold(name)] = table
                notes += [f"{name}: {note}" for note in slip.notes]
            figures = {key: getattr(design, key) for key in ("mass", "thrust", "hull", "points")}
            summaries.append({"name": name, **figures, "unsupported": slip.unsupported})
    problems.raise_any()
    return Imported(
        file=file,
        tables={"designs": designs},
        summaries=tuple(summaries),
        warnings=tuple(dict.fromkeys(problems.warnings)),
        notes=tuple(notes),
        fleets=mustered,
    )
