"""The front page in each language. Its list is the map on the start page, and needs no Python."""

from dataclasses import dataclass
from pathlib import Path

from jinja2 import PackageLoader

from ..classroom.pages import TEMPLATES
from ..exercises.asked import Asked, asked_in, map_in, read_notebook, title_in
from ..exercises.setting import FILE_NAME, keys_of, read_setting
from ..folder import DESK, START_PAGE, edition, front_page
from ..game.cards import spell
from ..i18n import LANGUAGES, _, pgettext, speaking

_TEMPLATES = TEMPLATES.overlay(loader=PackageLoader(__package__))


@dataclass(frozen=True)
class Entry:
    """A notebook on the front page, with the exercises or steps that it asks."""

    number: str
    title: str
    topics: str
    shortcut: str
    path: str
    asked: list[Asked]


def languages(files: Path) -> dict[str, str]:
    """The course's languages, each with its name for itself."""
    names = {}
    for language in LANGUAGES:
        if (edition(files, language) / START_PAGE).exists():
            with speaking(language):
                names[language] = pgettext("this language", "English")
    return names


def write_front_pages(site: Path) -> None:
    """English is index.html, and French is fr.html."""
    files = site / "files"
    names = languages(files)
    pages = {language: front_page(language) or "index.html" for language in names}
    for language, page in pages.items():
        folder = edition(files, language)
        with speaking(language):
            parts = _parts(files, folder)
            content = _TEMPLATES.get_template("front.html").render(
                language=language,
                others=[(code, names[code], pages[code]) for code in names if code != language],
                parts=parts,
                homework=_for_homework(files, folder, parts),
                desk=(folder / DESK).exists() and (folder / DESK).relative_to(files).as_posix(),
                start=edition(Path(), language).joinpath(START_PAGE).as_posix(),
                cards=spell("A K").split(),
            )
        (site / page).write_text(content, encoding="utf-8")


def _for_homework(files: Path, folder: Path, parts: dict[str, list[Entry]]) -> dict[str, object]:
    """Where each thing is asked, where answers are downloaded, and what class.toml sets."""
    entries = [entry for entries in parts.values() for entry in entries]
    cells = read_notebook(folder / START_PAGE)["cells"]
    return {
        "places": {
            asked.name: [asked.label, entry.title, entry.path, asked.cell]
            for entry in reversed(entries)  # The first to ask it wins.
            for asked in entry.asked
        },
        "answers": next((c.get("id") for c in cells if "my_answers(" in c["source"]), ""),
        "setting": keys_of(read_setting(files / FILE_NAME)),
    }


def _parts(files: Path, folder: Path) -> dict[str, list[Entry]]:
    """The map's rows under their headings, then any notebook that a teacher has added."""
    notebooks = {path.name: read_notebook(path) for path in sorted(folder.glob("*.ipynb"))}
    notebooks.pop(DESK, None)
    rows = map_in(notebooks.pop(START_PAGE))
    parts: dict[str, list[Entry]] = {}

    def add(part: str, number: str, title: str, columns: str, name: str) -> None:
        del notebooks[name]
        path = (folder / name).relative_to(files).as_posix()
        topics, _bar, shortcut = map(str.strip, columns.partition("|"))
        entry = Entry(number, title.strip("*"), topics, shortcut, path, asked_in(folder / name))
        parts.setdefault(part, []).append(entry)

    part = ""
    for number, title, name, heading, columns in rows:
        part = heading or part
        if name in notebooks:
            add(part, number, title, columns, name)
    for name, notebook in list(notebooks.items()):
        add(_("More"), "", title_in(notebook) or Path(name).stem, "", name)
    return parts
