"""What a teacher calls each slip, and the lesson and the section that teach it."""

from dataclasses import dataclass
from functools import cache

from ..exercises.catalogue import lesson_numbers, taught_in
from ..i18n import N_

GENERAL = {
    "six decks": N_("The default six decks kept"),
    "stands on soft 17": N_("The rule on soft 17 forgotten"),
    "one split": N_("The rule on splits changed"),
    "in bets": N_("Bets for money"),
    "percentage": N_("Percentage and decimal confused"),
    "sign": N_("The wrong sign"),
    "close": N_("Close, but not equal"),
    "too few digits": N_("Too few digits"),
    "round up": N_("Not rounded up"),
    "unit": N_("The wrong unit"),
    "sides differ": N_("An equals sign between unequal sides"),
}


@dataclass(frozen=True)
class Topic:
    """A slip's short title. `section` is None for one that no section is about, such as a unit."""

    title: str
    section: tuple[int, int] | None


@cache  # It is asked for every mistake of a class, and lists the lessons' folder.
def topic_of(slip: str, lesson: int) -> Topic | None:
    """A name means what it last meant, up to this lesson: "one round" is not always one slip."""
    if slip in GENERAL:
        return Topic(GENERAL[slip], None)
    for number in sorted(lesson_numbers(), key=lambda n: (n > lesson, abs(n - lesson))):
        for section, titles in taught_in(number).items():
            if slip in titles:
                return Topic(titles[slip], (number, section))
    return None
