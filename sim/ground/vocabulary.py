"""This module holds the words of the ground games."""

import attrs

from sim.core.scenario import COMPASS, Place
from sim.core.vocabulary import Vocabulary, Wording


@attrs.frozen
class GroundVocabulary(Vocabulary):
    wording = Wording(
        noun="unit",
        she="It",
        her="it",
        hold="stand",
        holds="stands",
        holding="standing",
        is_away="It is not on the map when movement ends.",
        fire_otherwise="failing that fire",
    )
    is_on_hexes: bool = True

    @property
    def examples(self) -> dict[str, str]:
        return {"move to 5,12": "that column and row", "hold": "stand", "close to 3; attack {}": ""}

    def way(self, course: int) -> str:
        return COMPASS[course // 2 % 6]

    def write_place(self, place: Place) -> str:
        return f"{self.name_of(place.x, place.y)} facing {self.way(place.course)}"

    def place_in_words(self, place: Place) -> str:
        return f"{self.name_of(place.x, place.y)}, facing {self.way(place.course)}"


@attrs.frozen
class CampaignVocabulary(GroundVocabulary):
    """On a campaign's chart every place has a name, and a counter faces no way."""

    @property
    def examples(self) -> dict[str, str]:
        return {"move to G23": "march there, land there, or enter orbit above it", "attack {}": ""}

    def write_place(self, place: Place) -> str:
        return self.name_of(place.x, place.y)

    def place_in_words(self, place: Place) -> str:
        return self.name_of(place.x, place.y)
