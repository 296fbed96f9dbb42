"""What a saved notebook asks, under the names that a homework uses, and in which cell."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import BlackjackError
from ..i18n import _
from .described import described

_ROW = re.compile(r"^\| *(\d*) *\| *(?:\[(.+?)\]\((.+?)\)|\*\*(.+?)\*\*) *\|(.*)\|", re.MULTILINE)


@dataclass(frozen=True)
class Asked:
    """An exercise, a question in words or a step. `cell` is the id of the cell to start from."""

    name: str
    kind: str
    text: str
    cell: str

    @property
    def label(self) -> str:
        """What a student calls it."""
        if self.kind == "words":
            return _("In your own words ({lesson})").format(lesson=self.name.split()[-1])
        message = _("Step {number}") if self.kind == "step" else _("Exercise {number}")
        return message.format(number=self.name)


def read_notebook(path: Path) -> dict[str, Any]:
    """A notebook as plain JSON, since the site has no nbformat."""
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise BlackjackError(_("{path} cannot be read as a notebook.").format(path=path)) from None
    return notebook


def title_in(notebook: dict[str, Any]) -> str:
    """The heading that a notebook starts with, or ""."""
    heading = re.match(r"# (.+)", "".join(cell["source"] for cell in notebook["cells"][:1]))
    return heading[1] if heading else ""


def map_in(start_page: dict[str, Any]) -> list[tuple[str, ...]]:
    """The rows of the course's map: a number, a title and a file, or a heading; then the rest."""
    return _ROW.findall("\n".join(cell["source"] for cell in start_page["cells"]))


def asked_in(path: Path) -> list[Asked]:
    """In the notebook's order. Nothing is run: a box's saved picture says what it asks."""
    found: dict[str, Asked] = {}
    section = "", ""
    for cell in read_notebook(path)["cells"]:
        here = []
        if cell["cell_type"] == "markdown":
            headings = re.findall(r"^#+ (.+)", cell["source"], re.MULTILINE)
            section = (headings[-1], cell.get("id", "")) if headings else section
        else:  # By its source: a student's step may well have ended in an error.
            steps = re.findall(r'check_step\(\s*"(.+?)"', cell["source"])
            here = [Asked(name, "step", *section) for name in steps]
        for box in map(described, cell.get("outputs", ())):
            if box.get("kind") in ("exercise", "words") and "number" in box:
                name = f"{box['kind']} {box['number']}".removeprefix("exercise ")
                here.append(Asked(name, box["kind"], box.get("text", ""), cell.get("id", "")))
        for asked in here:
            found.setdefault(asked.name, asked)
    return list(found.values())


def places_of(names: tuple[str, ...], folder: Path) -> dict[str, tuple[Path, Asked]]:
    """The notebook that asks each, where there is one. No more of them are read than need be."""
    groups = {name.split()[-1].split(".")[0].zfill(2) for name in names}
    found: dict[str, tuple[Path, Asked]] = {}

    def unlikely(path: Path) -> tuple[bool, bool, str]:
        return groups.isdisjoint(path.stem.split("_")), path.name[0].isdigit(), path.name

    for path in sorted(folder.glob("*.ipynb"), key=unlikely):
        if len(found) == len(names):
            break
        try:
            found = {a.name: (path, a) for a in asked_in(path) if a.name in names} | found
        except BlackjackError:  # A spoilt notebook hides only its own questions.
            continue
    return found
