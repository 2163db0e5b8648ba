"""This module writes a battle's result and its units' states, as --json gives them."""

from typing import Any

import attrs

from sim.battle.positions import objectives_after
from sim.core.victory import SideResult
from sim.files.records import Record


def _whole(score: float) -> float:
    return int(score) if score.is_integer() else score


def _results(sides: dict[str, SideResult]) -> dict[str, Any]:
    return {
        side: {"level": result.level, "score": _whole(result.score)}
        | (attrs.asdict(result.reward) if result.reward else {})
        for side, result in sides.items()
    }


def battle_json(record: Record) -> dict[str, Any]:
    sides, outcome = record.scenario.sides, record.outcome
    objectives = [
        {"name": each.name, "side": each.side, "status": each.status, "progress": each.progress}
        for each in objectives_after(record, -1)
    ]
    return {
        "scenario": record.scenario.name,
        "seed": record.public_seed,
        "turns": len(record.turns) - 1,
        "finished": outcome is not None,
        "outcome": outcome
        and {
            "winner": outcome.winner,
            "level": outcome.level,
            "score": _whole(outcome.score),
            "reason": outcome.reason,
        }
        | ({"sides": _results(outcome.sides)} if outcome.sides else {}),
        **({"objectives": objectives} if objectives else {}),
        "units": [
            {
                "name": unit.name,
                "side": sides[unit.side],
                "controller": sides[state.controller],
                "status": state.status.word,
                "on_field": state.on_field,
                "position": [state.x, state.y],
                "damage": state.damage,
            }
            | state.details(unit)
            for unit, state in zip(record.units, record.turns[-1].snapshot.units, strict=True)
        ],
    }
