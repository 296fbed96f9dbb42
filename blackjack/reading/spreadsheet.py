"""CSV files, read as spreadsheets really save them and written so that they open there."""

import csv
import io
import math
import re
from collections.abc import Iterable

from charset_normalizer import from_bytes

from ..errors import BlackjackError
from ..i18n import _
from ..numerals import decimal_mark

MAX_BYTES = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*(?:\r\n|\r|\n|\Z)', re.IGNORECASE)
_LOST_QUOTE = re.compile(r'[^",]+","')
_QUOTED_CELL = re.compile(r'(?<![^,;\t|\r\n])"(?:[^"]++|"")*+"')


def read_rows(data: bytes, limit: float = MAX_BYTES) -> list[list[str]]:
    r"""The cells of a CSV file, whatever its delimiter, encoding and line ends.

    Cells come back as they were typed, and empty rows stay, so that a row's place in the list is
    its place in the spreadsheet. A file that cannot be read raises a `BlackjackError`.

    >>> read_rows("carte;chance\r\nas;7,7 %\r\n".encode("utf-16"))
    [['carte', 'chance'], ['as', '7,7 %']]
    """
    if len(data) > limit:
        raise BlackjackError(_("This file is too large: the limit is 1 MB."))
    # No threshold, or the many symbols of an answer would be taken for noise.
    decoded = from_bytes(bytes(data), cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if decoded is None or "\x00" in str(decoded):
        raise BlackjackError(
            _(
                "This is not a CSV file: it may be a workbook (.xlsx, .ods), or damaged. In the "
                "spreadsheet, choose Save As, then “CSV UTF-8”."
            )
        )
    text = str(decoded).strip("\ufeff\x1a")  # Some programs leave a mark at either end.
    if declared := _SEP_LINE.match(text):
        return _split(text[declared.end() :], declared[1])
    return _split(text, _delimiter(text))


def split_again(rows: list[list[str]]) -> list[list[str]]:
    """The cells of a file that a spreadsheet, expecting another delimiter, held in one column."""
    # It has still cut a line at any semicolon, and padded the others to match.
    lines = (";".join(row).rstrip(";") for row in rows)
    # LibreOffice also takes the first and last quotation marks of a line for the cell's own.
    text = "\n".join(f'"{line}"' if _LOST_QUOTE.match(line) else line for line in lines)
    return _split(text, _delimiter(text))


def usual_delimiter() -> str:
    """What the reader's spreadsheet expects: a semicolon where the comma is decimal."""
    return ";" if decimal_mark() == "," else ","


def csv_bytes(rows: Iterable[Iterable[object]], delimiter: str = "") -> bytes:
    """A CSV file with the mark that makes Excel read it as UTF-8.

    Every cell is quoted, or a spreadsheet that splits on semicolons would cut inside one.
    """
    delimiter = delimiter or usual_delimiter()
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _delimiter(text: str) -> str:
    """The mark found outside quotes on most lines. A comma loses a tie: it may be a decimal one."""
    bare = _QUOTED_CELL.sub("", text)  # csv.Sniffer misreads answers that a spreadsheet has saved.
    lines = re.split("[\r\n]+", bare)
    return max("\t;,|", key=lambda mark: (sum(mark in line for line in lines), bare.count(mark)))


def _split(text: str, delimiter: str) -> list[list[str]]:
    end = "\x00"  # No text holds this, so it is a row of its own unless a quote is left open.
    lines = [*io.StringIO(text, newline=""), end]
    try:
        *rows, last = csv.reader(lines, delimiter=delimiter)
    except csv.Error:
        raise BlackjackError(
            _("A cell of this file is too long. Check that every quotation mark is closed.")
        ) from None
    if last != [end]:
        raise BlackjackError(
            _("Row {row} opens a quotation mark that is never closed.").format(row=len(rows) + 1)
        )
    return rows
