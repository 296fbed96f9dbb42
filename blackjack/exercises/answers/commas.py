"""Advice for a student who writes a decimal comma in Python."""

import re
from typing import Any

from ... import kernel
from ...i18n import _
from ..marking import Feedback


def comma_advice() -> Feedback:
    """What to write instead."""
    advice = _(
        "Nothing was checked: to Python, a comma separates two values. Write a decimal point, "
        'as in 0.62, or put the number in quotation marks, as in "0,62".'
    )
    return Feedback("unanswered", advice)


class CommaWatch:
    """Explains the SyntaxError of 0,0615, which stops a cell before `check` can be called."""

    def __init__(self) -> None:
        if kernel.current.is_notebook() and (shell := kernel.shell()):
            shell.events.register("post_run_cell", self._explain)

    def _explain(self, result: Any) -> None:
        error = getattr(result, "error_before_exec", None)
        if isinstance(error, SyntaxError) and re.search(r"\d,0+[1-9]", error.text or ""):
            from IPython.display import display

            display(comma_advice())
