"""Every lesson opens in every language, and its code runs in English, in order and out of it.

The editions differ in their strings alone, and nbval runs them all.
"""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .harness import NOTEBOOKS

ENGLISH = [path.name for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
LANGUAGES = [path.parent.name for path in sorted(NOTEBOOKS.glob(f"??/{ENGLISH[0]}"))]


@pytest.mark.parametrize("name", ENGLISH)
def test_lesson_runs_with_no_problem_and_a_cell_run_again_spoils_nothing(lab, name):
    lesson = lab.open(name)
    assert lesson.problems() == []
    lesson.run_all()
    assert lesson.problems() == []
    assert lesson.spoilt_cells() == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_translated_lessons_open_with_no_problem_and_one_runs(lab, language):
    lesson = lab.open(f"{language}/04_weakest_upcard.ipynb")
    lesson.run_all()
    assert lesson.problems() == []
    # A lesson's texts and saved outputs make a cell each: it is the editors that take the time.
    book = new_notebook()
    for name in ENGLISH:
        cells = nbformat.read(NOTEBOOKS / language / name, 4).cells
        texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        book.cells += new_markdown_cell("\n\n".join(texts)), new_code_cell(outputs=outputs)
    nbformat.write(book, lab.folder / language / "book.ipynb")
    assert lab.open(f"{language}/book.ipynb", kernel=False).problems() == []
