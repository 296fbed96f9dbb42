"""The translations keep step with the English: the messages, and the notebooks."""

import json
import re
import shutil
from collections import Counter, defaultdict
from pathlib import Path
from string import Formatter

import messages
import nbformat
import pytest
import translate

import blackjack as bj
from blackjack import i18n
from blackjack.game.cards import spell
from blackjack.i18n import LANGUAGES, ngettext

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))

each_language = pytest.mark.parametrize("language", LANGUAGES[1:])
each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


@each_language
def test_every_message_is_translated(language):
    assert messages.missing(language) == []


@each_language
def test_every_translation_is_used_and_whole(language):
    used, texts = set(messages.messages()), defaultdict(set)
    for path, entry in messages.translations(language):
        assert (entry.context, entry.id) in used, path.name
        assert not entry.fuzzy, entry.id
        for text in forms(entry.string):
            assert text, entry.id
            assert fields(text) in map(fields, forms(entry.id)), entry.id
        texts[entry.context, entry.id].add(entry.string)
    assert {message: found for message, found in texts.items() if len(found) > 1} == {}


@each_language
def test_every_plural_is_found(language):
    bj.set_language(language)
    plurals = [entry for _path, entry in messages.translations(language) if entry.pluralizable]
    assert plurals
    for entry in plurals:
        assert {ngettext(*entry.id, count) for count in (0, 1, 2, 5, 10**6)} == set(entry.string)


def test_french_reaches_errors_cards_and_numbers_but_not_labels():
    bj.set_language("fr_CA")
    with pytest.raises(bj.CardError, match="n’est pas une carte"):
        bj.Hand("X")
    picture = bj.Round(["12,50"], cards="K 6 Q 10")._repr_html_()
    assert all(text in picture for text in (">R<", ">D<", "Croupier", "12,50\u00a0$"))
    assert bj.percent(32 / 663) == "4,83\u00a0%"
    assert re.fullmatch("10[\u00a0\u202f]000", bj.number(10_000))
    assert list(bj.expected_values("R 6", "D").index) == ["stand", "hit", "double"]
    assert bj.Action("tirer") == "hit"


def test_a_new_language_reads_its_own_cards_and_writes_for_its_spreadsheets(tmp_path, monkeypatch):
    shutil.copytree(i18n.LOCALE / "fr", tmp_path / "de")
    game = tmp_path / "de" / "game.po"
    game.write_text(game.read_text("utf-8").replace('msgstr "V"', 'msgstr "B"'), "utf-8")
    monkeypatch.setattr(i18n, "LOCALE", tmp_path)
    monkeypatch.setattr(i18n, "LANGUAGES", ("en", "de"))
    bj.set_language("de")
    assert spell("J 6") == "B 6" and bj.Hand("B 6") == bj.Hand("J 6")
    chart = bj.Strategy.never_bust()
    assert chart.to_csv().startswith("hand;2;3;")
    chart.to_csv(tmp_path / "chart.csv")
    assert bj.Strategy.from_csv(tmp_path / "chart.csv") == chart


def test_an_unknown_language_changes_nothing():
    with pytest.raises(bj.BlackjackError, match="en, fr"):
        bj.set_language("xx")
    assert bj.percent(0.5, 0) == "50%"


def figures(cell):
    """The numbers of three digits or more in a cell's output, without their separators."""
    data = [output.get("data", {"text/plain": output.get("text")}) for output in cell["outputs"]]
    kinds = "text/markdown", "text/latex", "text/plain"
    text = " ".join("".join(next(shown[k] for k in kinds if k in shown)) for shown in data)
    return Counter(
        re.findall(r"\d{3,}", re.sub(r"(?<=\d)([.,\u00a0\u202f]|\{,\}|\\,)(?=\d)", "", text))
    )


def cells(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


@each_language
@each_lesson
def test_the_editions_show_the_same_figures(language, lesson):
    english, other = cells(NOTEBOOKS / lesson), cells(NOTEBOOKS / language / lesson)
    for original, twin in zip(english, other, strict=True):
        if original["cell_type"] == "code":
            assert figures(twin) == figures(original), "".join(twin["source"])


@each_language
@each_lesson
def test_the_notebook_is_what_its_complete_catalogue_makes(language, lesson):
    edition = translate.Edition(NOTEBOOKS / lesson, language)
    advice = f"Run: python tools/translate.py notebooks/{lesson}"
    assert edition.faults() == [], advice
    is_made = edition.path.exists() and edition.made() == nbformat.read(edition.path, 4)
    assert is_made, f"{advice} (edit the catalogue, never the translated notebook)"


@each_language
def test_nothing_is_translated_for_no_notebook(language):
    editions = [translate.Edition(NOTEBOOKS / lesson, language) for lesson in LESSONS]
    used = {key for edition in editions for key in edition.used - edition.own.keys()}
    assert editions[0].common.keys() - used == set(), "Delete these from common.po."
    files = [*(translate.LOCALE / language / "notebooks").glob("*.po")]
    files += (NOTEBOOKS / language).glob("*.ipynb")
    spare = [p for p in files if p.stem != "common" and f"{p.stem}.ipynb" not in LESSONS]
    assert spare == [], "Delete these: they have no English notebook."
