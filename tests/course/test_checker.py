"""What the checker says of each way in which a function can go wrong, on a project of two steps."""

from fractions import Fraction
from itertools import count

import numpy as np
import pytest

import blackjack as bj
from blackjack import exercises
from blackjack.exercises.steps.step import Mistake, Step

MEAN = Step(
    "toy.1",
    "def mean(values, extra):\n    return Fraction(sum(values) + extra, len(values) + 1)",
    lambda values, extra: Fraction(sum(values) + extra, len(values) + 1),
    lambda: [([], 3), ([1], 3), ([1], 4), ([2, 1], 4), ([5, 1, 1], 0)],
    [Mistake("sum", lambda values, extra: sum(values) + extra, "You did not divide.")],
    ["Add, then divide."],
    effort=100_000,
    if_slow="Remember.",
)
SHARES = Step(
    "toy.2",
    "def shares(n):\n    return {k: mean([k], n) for k in range(20)}",
    lambda n: {k: Fraction(k + n, 2) for k in range(20)},
    lambda: [(0,), (1,)],
)
NESTED = "while True:\n        try:\n            while True: pass\n        {}"
HEAD = "def mean(values, extra):\n    "
RIGHT = "return (sum(values) + extra) / (len(values) + 1)"


@pytest.fixture(autouse=True)
def toy(monkeypatch, tmp_path):
    monkeypatch.setattr("blackjack.exercises.steps.step.projects", lambda: ["toy"])
    monkeypatch.setattr("blackjack.exercises.steps.step.steps_of", lambda name: [MEAN, SHARES])
    monkeypatch.setattr("blackjack.exercises.steps.running.BYTES", 10_000_000)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cell(tmp_path):
    """Run code in a notebook's names, with its source on record as a kernel has it."""
    names, paths = {"Fraction": Fraction, "np": np}, (tmp_path / f"{n}.py" for n in count())

    def run(source):
        (path := next(paths)).write_text(source)
        exec(compile(source, path, "exec"), names)
        return names

    return run


@pytest.fixture
def check(cell):
    return lambda source: exercises.check_step("toy.1", cell(source)["mean"])


@pytest.mark.parametrize(
    "source",
    [
        MEAN.code,
        HEAD + RIGHT,
        HEAD + "return np.array(np.mean([*values, extra]))",
        HEAD
        + "from decimal import Decimal\n    return Decimal(sum(values, extra)) / (len(values) + 1)",
        HEAD + f"try: return 1 / 0\n    except: {RIGHT}",
        HEAD + "return np.mean([*values, extra])",
        "def mean(xs, x, unused=0): return sum(y / (len(xs) + 1) for y in [x, *xs])",
        "mean = lambda values, extra: sum(values, extra) / (len(values) + 1)",
    ],
)
def test_a_right_function_passes_however_it_is_written(check, source):
    assert repr(check(source)) == "mean is right on all 5 cases."
    assert exercises.passed("toy.1")


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("...", "unanswered", "not written yet"),
        ('"""The mean."""\n    pass', "unanswered", "not written yet"),
        ("return ...", "unanswered", "not written yet"),
        ("return 0", "wrong", "mean([], 3)\nYour value:  0\nRight value: 3"),
        ("return sum(values) + extra", "sum", "mean([1], 3)\nYour value:  4\nRight value: 2"),
        ("return sum(values) + extra", "sum", "Likely cause. You did not divide."),
        ("return min(4, sum(values) + extra)", "sum", "One possible cause."),
        (RIGHT.removeprefix("return "), "no return", "needs a return"),
        (f"print({RIGHT.removeprefix('return ')})", "prints", "It printed:\n3.0"),
        (f"return round({RIGHT.removeprefix('return ')}, 3)", "rounded", "7/3 ≈ 2.3333"),
        ("return str(extra)", "type", "a number, not a text"),
        ("return (x for x in values)", "type", "not generator"),
        ("return float('nan')", "wrong", "nan"),
        ("return 10**9999", "wrong", "Your value:  …"),
        ("return sum(values) / len(values)", "error", "len(values)\nZeroDivisionError"),
        ("return totl", "error", "Check the spelling"),
        ("sum = sum(values)", "error", "a name of its own"),
        ("return ... + extra", "error", "Three dots"),
        ("return {}[values]", "error", "Use a tuple"),
        ("return values.sort() + extra", "error", "gives None"),
        ("raise SystemExit", "error", "SystemExit"),
        ("return mean(values, extra)", "endless", "calls itself for ever"),
        ("return np.array(0.5)", "wrong", "Your value:  0.5"),
        ("values += 99 * [values]\n    return values", "type", "[[[[["),
        ("return 30 * [(10, 20)]", "type", "(10, 20), (10, 20),…\n"),
        ("while True:\n        try: extra += 1\n        except: pass", "too slow", "loop"),
        (NESTED.format("except: continue"), "too slow", "loop"),
        (NESTED.format("except BaseException as error: values.append(error)"), "too slow", "loop"),
        (NESTED.format("finally: continue"), "too slow", "loop"),
        ("try: return mean(values, 1)\n    except: return mean(values, 2)", "endless", "for ever"),
        ("while True: values.append([extra] * 100_000)", "too big", "memory"),
        ("text = 'a'\n    while True: text += text", "too big", "memory"),
        ("while True: print('a' * 10_000)", "too slow", "loop"),
        ("while True: pass", "too slow", "every loop"),
        ("while True: print(extra)", "too slow", "every loop"),
        (
            "while True:\n        try: extra += 1\n        except Exception: pass",
            "too slow",
            "loop",
        ),
        (f"while values: pass\n    {RIGHT}", "too slow", "until then: 1. Remember."),
        (f"values.sort()\n    {RIGHT}", "changed", "mean([2, 1], 4)\nvalues → [1, 2]"),
    ],
)
def test_each_fault_is_named_and_nothing_is_printed(check, capsys, body, verdict, words):
    feedback = check(HEAD + body)
    assert (feedback.verdict, bool(feedback)) == (verdict, False)
    assert words in repr(feedback)
    assert capsys.readouterr() == ("", "")
    assert not exercises.passed("toy.1")
    assert "step 1, mean" in capsys.readouterr().out


def test_a_right_function_that_prints_passes_with_a_word(check):
    feedback = check(f"{HEAD}print(values)\n    {RIGHT}")
    assert feedback
    assert "Take out the print" in repr(feedback)


@pytest.mark.parametrize("parameters", ["values", "values, extra, more", "extra, values"])
def test_a_wrong_signature_is_shown_the_right_one(check, parameters):
    assert "def mean(values, extra):" in repr(check(f"def mean({parameters}): return 1"))


@pytest.mark.parametrize("given", [2.5, "mean", None])
def test_a_value_is_not_a_function(given):
    assert 'check_step("toy.1", mean)' in repr(exercises.check_step("toy.1", given))


@pytest.mark.parametrize("number", ["toy.3", "toi.1", 1])
def test_an_unknown_step_is_refused(number):
    with pytest.raises(bj.BlackjackError, match="toy.1, toy.2"):
        exercises.check_step(number, len)


@pytest.mark.parametrize(
    ("body", "verdict"), [("...", "unanswered"), ("return extra", "earlier step")]
)
def test_an_earlier_step_is_blamed_for_its_own_fault(check, cell, body, verdict):
    check(HEAD + body)
    feedback = exercises.check_step("toy.2", cell(SHARES.code)["shares"])
    assert feedback.verdict == verdict
    assert "rests on mean" in repr(feedback)


def test_an_error_in_an_earlier_step_shows_the_line_that_called_it(check, cell):
    check(MEAN.code)
    shares = cell("def shares(n):\n    return mean(n, n)")["shares"]
    shown = repr(exercises.check_step("toy.2", shares))
    assert "return mean(n, n)\nreturn Fraction(sum(values)" in shown


def test_a_borrowed_step_lets_the_student_go_on(cell):
    names = cell(SHARES.code)
    names["mean"] = exercises.borrow_step("toy.1")
    assert names["mean"]([1], extra=2) == Fraction(3, 2)
    assert "borrowed" in repr(exercises.check_step("toy.1", names["mean"]))
    assert exercises.check_step("toy.2", names["shares"])
    assert exercises.passed("toy.1", "toy.2")


def test_a_long_value_is_narrowed_to_the_part_that_differs(cell):
    shares = cell("def shares(n): return {k: min(k + n, 12) / 2 for k in range(20)}")["shares"]
    shown = repr(exercises.check_step("toy.2", shares))
    assert "shares(0)[13]\nYour value:  6\nRight value: 13/2" in shown


def test_a_cache_does_not_keep_the_answers_of_mended_code(cell):
    cell(HEAD + "return 0")
    shares = cell(f"from functools import cache\n@cache\n{SHARES.code}")["shares"]
    assert not exercises.check_step("toy.2", shares)
    cell(MEAN.code)
    assert exercises.check_step("toy.2", shares)


@pytest.mark.parametrize(
    ("memo", "key"), [({((1,), 3): 9}, "tuple(values), extra"), ({}, "tuple(values)")]
)
def test_a_stale_memo_or_a_short_key_is_named(check, cell, memo, key):
    names = cell(f"seen = {memo}")
    value = RIGHT.removeprefix("return ")
    feedback = check(f"{HEAD}return seen.setdefault(({key}), {value})")
    assert feedback.verdict == "stale memo"
    assert "With seen emptied" in repr(feedback)
    assert memo.items() < names["seen"].items()


@pytest.mark.parametrize("is_checked", [True, False])
def test_a_full_memo_does_not_hide_code_that_has_become_wrong(check, cell, is_checked):
    cell("seen = {}")
    code = HEAD + "return seen.setdefault((*values, extra), sum(values, extra) / (len(values) + 1))"
    if is_checked:
        assert check(code)
    else:
        assert all(cell(code)["mean"](*case) for case in MEAN.cases())
    assert not check(code.replace("+ 1", "+ 2"))


def test_what_a_student_returns_stays_text(check):
    assert "<script>" not in check(HEAD + "return '<script>'")._repr_html_()


@pytest.mark.parametrize(
    ("setting", "shown"),
    [("always", [0, 1, 1, 1]), ("after two tries", [0, 0, 0, 1]), ("never", [0, 0, 0, 0])],
)
def test_the_solution_follows_the_teachers_setting(check, tmp_path, setting, shown):
    (tmp_path / "class.toml").write_text(f'solutions = "{setting}"')
    pages = [check(HEAD + body)._repr_html_() for body in ["...", *2 * ["return 1"], "return 2"]]
    assert [page.count("return Fraction(") for page in pages] == shown
    assert all("Add, then divide." in page and "borrow_step" in page for page in pages)


def test_the_checker_speaks_french(check):
    bj.set_language("fr")
    assert "un nombre, et non un texte" in repr(check(HEAD + "return 'a'"))
