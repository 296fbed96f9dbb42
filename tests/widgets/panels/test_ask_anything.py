"""The panel that asks any question about a round."""

import itertools
import math
import random
import re
from fractions import Fraction

import pytest
from sampling import more

import blackjack as bj
from blackjack.widgets import AskAnything, two_way
from blackjack.widgets.statements import Statement, question, subjects

COLUMNS = list(subjects(bj.Rules()))
QUICK = bj.Rules(decks=math.inf, max_hands=2, blackjack_pays="4:3", late_surrender=True)
RIGGED = bj.Shoe({"A": 12, "2": 4, "6": 10, "8": 8, "10": 30})


def ask(panel, event, given=None):
    """Set the menus as a student does, and draw once."""

    def choose():
        for side, choices in ("event", event), ("given", given or [""]):
            panel.controls[side].value = choices[0]
            panel.changed(side)
            for part, choice in zip(("_sign", "_value"), choices[1:], strict=False):
                panel.controls[side + part].value = choice

    panel.refresh(choose)
    assert not panel.error
    return panel.summary


def shown(panel, label):
    return re.search(f"{label} (.*)", panel.summary)[1]


def pasted(panel):
    return eval(panel.summary[panel.summary.index("bj.probability") :], {"bj": bj})


def check_against_python(panel):
    exact = shown(panel, "Exact value")
    assert exact == bj.percent(pasted(panel), len(exact.partition(".")[2]) - 1)


def test_the_first_question_and_its_swap_are_those_counted_by_hand():
    panel = AskAnything()
    assert panel.summary.startswith(
        "Given that the dealer's upcard is an ace, what is the probability that the dealer's hand "
        "is a blackjack?"
    )
    assert shown(panel, "Exact value") == bj.percent(Fraction(96, 311))
    for cell in Fraction(96, 13 * 311), Fraction(215, 13 * 311), Fraction(12, 13):
        assert bj.percent(cell, 3) in panel.html
    first = panel.summary
    panel.controls["swap"].click()
    assert shown(panel, "Exact value") == "50.00%"
    panel.controls["swap"].click()
    assert panel.summary == first


@pytest.mark.slow
@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("shoe", [more(None), RIGGED], ids=["full", "rigged"])
def test_the_python_and_the_simulation_agree_with_the_answer(column, shoe):
    panel = AskAnything(QUICK, shoe=shoe)
    other = COLUMNS[(COLUMNS.index(column) + 5) % len(COLUMNS)]
    sign = random.Random(column).choice(list(subjects(QUICK)[column].verbs()))
    ask(panel, [column, sign], [other])
    check_against_python(panel)
    met, hits = (
        int(n.replace(",", "")) for n in re.findall(r"([\d,]+)(?: met|\.\n)", panel.summary)
    )
    chance = pasted(panel)
    assert abs(hits - met * chance) <= 4 * math.sqrt(met * chance * abs(1 - chance)) + 1e-6


def test_a_payout_that_is_no_decimal_is_still_met():
    panel = AskAnything(QUICK)
    assert "is 4/3?" in ask(panel, ["profit", "==", 4 / 3])
    assert shown(panel, "Exact value") == bj.percent(8 / 169 * 161 / 169)
    assert shown(panel, "Simulated").startswith("4.")
    assert panel.controls["swap"].disabled
    check_against_python(panel)


@pytest.mark.slow
def test_a_rare_condition_is_counted_again_for_its_digits():
    panel = AskAnything(bj.Rules(max_hands=2))
    ask(panel, ["upcard", "==", "6"], ["profit", "==", -4.0])
    check_against_python(panel)


def test_a_new_threshold_or_a_swap_counts_nothing_again(monkeypatch):
    panel = AskAnything()
    before = ask(panel, ["player_total"], ["upcard"])
    monkeypatch.setattr(two_way, "distribution", None)
    panel.controls["event_value"].value = 18
    panel.controls["given_sign"].value = "!="
    panel.controls["swap"].click()
    assert "total is more than 18, what" in panel.summary != before
    check_against_python(panel)


def test_an_impossible_condition_is_said_plainly_and_the_panel_goes_on():
    panel = AskAnything()
    assert "never holds" in ask(panel, ["upcard"], ["first_action", "==", "surrender"])
    panel.controls["swap"].click()
    assert shown(panel, "Exact value") == "0.00%"


def test_a_shoe_that_can_run_out_is_a_message():
    assert "run out" in AskAnything(shoe=bj.Shoe({"2": 5})).error


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_choice_makes_a_sentence_of_its_own(language):
    bj.set_language(language)
    every = [
        Statement(column, sign, value)
        for column, subject in subjects(QUICK).items()
        for sign, value in itertools.product(subject.verbs(), subject.values)
    ]
    sentences = {question(statement, statement, QUICK) for statement in every}
    assert len(sentences) == len(every)
    grammar = {
        "en": r"Given that (the|your) .+ is .+, what is the probability that (the|your) .+ is .+\?",
        "fr": r"Sachant que (l[ea]|votre) .+\b(est|vaut) .+, quelle est la probabilité que "
        r"(l[ea]|votre) .+ (soit|vaille) .+\xa0\?",
    }
    for sentence in sentences:
        assert re.fullmatch(grammar[language], sentence)
        assert not re.search(r"\ba (8|ace)|\bde [aeiou]", sentence)
