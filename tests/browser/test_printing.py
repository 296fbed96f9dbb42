"""Sheets, keys, lessons and the strategy card, printed by a real browser."""

import re

import pytest
from sampling import more

import blackjack as bj
from blackjack import exercises
from blackjack.cli import main
from blackjack.exercises.catalogue import lesson_numbers
from blackjack.exercises.text import as_html, cards

PAPERS = {"A4": 267, "Letter": 249}  # Millimetres between the margins.
each_language = pytest.mark.parametrize("language", [more("en"), "fr"])  # French runs longer.


def pages(page, path):
    page.goto(path.as_uri())
    return {len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in PAPERS}


@each_language
def test_the_card_takes_one_page_of_either_paper(page, tmp_path, language):
    bj.set_language(language)
    rules = bj.Rules(dealer_hits_soft_17=True, late_surrender=True)
    assert pages(page, exercises.write_strategy_card(tmp_path, rules)) == {1}


@each_language
def test_sheets_leave_room_and_keys_fill_their_pages(page, tmp_path, language):
    bj.set_language(language)
    tests = ("2.1 3 4.2", 2), ("11.5", 1)
    for names, sides in [*((n, 4 if n in (11, 12, 17) else 2) for n in lesson_numbers()), *tests]:
        sheets, key, _ = exercises.write_worksheets(
            names, tmp_path, variants=2, seed=1, overwrite=True
        )
        assert pages(page, sheets) == {2 * sides}, names
        rooms = page.locator(".room").evaluate_all("all => all.map(room => room.offsetHeight)")
        assert min(rooms) * 25.4 / 96 > 24.5, names
        page.goto(key.as_uri())
        for height in PAPERS.values():
            # A script cannot see pages, but columns of their size break by the same rules.
            columns = f"height:{height}mm;width:180mm;column-width:180mm;column-fill:auto"
            page.add_style_tag(content=f"body{{{columns}}} section{{margin:0}}")
            feet = page.locator(".summary, article").evaluate_all(
                "all => all.map(a => a.getBoundingClientRect()).map(box => [box.x, box.bottom])"
            )
            assert min(dict(feet).values()) * 25.4 / 96 > height / 5, names


@each_language
def test_every_printed_lesson_fits_the_paper_and_fetches_nothing(page, tmp_path, language):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    for lesson in lesson_numbers():
        path = tmp_path / f"{lesson}.html"
        assert main(["print", str(lesson), "--lang", language, "--out", str(path)]) == 0
        page.goto(path.as_uri())
        assert page.evaluate("document.body.scrollWidth <= document.body.clientWidth"), lesson
    assert all(url.startswith((tmp_path.as_uri(), "data:")) for url in fetched)


def test_a_hand_and_its_comma_stay_on_one_line_at_any_width(page):
    sentence = str(as_html(f"You hold {cards('K 9 4')}, and stand.")).replace(">,", "><b>,</b>")
    boxes = (f'<div style="width:{width}px">{sentence}</div>' for width in range(90, 200, 3))
    page.set_content("".join(boxes))
    drops = page.locator("body > div").evaluate_all(
        """boxes => boxes.map(box => box.querySelector("b").offsetTop
            - box.querySelector("span").offsetTop)"""
    )
    assert max(drops) < 8


def test_with_no_mathematical_font_a_roots_bar_clears_its_letter(page, tmp_path):
    assert main(["print", "10", "--out", str(tmp_path / "10.html")]) == 0
    page.goto((tmp_path / "10.html").as_uri())
    page.add_style_tag(content="math { font-family: sans-serif }")
    gap = page.locator("msqrt").first.evaluate(
        """root => root.querySelector("mi").getBoundingClientRect().top
            - root.getBoundingClientRect().top"""
    )
    assert gap > 3
