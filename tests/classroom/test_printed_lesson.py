"""`blackjack print`."""

import io
import re
import subprocess
import sys
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from sampling import more

from blackjack import exercises, widgets
from blackjack.cli import main
from blackjack.exercises.catalogue import exercises_of, lesson_numbers
from blackjack.folder import notebook_of

UNWANTED = (
    "Back to your pred|Retour sur vos pro|A still picture|Image fixe|"
    "Keep your work|Gardez votre travail|Not answered|exercises\\.\\w|Show an answer|"
    "\\|:?--|\\\\[a-z$]"
)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*words):
    assert main(["print", *map(str, words), "--out", "page.html", "--overwrite"]) == 0
    return BeautifulSoup(Path("page.html").read_text("utf-8"), "html.parser")


def page_of(*cells):
    nbformat.write(new_notebook(cells=list(cells)), "mine.ipynb")
    return printed("mine.ipynb")


def showing(source, thing):
    data, metadata = thing._repr_mimebundle_()
    output = new_output("display_data", {"text/html": data["text/html"]}, metadata=metadata)
    return new_code_cell(source, outputs=[output], execution_count=1)


def ran(source):
    return new_code_cell(source, execution_count=1)


@pytest.mark.parametrize("language", ["en", more("fr")])
@pytest.mark.parametrize("lesson", lesson_numbers(), ids="lesson_{:02}".format)
def test_every_lesson_has_its_questions_and_formulas_and_no_answers(lesson, language):
    page = printed(lesson, "--lang", language)
    notebook = nbformat.read(notebook_of(lesson, language), 4)
    text, cells = page.body.get_text(), notebook.cells
    assert page.html["lang"] == language and page.title.string == page.h1.get_text()
    assert page.math and not page.select("details, script, link, .not-typeset, [src^=http]")
    prose = "\n".join(part.get_text() for part in page.select("p, li, h2, .output"))
    assert not re.findall(UNWANTED, prose)
    predictions = sum("exercises.predict(" in cell.source for cell in cells)
    questions = page.select(".question")
    assert len(questions) == predictions + len(exercises_of(lesson))
    assert all(question.div for question in questions)
    for cell in cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            assert cell.source.splitlines()[0] not in text
    assert " · " not in page.h1.find_next("p").get_text()  # The links to other lessons.


def test_a_students_work_is_not_printed():
    def page():
        return page_of(
            showing('exercises.ask("4.1")', box), showing('exercises.predict("4", text)', guess)
        )

    box, guess = exercises.ask("4.1"), exercises.predict("4", "How often?")
    blank = page()
    box.controls["entry"].value, guess.controls["entry"].value = "1291/2256", "seldom"
    box.controls["check"].click(), guess.controls["lock"].click()
    assert "Right" in box.html and "seldom" in guess.html
    assert page() == blank and "How often?" in blank.get_text()


@pytest.mark.parametrize(
    "start, call",
    [
        ("from blackjack import exercises as ex", "ex.define"),
        ("import blackjack.exercises as ex", "ex.define"),
        ("import blackjack as bj", "bj.exercises.define"),
        ("from blackjack.exercises import *", "define"),
        ("from blackjack.exercises import (\n    define as add,\n)", "add"),
        ("%matplotlib inline\nadd = exercises.define", "add"),
        ("def add(*given):\n    return exercises.define(*given)", "add"),
    ],
)
def test_a_questions_code_is_never_printed_whatever_its_name(start, call):
    own = exercises.define("quiz.1", "How many?", 987)
    code = f'{call}("quiz.1", "How many?", 987)'
    unseen = [f"q = {code}\n1 + 1", f"{code};", f"%%time\n{code}\n1", f"{code} oops"]
    page = page_of(ran(start), showing(code, own), *map(ran, unseen), ran("model.predict(5)"))
    text = page.body.get_text()
    assert "987" not in text and text.count("How many?") == 1 and "model.predict(5)" in text


def test_a_lesson_saved_under_own_numbers_prints_the_lessons_question():
    Path("class.toml").write_text("own_numbers = true")
    box = exercises.ask("4.1")
    assert "Your own numbers" in box.still().html
    text = page_of(showing('exercises.ask("4.1")', box)).body.get_text()
    assert "Exercise 4.1" in text and "dealer" in text and "own numbers" not in text


def test_a_copy_from_before_boxes_described_themselves_is_refused(capsys):
    cell = showing('exercises.reveal({"4": "42%"})', exercises.reveal({"4": "42%"}))
    cell.outputs[0].metadata = {}
    nbformat.write(new_notebook(cells=[cell]), "old.ipynb")
    assert main(["print", "old.ipynb"]) == 2
    assert "Run all its cells, save it" in capsys.readouterr().err and not Path("old.html").exists()


def test_a_tag_leaves_out_a_cell():
    page = page_of(
        new_markdown_cell("Click.", metadata={"tags": ["screen-only"]}),
        new_markdown_cell("[Back](a.ipynb) · [On](b.ipynb)\n\nSee [three](c.ipynb)."),
    )
    assert page.main.get_text().split() == ["See", "three."]


def test_only_a_tag_opens_a_fold():
    fold = "<details><summary>Show</summary>{}</details>".format
    chart = new_output("display_data", {"text/markdown": fold("chart")})
    tagged = {"tags": ["print-unfolded"]}
    page = page_of(
        new_code_cell("", outputs=[chart], metadata=tagged),
        new_markdown_cell(fold("small print"), metadata=tagged),
        new_markdown_cell(fold("answer")),
    )
    assert [*page.main.stripped_strings] == ["Show", "chart", "Show", "small print"]
    assert not page.details


def test_a_still_picture_is_printed_without_its_caption():
    panel = widgets.ManyRounds(seed=1)
    data, metadata = panel._repr_mimebundle_()
    saved = {"image/png": b64encode(data["image/png"]).decode()}
    page = page_of(new_code_cell(outputs=[new_output("display_data", saved, metadata=metadata)]))
    picture = Image.open(io.BytesIO(b64decode(page.img["src"].partition(",")[2])))
    assert picture.tobytes() == Image.open(io.BytesIO(panel._chart.png())).tobytes()


def test_a_question_in_words_gets_lines_and_no_answer():
    code = 'exercises.own_words("4", "Why?", "Because.")'
    box = exercises.own_words("4", "Why?", "Because.")
    page = page_of(showing(code, box), ran(f"{code};"))
    assert len(page.select(".words > .line")) == 5 and page.main.get_text().strip() == "Why?"


def test_a_table_in_a_quotation_is_a_table():
    page = page_of(new_markdown_cell("> Sums.\n>\n> | a | b |\n> |--|--|\n> | 1 | $n$ |"))
    assert [cell.get_text() for cell in page.select("blockquote td")] == ["1", "n"]


def test_printing_needs_no_nbformat():
    code = (
        "import sys; sys.modules['nbformat'] = None\n"
        "from blackjack.classroom import card, lesson, worksheet\n"
        "from blackjack.folder import notebook_of\n"
        "lesson.write_lesson(notebook_of(4, 'en'), '.', 'four.html')"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert "Exercise 4.1" in Path("four.html").read_text("utf-8")


def test_a_teachers_notebook_is_not_run_and_keeps_its_secrets():
    own = exercises.define("quiz.1", "How many?", 987, solution="It is 987.")
    page = page_of(
        showing('exercises.define("quiz.1", "How many?", 987)', own),
        new_markdown_cell("987", metadata={"tags": ["prediction-answers"]}),
        new_code_cell('open("ran", "w")  # <b>'),
        new_markdown_cell(r"\\$5 or \\$6, $a<b$, $1{,}5$, $x^$ ![a die](die.png)"),
    )
    text = page.body.get_text()
    assert "987" not in text and not Path("ran").exists()
    assert all(part in text for part in ("How many?", "# <b>", "$5 or $6", "x^", "a die"))
    assert [formula.get_text() for formula in page.select("math")] == ["a<b", "1,5"]


@pytest.mark.parametrize(
    "content, cause",
    [
        (None, "cannot be read"),
        ("[1]", "cannot be read"),
        ('{"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": [{}]}', "cannot be read"),
        ('{"cells": [{"cell_type": "code", "metadata": {}, "source": [1]}]}', "cannot be read"),
        (nbformat.writes(new_notebook(cells=[new_code_cell("1")])), "no saved outputs"),
    ],
    ids=["missing", "other JSON", "damaged", "no text", "never run"],
)
def test_a_notebook_that_cannot_be_printed_says_why(content, cause, capsys):
    if content:
        Path("mine.ipynb").write_text(content)
    assert main(["print", "mine.ipynb"]) == 2
    assert cause in capsys.readouterr().err and not Path("mine.html").exists()


@pytest.mark.parametrize("name", ["solver", "learner", "detective"])
def test_a_project_on_paper_asks_for_no_cell_to_be_run_again(name):
    path = notebook_of(name, "en")
    assert "Run this cell again once" in path.read_text(encoding="utf-8")
    page = printed(path)
    assert page.select("pre.code") and "Run this cell again once" not in page.get_text()


def test_a_projects_summary_is_a_students_work():
    page = page_of(showing('exercises.my_steps("solver")', exercises.my_steps("solver")))
    assert not page.main.get_text().strip()
