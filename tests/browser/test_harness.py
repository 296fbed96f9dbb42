"""The harness sees each kind of fault that the lesson tests rely on it to see."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

pytestmark = pytest.mark.more

BUTTON = """import ipywidgets
button = ipywidgets.Button(description="Fail")
button.on_click(lambda button: 1 / 0)
button"""
CLOSED_WIDGET = """view = {"model_id": "gone", "version_major": 2, "version_minor": 0}
display({"application/vnd.jupyter.widget-view+json": view}, raw=True)"""
# Loopback, but not the server's address: to the harness this is outside, and is never sent.
OUTSIDE = "http://localhost:9999/picture.png"


def write(lab, name, *cells):
    nbformat.write(new_notebook(cells=list(cells)), lab.folder / name)


def test_faults_are_reported_each_time_and_only_in_their_own_lesson(lab):
    picture = new_markdown_cell(f"![]({OUTSIDE})")
    write(lab, "faulty.ipynb", picture, *map(new_code_cell, [BUTTON, CLOSED_WIDGET]))
    write(lab, "sound.ipynb", new_code_cell("'button' in globals()"))
    for _again in range(2):
        lesson = lab.open("faulty.ipynb")
        lesson.run_all()
        lesson.output("Fail").get_by_role("button", name="Fail").click()
        lesson.settle()
        problems = lesson.problems()
        assert "kernel: ZeroDivisionError: division by zero" in problems
        assert f"outside request: {OUTSIDE}" in problems
        assert any(problem.startswith("broken widget") for problem in problems)

    lesson = lab.open("sound.ipynb")
    lesson.run_all()
    assert "False" in lesson.output("globals").inner_text()
    assert lesson.problems() == []


def test_a_lesson_leaves_no_output_theme_or_file_to_the_next(lab):
    write(lab, "sum.ipynb", new_code_cell("6 * 7"))
    lesson = lab.open("sum.ipynb")
    lesson.run_all()
    assert "42" in lesson.output("6 * 7").inner_text()
    lesson.set_theme("dark")

    lesson = lab.open("sum.ipynb")
    assert lesson.output("6 * 7").inner_text() == ""
    assert lesson.page.locator("body").get_attribute("data-jp-theme-light") == "true"
    lab.reset()
    assert not (lab.folder / "sum.ipynb").exists()


def test_a_cell_that_another_has_spoilt_is_found(lab):
    spoilt = ["print(cards)", "display(cards)", "Markdown(str(cards))", "cards"]
    setup = "from IPython.display import Markdown\ncards = [3, 1]"
    lab.write("sorting.ipynb", setup, "cards.sort()", *spoilt, "len(cards)")
    lesson = lab.open("sorting.ipynb")
    lesson.run_all()
    assert lesson.spoilt_cells() == spoilt[::-1]


def test_a_broken_formula_is_found_with_no_kernel(lab):
    texts = [*["A sound one: $x^2$."] * 60, r"$\frac{1}$"]
    write(lab, "formula.ipynb", *map(new_markdown_cell, texts))
    (problem,) = lab.open("formula.ipynb", kernel=False).problems()
    assert problem.startswith("broken formula")
