"""Right work with rounded steps is right. The solvers here read the question, not its working."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from random import Random
from statistics import NormalDist

import pytest
from sampling import more

import blackjack as bj
from blackjack.exercises.catalogue import exercises_of, find, lesson_numbers
from blackjack.exercises.marking import mark
from blackjack.exercises.own import plain_question
from blackjack.exercises.question import Kind
from blackjack.exercises.text import as_text

EVERY = [e.number for lesson in lesson_numbers() for e in exercises_of(lesson)]
each_third = pytest.mark.parametrize("third", [0, more(1), more(2)])


def to_places(value, places):
    written = Decimal(f"{float(value):.13g}")
    return written.quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def to_digits(value, digits):
    return to_places(value, digits - 1 - Decimal(f"{float(value):.13g}").adjusted())


class Student:
    """Rounds each step as the lessons do, or keeps more, and obeys what the question says."""

    def __init__(self, question, random):
        told = re.search(r"keep at least (\d+)", question.instruction)
        self.keep, self.question, self.random = told and int(told[1]), question, random

    def __call__(self, value, digits=0, places=None):
        more = self.random.choice([0, 0, 0, 1, 2, 9])
        if self.keep or places is None:
            return float(to_digits(value, (self.keep or digits or 3) + more))
        written = [to_places(value, places + more)]
        written += [to_digits(value, digits + more)] if digits else []
        return float(min(written, key=lambda number: number.as_tuple().exponent))

    def types(self, value):
        if self.question.kind is Kind.COUNT:
            return str(value)
        if told := re.search(r"round to (\d+)", self.question.instruction):
            return f"{to_digits(value, int(told[1]) + self.random.choice([0, 0, 1, 5])):f}"
        return f"{to_places(value, 3 if self.question.within else 2):f}"


def figures(question):
    found = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", as_text(question.text))
    return [float(figure.replace(",", "")) for figure in found]


def gifts(r, decks, cards, players, gift):
    return players * r(2 * 4 * decks * 16 * decks / cards / (cards - 1)) * gift


def rich_visitor(r, many, small, few, large, _one, edge, variance):
    gain = r(edge * (many * small + few * large))
    total = r(variance * (many * small**2 + few * large**2))
    sigma = r(total**0.5)
    return r.random.choice([total / r(gain**2), r(sigma / gain) ** 2, 1 / r(gain / sigma) ** 2])


def wins(r, p, k, n):
    return math.comb(int(n), int(k)) * r(p**k) * r((1 - p) ** (n - k))


def ahead(r, _six, _five, n, sigma):
    edge = r(edge_at_six_to_five())
    return r(1 - NormalDist().cdf(r(edge * n / r(sigma * n**0.5), places=2)), places=4)


@cache
def edge_at_six_to_five():
    rules = bj.Rules(blackjack_pays="6:5")
    return bj.house_edge(rules, bj.basic_strategy(rules))


def upper_end(r, n, busts, _level, z):
    f = r(busts / n)
    return f + r(z * r((f * (1 - f) / n) ** 0.5, places=3), places=3)


def p_value(r, _four, _thirteen, n, tens):
    p = r(4 / 13)
    terms = (math.comb(int(n), k) * p**k * (1 - p) ** (n - k) for k in range(int(tens) + 1))
    return sum(r(term, 2, places=3) for term in terms)


def two_upcards(r, _a, _b, _c, sixes, tens, p, q, busts):
    variance = r(sixes * p * (1 - p)) + r(tens * q * (1 - q))
    return r((busts - sixes * p - tens * q) / r(variance**0.5), places=2)


SOLVERS = {
    "2.1": lambda r, a, t, o: 2 * r(a / (a + t + o)) * r(t / (a + t + o - 1)),
    "7.7": gifts,
    "10.8": rich_visitor,
    "13.2": wins,
    "13.3": lambda r, p, _dry, n: 1 - r(r(1 - p) ** n),
    "13.4": lambda r, p, n: r(r(1 - p) ** (n - 1)) * p,
    "13.5": lambda r, p, n: r(n * p * (1 - p)) ** 0.5,
    "14.2": lambda r, loss, sigma, n, x: r((x + n * loss) / r(sigma * n**0.5), places=2),
    "14.4": lambda r, n, p, _level, z: z * r(r(n * p * (1 - p)) ** 0.5),
    "14.5": ahead,
    "15.3": upper_end,
    "15.4": lambda r, n, m, s, _level, z: m - r(z * r(s / n**0.5, places=3), places=3),
    "15.5": lambda r, g, _level, d, z: math.ceil(r(z * z) * r(g * (100 - g)) / d**2 - 1e-9),
    "16.2": p_value,
    "16.4": lambda r, n, alarms: 1 - r((1 - alarms / 100) ** n),
    "16.5": two_upcards,
}


def variants(number, third):
    exercise = find(number)
    drawn = map(exercise.variant, range(third, 12 if exercise.needs_computer else 60, 3))
    return {question.text: question for question in drawn}.values()


def refused(question, solve):
    student = Student(question, Random(1))
    typed = {student.types(solve(student)) for _ in range(25)}
    return [(question.text, text) for text in typed if not mark(question, text)]


@each_third
@pytest.mark.parametrize("number", SOLVERS)
def test_a_student_who_rounds_is_right(number, third):
    for question in variants(number, third):
        data = figures(question)
        assert not refused(question, lambda r, data=data: SOLVERS[number](r, *data))


@pytest.mark.slow
@each_third
@pytest.mark.parametrize("number", EVERY, ids=lambda n: f"lesson_{n:0>4}-{n}")
def test_a_working_gives_the_answer_however_rounded_and_its_margin_holds_no_slip(number, third):
    for question in variants(number, third) if find(number)().working else []:
        exact = question.working(lambda value, *_digits, **_places: float(value))
        assert exact == pytest.approx(float(question.answer), rel=1e-9, abs=1e-12)
        assert not refused(question, question.working)
        assert (question.digits_kept or 0) <= 8, question.text
        answer, student = Fraction(question.answer), Student(question, Random(1))
        for slip in question.distinct_slips:
            assert abs(Fraction(slip.value) - answer) > question.margin(answer)
            assert not mark(question, slip.value)
            assert not mark(question, student.types(slip.value)), question.text
        for end in re.findall(r"−?\d[\d,]*(?:\.\d+)?", question.tolerance):
            assert mark(question, end + "0" * ("." in end)), (question.text, end)


@pytest.mark.parametrize(
    "number, verdict, answers",
    [
        ("15.3", "right", ["0.343", "0.342", "0.28 + 1.96 × 0.032"]),
        ("15.3", "close", ["0.344"]),
        ("16.2", "right", ["0.0882"]),
        ("14.4", "right", ["1.96 × 15.7 = 30.8", "d = 1.96 × √245.1 = 1.96 × 15.7 = 30.8"]),
        ("14.4", "sides differ", ["1.96 × 15.7 = 31.8", "2 × 15.7 = 30.8"]),
        ("14.4", "close", ["31.0"]),
        ("14.4", "wrong", ["33"]),
        ("7.7", "right", ["7*0.0483*50"]),
        ("10.8", "right", ["0.228"]),
        ("10.8", "close", ["0.230"]),  # It asks for four digits in each step: a slip is near.
        ("13.4", "right", ["0.0278", "0.0280", "0.953^11 × 0.0475"]),
        ("13.3", "right", ["0.323", "0.322", "0.320", "1 - 0.953^8"]),
        ("15.5", "round up", ["2304.96", 1.96**2 * 0.24 / 0.02**2]),
        ("15.5", "rounded down", ["2304"]),
    ],
)
def test_the_lessons_own_questions(number, verdict, answers):
    assert [mark(find(number)(), a).verdict for a in answers] == [verdict] * len(answers)


def test_a_z_score_may_have_a_tables_two_places():
    assert mark(find("14.2")(root=40, profit=24), "z = 0.70")  # 0.6957


def test_a_count_from_python_may_miss_by_a_floats_last_digits():
    question = find("10.4")(points=5, risk=1, variance="1.4")
    assert mark(question, 1.4 / (0.01 * 0.05**2))
    assert not mark(question, 55999.9) and not mark(question, 55999.0)
    assert not mark(find("8.1")(lowest=10, highest=7), 2.0**42 + 1)


def test_a_question_says_how_many_digits_to_keep_only_where_a_slip_is_near():
    assert "keep at least 5" in find("15.5")().instruction  # 1.96² ≈ 3.84 gives 2,304.
    assert "keep" not in find("14.4")().instruction


@pytest.mark.parametrize(
    "key, slips, right, wrong",
    [
        ("0.31", {}, ["10/32", "0.3125", "0.313", "0.31"], ["0.32", "1/3", "0.316"]),
        (0.313, {}, ["10/32"], ["0.312"]),
        ("31%", {}, ["10/32"], ["0.3"]),
        ("0.31", {"4/13": "No."}, ["0.31", "0.3105"], ["4/13", "0.308"]),
        ("0.5", {}, ["1/2"], ["6/13", "0.52"]),
        ("1/4", {}, ["0.25"], ["13/51"]),
    ],
)
def test_a_teachers_rounded_key_stands_for_all_that_rounds_to_it(key, slips, right, wrong):
    question = plain_question("?", key, slips, "", "", (), None, None)
    assert [typed for typed in right + wrong if mark(question, typed)] == right
