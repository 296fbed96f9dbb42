"""Moodle XML, marked by Moodle's rule: the first answer whose interval holds the number."""

from fractions import Fraction
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import pytest
from sampling import more

import blackjack as bj
from blackjack import exercises
from blackjack.classroom.moodle import moodle_xml
from blackjack.exercises import Kind, Question, Slip
from blackjack.exercises.catalogue import exercises_of, find, lesson_numbers
from blackjack.exercises.marking import mark
from blackjack.exercises.text import as_html

QUIZ = Path(__file__).parents[2] / "docs/teacher/quiz.py"


def exported(question):
    return ElementTree.fromstring(moodle_xml({"name": [question]}))[1]


def marked(element, typed):
    for answer in element.iter("answer"):
        value, tolerance = (Fraction(answer.findtext(name)) for name in ("text", "tolerance"))
        if abs(Fraction(typed) - value) <= tolerance + max(1, abs(value)) / 10**14:
            return int(answer.get("fraction")), answer.findtext("feedback/text")
    return 0, ""


def as_asked(question, value):
    """The value as a student would type it who follows the instruction."""
    if question.kind is Kind.COUNT and value == int(value):
        return str(int(value))
    value = float(value) * (100 if question.in_percent else 1)
    if question.counts_digits:
        return f"{value:.{question.digits_wanted}g}"
    return f"{value:.2f}" if question.kind is Kind.MONEY else f"{value:.6g}"


@pytest.mark.slow
@pytest.mark.parametrize("lesson", lesson_numbers(), ids="lesson_{:02}".format)
@pytest.mark.parametrize("count", [6, more(20)])
def test_moodle_would_mark_as_the_notebook_does(lesson, count):
    for exercise in exercises_of(lesson):
        for question in islice(exercise.variants(1), 2 if exercise.needs_computer else count):
            element = exported(question)
            answers = element.findall("answer")
            assert [a.get("fraction") for a in answers].count("100") == 1
            if question.choices:
                assert element.get("type") == "multichoice"
                right = answers[list(question.choices).index(question.answer)]
                assert right.get("fraction") == "100" and len(answers) == len(question.choices)
                continue
            assert answers[0].get("fraction") == "100" and mark(question, answers[0][0].text)
            assert marked(element, as_asked(question, question.answer)) == (100, "")
            assert "exact value" not in element.findtext("questiontext/text")
            for slip in question.distinct_slips:
                grade, feedback = marked(element, as_asked(question, slip.value))
                assert grade == 0 and as_html(slip.message) in feedback, exercise.number


def test_margins_and_the_usual_slips():
    element = exported(Question(text="?", kind=Kind.PROBABILITY, answer=Fraction(32, 663)))
    grades = [marked(element, typed)[0] for typed in ("0.0483", "0.04826", "0.0482", "0.048")]
    assert grades == [100, 100, 0, 0]
    for typed, word in {"0.952": "complement", "4.83": "Divide", "-0.0483": "sign"}.items():
        assert word in marked(element, typed)[1]


def test_a_percentage_is_exported_in_percent_and_with_a_point_in_french():
    bj.set_language("fr")
    question = find("12.2")()
    element = exported(question)
    assert float(element.findtext("answer/text")) == pytest.approx(100 * question.answer)
    assert "sans le signe" in element.findtext("questiontext/text")


def test_a_teachers_text_stays_text():
    text = "a < b & ]]> <b>"
    element = exported(Question(text=text, kind=Kind.COUNT, answer=2, slips=[Slip("x", 3, text)]))
    for html in element.findtext("questiontext/text"), marked(element, "3")[1]:
        assert "a &lt; b &amp; ]]&gt; &lt;b&gt;" in html


def test_each_exercise_is_a_category_of_different_questions(tmp_path):
    options = {"variants": 3, "moodle": True, "questions": QUIZ}
    xml = exercises.write_worksheets(["3.3", "quiz"], tmp_path, **options)[3].read_bytes()
    assert xml.startswith(b"<?xml")
    quiz = ElementTree.fromstring(xml)
    assert [q.findtext("category/text") or q.get("type") for q in quiz] == [
        *("$course$/Blackjack Lab/Exercise 3.3", *["multichoice"] * 3),
        *("$course$/Blackjack Lab/Exercise quiz.1", "numerical"),
        *("$course$/Blackjack Lab/Exercise quiz.2", *["numerical"] * 3),
    ]
    assert len({name.text for name in quiz.iterfind("question/name/text")}) == 7


def test_a_french_question_is_safe_where_an_english_moodle_drops_the_comma():
    bj.set_language("fr")
    chance = exported(Question(text="?", kind=Kind.PROBABILITY, answer=Fraction(20, 37)))
    assert "point décimal" in chance.findtext("questiontext/text")
    typed = "0.541", "0,541", "0,54054", "0,543", "54.1", "5.41"
    assert [marked(chance, t.replace(",", ""))[0] for t in typed] == [100, 100, 100, 0, 0, 0]
    grade, feedback = marked(exported(Question(text="?", kind=Kind.MONEY, answer=12.5)), "1250")
    assert grade == 0 and "virgule" in feedback
