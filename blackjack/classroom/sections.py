"""What the saved lessons tell a report: their sections, their questions and the right guesses."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from .. import folder
from ..course.topics import Topic
from ..exercises.asked import read_notebook, title_in
from ..exercises.described import described
from ..i18n import _, get_language


@dataclass
class Saved:
    """One notebook. It is empty if there is no such lesson, or it cannot be read."""

    path: str = ""  # In a copy of the course.
    title: str = ""
    headings: dict[int, str] = field(default_factory=dict)
    predictions: dict[str, dict[str, Any]] = field(default_factory=dict)
    truths: dict[str, str] = field(default_factory=dict)
    in_words: str = ""


@dataclass(frozen=True)
class Section:
    """Where a slip is taught. The title is enough to find it from paper."""

    title: str
    address: str


class Course:
    """Each notebook is read once and only if it is needed: on the site, it is a download."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._read: dict[tuple[str, str], Saved] = {}

    def saved(self, part: str, language: str = "") -> Saved:
        """A lesson such as "4", or a project such as "solver"."""
        if (key := (part, language or get_language())) not in self._read:
            self._read[key] = Saved()
            with suppress(OSError, ValueError, KeyError, StopIteration):
                self._read[key] = _read(*key)
        return self._read[key]

    def section(self, topic: Topic | None) -> Section | None:
        """The section that teaches a slip, if one does."""
        if not topic or not topic.section:
            return None
        lesson, number = topic.section
        saved = self.saved(str(lesson))
        if not (heading := saved.headings.get(number)):
            return None
        anchor = quote(heading.replace(" ", "-"))  # As Jupyter names a heading.
        title = _("Lesson {lesson}: {title}").format(lesson=lesson, title=f"§ {heading}")
        return Section(title, f"{self._start}{quote(saved.path)}#{anchor}")

    @property
    def is_public(self) -> bool:
        """Whether the addresses work on a student's computer too."""
        return folder.IN_BROWSER

    @cached_property
    def _start(self) -> str:
        """What comes before a lesson's path: on the site, under Jupyter, or among the files."""
        if folder.IN_BROWSER:
            from pyodide_js import lockfileBaseUrl

            return urljoin(str(lockfileBaseUrl), "../notebooks/index.html?path=")
        from ..jupyter.address import served_at  # The site leaves that folder out.

        copy = folder.this_copy()
        copy = copy if (copy / folder.START_PAGE).is_file() else folder.LESSONS
        with suppress(ValueError):  # On another drive, no relative path leads there.
            return served_at(copy) or f"{quote(Path(os.path.relpath(copy, self._out)).as_posix())}/"
        return f"{copy.as_uri()}/"


def _read(part: str, language: str) -> Saved:
    path = folder.notebook_of(int(part) if part.isdecimal() else part, language)
    notebook = read_notebook(path)
    saved = Saved(path.relative_to(folder.LESSONS).as_posix(), title_in(notebook))
    for cell in notebook["cells"]:
        source = cell["source"]
        if cell["cell_type"] == "markdown":
            saved.headings |= {int(n): h for h, n in re.findall(r"(?m)^## ((\d+)\. .*)", source)}
        for output in cell.get("outputs", []):
            box = described(output)
            if box.get("kind") == "prediction":
                saved.predictions[box["number"]] = box
            elif box.get("kind") == "words":
                saved.in_words = box.get("text", "")
            elif box.get("kind") == "reveal":
                saved.truths |= box["truths"]
    return saved
