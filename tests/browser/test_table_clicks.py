"""Lesson 01, played with the mouse."""

from playwright.sync_api import expect

import blackjack as bj

LESSON = "01_beat_the_dealer.ipynb"


def first_round(seed):
    """The first round from this seed, split if it can be, then stood; and the moves made."""
    game, moves = bj.Table(seed=seed).deal(10), []
    while not game.is_over:
        moves.append("split" if not moves and "split" in game.legal_actions else "stand")
        game.play(moves[-1])
    return game, moves


def test_a_round_with_a_split_is_played_by_clicks(lab):
    seed, game, moves = next(
        (seed, game, moves)
        for seed in range(1000)
        for game, moves in [first_round(seed)]
        if len(moves) == 3 and game.net[0]
    )
    copy = lab.folder / LESSON  # The lesson's table has no seed, so give this copy one.
    text = copy.read_text("utf-8").replace("GameTable()", f"GameTable(seed={seed})")
    copy.write_text(text, "utf-8")
    lab.trim(LESSON, "GameTable(")
    lesson = lab.open(LESSON, width=1024)
    lesson.run_all()
    table = lesson.output("GameTable(")
    bankroll = table.get_by_text("Bankroll", exact=True).locator("+ div")
    stand, top = table.get_by_role("button", name="Stand"), table.locator(".bj-heading")
    table.get_by_role("checkbox", name="Coach").check()
    places = set()

    for move, left in zip(["deal", *moves], [190, 180, 180, 200 + game.net[0]], strict=True):
        places.add(round(stand.bounding_box()["y"] - top.bounding_box()["y"]))
        table.get_by_role("button", name=move.capitalize()).click()
        lesson.settle()
        expect(bankroll).to_have_text(bj.money(left))
        expect(table.get_by_text("★ best")).to_have_count(int(stand.is_enabled()))
    places.add(round(stand.bounding_box()["y"] - top.bounding_box()["y"]))

    expect(stand).to_be_disabled()
    assert len(places) == 1, "The buttons moved."
    assert lesson.problems() == []


def test_a_slider_changes_a_figure(lab):
    lab.trim(LESSON, "ManyRounds(")
    lesson = lab.open(LESSON)
    lesson.run_all()
    panel = lesson.output("ManyRounds(")
    figure = panel.locator("img")
    before = figure.screenshot()
    lesson.slide(panel.get_by_role("slider"), steps=+4)
    expect(panel).to_contain_text("/ 5")
    assert figure.screenshot() != before
    assert lesson.problems() == []
