"""The lessons' own exercises, answered as students write."""

from fractions import Fraction
from functools import cache

import pytest

import blackjack as bj
from blackjack.exercises.catalogue import find
from blackjack.exercises.marking import mark


@cache
def asked(number):
    return find(number)()


CASES = [
    ("1.1", "right", ["soft 18", "18 souple", "18 (soft)", "Soft 18.", "18 points", "7 + 11 = 18"]),
    ("1.1", "unit", ["hard 18", "18 dure", "18 dollars"]),
    ("1.1", "both aces low", ["hard 8"]),
    ("1.2", "right", ["25 dollars", "25 $", "$25 profit", "15 - 10 + 20 = 25 dollars"]),
    ("1.2", "unit", ["25 bets", "$25 loss", "25 dollars a round"]),
    ("1.2", "wrong", ["25 cents"]),
    ("1.5", "right", ["211 600 parties", "211,600.0 rounds in all", "100 × 46² = 211 600"]),
    ("2.1", "right", ["2(2/10)(5/9)", "2 out of 9", "2 in 9", "2 sur 9", "22.2 percent", "0.222…"]),
    (
        "2.1",
        "right",
        ["2/9 = 0.222", "20/90 = 2/9 ≈ 0.22", "Fraction(2, 9)", "np.float64(0.22222)"],
    ),
    ("2.1", "sides differ", ["2/9 = 0.223", "0.3 = 2/9", "2/9 = 22.2", "2/9 = 0", "2/9 = 0.223…"]),
    ("2.1", "sides differ", ["2/9 = 1/5 = 0.2", "2/9 = 0.5*0.4", "C(5,3) = 2/9", "√4 = 2/9"]),
    ("2.1", "close", ["111/500 = 0.222"]),
    ("2.1", "too few digits", ["0.22…"]),
    ("2.1", "unit", ["2 to 9", "2 contre 7", "0.222 chips"]),
    ("2.5", "right", ["9 decks", "n = 9 paquets"]),
    ("2.5", "unit", ["9 cards"]),
    ("3.1", "right", ["0.446…", "0.447…"]),
    ("5.3", "right", ["8.94 chips", "8,94 jetons", "8 44/47"]),
    (
        "6.1",
        "right",
        ["E[X] = -0.429", "−0.429 bets", "-0,429 mise par partie", "-42.9% of the bet"],
    ),
    ("9.5", "right", ["1.589 to 1", "1.589 contre 1", "1.589:1", "1.589 bets", "3.178 to 2"]),
    ("9.5", "wrong", ["3 to 2", "1.589 to 2", "1.589 to 11"]),
    ("13.2", "right", ["C(5,3)*0.43^3*0.57^2", "5!/(3!*2!)*0.43^3*0.57^2", "10(0.43)³(0.57)²"]),
    ("13.2", "right", ["C(5,3) × 0,43³ × 0,57² = 10 × 0,0795 × 0,325 ≈ 0,258"]),
    ("11.3", "right", ["$3150 a year", "3 150 $ par an"]),
    ("12.1", "right", ["2 4/5", "+2.8"]),
    ("12.2", "right", ["1.81", "1.81%", "1,81 %", 1.81, "0.18 + 0.59 + 2(0.76) - 0.48 = 1.81%"]),
    ("12.2", "right", ["181/10000", "0.0181", 0.0181, Fraction(181, 10000), "0.0181 = 1.81%"]),
    ("12.2", "change only", ["1.63", "1.63%", "0.0163"]),
    ("12.2", "percentage", ["1.81 bets", "181", "181%", "0.0181%"]),
    ("12.2", "too few digits", ["1.8", "0.018"]),
    ("12.2", "sign", ["-1.81"]),
    ("9.5", "wrong", ["1 to 1.589", "1 contre 1.589"]),
    ("10.2", "right", ["-224 (a loss)", "-224 $ de perte"]),
    ("10.2", "right", ["224 loss", "a loss of $224", "lose 224", "une perte de 224 $"]),
    ("10.2", "sign", ["224", "a profit of $224"]),
    ("10.2", "right", ["$224 down", "I lose 224 on average"]),
    (
        "10.4",
        "right",
        ["65k", "65 thousand rounds", "à partir de 65 000 parties", "65000 au moins"],
    ),
    ("10.4", "right", ["65000 or more", "65 000 rounds or more.", "65 000 parties ou plus"]),
    ("12.1", "unit", ["2.8 or more", "2,8 ou plus"]),
    ("10.8", "right", ["at most 22.8%", "au plus 22,8 %"]),
    ("11.3", "right", ["he loses $3150", "il perd 3150 $ en moyenne"]),
    ("11.7", "right", ["$5115 (10 bets)", "il faut 5115 $ (10 mises)"]),
    ("11.7", "next bet", ["5120"]),
    ("12.3", "right", ["at a true count of 0.744", "pour un compte réel de 0,744"]),
    ("12.6", "right", ["-0.839 (strong negative)", "0.839, negative", "negative 0.839"]),
    ("12.7", "right", ["0.34 units per 100 rounds", "0,34 unités pour 100 parties"]),
    ("12.1", "right", ["racine de 7,84", "the square root of 7.84"]),
    ("14.2", "right", ["1.39 standard deviations above the mean"]),
    ("14.2", "unit", ["1.39 standard deviations below the mean"]),
    ("2.1", "right", ["2/9 loss", "2/9 gain"]),
    ("10.8", "small bets left out", ["0.226"]),
    ("11.1", "right", ["0.0778 (3 s.f.)", "0.0778 3sf", "0.0778 to 3 sig figs", "0.0778 (4 dp)"]),
    ("11.1", "right", ["0,0778 arrondi à 3 chiffres significatifs", "0.07776 rounded to 0.0778"]),
    ("11.3", "right", ["$3150/year", "3150 $ / an"]),
    ("12.1", "right", ["2.8 per deck", "2,8 par paquet"]),
    ("12.1", "unit", ["2.8 decks"]),
    ("15.4", "right", ["-0,0251 mise par manche", "-0.0251 bets/round"]),
    ("15.5", "right", ["2304.96 ≈ 2305", "2304.96 -> 2305", "2304.96, rounded up to 2305"]),
    ("15.5", "right", ["1.96^2*0.24/0.02^2 = 2305", "2305 (2304.96)", "2304,96 arrondi à 2305"]),
    ("16.6", "right", ["power 22.0%", "une puissance de 22,0 %"]),
    ("12.3", "right", ["at a true count of about 0.744", "pour un compte de +0,744"]),
    ("12.7", "right", ["0,34 unités sur 100 parties"]),
    ("11.1", "right", ["5 losses in a row: 0.0778", "5 pertes de suite : 0,0778"]),
    ("10.2", "right", ["-8.96 bets = -$224", "8.96 bets = a loss of $224"]),
    ("10.2", "sign", ["-8.96 bets = $224"]),
    ("10.2", "sides differ", ["-$224 = -8.96 bets", "-$8.96 = -$224"]),
    ("10.6", "right", ["SD = 1.15 × √400 = 23 bets = $115", "23 mises soit 115 $"]),
    (
        "12.3",
        "right",
        ["5.73/10.7 = 0.536, 0.4/0.536 = 0.746", "4,3/8 = 0,5375 ; 0,4/0,5375 = 0,744"],
    ),
    ("16.7", "right", ["0.0438 + 0.0282 = 0.0720"]),
    ("16.6", "right", ["cutoff 64, power 0.220", "valeur critique 64, puissance 0,220"]),
    ("11.7", "right", ["n = 10, 5 x 1023 = 5115"]),
    ("11.6", "first round left out", ["-44", "-$44.00"]),
    ("10.6", "right", ["1.15 x 20 = 23 bets, x 5 = $115", "1.15 x 20 = 23 bets, 23 x 5 = $115"]),
    ("10.6", "right", ["1,15×20 = 23 puis 23×5 = 115", "20^2 = 400, then sqrt(400)*5.75 = 115"]),
    ("10.6", "sides differ", ["1.15 x 20 = 23 bets, 23 x 4 = $115"]),
    ("15.4", "right", ["−0,025 1", "-0.025 08 bets", "0,02 − 0,045 08 = −0,025 1"]),
    ("2.1", "right", ["0,222 2", "0,222 222 2", "0,111 1 + 0,111 1", "p ≈ 0,222 22"]),
    ("15.5", "round up", ["2304.96", "1.96^2*0.24/0.02^2 = 2304.96"]),
    ("15.5", "sides differ", ["2304.96 ≈ 2304", "2304 = 2305", "2304.96 ≈ 2306"]),
]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("number, verdict, answers", CASES)
def test_verdict(language, number, verdict, answers):
    bj.set_language(language)
    verdicts = {answer: mark(asked(number), answer).verdict for answer in answers}
    assert verdicts == dict.fromkeys(answers, verdict)


@pytest.mark.parametrize(
    "language, number, answer, is_right, says",
    [
        ("en", "2.1", "2:7", False, "division"),
        ("en", "2.1", "2:9", True, "division"),
        ("en", "2.1", "2/3(1/3)", True, "from the left"),
        ("en", "2.1", "0.2(2)", False, "multiplied"),
        ("en", "10.4", "65,000", True, "thousands"),
        ("fr", "10.4", "65.000", False, "le point"),
        ("fr", "9.5", "1.589", True, "le point"),
        ("en", "4.1", "1 291/2256", True, "thousands"),
        ("en", "12.2", "0.0181", True, "share"),
    ],
)
def test_the_feedback_says_which_reading_was_taken(language, number, answer, is_right, says):
    bj.set_language(language)
    feedback = mark(asked(number), answer)
    assert bool(feedback) == is_right
    assert says in feedback.message


@pytest.mark.parametrize("answer", ["0.222 2/9", "0.222 22%", "0.222 22.2%", "0.22 2", "0,222 2 2"])
def test_a_second_number_is_not_taken_for_more_decimals(answer):
    with pytest.raises(bj.AnswerError):
        mark(asked("2.1"), answer)


def test_a_step_rounded_to_a_whole_number_is_no_claim_to_be_exact():
    question = find("10.8")(millions=2)  # The total's standard deviation is 115,152.07.
    assert mark(question, "(115000/440000)²")
    assert mark(question, "(115152/440000)²")
    assert not mark(question, "(116000/440000)²")


def test_a_number_from_code_has_one_reading():
    bj.set_language("fr")
    assert "le point" not in mark(asked("9.5"), 1.589).message


def test_a_percentage_is_shown_as_one():
    question = asked("12.2")
    assert mark(question, "1.81").message == "Right: 1.81%"
    assert [question.show(slip.value) for slip in question.slips] == ["1.63%", "1.05%", "−1.45%"]
