"""Writing the site: JupyterLite, the lessons, the libraries, and our own pages."""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_data_dir

from ..errors import BlackjackError
from ..exercises.asked import asked_in, read_notebook, title_in
from ..exercises.setting import FILE_NAME, keys_of, read_setting
from ..folder import LESSONS, START_PAGE, copy_lessons, edition
from ..i18n import LANGUAGES, _
from ..jupyter.menus import pack
from ..jupyter.server import drop_live_views
from ..jupyter.waking import EXTENSION, about
from ..writing import why_not
from .front import languages, write_front_pages
from .libraries import write_libraries
from .release import Pyodide

STATIC = Path(__file__).with_name("static")
_MARK = "course/site.json"  # By which a folder is known to be a site, and may be replaced.
_EXTENSIONS = ("jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget")


def write_site(folder: Path, pyodide: Path | None = None, lessons: Path = LESSONS) -> None:
    """Build the site beside the folder, and put it in its place only once it is whole."""
    folder = folder.resolve()
    if not (lessons / START_PAGE).is_file():
        message = _("{folder} is not a copy of the course: it has no {page}.")
        raise BlackjackError(message.format(folder=lessons, page=START_PAGE))
    read_setting(lessons / FILE_NAME)  # A mistake in it is named before any work.
    cache = Path(jupyter_data_dir(), "blackjack-lab", "site")
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
            message = _("{folder} holds other files than a site. Choose a new folder.")
            raise BlackjackError(message.format(folder=folder))
        release = Pyodide(cache, pyodide)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".site-", dir=folder.parent) as scratch:
            source, site = Path(scratch, "source"), Path(scratch, "site")
            _prepare_lessons(lessons, source / "files")
            _run_jupyterlite(source, site)
            _make_it_ours(site, write_libraries(site, release, cache))
            if folder.exists():
                folder.rename(Path(scratch, "old"))
            site.rename(folder)
    except OSError as error:
        message = _("Cannot write {path}: {reason}.")
        raise BlackjackError(message.format(path=folder, reason=why_not(error))) from None


def _prepare_lessons(lessons: Path, files: Path) -> None:
    """Each notebook takes the browser's kernel, and a digest by which its copies know their age."""
    copy_lessons(files, lessons)
    for path in files.rglob("*.ipynb"):
        try:
            notebook = nbformat.read(path, as_version=4)
        except Exception:  # JSON that is no notebook fails in many ways.
            message = _("{path} cannot be read as a notebook.")
            raise BlackjackError(message.format(path=lessons / path.relative_to(files))) from None
        drop_live_views({"type": "notebook", "content": notebook})
        sources = "\0".join(cell.source for cell in notebook.cells)
        notebook.metadata.setdefault("blackjack", {})["digest"] = sha256(
            sources.encode()
        ).hexdigest()
        ours = LESSONS / path.relative_to(files)
        if not ours.exists() or ours.read_bytes() != path.read_bytes():
            notebook.metadata.blackjack["changed"] = True  # For the desk's folder for students.
        notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
        path.write_text(json.dumps(notebook), encoding="utf-8")


def _run_jupyterlite(source: Path, site: Path) -> None:
    extensions = [EXTENSION]
    for name in _EXTENSIONS:
        files = distribution(name).files or ()
        found = [p for p in files if p.name == "package.json" and p.parts[0] == ".."]
        extensions.append(Path(min(found, key=lambda p: len(p.parts)).locate()).resolve().parent)
    build = {
        "apps": ["notebooks"],
        "output_dir": str(site),
        "federated_extensions": [str(path) for path in extensions],
        "ignore_sys_prefix": ["federated_extensions", "settings"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    shutil.copy(STATIC.with_name("jupyter-lite.json"), source)
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if done.returncode:
        message = _("JupyterLite could not build the site:\n{cause}")
        raise BlackjackError(message.format(cause=(done.stdout + done.stderr)[-2000:]))


def _make_it_ours(site: Path, libraries: dict[str, Any]) -> None:
    config = json.loads((site / "jupyter-lite.json").read_bytes())
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": libraries.pop("kernel")}
    config["jupyter-config-data"]["litePluginSettings"] = kernel
    _write(site / "jupyter-lite.json", config)
    shutil.copytree(STATIC, site / "course")
    _write(
        site / _MARK,
        libraries
        | {"packs": {language: pack(language) for language in LANGUAGES}}
        | {"app": config["jupyter-config-data"]["appVersion"]}
        | {"setting": keys_of(read_setting(site / "files" / FILE_NAME))},
    )
    for notebook in (site / "files").rglob("*.ipynb"):
        name = notebook.relative_to(site / "files")
        _write(site / "blackjack" / "about" / f"{name}.json", _about(notebook, name))
    # Our service worker takes the place of JupyterLite's, and calls on it.
    (site / "service-worker.js").rename(site / "course" / "drive-worker.js")
    (site / "course" / "service-worker.js").rename(site / "service-worker.js")
    page = site / "notebooks" / "index.html"
    before, after = page.read_text(encoding="utf-8").split("await import(")
    start = "await import('../course/start.js');\nawait import("
    before = re.sub(
        '<link rel="manifest".*?>', '<link rel="icon" href="../course/icon.svg">', before
    )
    page.write_text(before + start + after, encoding="utf-8")
    write_front_pages(site)


def _about(notebook: Path, name: Path) -> dict[str, Any]:
    """What a lesson's page knows before JupyterLite has loaded."""
    lesson, read = about(notebook), read_notebook(notebook)
    files = notebook.parents[len(name.parts) - 1]
    editions = {
        label: edition(Path(), code) / name.name for code, label in languages(files).items()
    }
    others = {
        k: path.as_posix()
        for k, path in editions.items()
        if path != name and (files / path).exists()
    }
    digest = read["metadata"]["blackjack"]["digest"]
    lesson["asked"] = [asked.name for asked in asked_in(notebook)]
    return lesson | {"title": title_in(read) or name.stem, "others": others, "digest": digest}


def _write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")
