"""The figures in the Playground's folded answers, and the reach of its rules and its shoe."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import blackjack as bj
from blackjack.widgets import Calculator, ChartEditor, ManyRounds, RulePrices, SeenCards, ValueTree

RIGGED = bj.Shoe({"A": 20, "10": 30, "6": 10})


def test_two_fives_must_leave_before_standing_beats_hitting():
    shoes = (bj.Shoe.full(6).without(["5"] * gone) for gone in range(3))
    best = [bj.expected_values("10 6", "10", shoe=shoe).idxmax() for shoe in shoes]
    assert best == ["hit", "hit", "stand"]


@pytest.mark.slow
def test_the_payout_is_the_rule_that_matters_most():
    prices = {}
    for name, control in RulePrices().controls.items():
        for index in range(len(getattr(control, "options", [False, True]))):
            if hasattr(control, "options"):
                control.index = index
            else:
                control.value = bool(index)
            edge = bj.house_edge(bj.Rules(**{name: control.value}))
            prices[name, control.value] = round(edge - bj.house_edge(), 3)
    assert min(prices.items(), key=lambda item: item[1]) == (("blackjack_pays", 2), -0.023)
    assert max(prices.items(), key=lambda item: item[1]) == (("blackjack_pays", 1), 0.023)


def test_a_shoe_with_no_fives_favours_the_player():
    assert round(bj.house_edge(shoe=bj.Shoe.full(6).without(["5"] * 24)), 3) == -0.033


@pytest.mark.slow
def test_the_whole_page_runs_on_other_rules_and_the_rigged_shoe_that_it_suggests():
    page = json.loads((Path(__file__).parents[1] / "notebooks/playground.ipynb").read_bytes())
    code = ["".join(cell["source"]) for cell in page["cells"] if cell["cell_type"] == "code"]
    assert 'bj.Shoe({"A": 20, "10": 30, "6": 10})' in code[1]
    names = {"rules": bj.Rules(hole_card=False, max_hands=2, double_on="10-11"), "shoe": RIGGED}
    for source in code[0], *code[2:]:
        if "widgets." in source:
            assert "rules" in source and "shoe=shoe" in source
            assert not eval(source.splitlines()[0].removeprefix("editor = "), names).error
        exec(source, names)
    assert names["law"] @ names["law"].index == pytest.approx(-names["edges"]["mine"], abs=1e-3)
    assert abs(names["run"].mean + names["edges"]["mine"]) < 0.05


@pytest.mark.parametrize("replacement", [False, True])
def test_each_panel_gives_the_figures_of_its_shoe(replacement):
    shoe = bj.Shoe(RIGGED.counts, replacement=replacement)
    best, basic = (bj.house_edge(None, chart, shoe=shoe) for chart in (None, bj.basic_strategy()))
    assert bj.percent(best, 3) in Calculator("6 6", shoe=shoe).summary
    assert bj.percent(best, 3) in RulePrices(shoe=shoe).summary
    assert bj.percent(basic, 4) in ChartEditor(shoe=shoe).summary
    assert bj.percent(-basic, signed=True) in ManyRounds(shoe=shoe).summary
    busts = Fraction(40, 60) if replacement else Fraction(37, 57)
    assert f"bust {bj.percent(busts)}" in SeenCards(seen="10", shoe=shoe).summary


@pytest.mark.parametrize("upcard", ["6", "10", "A"])
@pytest.mark.parametrize(
    "shoe", [RIGGED, bj.Shoe(RIGGED.counts, replacement=True), bj.Shoe({"A": 2, "6": 3, "10": 9})]
)
def test_the_trees_branches_add_up_to_the_values_of_its_shoe(shoe, upcard):
    tree = ValueTree("10 6", upcard, shoe=shoe)
    values = bj.expected_values("10 6", upcard, shoe=shoe, exact=True)
    for action in bj.Action.HIT, bj.Action.STAND:
        tree.controls["action"].value = action
        assert not tree.error and tree.fork(()).value == values[action]


def test_only_a_rigged_shoe_takes_away_the_menu_of_decks():
    for shoe, has_menu in (bj.Shoe.full(6), True), (RIGGED, False):
        for panel in (
            RulePrices(shoe=shoe),
            SeenCards("10 6", "", 6, shoe=shoe),
            ValueTree(upcard=6, shoe=shoe),
        ):
            assert ("decks" in panel.controls) == has_menu


def test_simulated_players_are_dealt_from_the_shoe():
    assert "push 100.0%" in ManyRounds(shoe=bj.Shoe({"10": 50})).summary
