"""What an output says of itself in its metadata, for printing and for the class report."""

from collections.abc import Mapping
from typing import Any

from ..i18n import LANGUAGES, get_language

KEY = "blackjack"
QUESTIONS = ("exercise", "prediction")  # Others: "words", "step", "reveal", and a student's "work".


def description(kind: str, **details: object) -> dict[str, Any]:
    """The metadata of an output of this kind. It is saved, so it must hold no secret."""
    return {KEY: {"kind": kind, "language": get_language(), **details}}


def described(saved: Mapping[str, Any]) -> dict[str, Any]:
    """What a saved output or notebook says of itself. It is empty if it is not ours."""
    found = saved.get("metadata", {}).get(KEY)
    return found if isinstance(found, dict) else {}


def language_of(notebook: Mapping[str, Any]) -> str | None:
    """The language that a notebook's boxes have recorded, or else the notebook itself."""
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    recorded = (described(saved).get("language") for saved in [*outputs, notebook])
    return next((str(language) for language in recorded if language in LANGUAGES), None)
