"""Editing a chart by mouse and keyboard, saving it and loading it, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

import blackjack as bj


def edge(chart):
    return "House edge" + bj.percent(bj.house_edge(strategy=chart), 4)


def test_a_chart_is_clicked_downloaded_and_loaded_again(lab, tmp_path):
    basic = bj.basic_strategy()
    clicked = basic.with_cell("hard 16", "7", "S")
    typed = clicked.with_cell("hard 16", "8", "Dh")
    lab.write("chart.ipynb", "from blackjack import widgets\nwidgets.ChartEditor()")
    lesson = lab.open("chart.ipynb", width=1024)
    lesson.run_all()
    editor = lesson.output("ChartEditor(")
    expect(editor).to_contain_text(edge(basic))
    assert editor.locator(".bj-chart").evaluate("grid => grid.scrollWidth <= grid.clientWidth")

    editor.get_by_title("hard 16 against 7: hit").click()
    expect(editor).to_contain_text(edge(clicked))
    editor.get_by_label("Upcard").focus()
    lesson.set_delay(0.3)  # Enter waits for the menu's change, and acts while Space is down.
    for key in "8", "Tab", "Enter":
        lesson.page.keyboard.press(key)
    lesson.page.keyboard.down("Space")
    editor.get_by_title("hard 16 against 8: stand").wait_for()
    lesson.page.keyboard.up("Space")
    expect(editor.get_by_title("hard 16 against 8: double, else hit")).to_be_visible()
    expect(editor).to_contain_text(edge(typed))
    editor.get_by_role("radio").last.press("Tab")  # One press gets past the whole grid.
    expect(editor.locator(":focus")).to_have_count(0)

    # The click on Download comes before the page shows the last change.
    typed = typed.with_cell("hard 15", "9", "S")
    editor.get_by_title("hard 15 against 9: hit").click()
    saved = lesson.download(editor, tmp_path)
    assert bj.Strategy.from_csv(saved) == typed
    lesson.set_delay(0)

    for _again in range(2):
        editor.get_by_role("button", name="Basic strategy").click()
        expect(editor).to_contain_text(edge(basic))
        with lesson.page.expect_file_chooser() as chooser:
            editor.get_by_role("button", name="Load a file").click()
        chooser.value.set_files(saved)
        expect(editor).to_contain_text(edge(typed))
    assert lesson.problems() == []


@pytest.mark.more
def test_a_download_by_keyboard_holds_the_last_letter_typed_over_a_slow_link(lab):
    lab.write(
        "name.ipynb",
        """import ipywidgets as ipw
from blackjack.widgets import files
name = ipw.Text()
ipw.HBox([name, files.download_button(lambda: ("name.csv", name.value.encode()))])""",
    )
    lesson = lab.open("name.ipynb")
    lesson.run_all()
    lesson.set_delay(0.3)
    expect(lesson.output("HBox").get_by_role("button")).to_be_visible()
    with lesson.page.expect_download() as download:
        lesson.output("HBox").get_by_role("textbox").press_sequentially("Ada")
        for key in "Tab", "Enter":
            lesson.page.keyboard.press(key)
    assert download.value.path().read_text() == "Ada"
