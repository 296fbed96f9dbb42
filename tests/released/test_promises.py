"""What was written against a release still runs, and what was saved with it still opens."""

import csv
import inspect
import json
import pkgutil
import re
from fractions import Fraction
from operator import itemgetter
from pathlib import Path

import pytest

import blackjack as bj
from blackjack import exercises
from blackjack.cli import main
from blackjack.exercises.answers.answers import Answers
from blackjack.exercises.answers.file import read_file
from blackjack.exercises.catalogue import find
from blackjack.exercises.text import as_text

RELEASE = Path(__file__).parent / "9fbc874"
FILES = RELEASE / "files"


def read(path):
    return json.loads((RELEASE / path).read_text(encoding="utf-8"))


EXERCISES = read("exercises.json")
DOCUMENTED = read("../527264a/documented.json")
DELETED = {"4.5", "6.5", "10.1", "10.3", "10.5", "12.5"}


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_documented_name_takes_its_documented_arguments(name):
    found, arguments = pkgutil.resolve_name(name), DOCUMENTED[name]
    if arguments:
        in_order = [argument for argument in arguments if not argument.endswith("=")]
        keywords = {argument[:-1]: None for argument in arguments if argument.endswith("=")}
        signature = inspect.signature(found)
        own = ["self"] if "self" in signature.parameters else []
        bound = signature.bind(*own, *in_order, **keywords).arguments
        assert all(bound.get(argument) == argument for argument in in_order if argument != "_")


@pytest.mark.parametrize(
    "command",
    [
        "lab lessons --copy-only --lang fr",
        "worksheet 04 --variants 2 --seed 3 --decks 2 --out sheets --overwrite --lang fr",
        "card --decks inf --blackjack-pays 6:5 --max-hands 2 --double-on 9-11 --out card.html",
        "card --dealer-hits-soft-17 --double-after-split --resplit-aces --late-surrender",
        "card --no-dealer-hits-soft-17 --no-double-after-split --no-resplit-aces --overwrite",
        "card --no-late-surrender --lang fr",
    ],
)
def test_every_option_of_the_command(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 0
    assert list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [number for number in EXERCISES if number not in DELETED])
def test_an_exercise_keeps_its_answer_and_its_data(number):
    released, question = EXERCISES[number], find(number)()
    if question.choices:
        assert question.answer == released["answer"]
    else:
        assert question.answer == pytest.approx(Fraction(released["answer"]), rel=1e-11)
    data = r"\d+|\[\w+\]"  # Its wording may be mended, but not its numbers or its cards.
    assert re.findall(data, as_text(question.text)) == re.findall(data, released["text"])
    assert exercises.check(number, released["answer"])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_saved_chart_opens_whole(language):
    chart = bj.Strategy.from_csv(FILES / f"chart-{language}.csv")
    assert {upcard: chart.column(upcard) for upcard in bj.RANKS} == read("files/chart-cells.json")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_saved_answers_open_whole(language):
    path, answers = FILES / f"answers-{language}.csv", Answers()
    answers.add(*read_file(path.read_bytes()).records)
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    saved = [(row["question"], row["answer"][1:], row["result"]) for row in rows]
    (record,) = read_file(answers.download()[1]).records
    # The row that gives an older record its identifier is new, and so is dated.
    loaded = [(a.question, a.answer, a.result) for a in record.attempts if not a.time]
    by_question = itemgetter(0)  # The sort is stable: a question's attempts must keep their order.
    assert sorted(loaded, key=by_question) == sorted(saved, key=by_question)
