"""A strategy chart as a CSV file. docs/programmer/charts.md gives the format."""

from itertools import islice
from os import PathLike
from pathlib import Path

from ..errors import BlackjackError, ChartError, quoted
from ..game.cards import RANKS
from ..i18n import _, get_language, language_code, speaking
from ..strategy.rows import ROWS, Columns
from ..strategy.spelling import plain, spell_cell, spell_row
from ..writing import write_whole
from .chart_layout import find_entries
from .chart_legend import check_legend
from .chart_moves import read_moves
from .spreadsheet import MAX_BYTES, read_rows, split_again, usual_delimiter

MAX_LINES = 20_000  # Empty ones apart. Each takes far more memory than its bytes.
MAX_ENTRIES = 500  # Lines with a label and moves.


def write_chart(columns: Columns, path: object, language: str | None) -> str | None:
    """Save a chart, or with no path return its text."""
    language = get_language() if language is None else language_code(language)
    with speaking(language):
        delimiter = usual_delimiter()
    lines = [["main" if language == "fr" else "hand", *RANKS]] + [
        [spell_row(row, language), *(spell_cell(columns[up][row], language) for up in RANKS)]
        for row in ROWS
    ]
    text = "".join(delimiter.join(line) + "\n" for line in lines)
    if path is None:
        return text
    if not isinstance(path, str | PathLike):
        raise _no_path(path)
    try:
        file = Path(path).expanduser()
        write_whole({file.parent.resolve(strict=True) / file.name: text.encode()})
    except (OSError, ValueError, RuntimeError) as error:
        raise ChartError(
            _(
                "The chart cannot be saved as {path}. Check that the folder exists and that the "
                "file is not open in a spreadsheet."
            ).format(path=_name(path))
        ) from error
    return None


def read_chart(source: object) -> Columns:
    """The chart in a file."""
    data = _read_bytes(source)
    try:
        rows = read_rows(data)
        if not any("".join(row[1:]) for row in rows):
            rows = split_again(rows)
    except BlackjackError as error:
        raise ChartError(str(error)) from None
    lines = ({at: cell for at, cell in enumerate(row) if cell and plain(cell)} for row in rows)
    filled = dict(islice(((n, line) for n, line in enumerate(lines, 1) if line), MAX_LINES + 1))
    if len(filled) <= MAX_LINES:
        entries, in_full = find_entries(filled)
        if len(entries) <= MAX_ENTRIES:
            check_legend(filled, entries)
            return read_moves(entries, in_full)
    raise ChartError(_("This file has too many lines for a chart, which has 36 rows."))


def _read_bytes(source: object) -> bytes:
    """The file's bytes, cut just past the limit so that a huge file is refused at once."""
    if isinstance(source, str) and "\n" in source.strip():
        content: object = source
    elif isinstance(source, str | PathLike):
        content = _read_path(source)
    elif hasattr(source, "read"):
        try:
            content = source.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise ChartError(
                _('This open file cannot be read. Give its path, or open it with mode "rb".')
            ) from error
    else:
        content = source
    if isinstance(content, str):
        return content[: MAX_BYTES + 1].encode(errors="replace")
    if isinstance(content, bytes | bytearray | memoryview):
        return bytes(content[: MAX_BYTES + 1])
    raise _no_path(source)


def _read_path(path: str | PathLike[str]) -> bytes:
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            fault = _("{path} is a folder. Give the path of a CSV file.")
        else:
            with file.open("rb") as opened:
                return opened.read(MAX_BYTES + 1)
    except FileNotFoundError:
        fault = _("There is no file {path}. Check its name and its folder.")
    except (OSError, ValueError, RuntimeError):
        fault = _("The file {path} cannot be opened. Check its name and its permissions.")
    raise ChartError(fault.format(path=_name(path)))


def _name(path: object) -> str:
    """A path for a message. Its end matters most."""
    text = str(path)
    return repr(text if len(text) <= 120 else "…" + text[-120:])


def _no_path(thing: object) -> ChartError:
    return ChartError(
        _('The path of a file is wanted here, such as "chart.csv", not {value}.').format(
            value=quoted(thing)
        )
    )
