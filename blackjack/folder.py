"""Where the lessons are: the package's own, and the copies that students work in."""

import os
import sys
from pathlib import Path

from .i18n import LANGUAGES
from .writing import write_whole

_PACKAGE = Path(__file__).parent
IN_BROWSER = sys.platform == "emscripten"
DRIVE = Path("/drive")  # In a browser, what is outside this folder goes when the page closes.
# A wheel carries the lessons inside the package. A checkout has them beside it. A site serves them.
_HOME = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
LESSONS = DRIVE if IN_BROWSER else _HOME / "notebooks"
START_PAGE = "00_start_here.ipynb"
DESK = "teacher.ipynb"
ORIGINALS = "originals"  # A teacher's own or changed lessons, for every new copy.
HOMEWORK = "blackjack-homework"  # The folder in which the desk keeps what was set.
ANSWERS = "blackjack-answers"  # The folder of a copy's record.
STUDENTS = "blackjack-students"  # The folder of the copies made for a second student, and a third.
_NOT_LESSONS = (".", "__", ANSWERS, STUDENTS, HOMEWORK)  # A clone may hold its owner's work.


def edition(folder: Path, language: str) -> Path:
    """Where a copy of the course has its notebooks in this language."""
    return folder if language == "en" else folder / language


def front_page(language: str) -> str:
    """The address of a site's front page in this language, from its root."""
    return "" if language == "en" else f"{language}.html"


def notebook_of(lesson: int | str, language: str) -> Path:
    """The course's own copy of a lesson, or of a project such as "solver"."""
    name = f"project_{lesson}" if isinstance(lesson, str) else f"{lesson:02}_*"
    return next(edition(LESSONS, language).glob(f"{name}.ipynb"))


def this_copy() -> Path:
    """The folder of the start page, at or above the notebook. Its translations share it."""
    here = Path.cwd()
    folder = next((f for f in (here, *here.parents) if _is_copy(f)), here)
    return folder.parent if folder.name in LANGUAGES[1:] else folder


def _is_copy(folder: Path) -> bool:
    """On the site, a second student's folder has only the lessons that they have opened."""
    return folder.parent.name == STUDENTS or os.path.isfile(folder / START_PAGE)  # noqa: PTH113


def first_copy(copy: Path) -> Path:
    """The copy that was handed out, which holds class.toml and any other students' copies."""
    return copy.parents[1] if copy.parent.name == STUDENTS else copy


def copy_lessons(folder: Path, source: Path = LESSONS) -> tuple[list[Path], list[Path]]:
    """Add the files that the folder lacks, in every language. Return those added and those kept."""
    added, kept = [], []
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        if path.is_dir() or any(part.startswith(_NOT_LESSONS) for part in name.parts):
            continue
        if os.path.lexists(folder / name):
            kept.append(name)
        else:
            write_whole({folder / name: path.read_bytes()})
            added.append(name)
    return added, kept
