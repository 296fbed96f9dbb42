"""The exercises of the course, found by lesson or by number."""

import importlib
import pkgutil
import re
from types import ModuleType

from .. import course
from ..errors import BlackjackError, quoted
from ..game.settings import as_whole
from ..i18n import _
from .variants import Exercise, own_exercises, own_name


def lesson_numbers() -> list[int]:
    """The lessons that have exercises."""
    modules = pkgutil.iter_modules(course.__path__)
    names = (re.fullmatch(r"lesson_(\d\d)", module.name) for module in modules)
    return sorted(int(name[1]) for name in names if name)


def read_lesson(lesson: object) -> int:
    """The number of a lesson given as 4, "04" or "04_weakest_upcard.ipynb"."""
    text = str(as_whole(lesson) or lesson).strip()[:500]
    name = re.fullmatch(r"(?:.*[/\\])?(\d{1,2})(?:_\w*(?:\.ipynb)?)?", text)
    if not name or int(name[1]) not in lesson_numbers():
        raise BlackjackError(
            _("There is no lesson {lesson} with exercises. Choose from: {choices}.").format(
                lesson=quoted(lesson), choices=", ".join(f"{n:02}" for n in lesson_numbers())
            )
        )
    return int(name[1])


def title_of(lesson: int) -> str:
    """A lesson's title, in the reader's language."""
    return _(_module(lesson).TITLE)


def taught_in(lesson: int) -> dict[int, dict[str, str]]:
    """For each section of a lesson, the names and the titles of the slips that it teaches."""
    return dict(_module(lesson).TAUGHT)


def exercises_of(lesson: int) -> list[Exercise]:
    """A lesson's exercises in order."""
    found = [e for e in vars(_module(lesson)).values() if isinstance(e, Exercise)]
    return sorted(found, key=lambda exercise: int(exercise.number.partition(".")[2]))


def find(number: object) -> Exercise:
    """The exercise with this number, such as "4.1", or a teacher's with this name."""
    if found := own_exercises().get(own_name(number)):
        return found
    parts = re.fullmatch(r"0?(\d{1,2})[.,](\d{1,2})", str(number).strip())
    if not parts:
        raise BlackjackError(
            _(
                'Name an exercise by its lesson and number, as in "4.1", not {value}. A question '
                "of your own must be defined first."
            ).format(value=quoted(number))
        )
    known = {e.number: e for e in exercises_of(read_lesson(parts[1]))}
    if (wanted := ".".join(parts.groups())) not in known:
        raise BlackjackError(
            _("There is no exercise {number}. Choose from: {choices}.").format(
                number=wanted, choices=", ".join(known)
            )
        )
    return known[wanted]


def select(*names: object) -> list[Exercise]:
    """The exercises named, once each: a lesson's (3), one (2.1), a teacher's (quiz, quiz.1)."""
    found: list[Exercise] = []
    for name in names:
        own = [e for number, e in own_exercises().items() if number.split(".")[0] == own_name(name)]
        is_one = own_name(name) in own_exercises() or re.fullmatch(r"\d+[.,]\d+", str(name).strip())
        if own or is_one:
            found += own or [find(name)]
        else:
            found += exercises_of(read_lesson(name))
    return list({exercise.number: exercise for exercise in found}.values())


def _module(lesson: int) -> ModuleType:
    return importlib.import_module(f"{course.__name__}.lesson_{lesson:02}")
