"""Three students and their teacher on a hub. Zoé uses Chromium, and the others only a kernel."""

import csv
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import nbformat
from browser import harness
from hub import REPO, Hub, run
from playwright.sync_api import expect, sync_playwright

from blackjack.exercises.answers.students import store_in
from blackjack.exercises.catalogue import find

START, LESSON = "00_start_here.ipynb", "04_weakest_upcard.ipynb"
ZOE = "Zoé Martin"
SHOWN = ".jp-NotebookPanel:not(.lm-mod-hidden)"
IDLE = '.jp-Notebook-ExecutionIndicator[data-status="idle"]'


def work_in_a_kernel(hub, user, name, answer):
    hub.start(user)
    hub.follow_link(user)
    with hub.open(user, LESSON) as kernel:
        kernel.run(
            "from blackjack import exercises",
            f"exercises.my_answers().controls['entry'].value = {name!r}",
            f"exercises.check('4.1', {answer!r})",
        )


def new_page(hub, browser):
    """Zoé's window, with the settings that the harness needs."""
    for plugin, settings in harness.USER_SETTINGS.items():
        folder = hub.homes / "zoe/.jupyter/lab/user-settings/@jupyterlab"
        path = folder / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    page, faults = browser.new_page(viewport={"width": 1280, "height": 900}), harness.Faults()
    page.set_default_timeout(1000 * harness.PATIENCE)
    page.context.on("request", faults.note_request)
    page.on("console", faults.note_widget_error)
    return page, faults


def follow_the_link(hub, browser):
    """Zoé signs in, comes to the start page, and opens the lesson, which runs by itself."""
    page, faults = new_page(hub, browser)
    page.goto(hub.link(START))
    page.get_by_label("Username").fill("zoe")
    page.get_by_label("Password").fill(hub.password)
    page.get_by_role("button", name="Sign in").click()
    wait_until_awake(page, START)
    page.locator(f'{SHOWN} a[href*="{LESSON}"]').first.click()
    wait_until_awake(page, LESSON)
    lesson = harness.Lesson(page, hub.log, faults)
    lesson.load(f"{REPO}/{LESSON}")
    return lesson


def wait_until_awake(page, name):
    shown = "name => jupyterapp.shell.currentWidget?.context?.path.endsWith(name)"
    page.locator(SHOWN).wait_for()
    page.wait_for_function(shown, arg=name)
    page.locator(f'{SHOWN} .bj-bar[data-state="awake"]').wait_for(state="attached")


def enter(box, text):
    box.get_by_role("textbox").fill(text)
    box.get_by_role("textbox").press("Enter")


def first_day(hub, browser):
    lesson = follow_the_link(hub, browser)
    expect(lesson.output("my_answers").get_by_role("textbox")).to_have_value("")
    enter(lesson.output("my_answers"), ZOE)
    enter(lesson.output('ask("4.1")'), str(find("4.1")().answer))
    expect(lesson.output('ask("4.1")')).to_contain_text("✓ Right")
    lesson.save()
    assert lesson.problems() == []
    lesson.page.close()
    hub.stop("zoe")


def second_day(hub, browser):
    """The teacher has turned own numbers on."""
    lesson = follow_the_link(hub, browser)
    expect(lesson.output("my_answers").get_by_role("textbox")).to_have_value(ZOE)
    expect(lesson.output("my_answers")).to_contain_text(str(find("4.1")().answer))
    enter(lesson.output('ask("4.2")'), str(own_question(hub, "4.2").answer))
    expect(lesson.output('ask("4.2")')).to_contain_text("✓ Right")
    assert lesson.problems() == []
    lesson.page.evaluate(harness.CLOSE)
    return lesson.page


def own_question(hub, number):
    record = store_in(hub.homes / "zoe" / REPO).record
    return find(number).variant(record.own_variant(number))


def in_notebook_7(hub, page):
    """A panel, an answer and Download, in the other front end."""

    cells = nbformat.read(hub.course / LESSON, 4).cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]

    def output(text):
        index = next(n for n, source in enumerate(sources) if text in source)
        return page.locator(".jp-CodeCell .jp-Cell-outputArea").nth(index)

    page.goto(f"{hub.url}/user/zoe/notebooks/{REPO}/{LESSON}")
    page.locator(IDLE).wait_for(state="attached")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    expect(output("my_answers()").get_by_role("textbox")).to_have_value(ZOE)
    chart = output("BustChart(")
    before = chart.locator("img").first.get_attribute("src")
    chart.get_by_role("checkbox").first.click()
    expect(chart.locator("img").first).not_to_have_attribute("src", before)
    enter(output('ask("4.3")'), str(own_question(hub, "4.3").answer))
    expect(output('ask("4.3")')).to_contain_text("✓ Right")
    with page.expect_download() as download:
        output("my_answers()").get_by_role("button", name="Download").click()
    saved = download.value.path().read_text("utf-8-sig")
    assert set(re.findall(r"exercise (4\.\d)", saved)) == {"4.1", "4.2", "4.3"}, saved


def marks(hub, out):
    """Each student's marks for 4.1 to 4.3."""
    settings = hub.course / "class.toml"
    print(run("blackjack", "marks", hub.homes, "--out", out, "--class", settings))
    with Path(out, "marks.csv").open(encoding="utf-8-sig") as file:
        return {row["name"]: [row[f"4.{n}"] for n in (1, 2, 3)] for row in csv.DictReader(file)}


def main():
    expect.set_options(timeout=60_000)
    with Hub() as hub, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=harness.find_chromium(), args=harness.BROWSER_FLAGS
        )
        answers = str(find("4.1")().answer), str(find("4.1")().slips[0].value)
        with ThreadPoolExecutor() as pool:
            names = "Ana Silva", "Ben Okafor"
            others = pool.map(partial(work_in_a_kernel, hub), ("ana", "ben"), names, answers)
            first_day(hub, browser)
            list(others)
        wanted = {"Ana Silva": ["1", "", ""], "Ben Okafor": ["0", "", ""], ZOE: ["1", "", ""]}
        assert (found := marks(hub, "first")) == wanted, found

        settings = hub.course / "class.toml"
        text = settings.read_text("utf-8").replace("own_numbers = false", "own_numbers = true")
        settings.write_text(text, "utf-8")
        hub.publish()
        in_notebook_7(hub, second_day(hub, browser))
        assert (found := marks(hub, "second")) == wanted | {ZOE: ["1", "1", "1"]}, found
    print("The hub's recipe works.")


if __name__ == "__main__":
    main()
