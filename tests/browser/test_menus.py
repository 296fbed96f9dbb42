import re

import nbformat
import pytest
from sampling import more

from .harness import NOTEBOOKS, PATIENCE


@pytest.mark.parametrize(("language", "edition"), [("fr", "fr"), more("en", ".")])
def test_the_link_opens_a_page_with_the_menus_that_its_edition_names(lab, language, edition):
    cells = (c for p in (NOTEBOOKS / edition).glob("*.ipynb") for c in nbformat.read(p, 4).cells)
    named = {found for c in cells for found in re.findall(r"(\w+) ▸ ([^*]+?)[,.]?\*\*", c.source)}
    assert named

    page = lab.visit(f"menus/{language}/{edition}/01_beat_the_dealer.ipynb")
    page.set_default_timeout(PATIENCE * 1000)
    page.locator("h1:visible", has_text="01 ·").wait_for()
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    for menu, item in named:
        page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
        items = page.locator(".lm-Menu-itemLabel").all_inner_texts()
        assert item in [text.rstrip("…") for text in items]
        page.keyboard.press("Escape")
    page.close()
