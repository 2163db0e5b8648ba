"""This module holds the words of the naval games."""

import attrs

from sim.core.scenario import Place
from sim.core.vocabulary import Vocabulary, Wording


@attrs.frozen
class NavalVocabulary(Vocabulary):
    wording = Wording(
        noun="ship",
        she="She",
        her="her",
        hold="hold course",
        holds="holds its course and speed",
        holding="holding course",
        is_away="She is aboard her carrier when movement ends.",
        fire_otherwise="fire the rest",
    )
    has_courses: bool = True
    has_prizes: bool = True

    @property
    def examples(self) -> dict[str, str]:
        if self.is_on_vectors:
            burn = "rotate three points to port, and then burn the main drive for 4"
            return {"TP3,MD4": burn, "-": "drift", "PS1; fire at {}": ""}
        turn = f"one {self.turns_by} to port, and 2 faster"
        return {"P1 +2": turn, "-": "hold course and speed", "S1; fire at {}": ""}

    def way(self, course: int) -> str:
        return str(course)

    def write_place(self, place: Place) -> str:
        return f"{self.name_of(place.x, place.y)} course {place.course} speed {place.speed}"

    def place_in_words(self, place: Place) -> str:
        return f"{self.name_of(place.x, place.y)}, on course {place.course} at speed {place.speed}"
