"""How a chart's rows and cells are spelled, in English and in French.

The spellings are a file format, which must read the same in every language setting. So they
stand here and not in the catalogues.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..errors import CardError, ChartError, quoted
from ..game.cards import RANKS, rank, read_cards
from ..i18n import _, get_language
from .rows import CELLS, ROWS, Columns, cells_for

Typed = list[tuple[object, list[tuple[object, object]]]]  # Columns, not yet checked.

_FRENCH_KINDS = {"hard": "difficile", "soft": "facile", "pair": "paire"}
_FRENCH_CELLS = {"S": "A", "H": "T", "Ds": "Da", "Dh": "Dt", "Rs": "Ra", "Rh": "Rt"}

# What is read, without case, accents or spaces.
_KINDS = {french: kind for kind, french in _FRENCH_KINDS.items()} | {"souple": "soft"}
_LABEL = re.compile(r"(hard|soft|difficile|facile|souple|paire|pair)(?:of|de|d)?(\w{1,5})")
_FRENCH_LETTERS = {french.lower(): cell for cell, french in _FRENCH_CELLS.items()}
_SPELLINGS = {
    **{cell.lower(): cell for cell in CELLS},
    **_FRENCH_LETTERS,
    **{"stand": "S", "hit": "H", "split": "P", "double": "Dh", "d": "Dh"},
    **{"arreter": "S", "tirer": "H", "partager": "P", "doubler": "Dh"},
}
_IGNORED = re.compile(r"[\s\u0300-\u036f\u200b-\u200f\u2060\ufeff\"'’_/-]")


def spell_row(row: str, language: str | None = None) -> str:
    """A row's label, by default in the reader's language: "soft 18" is "facile 18" in French."""
    kind, which = row.split()
    return f"{_FRENCH_KINDS[kind]} {which}" if (language or get_language()) == "fr" else row


def spell_cell(cell: str, language: str | None = None) -> str:
    """A cell's letters, by default in the reader's language: "Dh" is "Dt" in French."""
    return _FRENCH_CELLS.get(cell, cell) if (language or get_language()) == "fr" else cell


def plain(typed: object) -> str:
    """What was typed, without case, accents, spaces or punctuation. Empty for None and NaN."""
    text = typed if isinstance(typed, str) else re.sub("^(None|nan|<NA>)$", "", quoted(typed))
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text)).lower().rstrip(".:")


def find_row(label: object) -> str | None:
    """The row that a label names, if any."""
    if not (match := _LABEL.fullmatch(plain(label))):
        return None
    kind = _KINDS.get(match[1], match[1])
    row = f"{kind} {_find_rank(match[2]) if kind == 'pair' else match[2]}"
    return row if row in ROWS else None


def find_upcard(label: object) -> str | None:
    """The upcard that a column's label names, if any."""
    text = str(label) if hasattr(label, "dtype") else plain(label)  # NumPy's repr names the type.
    return _find_rank(re.sub(r"[.,]0+$", "", text)) if 0 < len(text) < 12 else None


def find_cell(typed: object) -> str | None:
    """The cell that a text spells in either language, if any."""
    return _SPELLINGS.get(plain(typed))


@lru_cache(maxsize=256)
def _find_rank(text: str) -> str | None:
    """Charts also write 11 for an ace, and 10/J/Q/K for a ten."""
    try:
        cards = read_cards("A" if text == "11" else text)
    except CardError:
        return None
    if len(cards) == 1:
        return rank(cards[0])
    return "10" if sorted(cards) == ["10", "J", "K", "Q"] else None


def read_row(label: object) -> str:
    """The row that a label must name."""
    if row := find_row(label):
        return row
    message = _(
        "{text} is not a row of a chart. The rows are hard 4 to hard 20, soft 12 to soft 20 "
        "and pair 2 to pair A."
    )
    raise ChartError(message.format(text=quoted(label)))


def read_upcard(label: object) -> str:
    """The upcard that a column's label must name."""
    if upcard := find_upcard(label):
        return upcard
    message = _("{text} is not a column of a chart. The columns are the upcards, 2 to 10 and A.")
    raise ChartError(message.format(text=quoted(label)))


def read_cell(typed: object, row: str, upcard: str, language: str | None = None) -> str:
    """The cell typed in a chart of this language. With no language, both kinds of letter do."""
    text, cell = plain(typed), find_cell(typed)
    if not text:
        fault = _("Row {row}, column {upcard} is empty.")
    elif text == "r":
        fault = _("Row {row}, column {upcard}: R could be surrender or, in French, stand (rester).")
    elif text == "s" and language == "fr":
        fault = _(
            "Row {row}, column {upcard}: in a French chart, S could be stand or split (séparer)."
        )
    elif text in _FRENCH_LETTERS and language == "en":
        fault = _("Row {row}, column {upcard}: {text} is French, and this chart is in English.")
    elif cell is None:
        fault = _("Row {row}, column {upcard}: {text} is not a move.")
    elif cell not in cells_for(row):
        fault = _("Row {row}, column {upcard}: {text} splits, and only a pair row can do that.")
    else:
        return cell
    choices = ", ".join(spell_cell(cell, language) for cell in cells_for(row))
    fault = fault.format(row=spell_row(row, language), upcard=upcard, text=quoted(typed))
    raise ChartError(f"{fault} {_('Write one of: {choices}.').format(choices=choices)}")


def read_columns(typed: Typed) -> Columns:
    """A whole chart, checked: each upcard once, each row once, and a move in every cell."""
    upcards = [read_upcard(label) for label, _cells in typed]
    if upcard := _repeated(upcards):
        raise ChartError(_("Column {upcard} is there twice. Keep one.").format(upcard=upcard))
    if missing := [upcard for upcard in RANKS if upcard not in upcards]:
        raise ChartError(_("Missing columns: {upcards}.").format(upcards=", ".join(missing)))
    language = chart_language([pair for _label, cells in typed for pair in cells])
    given: dict[tuple[str, str], object] = {}
    for upcard, (_label, cells) in zip(upcards, typed, strict=True):
        if row := _repeated(read_row(label) for label, _cell in cells):
            message = _("Row {row} is there twice. Keep one.")
            raise ChartError(message.format(row=spell_row(row, language)))
        given |= {(read_row(label), upcard): cell for label, cell in cells}
    rows = {row for row, _upcard in given}
    if missing := [spell_row(row, language) for row in ROWS if row not in rows]:
        raise ChartError(_("Missing rows: {rows}.").format(rows=", ".join(missing)))
    return {
        upcard: {row: read_cell(given.get((row, upcard)), row, upcard, language) for row in ROWS}
        for upcard in RANKS
    }


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def chart_language(cells: Sequence[tuple[object, object]]) -> str:
    """A chart is French if most of its labels are, or most of its letters."""
    labels = sum(plain(label).startswith(tuple(_KINDS)) for label, _cell in cells)
    letters = Counter(plain(cell) for _label, cell in cells)
    french = sum(letters[letter] for letter in _FRENCH_LETTERS)
    english = sum(letters[cell.lower()] for cell in _FRENCH_CELLS)
    return "fr" if 2 * labels > len(cells) or french > english else "en"
