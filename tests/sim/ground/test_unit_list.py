"""Alpha Strike cards, as the Master Unit List spells them."""

import pytest
import tomli_w

from sim import InputError
from sim.files.scenarios import scenario_from_data

CARD = {"kind": "BM", "size": 2, "move": '8"', "armour": 4, "structure": 3, "damage": "2/2/0*", "points": 30}


def data_with(options=None, **card):
    sides = [{"name": name, "units": [{"name": f"{name} 1", "design": "Card"}]} for name in ("Red", "Blue")]
    keys = {"field": {"map": [20, 20]}, "designs": {"Card": CARD | card}, "options": options or {}}
    return {"rules": "alpha-strike", "sides": sides} | keys


def card_with(options=None, **card):
    return scenario_from_data("case", data_with(options, **card), "case").cards[0]


@pytest.mark.parametrize(
    ("printed", "played", "idle"),
    [
        ("SRCH,TUR (4/5/5)", {"SRCH": (), "TUR": (4, 5, 5)}, ()),
        ("TUR(IF1, LRM1/1/1) IF 0*", {"TUR": (), "IF": (0.5,)}, ()),
        ("CAR 5, AECM", {"ECM": ()}, ("CAR5",)),
        ("CT0.5,IT2-D1,HTC,SEAL,C3BSM2", {}, ("CT0.5", "IT2-D1", "HTC", "SEAL", "C3BSM2")),
    ],
)
def test_specials(printed, played, idle):
    card = card_with(specials=printed)
    assert (card.specials, card.idle_specials, card.unsupported) == (played, idle, ())


@pytest.mark.parametrize(
    ("kind", "move", "expected"),
    [("CI", '6"w', (3, 0, "wheeled")), ("CV", '8"t/6"j', (4, 3, "tracked")), ("BA", '2"f/6"j', (1, 3, "infantry"))],
)
def test_moves(kind, move, expected):
    card = card_with(kind=kind, move=move)
    assert (card.move, card.jump, card.locomotion.name) == expected


def test_what_would_matter_and_is_not_played_is_refused_unless_the_user_passes_over_it():
    card = {"kind": "CV", "move": '16"v', "specials": "ARTAIS-1, CR, ENE"}
    with pytest.raises(InputError, match="unsupported systems: VTOL movement, ARTAIS-1 and CR"):
        card_with(**card)
    assert card_with({"unsupported": "ignore"}, **card).specials == {"ENE": ()}


def test_show_says_which(jumppoint, tmp_path):
    (tmp_path / "s.toml").write_text(tomli_w.dumps(data_with(specials="CASE, CT2, RFA")))
    out = " ".join(jumppoint("show", "s.toml", "--set", "unsupported=ignore")[1].split())
    for words in ("Specials played: CASE.", "no troops but battle armour: CT.", "Unsupported, and left out: RFA."):
        assert words in out
