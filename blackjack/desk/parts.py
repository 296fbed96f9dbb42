"""What the desk's panels share. Files and pages travel as messages, which no notebook saves."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as ipw
from anywidget import AnyWidget
from traitlets import Dict

from ..classroom.collecting import MAX_ARCHIVE, MAX_MEMBERS, MB
from ..display import html, pieces
from ..exercises.asked import map_in, read_notebook
from ..folder import DESK, START_PAGE, edition, first_copy, this_copy
from ..i18n import _, get_language, ngettext
from ..progress import followed_by
from ..widgets.files import Download
from ..widgets.panel import Panel, View
from ..writing import why_not

CODE = (".py", ".ipynb")  # A teacher's questions, which are run.


class _Part(AnyWidget):
    _esm = Path(__file__).with_name("parts.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("parts.css").read_text(encoding="utf-8")
    given = Dict().tag(sync=True)


class Link(_Part):
    """An address, with a button that copies it."""

    def __init__(self, address: str) -> None:
        super().__init__(given={"kind": "link", "address": address, "label": _("Copy the link")})


class Page(_Part):
    """A whole page in a frame where no script runs, with a button that prints it."""

    def __init__(self, title: str, content: bytes) -> None:
        super().__init__(given={"kind": "page", "title": title, "label": _("Print this page")})
        self.on_msg(lambda _widget, request, _buffers: self.send(request, [content]))


class Drop(_Part):
    """A place to drop or pick files. They go to a temporary folder, a piece at a time."""

    def __init__(self, label: str, done: Callable[[], object], *, many: bool = True) -> None:
        too_much = _("These files were not taken: the limits are {size} MB and {count} files.")
        self._too_much = too_much.format(size=MAX_ARCHIVE // MB, count=MAX_MEMBERS)
        words = {"label": label, "hint": _("Drop here, or click to choose")}
        super().__init__(given={"kind": "drop", "many": many, **words})
        self._done, self._many, self._scratch = done, many, TemporaryDirectory(prefix="blackjack-")
        self._arriving, self.folder = (Path(self._scratch.name, n) for n in ("arriving", "files"))
        self.folder.mkdir()
        self.files: list[Path] = []
        self.refused: list[str] = []
        self.on_msg(self._receive)

    def clear(self) -> None:
        """Delete all that was dropped."""
        while self.files:
            self.files.pop().unlink(missing_ok=True)
        self.refused = []

    def close(self) -> None:
        self._scratch.cleanup()
        super().close()

    def _receive(self, widget: object, request: dict[str, Any], buffers: list[memoryview]) -> None:
        is_taken = True
        try:
            if request["step"] == "offer":
                is_taken = self._has_room(request["size"], request["count"])
            elif request["step"] == "piece":
                with self._arriving.open("ab" if request["start"] else "wb") as file:
                    file.write(buffers[0] if buffers else b"")
                if request["last"]:
                    self.files.append(self._arriving.rename(self._place(request["name"])))
            elif request["step"] == "unread":
                reason = _("It could not be read. If it is a folder, zip it first.")
                self.refused.append(f"{request['name']}: {reason}")
        except OSError as error:
            is_taken = False
            self.refused.append(f"{request.get('name')}: {why_not(error)}")
        self.send({"view": request["view"], "taken": is_taken})
        if request["step"] == "end":
            self._done()

    def _has_room(self, size: int, number: int) -> bool:
        if not self._many:
            self.clear()
        size += sum(path.stat().st_size for path in self.files)
        has_room = size <= MAX_ARCHIVE and len(self.files) + number <= MAX_MEMBERS
        self.refused = [] if has_room else [self._too_much]
        return has_room

    def _place(self, name: str) -> Path:
        """A free name in the folder: two students' files may have the same."""
        path = self.folder / re.sub(r'[\x00-\x1f/\\:*?"<>|]|^\.*$', "_", name)
        others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        return next(free for free in chain([path], others) if not free.exists())


class DeskPanel(Panel):
    """A panel whose results go once its controls no longer match them. Its picture holds none."""

    def __init__(self, title: str, /, **controls: ipw.Widget) -> None:
        self.results = ipw.VBox()
        self._bar = ipw.FloatProgress(max=1, layout={"display": "none"})
        super().__init__(title, **controls)

    def foot(self) -> list[ipw.Widget]:
        """What comes under the controls."""
        return [self._bar, self.output, self.results]

    def changed(self, name: str) -> None:
        self.give()

    def give(self, *results: ipw.Widget) -> None:
        """Show these in place of the last results."""
        old, self.results.children = self.results.children, results
        for widget in old:
            for part in widget, *getattr(widget, "children", ()):
                part.close()

    @contextmanager
    def progress(self) -> Iterator[None]:
        """A bar that follows the work."""

        def follow(label: str, share: float) -> None:
            self._bar.description, self._bar.value = label, share

        follow("", 0)
        self._bar.layout.display = None
        try:
            with followed_by(follow):
                yield
        finally:
            self._bar.layout.display = "none"

    def still(self) -> View:
        return View("")


def listed(*drops: Drop) -> View:
    """What has been dropped, and what was not taken."""
    lines, refused = [], [reason for drop in drops for reason in drop.refused]
    for drop in (drop for drop in drops if drop.files):
        names = ", ".join(path.name for path in drop.files[:3]) + "…" * (len(drop.files) > 3)
        count = ngettext("{count} file: {names}", "{count} files: {names}", len(drop.files))
        lines.append(count.format(count=len(drop.files), names=names))
    told = html.join(map(pieces.alert, refused), map(pieces.note, lines))
    return View("\n".join(refused + lines), html.no_formula(told))


def offer(label: str, name: str, content: bytes) -> Download:
    """A button that saves this file."""
    return Download(lambda: (name, content), label)


def course() -> Path:
    """The teacher's copy of the course."""
    return first_copy(this_copy())


def notebooks() -> dict[Path, str]:
    """Each notebook that students may open, with its title on the start page's map."""
    folder = edition(course(), get_language())
    rows = map_in(read_notebook(folder / START_PAGE)) if (folder / START_PAGE).exists() else []
    titles = {folder / file: f"{n} {title.strip('*')}".strip() for n, title, file, *_rest in rows}
    found = sorted(path for path in folder.glob("*.ipynb") if path.name not in (START_PAGE, DESK))
    mapped = {path: title for path, title in titles.items() if path in found}
    return mapped | {path: path.stem for path in found if path not in titles}
