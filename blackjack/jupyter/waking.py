"""What labextensions/ needs to wake a lesson: the code that may run by itself, and its words."""

from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from ..exercises.asked import read_notebook
from ..exercises.described import language_of
from ..folder import LESSONS, edition
from ..i18n import LANGUAGES, _, speaking

EXTENSION = Path(__file__).with_name("labextensions") / "blackjack-lab"


def about(notebook: Path) -> dict[str, Any]:
    """A lesson of the course's own, as wake.js asks for it."""
    lesson = read_notebook(notebook)
    language = language_of(lesson) or "en"
    code = [cell["source"] for cell in lesson["cells"] if cell["cell_type"] == "code"]
    with speaking(language):
        return {"code": code, "language": language, "words": _words()}


class About(JupyterHandler):
    """Answers for a notebook that has the name of one of the package's lessons."""

    ADDRESS = r"blackjack/about/(.*)\.json"

    @web.authenticated
    def get(self, path: str) -> None:
        folder = Path(self.contents_manager.root_dir, path).parent
        language = folder.name if folder.name in LANGUAGES else "en"
        ours = {lesson.name: lesson for lesson in edition(LESSONS, language).glob("*.ipynb")}
        lesson = about(ours[Path(path).name]) if Path(path).name in ours else {}
        # Beside a `pandas.py` that someone sent, even our own cells would run their code.
        modules = "*.py", "*.pyc", "*.pyd", "*.so", "*/__init__.*"
        is_unsafe = lesson and any(
            not found.name.startswith("quiz")  # No library looks for a module of that name.
            for kind in modules
            for found in folder.glob(kind)
        )
        self.finish(lesson | {"code": []} if is_unsafe else lesson)


def _words() -> dict[str, str]:
    return {
        "waking": _("Waking the lesson…"),
        "asleep": _("This copy of the lesson does not run by itself."),
        "changed": _("The next cell has been changed, so it does not run by itself."),
        "run": _("Run the rest"),
        "error": _("A cell gave an error, so the rest has not run."),
        "show": _("Show it"),
        "again": _("Try again"),
        "lost": _("The lesson has lost its kernel."),
        "busy": _("Still working. Stopping keeps your answers and your code."),
        "stop": _("Stop"),
        "download": _("Part of the course could not be downloaded. Check your connection."),
        "slow": _("This is taking longer than it should."),
        "unkept": _(
            "This browser cannot keep your work here. Download your answers before you go."
        ),
        "newer": _("You changed this lesson, so your copy is kept. The site has a newer one."),
        "take": _("Save my copy as a file, and open the new one"),
        "course": _("Course"),
    }
