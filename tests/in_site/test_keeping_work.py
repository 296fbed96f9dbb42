"""No work is lost on the site: over two days, in two tabs, after an update or with no network."""

import csv
import json
import re

import nbformat
import pytest
from browser.site import SiteLesson
from playwright.sync_api import expect

from blackjack import exercises
from blackjack.site.building import write_site

SMALL = ["from blackjack import exercises", 'exercises.ask("2.1")', 'exercises.ask("2.2")']
SMALL += ["exercises.my_answers()", "mine = 1"]


def enter(lesson, cell, text):
    lesson.output(cell).get_by_role("textbox").fill(text)
    lesson.output(cell).get_by_role("textbox").press("Enter")
    lesson.settle()


def click(lesson, cell, label):
    lesson.output(cell).get_by_role("button", name=label).click()
    lesson.settle()


def sources(lesson):
    return [cell["source"] for cell in lesson.cells()]


@pytest.fixture(scope="module")
def teachers_sites(tmp_path_factory):
    """A teacher's site with two short lessons of her own, and the same after she changed both."""
    folder, sites = tmp_path_factory.mktemp("teacher"), []
    (lessons := folder / "lessons").mkdir()
    (lessons / "class.toml").write_text('solutions = "never"')
    (lessons / "blackjack-answers").mkdir()
    (lessons / "blackjack-answers" / "hers.csv").write_text("question,answer\nname,Ms Grey\n")
    for added in [], ["newer = True"]:
        for name in "00_start_here", "small", "other":
            cells = [nbformat.v4.new_code_cell(source) for source in SMALL + added]
            nbformat.write(nbformat.v4.new_notebook(cells=cells), lessons / f"{name}.ipynb")
        sites.append(folder / f"site-{len(sites)}")
        write_site(sites[-1], lessons=lessons)  # Pyodide is in the cache, from the first build.
    return sites


def test_two_days_of_one_student(host, start_browser, tmp_path):
    site, page = f"{host.url}class/", start_browser().new_page()
    page.goto(site)
    lesson = SiteLesson(page)
    page.get_by_role("link", name="Play a first hand").click()
    lesson.wait()
    lesson.settle()
    expect(lesson.output("GameTable(")).to_be_in_viewport(ratio=0.95)  # Waking has not moved it.
    click(lesson, "GameTable(", "Deal")
    expect(lesson.output("GameTable(")).not_to_contain_text("Choose a bet")
    enter(lesson, "my_answers", "Zoé")
    page.get_by_role("link", name="02 How rare is a blackjack?").last.click()
    page.wait_for_url("**/*02_how_rare*")
    enter(lesson.wait(), 'ask("2.1")', "2/9")
    lesson.edit('check("2.4", ...)', 'check("2.4", 0.5)  # my code')
    lesson.output('ask("2.2")').get_by_role("textbox").press_sequentially("1/")
    page.wait_for_timeout(1500)
    lesson.settle()
    assert lesson.problems() == []

    # The next day, with the browser closed in between, and no network.
    page = start_browser().new_page()
    host.refuses = lambda path: True
    page.goto(site)
    link = page.get_by_role("link", name="How rare is a blackjack?")
    expect(link).to_contain_text("1 / 6")
    link.click()
    lesson = SiteLesson(page).wait("waiting")
    assert "# my code" in "".join(sources(lesson))
    lesson.bar.get_by_role("button", name="Run the rest").click()
    lesson.wait()
    expect(lesson.output('ask("2.1")')).to_contain_text("Saved in this browser, for Zoé")
    expect(lesson.output('ask("2.2")').get_by_role("textbox")).to_have_value("1/")
    (handed_in := tmp_path / "handed in").mkdir()
    lesson.download(lesson.output("my_answers"), handed_in)
    assert lesson.problems() == []

    table, _report = exercises.write_marks(handed_in, tmp_path)
    (row,) = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert (row["name"], row["2.1"], row["2.2"], row["2.4"]) == ("Zoé", "1", "", "0")


def test_the_front_page_works_offline_for_one_who_came_straight_to_a_lesson(
    host, start_browser, teachers_sites
):
    host.sites["a"], page = teachers_sites[0], start_browser().new_page()
    SiteLesson(page).open(f"{host.url}a/", "small.ipynb")
    host.refuses = lambda path: True
    page.goto(f"{host.url}a/")
    link = page.locator("[data-path]").first  # The page's script makes its address absolute.
    expect(link).to_have_attribute("href", re.compile("^http"), timeout=10_000)


def test_two_tabs_two_sites_and_a_file_between_them(host, start_browser, teachers_sites, tmp_path):
    host.sites |= {"a": teachers_sites[0], "b": teachers_sites[0]}
    browser = start_browser()
    one = SiteLesson(browser.new_page()).open(f"{host.url}a/", "small.ipynb")
    two = SiteLesson(browser.new_page()).open(f"{host.url}a/", "other.ipynb")
    libraries = [path for path, _size in host.sent if "/libraries/" in path and "lock" not in path]
    assert len(libraries) == len(set(libraries))
    enter(one, "my_answers", "Ada"), enter(two, '"2.1"', "2/9"), enter(one, '"2.2"', "0")
    expect(one.output('"2.1"')).to_contain_text("✓")
    expect(one.output('"2.1"').get_by_role("button", name="Solution")).to_be_hidden()
    saved = two.download(two.output("my_answers"), tmp_path)
    assert one.problems() == two.problems() == []

    two.open(f"{host.url}b/", "small.ipynb")
    expect(two.output("my_answers")).to_contain_text("No answers yet.")
    with two.page.expect_file_chooser() as chooser:
        two.output("my_answers").get_by_role("button", name="Load a file").click()
    chooser.value.set_files(saved)
    expect(two.output("my_answers")).to_contain_text("Loaded 2 answers.")
    expect(two.output("my_answers").get_by_role("textbox")).to_have_value("Ada")


def test_an_update_replaces_only_untouched_lessons(host, start_browser, teachers_sites):
    site, host.sites["a"] = f"{host.url}a/", teachers_sites[0]
    lesson = SiteLesson(start_browser().new_page()).open(site, "other.ipynb")
    lesson.save()
    lesson.open(site, "small.ipynb").edit("mine = 1", "mine = 2")
    lesson.page.wait_for_function("!lesson.model.dirty")

    host.sites["a"] = teachers_sites[1]
    assert sources(lesson.open(site, "other.ipynb"))[-1] == "newer = True"
    assert sources(lesson.open(site, "small.ipynb", "waiting"))[-1] == "mine = 2"
    with lesson.page.expect_download() as download, lesson.page.expect_navigation():
        lesson.page.get_by_role("button", name="open the new one").click()
    assert json.loads(download.value.path().read_bytes())["cells"][-1]["source"] == "mine = 2"
    assert sources(lesson.wait())[-1] == "newer = True" and lesson.problems() == []


def test_an_endless_loop_and_a_second_student(host, start_browser, teachers_sites):
    site, host.sites["a"] = f"{host.url}a/", teachers_sites[0]
    lesson = SiteLesson(start_browser().new_page()).open(site, "small.ipynb")
    enter(lesson, "my_answers", "Ada"), enter(lesson, '"2.1"', "2/9")
    lesson.edit("mine = 1", "while True: pass")
    lesson.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    lesson.bar.get_by_role("button", name="Stop").click()
    lesson.wait("waiting")
    expect(lesson.output('"2.1"')).to_contain_text("✓")
    assert sources(lesson)[-1] == "while True: pass"

    click(lesson, "my_answers", "Someone else"), enter(lesson, "my_answers", "Ben")
    lesson.output("my_answers").get_by_role("link", name="Open my lessons").click()
    lesson.page.wait_for_url("**/*Ben-2*")
    click(lesson.wait(), "my_answers", "I am Ben")
    expect(lesson.output("my_answers")).to_contain_text("No answers yet.")
    assert sources(lesson.open(site, "blackjack-students/Ben-2/small.ipynb")) == SMALL
    lesson.page.goto(site)
    lesson.page.get_by_label("Who is working?").select_option("Ben")
    assert "Ben-2" in lesson.page.get_by_role("link", name="small").last.get_attribute("href")


@pytest.mark.parametrize("lost", ["pyodide.asm.wasm", "numpy-"])
def test_a_failed_download_gets_a_message_and_a_retry(host, start_browser, lost):
    host.refuses = lambda path: lost in path
    lesson = SiteLesson(start_browser().new_page())
    lesson.open(f"{host.url}class/", "00_start_here.ipynb", "failed")
    expect(lesson.bar).to_contain_text("could not be downloaded")
    host.refuses = lambda path: False
    with lesson.page.expect_navigation():
        lesson.bar.get_by_role("button", name="Try again").click()
    lesson.wait()
