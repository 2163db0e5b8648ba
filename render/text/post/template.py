"""The order file that a side is sent to fill in."""

from render.text.styles import style_of
from sim.battle.post import Mailbag
from sim.battle.secrecy import SeenRecord
from sim.core.scenario import COMPASS
from sim.core.status import Status
from sim.orders.syntax import BLANK
from sim.orders.writer import write_name, write_subject


def write_next_orders(seen: SeenRecord, mailbag: Mailbag) -> str:
    """A line that is left as it is gives no order, so several players can each send back the whole."""
    scenario, side, turn = seen.scenario, seen.side, len(seen.turns)
    lines = [f"game {seen.post.game} turn {turn}"] if seen.post else []
    lines += [f"side {write_name(scenario.sides[side])}", "# player YOUR NAME", ""]
    in_force = [(plan, each) for plan in mailbag.in_force() for each in plan.lines if each.side == side]
    if standing := dict.fromkeys(
        plan.texts[each.number] for plan, each in sorted(in_force, key=lambda pair: pair[1].number)
    ):
        lines += ["# Orders that you have sent, and that still hold:", *(f"#   {text}" for text in standing), ""]
    if turn == 1:
        lines += _set_up(seen)
    example = "move to 5,12; attack nearest" if scenario.vocabulary.is_ground else "P1 +2; fire at nearest"
    example = example.replace("P1 +2", "TP3,MD4") if scenario.vocabulary.is_on_vectors else example
    example = "move to G23" if scenario.vocabulary.places else example
    lines += [f'# In place of "{BLANK}", write such as "{example}" or "auto".', f"turn {turn}"]
    for unit, state in enumerate(seen.turns[-1].snapshot.units):
        if state.controller == side and (state.on_field or state.status in (Status.WAITING, Status.CARRIED)):
            where = style_of(scenario).narrator.whereabouts(state) if state.on_field else state.status.word
            lines.append(f"  {write_subject(scenario, side, unit)}: {BLANK}  # {where}")
    return "\n".join(lines) + "\n"


def _set_up(seen: SeenRecord) -> list[str]:
    """An example, if the side has a ship that it may place."""
    scenario = seen.scenario
    for unit, ship in enumerate(scenario.units):
        place = scenario.place_of(unit)
        if ship.side == seen.side and not scenario.bar_to_deploying(unit, place):
            motion, facing = f"course {place.course} speed {place.speed}", f"facing {COMPASS[place.course // 2 % 6]}"
            example = f"{write_name(ship.name)}: at {place.x:.10g},{place.y:.10g} "
            example += facing if scenario.vocabulary.is_ground else motion
            if scenario.vocabulary.places:
                example = f"{write_name(ship.name)}: at {scenario.vocabulary.name_of(place.x, place.y)}"
            return ["# To start elsewhere, take the # from these two lines:", "# set-up", f"#   {example}", ""]
    return []
