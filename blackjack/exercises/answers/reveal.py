"""The answers to a lesson's predictions: folded, each beside the student's own guess."""

import re
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from ... import kernel
from ...display import html, pieces
from ...display.theme import BOLD, LINE
from ...i18n import _
from ...widgets.panel import View
from ..described import description
from ..text import as_html
from .answers import Answers
from .boxes import Asked, Watching, guesses
from .record import Record


class Reveal(Watching):
    """Run All reaches it before the student does, so nothing shows until it is unfolded."""

    def __init__(self, truths: Mapping[str, str], answers: Answers) -> None:
        # Not str.split, which would take the no-break spaces too.
        self.truths = {n: re.sub("[ \n]+", " ", truth).strip() for n, truth in truths.items()}
        super().__init__(_("Back to your predictions"), answers)

    def view(self) -> View:
        return self._beside(self.answers.record)

    def still(self) -> View:
        return self._beside(Record())

    def describe(self) -> dict[str, Any]:
        return description(
            "reveal", truths={n: t.replace("**", "") for n, t in self.truths.items()}
        )

    def _beside(self, record: Record) -> View:
        lines, folds = [], []
        for number, truth in self.truths.items():
            name = _("Prediction {number}").format(number=number)
            question, choices = kernel.current.the(Asked).get(number, (name, ()))
            made = guesses(record.history(f"prediction {number}"), choices)
            guess = " → ".join(made) or _("No guess yet.")
            label = html.no_formula(html.join(question))
            if not made:
                label += html.span("font-style:italic", " ", _("(Make your guess first.)"))
            folds.append(pieces.folded(label, _side_by_side(guess, truth)))
            lines.append(f"{name} | {guess} | {truth.replace('**', '')}")
        return View("\n".join(lines), html.join(pieces.aside(_("Click a question.")), folds))


def _side_by_side(guess: str, truth: str) -> Markup:
    stressed = Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(as_html(truth))))
    yours = f"width:9em;overflow-wrap:anywhere;border-right:1px solid {LINE}"
    rows: list[html.Row] = [
        [html.Cell(_("Your guess"), BOLD + yours, "col"), html.Cell(_("The answer"), BOLD, "col")],
        [html.Cell(as_html(guess), yours), stressed],
    ]
    cells = "padding:2px 10px;text-align:left;vertical-align:top;line-height:1.45;"
    return html.table(rows, "width:100%;margin:4px 0;font-size:15px", cells)
