"""A notebook as a page to print, from its saved outputs, with no answer on it. Nothing is run."""

import io
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from markupsafe import Markup

from ..display.html import div, tag
from ..display.pieces import SCREEN_ONLY
from ..errors import BlackjackError
from ..exercises.described import QUESTIONS
from ..i18n import _, get_language, speaking
from ..writing import refuse_existing, write
from .calls import Calls, calls_in
from .formulas import typeset
from .pages import page, page_path
from .saved import Cell, Output, read_cells

LEFT_OUT = {"prediction-answers", "screen-only"}  # Tags of cells.
UNFOLDED = "print-unfolded"  # The tag of a cell whose folds hold no answer.
LINES = 5  # For an answer in words.


def write_lesson(notebook: Path, out: str | Path, name: str, *, overwrite: bool = False) -> Path:
    """Write the page to `out`, or as `name` if that is a folder, and return its path."""
    path = page_path(out, name)
    if not overwrite:
        refuse_existing(path)
    cells, language = read_cells(notebook)
    code = [cell.source if cell.kind == "code" else "" for cell in cells]
    if "".join(code).strip() and not any(cell.outputs or cell.was_run for cell in cells):
        message = _("{path} has no saved outputs. Run all its cells, save it, and try again.")
        raise BlackjackError(message.format(path=notebook))
    parts: list[Markup] = []
    for cell, calls in zip(cells, calls_in(code), strict=True):
        if _is_out_of_date(cell, calls):
            message = _(
                "{path} has a box that was not run, or was saved by an older release. Run all its "
                "cells, save it, and try again."
            )
            raise BlackjackError(message.format(path=notebook))
        parts += _cell(cell, calls)
    heading = re.search("<h1>(.*?)</h1>", "".join(parts))
    title = BeautifulSoup(heading[0], "html.parser").text if heading else notebook.stem
    with speaking(language or get_language()):
        content = page("lesson", title=title, parts=parts)
    write({path: content})
    return path


def _is_out_of_date(cell: Cell, calls: Calls) -> bool:
    if not calls.ends_in_box or any(output.about for output in cell.outputs):
        return False
    return not cell.was_run or not all(output.is_stream for output in cell.outputs)


def _cell(cell: Cell, calls: Calls) -> Iterator[Markup]:
    if LEFT_OUT & cell.tags:
        return
    boxes = [output.about for output in cell.outputs if output.about]
    boxes = [box for box in boxes if box.get("kind") != "step"]  # Its code is to be filled in.
    if boxes or calls.is_private:  # The rest of the cell may tell an answer.
        yield from filter(None, map(_box, boxes))
    elif cell.kind == "markdown" and not cell.is_hidden:
        yield _for_paper(typeset(cell.source), UNFOLDED in cell.tags)
    elif cell.kind == "code":
        if cell.source.strip() and not cell.is_hidden:
            yield tag("pre", "", cell.source, class_="code")
        for output in cell.outputs:
            if shown := _output(output, UNFOLDED in cell.tags):
                yield div("", shown, class_="output")


def _box(about: dict[str, Any]) -> Markup:
    """A box as it is before anyone answers. One that holds only a student's work is left out."""
    question = _for_paper(str(about.get("question", "")))
    if about.get("kind") == "words":
        return div("", question, [div("", class_="line")] * LINES, class_="words")
    if about.get("kind") not in QUESTIONS:
        return Markup()
    asked = div("", tag("h3", "", about.get("title", "")), question, class_="question")
    return div("", asked, class_="output")


def _output(output: Output, unfold: bool) -> Markup:
    """An output in its richest form."""
    forms, text = output.forms, output.forms.get("text/plain", "")
    if "text/html" in forms:
        return _for_paper(forms["text/html"], unfold)
    for kind in "text/markdown", "text/latex":
        if kind in forms:
            return _for_paper(typeset(forms[kind]), unfold)
    for kind in "image/png", "image/jpeg":
        if kind in forms:
            picture = _cropped(forms[kind].strip(), output.caption_height)
            return Markup('<img src="data:{};base64,{}" alt="{}">').format(kind, picture, text)
    return tag("pre", "", text) if text else Markup()


def _cropped(picture: str, rows: int) -> str:
    """A picture in base 64, without the rows of pixels at its foot."""
    if not rows:
        return picture
    from PIL import Image

    file = io.BytesIO()
    try:
        whole = Image.open(io.BytesIO(b64decode(picture)))
        whole.crop((0, 0, whole.width, whole.height - rows)).save(file, "png", compress_level=3)
    except (OSError, ValueError):  # A browser shows the text of a damaged picture.
        return ""
    return b64encode(file.getvalue()).decode()


def _for_paper(html: str, unfold: bool = False) -> Markup:
    """Without what is folded away, what needs a network, and what needs a kernel."""
    soup = BeautifulSoup(html, "html.parser")
    if unfold:
        for fold in soup.select("details, summary"):
            fold.name = "div" if fold.name == "details" else "h3"
    for line in soup.select("p:has(> strong)"):
        if line.text.strip() == line.select("strong")[0].text.strip():
            line["class"] = "heading"  # Such as "Try this", which stays with what follows it.
    for part in soup.select(f"details, script, link, iframe, [role=status], .{SCREEN_ONLY}"):
        part.extract()
    for line in soup.select("p:has(> a[href$='.ipynb'])"):
        links = line.select("a[href$='.ipynb']")
        if all(part in links or not re.search(r"\w", part.text) for part in line.children):
            line.extract()  # Nothing but links to other notebooks.
    for picture in soup.select("img:not([src^='data:'])"):
        picture.replace_with(str(picture.get("alt", "")))
    for link in soup.select("a:not([href^=http])"):
        link.unwrap()
    return Markup(soup)
