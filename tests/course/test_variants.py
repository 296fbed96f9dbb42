"""Variants have many answers, never the lesson's, and keep their questions for ever."""

import json
import math
import re
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from sampling import more

from blackjack.exercises.catalogue import exercises_of, find, lesson_numbers
from blackjack.exercises.marking import mark
from blackjack.exercises.question import Kind, Question
from blackjack.exercises.setting import own_variant
from blackjack.exercises.text import as_text, magnitude
from blackjack.exercises.variants import Exercise

EVERY = [e.number for lesson in lesson_numbers() for e in exercises_of(lesson)]
every_exercise = pytest.mark.parametrize("number", EVERY, ids=lambda n: f"lesson_{n:0>4}-{n}")
# The exercises with fewer than 30 different answers.
NARROW = {
    "1.1": 7,  # Two aces and other cards make a soft 14 to 21.
    "1.4": 6,  # A million rounds tell few payouts apart.
    "2.3": 23,  # Only the width of the range and the decks matter.
    "2.4": 14,  # Three cards make few totals.
    "3.3": 3,  # A choice.
    "5.4": 22,  # Two upcards are peeked under, and each hand takes several exact calculations.
    "7.4": 8,  # The upcards' answers lie close together, and each is slow to work out.
    "8.1": 21,  # Powers of 2 that are short enough to write.
    "8.4": 6,  # One answer a row, and each is slow to work out.
    "9.4": 13,  # The payouts and the limits on doubling that a sign could show.
    "10.9": 3,  # A choice.
    "11.8": 2,  # A choice.
    "12.8": 2,  # A choice.
    "13.7": 4,  # A choice.
    "14.7": 2,  # A choice.
    "15.7": 2,  # A choice.
    "16.1": 2,  # A choice.
    "17.3": 3,  # A choice.
    "18.5": 4,  # A choice.
    "19.5": 2,  # A choice.
    "20.4": 2,  # A choice.
}


def different_answers(questions):
    return len({q.answer if q.choices else f"{float(q.answer):.9g}" for q in questions})


def as_typed(question):
    """The answer, rounded or cut short after any number of digits, where that is marked right."""
    value = Fraction(question.answer) * (100 if question.in_percent else 1)
    spellings = {
        f"{cut(value * 10**places) / 10**places:.{places}f}"
        for places in range(max(3, 7 - magnitude(value)))
        for cut in (round, math.trunc)
    }
    return [typed for typed in (question.answer, *spellings) if mark(question, typed)]


@pytest.mark.slow
@every_exercise
@pytest.mark.parametrize("nearest", [15, more(None)])
def test_a_class_gets_many_answers_and_the_lessons_is_never_right(number, nearest):
    exercise, wanted = find(number), NARROW.get(number, 30)
    sheets = list(islice(exercise.variants(seed=1), 30))
    numbered = [exercise.variant(n) for n in range(1, 201)]
    assert different_answers(sheets) >= wanted
    assert different_answers(numbered) >= wanted
    if not exercise().choices:
        own, copied = exercise().answer, as_typed(exercise())
        assert len(copied) > 1
        questions = {q.answer: q for q in sheets + numbered}.values()
        for question in sorted(questions, key=lambda q: abs(q.answer - own))[:nearest]:
            assert not [typed for typed in copied if mark(question, typed)], question.text


@pytest.mark.parametrize(
    ("form", "own", "near", "far"),
    [
        ({"kind": Kind.PROBABILITY}, "0.5614", "0.5619", "0.57"),  # 0.561, cut short.
        ({"kind": Kind.NUMBER}, "0.5385", "0.5415", "0.55"),  # 0.54 will do for both.
        ({"kind": Kind.MONEY}, "3.126", "3.134", "3.16"),
        ({"kind": Kind.NUMBER, "within": 0.1}, "1", "1.15", "1.3"),
        ({"kind": Kind.COUNT}, "1000", "1000", "1001"),
    ],
)
def test_an_answer_too_near_the_lessons_is_not_drawn(form, own, near, far):
    def question(answer=own):
        return Question(text=f"{answer}?", answer=Fraction(answer), **form)

    exercise = Exercise("near", question, {"answer": [near, far]}, needs_computer=False)
    assert {exercise.variant(n).answer for n in range(1, 20)} == {Fraction(far)}


def data_and_answer(question):
    """A question's cards and numbers, without the words, which may be improved."""
    data = re.findall(r"\d+(?:[.,]\d+)*|\b[AJQK]\b(?! [a-z])", as_text(question.text))
    answer = question.answer if question.choices else f"{float(question.answer):.8g}"
    return " ".join([*data, "=", answer])


def snapshot(number):
    variants = 1, 2, 99, own_variant("martin zoe", number)  # The seed of Zoé Martin.
    return {str(n): data_and_answer(find(number).variant(n)) for n in variants}


@pytest.mark.slow
@every_exercise
def test_a_variant_keeps_its_question_since_students_files_hold_its_number(number):
    path = Path(__file__).with_name("variants") / f"lesson_{number.partition('.')[0]:0>2}.json"
    kept = json.loads(path.read_text("utf-8"))
    now = snapshot(number)
    assert number in kept, f'Add to {path.name}: "{number}": {json.dumps(now)}'
    assert now == kept[number]
