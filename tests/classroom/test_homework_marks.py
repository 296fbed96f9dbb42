import html
import json
import re
import zipfile

import pytest
from handing_in import RIGHT, Marked, hand_in, row, solved, v1, work

from blackjack import folder
from blackjack.classroom.sections import Course
from blackjack.cli import main
from blackjack.course.topics import Topic, topic_of
from blackjack.errors import BlackjackError
from blackjack.exercises import define
from blackjack.exercises.catalogue import exercises_of, find, lesson_numbers, taught_in
from blackjack.i18n import LANGUAGES, speaking

LATE = {"time": "2027-01-07T00:00:00.000000Z"}
HOMEWORK = b'exercises = ["4.1", "solver.2", "words 4"]\ndue = 2027-01-06T23:00:00Z'


@pytest.fixture(autouse=True)
def away_from_any_class_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def slipped(number, name):
    return row(number, next(s.value for s in find(number)().distinct_slips if s.name == name))


def test_only_the_homework_is_marked_and_late_work_stands_beside_it(tmp_path):
    files = {
        "class.toml": HOMEWORK,
        "a.csv": work("Ada", solved(0), solved(0, "4.2"), row("words 3", "Not set.")),
        "b.csv": work("Bo", row("4.1", "0.9"), solved(0, **LATE)),
        "c.csv": v1("Cy", ("exercise 4.1", RIGHT)),
    }
    marked = Marked(tmp_path, files)
    assert marked.rows == {
        "Ada": {"4.1": "1", "solver.2": "", "total": "1", "late": ""},
        "Bo": {"4.1": "0", "solver.2": "", "total": "0", "late": "1"},
        "Cy": {"4.1": "1", "solver.2": "", "total": "1", "late": ""},
    }
    assert "Bo ✕ (●)" not in marked.text and "Bo ✕ (◐)" in marked.text
    assert "does not score: Bo" in marked.notices
    assert marked.text.count("students' clocks") == 1
    assert "Not set." not in marked.text
    assert Marked(tmp_path, files, due="2027-01-07 01:00 +01:00").scores()["Bo"] == "1"
    assert Marked(tmp_path, files, due="2027-01-07 00:59 +01:00").scores()["Bo"] == "0"


def test_a_borrowed_step_is_not_a_passed_one_and_code_is_text(tmp_path):
    code = "open('ran', 'w')\n# <script>"

    def step(result):
        return row("step solver.2", code, result=result)

    files = {
        "a.csv": work("Ada", step("borrowed"), step("right"), step("wrong")),
        "b.csv": work("Bo", step("wrong"), step("borrowed")),
        "c.csv": work("Cy", step("wrong")),
    }
    marked = Marked(tmp_path, files)
    assert marked.scores("solver.2") == {"Ada": "1", "Bo": "step borrowed", "Cy": "0"}
    assert marked.scores("total") == {"Ada": "1", "Bo": "0", "Cy": "0"}
    assert [html.unescape(shown) for shown in re.findall("(?s)<pre>(.*?)</pre>", marked.html)] == [
        code
    ] * 2
    assert "<script" not in marked.html and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("credit", "score"), [("false", "0"), ("true", "1")])
def test_a_step_passed_after_its_solution_scores_as_an_exercise_does(tmp_path, credit, score):
    copied = row("step solver.2", "pass", result="right", solution=True)
    files = {"a.csv": work("Ada", copied), "class.toml": f"credit_after_solution={credit}".encode()}
    assert Marked(tmp_path, files).scores("solver.2") == {"Ada": score}


def test_words_are_listed_under_their_question(tmp_path, monkeypatch):
    box = {"metadata": {"blackjack": {"kind": "words", "text": "Why the 6?"}}}
    lesson = {"cells": [{"cell_type": "code", "source": "", "outputs": [box]}]}
    lessons = hand_in(tmp_path / "lessons", {"04_a.ipynb": json.dumps(lesson).encode()})
    monkeypatch.setattr(folder, "LESSONS", lessons)
    texts = row("words 4", "Draft"), row("words 4", "<b>So</b>"), row("words 4", "Again", **LATE)
    marked = Marked(tmp_path, {"a.csv": work("Ada", *texts), "class.toml": HOMEWORK})
    assert "Why the 6? Ada <b>So</b> Late Again" in marked.text
    assert "Draft" not in marked.text


def test_words_changed_after_the_model_answer_are_shown_beside_the_first(tmp_path):
    texts = row("words 4", "Mine"), row("solution 4", "x"), row("words 4", "Copied", solution=True)
    marked = Marked(tmp_path, {"a.csv": work("Ada", *texts)})
    assert "Ada Mine changed after the model answer Copied" in marked.text


def test_what_to_teach_counts_over_exercises_and_starts_with_what_is_still_wrong(tmp_path):
    mended = [[slipped("4.2", "no weights"), solved(0, "4.2")] for _ in range(4)]
    left = [[slipped(number, "not removed")] for number in ("4.1", "4.3", "3.1")]
    left[0].append(slipped("4.3", "not removed"))
    files = {f"{n}.csv": work(f"S{n}", *rows) for n, rows in enumerate(mended + left)}
    marked = Marked(tmp_path, files)
    assert "teach next 3 /3 Cards seen left in the shoe" in marked.text
    assert "Not yet right: 3 · 3.1 , 4.1 , 4.3 · Lesson 2: § 2. Count by hand 4 /4" in marked.text
    link = re.search(r'href="([^"#]+)#2.-Count-by-hand"', marked.html)[1]
    assert (tmp_path / "out" / link).samefile(folder.notebook_of(2, "en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_slip_has_a_title_and_every_section_and_right_guess_is_found(tmp_path, language):
    course = Course(tmp_path)
    with speaking(language):
        for lesson in lesson_numbers():
            assert all(course.section(Topic("", (lesson, part))) for part in taught_in(lesson))
            names = {slip.name for exercise in exercises_of(lesson) for slip in exercise().slips}
            assert [name for name in names if not topic_of(name, lesson)] == []
            saved = course.saved(str(lesson))
            assert saved.predictions and saved.predictions.keys() == saved.truths.keys()


def test_a_students_page_holds_only_their_work(tmp_path):
    files = {
        "a.csv": work("Ada", slipped("4.1", "one draw only"), row("words 4", "Mine <i>")),
        "b.csv": work("ada", row("4.1", "<img src=x>"), row("words 4", "Theirs")),
        "c.csv": work("../Cy", solved(0)),
    }
    Marked(tmp_path, files)
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    assert [*pages] == ["feedback-Cy.html", "feedback-Ada.html", "feedback-ada+.html"]
    cy, ada, other = pages.values()
    assert "<b>1/5</b>" in cy and "Mine" not in cy + other and "Theirs" not in cy + ada
    assert "one draw only" in ada and "A tree by hand" in ada and "Mine &lt;i&gt;" in ada
    assert "&lt;img" in other and "<img" not in other and "href" not in ada
    assert (tmp_path / "out/feedback.html").read_text("utf-8").count("<section") == 3


def test_own_questions_are_never_dropped_without_a_word(tmp_path, capsys):
    for name in "one", "two":
        source = f"from blackjack.exercises import define\ndefine('{name}.1', 'How many?', 3)"
        (tmp_path / f"{name}.py").write_text(source)
    files = {"a.csv": work("Ada", solved(0), *(row(f"exercise {n}.1", 3) for n in ("one", "two")))}
    assert "not in the course: one.1, two.1" in Marked(tmp_path, files, lessons=4).notices
    (tmp_path / "set.toml").write_text('exercises = ["one.1"]')
    with pytest.raises(BlackjackError, match=r"sets your question one\.1"):
        Marked(tmp_path, files, class_file="set.toml")
    assert (
        main(["marks", "in", "--lesson", "4.1", "--questions", "one.py", "--questions", "two.py"])
        == 0
    )
    assert '"Ada","","1","1","1","3"' in (tmp_path / "marks.csv").read_text("utf-8")
    define("two.1", "How many?", 3)
    assert "not set or named: two.1" in Marked(tmp_path, files, class_file="set.toml").notices
