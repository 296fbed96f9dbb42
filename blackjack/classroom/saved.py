"""What printing needs of a saved notebook. A browser's Python has no nbformat."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ..errors import BlackjackError
from ..exercises.asked import read_notebook
from ..exercises.described import described, language_of
from ..i18n import _

T = TypeVar("T")


@dataclass(frozen=True)
class Output:
    """One output of a cell."""

    is_stream: bool
    forms: dict[str, str]  # Its text and pictures, by MIME type. An error or a warning has none.
    about: dict[str, Any]  # What a box says of itself.
    caption_height: int  # The rows of pixels at the foot of a still picture.


@dataclass(frozen=True)
class Cell:
    """One cell, with a Markdown cell's attached pictures written into its source."""

    kind: str
    source: str
    tags: set[str]
    is_hidden: bool
    was_run: bool
    outputs: list[Output]


def read_cells(path: Path) -> tuple[list[Cell], str | None]:
    """Its cells, and its language if it has recorded one."""
    notebook = read_notebook(path)
    try:
        return [*map(_cell, _as(list, notebook["cells"]))], language_of(notebook)
    except (TypeError, KeyError, AttributeError):
        raise BlackjackError(_("{path} cannot be read as a notebook.").format(path=path)) from None


def _cell(cell: Any) -> Cell:
    source, metadata = cell["source"], cell["metadata"]
    for name, pictures in cell.get("attachments", {}).items():
        for kind, picture in pictures.items():
            source = source.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(picture)}")
    return Cell(
        kind=_as(str, cell["cell_type"]),
        source=source,
        tags=set(_as(list, metadata.get("tags", []))),
        is_hidden=bool(metadata.get("jupyter", {}).get("source_hidden")),
        was_run=bool(cell.get("execution_count")),
        outputs=[*map(_output, cell.get("outputs", []))],
    )


def _output(output: Any) -> Output:
    data = {"text/plain": output["text"]} if output.get("name") == "stdout" else output.get("data")
    shown = ("text/", "image/")
    picture = output.get("metadata", {}).get("image/png", {})
    return Output(
        is_stream=output["output_type"] == "stream",
        forms={kind: "".join(data[kind]) for kind in data or {} if kind.startswith(shown)},
        about=described(output),
        caption_height=_as(int, picture.get("caption_height", 0)),
    )


def _as(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value
