"""Numbers as students type them."""

import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import blackjack as bj
from blackjack.reading.numbers import read_answer

SPELLINGS = {
    "32/663": [
        "32/663",
        " 32 / 663 ",
        "2*4*16/(52*51)",
        "2 × 4 x 16 ÷ [52·51]",
        "３２／６６３",
        "32:663",
    ],
    "0.0483": ["0.0483", "0,0483", ".0483", "4.83%", "4,83 %", "4,83\u00a0%", "4,83\u202f%"],
    "0.048": ["0,048", "4.8E-2", "4,8 × 10⁻²", "4.8*10^-2", "≈ 0.048", "4,800 %"],
    "0.048265": ["0,048 265", "4.8265%"],
    "-0.54": ["−0.54", "-0,54", "– 0.54", "-54%", "−$0.54", "$-0.54", "−0,54\u00a0$", "-(0.54)"],
    "12.5": ["$12.50", "12,50 $", "12,5€", "12½", "12 ½", "+25/2"],
    "10000": ["10 000", "10\u202f000", "1e4", "100²", "10**4", "10,000.00", "10.000,00"],
    "1234567": ["1,234,567", "1 234 567", "1.234.567"],
    "2": ["=1+1", "8/2/2", "5-2-1", "√4", "sqrt(16)/2", "4^0.5"],
    "512": ["2^3^2"],
    "-4": ["-2^2", "minus 4", "moins 4", "E[X] = -4", "Cov(X, Y) = −4.", "np.int64(-4)"],
    "2/9": ["2(2/10)(5/9)", "2 out of 9", "2 in 9", "2 chances sur 9", "1 in 4.5", "Fraction(2, 9)"]
    + [r"$\frac{2}{9}$", "(2*2*5) out of (10*9)", "P(X = 21) = 2/9 ≈ 0.222 = 22%", "0,22… = 2/9"],
    "0.222": ["22.2 percent", "22,2 pour cent", "0.222…", "0,222...", "np.float64(0.222)"]
    + ["Decimal('0.222')", "about 0.222", "environ 0,222", "answer: 0.222", "0.222."],
    "2.8": ["2 4/5", "2⅘", "+2 4/5", "true count = 2 4/5", "2$80", "280 cents", "2x1.4"],
    "-5.368": ["-5 46/125", "−5 46/125 dollars"],
    "10": ["C(5,3)", "C(5 ; 3)", "5C3", "5 choose 3", "3 parmi 5", "math.comb(5, 3)", "5!/(3!2!)"]
    + [r"\binom{5}{3}", "factorial(5)/12", "2√25", "(1/2)20", "C(5,3) = 10", "2 fois 5"],
    "211600": ["211 600", "211 600 parties", "n = 211 600 rounds", "211 599 1/2 + ½"],
    "1.5": ["3 to 2", "3 contre 2", "1.5 to 1", "1/2(3)", "1 1/2"],
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("value, text", [(v, t) for v, texts in SPELLINGS.items() for t in texts])
def test_a_spelling_has_its_exact_value(language, value, text):
    bj.set_language(language)
    assert read_answer(text).value == Fraction(value)


@pytest.mark.parametrize("language, value, word", [("en", 1000, "thousands"), ("fr", 1, "cimal")])
def test_the_language_decides_an_ambiguous_comma_and_says_so(language, value, word):
    bj.set_language(language)
    reading = read_answer("1,000")
    assert reading.value == value
    assert word in reading.note


@pytest.mark.parametrize(
    "number",
    [0.375, Fraction(3, 8), Decimal("0.375"), np.float32(0.375), np.array([0.375])]
    + [pd.Series([0.375]), sympy.Rational(3, 8), sympy.Float(0.375)],
    ids=lambda number: type(number).__name__,
)
def test_numbers_from_code(number):
    assert read_answer(number).value == Fraction(3, 8)


def test_whole_irrational_and_very_long_numbers_from_code():
    assert read_answer(np.int64(3)).value == read_answer(sympy.Integer(3)).value == 3
    assert read_answer(sympy.sqrt(2)).value == pytest.approx(2**0.5)
    assert read_answer(Fraction(36, 37) ** 9000).value == pytest.approx((36 / 37) ** 9000)


@pytest.mark.parametrize(
    "thing",
    [True, np.True_, float("nan"), float("inf"), 10**5000, 1j, [0.5], np.zeros(2), print]
    + [sympy.Symbol("n"), sympy.oo, sympy.I, pd.Series([1, 2]), b"1"],
    ids=lambda thing: type(thing).__name__,
)
def test_what_is_not_one_number_is_refused(thing):
    with pytest.raises(bj.AnswerError, match="one number"):
        read_answer(thing)


REFUSALS = {
    "too many digits": ["9**9**9", "1e999999999", "1e-999999999", "((9^99)^99)^99", "2^2^2^2^2^2"]
    + ["9^999.5", "9^999*" * 20 + "1", "1e300", "0.5^-9999", "10000000!", "(9!)!", "1e300!"]
    + ["C(10000000,5000000)", "1000!" * 40, "e^999", "e^e^e^e^2"],
    "logarithm": ["ln(0)", "ln(-1)"],
    "whole numbers": ["2.5!", "(-1)!", "C(-5,3)"],
    "at most 200": ["1" * 201, "1" * 10**6],
    "by zero": ["1/0", "1/(2-2)", "0^-1"],
    "negative": ["√-1"],
    "cannot be read": ["1 3/2", "2 3", "1+", "(1", "1)", "1.2.3", "1,23,4", "half", "5%%", "1_0"]
    + ["__import__('os')", "<b>1</b>", "(" * 99 + "1" + ")" * 99, "5#3", "nan", "e", ","]
    + ["1 - 7 out of 9", "20 out of 10*9", "2 chips 3", "2* *3", "1//2", "()", "5%3", "not 18"]
    + ["2xx3", "2x", "5!!", "1/2 1/3", "2 4/5^2", "2$5", "2/9 =", "18 or 8", "2/9 < 0.3", "2…5"],
}


@pytest.mark.parametrize(
    "cause, text",
    [(cause, text) for cause, texts in REFUSALS.items() for text in texts],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_its_cause(cause, text):
    with pytest.raises(bj.AnswerError, match=cause):
        read_answer(text)


@pytest.mark.slow
@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("0129.,e+-*/^()% √²½٣!c=:…$x©", max_size=12) | st.text(max_size=5))
def test_any_text_is_read_or_refused(text):
    with suppress(bj.AnswerError):
        assert isinstance(read_answer(text).value, Fraction)


@pytest.mark.parametrize("text", ["p=0.572", "P(bust) = 57,2 %", "d(12) ≈ 0.572", "x = 0.572"])
def test_a_name_before_the_number_is_ignored(text):
    assert read_answer(text).value == Fraction(572, 1000)


WITH_WORDS = {
    "0.0886": ["p-value = 0.0886", "p-valeur : 0,0886", "the p-value is about 0.0886", "E = 0.0886"]
    + ["1 - P(X=0) = 0.0886", "P(X >= 3) ≈ 8.86%", "0.0886 (8.86%)", "8,86 % (0,0886)"]
    + ["0,0886 soit 8,86 %", "0,0886, soit environ 9 %", "8.86% of the hands", "0,0886 environ"]
    + ["0.0886 chance of losing a round", "8,86 % de chances d’avoir un as", "E(16) = 0.0886"],
    "1.39": ["z-score = 1.39", "s.d. = 1.39", "écart-type = 1,39", "1.39 standard deviations"]
    + ["1,39 écarts-types", "1.39 s.d.", "1.39σ", "±1.39", "+/- 1.39", "95% margin = ± 1.39"]
    + ["2 SE = 1.39", "x^2 = 1.39", "χ² = 1,39", "Q1: 1.39", "l’écart est 1,39", "1.39 (rounded)"],
    "17": ["Q3 - Q1 = 17", "Q₃ − Q₁ = 7 - (-10) = 17", "17 ways", "17 façons", "17 times"]
    + ["n ≥ 17", "n >= 17", "at least 17", "au moins 17", "16.2 so n = 17", "3rd quartile = 17"]
    + ["17 tens", "17 months", "17 blackjacks per evening", "n ≥ 16,2 donc 17"],
    "2/9": ["2/9 (0.222)", "0,222 (2/9)", "2/9 (≈ 22%)", "2 out of 9 players"],
    "0.25": ["0.5(0.5)", "0.5 (0.5)", "1/2 (1/2)", "25% (1/4)", "1 in 4"],
    "3.92": ["2 (1.96)", "3.92 present", "3.92 in recent years", "3.92 (2 d.p.)"],
    "65000": ["65k", "65 thousand", "65 mille", "0,065 million", "n = 65K", "130 million/2k"],
    "0.34": ["0.34 for n = 100", "0,34 (avec n = 100)", "0.34 (from 34/100)", "p = 0.34 > 0.05"]
    + ["0.34, not significant", "0.34 > 5%, so we do not reject H0", "0,34 donc pas de preuve"]
    + ["0.34, reject H0", "0.34 reject", "p ≈ 34 %, on ne rejette pas", "0.34; it is significant"]
    + ["0.34, so we do not reject at 5%", "0,34 donc on ne rejette pas H0 au seuil de 0,05"]
    + ["0.34, significant at the 1% level", "0.34 not significant at 5%", "0.66, so 34%"],
    "0.05": ["0.95, so 5%", "0,95 donc 0,05"],
    "25/3": ["3(25/9)", "3 (25/9)"],
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("value, text", [(v, t) for v, texts in WITH_WORDS.items() for t in texts])
def test_words_around_a_number_leave_it_alone(language, value, text):
    bj.set_language(language)
    reading = read_answer(text)
    assert (reading.value, reading.agrees, reading.units) == (Fraction(value), True, {})


@pytest.mark.parametrize(
    "text",
    ["2 x", "1/2 million", "2 million 600", "5 billions", "3 km 5", "0.3 or 0.4", "5 or less"]
    + ["less than 0.05", "p < 0.05", "n > 2304", "not 5", "p != 5", "p ≠ 5", "p is not 5", "1OO"]
    + ["12 fifths", "1 tenth", "3 quarts", "2 cinquièmes", "3 squared", "3 au carré", "half of 10"]
    + ["2 pi", "2π", "2 and a half", "2 et demi", "1 in four", "1 sur dix", "5 per thousand", "3rd"]
    + ["5 factorial", "0.6 recurring", "1 - p", "1 - mean", "below 1.39", "1.39 below", "2 e", "5e"]
    + ["x = 0.3 or x = 0.4", "less than about 5", "half of about 10", "odds 2:7", "1.5 e-3"]
    + ["5 bets per 10 rounds", "40 basis points", "1/2 cents", "log(2)", "5 minus", "3 dozen"]
    + ["one in 13", "une chance sur 13", "more than 5", "plus de 5", "supérieur à 5", "sin 30"]
    + ["the complement of 0.3", "cube root of 8", "0.3 (or maybe 0.4)", "3 (times 2)"]
    + ["3 thousnd", "3 milion", "3 hundered", "3 precent", "3 miliards", "3 (thousend)"],
)
def test_words_that_could_change_the_number_are_never_skipped(text):
    with pytest.raises(bj.AnswerError, match="cannot be read"):
        read_answer(text)


@pytest.mark.parametrize(
    "text",
    ["0.33 to 0.53", "33% to 53%", "−9.89 to 7.89", "-9 to -3", "70 to 130", "de 0,33 à 0,53"]
    + ["[0.33, 0.53]", "(0.33,0.53)", "IC = [0,33 ; 0,53]", "0.43 ± 0.097", "0.43 +/- 0.1"]
    + ["between 33% and 53%", "entre 2 et 5", "0.33 ≤ p ≤ 0.53", "2 < x < 5"],
)
def test_a_whole_interval_is_called_one(text):
    with pytest.raises(bj.AnswerError, match="interval"):
        read_answer(text)


@pytest.mark.parametrize(
    "text, units",
    [
        ("25 whole dollars lost a round", {"dollars", "loss", "a round"}),
        ("soft 18 points", {"soft", "points"}),
        ("1,3 mises²", {"squared"}),
        ("0.614 to 0.386", {"odds"}),
    ],
)
def test_known_units_are_found_among_other_words(text, units):
    assert set(read_answer(text).units) == units


def test_a_number_that_was_taken_for_a_label_is_mentioned():
    assert "last equals sign" in read_answer("0.34 if n = 100").note


@pytest.mark.parametrize(
    "text, value",
    [
        ("1 - e^-2", 1 - math.exp(-2)),
        ("1 − 1/e", 1 - 1 / math.e),
        ("2e^(-1/2) x 3", 6 * math.exp(-0.5)),
        ("math.exp(3)^2", math.exp(6)),
        ("ln(3)^2", math.log(3) ** 2),
        ("ln 0,05 / ln(0.95)", math.log(0.05) / math.log(0.95)),
    ],
)
def test_exponentials_and_logarithms(text, value):
    reading = read_answer(text)
    assert reading.value == pytest.approx(value, rel=1e-12) and not reading.exact
