"""What every lesson has, in every language. To check one: -k 04_"""

import ast
import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from blackjack.exercises.catalogue import exercises_of

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
LESSONS = [path for path in sorted(NOTEBOOKS.glob("**/[0-9][0-9]_*.ipynb")) if path.name >= "01"]
LESSONS = [path for path in LESSONS if ".ipynb_checkpoints" not in path.parts]
each_lesson = pytest.mark.parametrize(
    "path", LESSONS, ids=lambda path: path.relative_to(NOTEBOOKS).as_posix()
)


def sources(path, kind):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def in_view(path):
    cells = (cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
    shown = (c.source for c in cells if not c.metadata.get("jupyter", {}).get("source_hidden"))
    return [line for source in shown for line in source.splitlines() if line.strip()]


@each_lesson
def test_at_most_seventy_lines_of_code_are_in_view_and_none_only_tidies(path):
    lines = in_view(path if path.parent == NOTEBOOKS else NOTEBOOKS / path.name)
    assert len(lines) <= 70
    assert not [line for line in in_view(path) if re.match(r"\s*del |.*Markdown\(", line)]


@each_lesson
def test_every_prediction_is_answered_under_a_fold(path):
    asked = re.findall(r'predict\(\s*"(\w+)"', "\n".join(sources(path, "code")))
    (cell,) = (cell for cell in nbformat.read(path, 4).cells if "exercises.reveal(" in cell.source)
    assert cell.metadata.jupyter.source_hidden
    (output,) = cell.outputs
    assert re.findall(r"^\w+ (\d+[a-z]) \|", output.data["text/plain"], re.MULTILINE) == asked
    assert asked
    assert "<b>" not in re.sub("<details.*?</details>", "", output.data["text/html"])


@each_lesson
def test_every_thing_to_try_has_a_folded_answer(path):
    texts = [
        text for text in sources(path, "markdown") if re.search(r"\*\*(Try this|À essayer)", text)
    ]
    assert texts
    for text in texts:
        tasks, _fold, answers = text.partition("<details>")
        numbers = re.findall(r"^\d\. ", tasks, re.MULTILINE)
        assert numbers, text
        assert re.findall(r"^\d\. ", answers.partition("</details>")[0], re.MULTILINE) == numbers


@each_lesson
def test_one_question_is_answered_in_words_and_has_a_model_answer(path):
    heading = re.compile("^### (In your own words|Avec vos mots)$", re.MULTILINE)
    cells = nbformat.read(path, 4).cells
    (cell,) = (cell for above, cell in pairwise(cells) if heading.search(above.source))
    number, question, model = map(ast.literal_eval, ast.parse(cell.source).body[0].value.args)
    assert cell.metadata.jupyter.source_hidden
    assert cell.source.startswith("# ")  # A hidden cell shows its first line.
    assert number == str(int(path.name[:2]))
    assert len(model) > 80
    (output,) = cell.outputs
    assert output.metadata.blackjack.kind == "words"
    assert output.metadata.blackjack.text == question.replace("*", "")
    assert model[20:50] not in str(output)


@each_lesson
def test_it_has_a_panel_and_asks_its_exercises(path):
    code = "\n".join(sources(path, "code"))
    assert "widgets." in code
    numbers = [exercise.number for exercise in exercises_of(int(path.name[:2]))]
    assert sorted(re.findall(r'exercises\.ask\("([\d.]+)"\)', code)) == numbers
