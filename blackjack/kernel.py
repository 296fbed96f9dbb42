"""All that a kernel remembers from one cell to the next. A test replaces `current`."""

import sys
from typing import Any, TypeVar

T = TypeVar("T")


class Kernel:
    """Holds one object of each kind that lasts: the student's answers, the panels on show."""

    def __init__(self) -> None:
        self._held: dict[type, Any] = {}

    def the(self, kind: type[T]) -> T:
        """The kernel's one object of this kind, made when it is first wanted."""
        if kind not in self._held:
            self._held[kind] = kind()
        held: T = self._held[kind]
        return held

    def running(self) -> tuple[str, str] | None:
        """The id of the cell that is running, and that of this run of it."""
        cell = _request().get("metadata", {}).get("cellId")
        return (cell, _request()["header"]["msg_id"]) if cell else None

    def is_notebook(self) -> bool:
        """Whether this is a notebook's kernel, and not a script or a terminal."""
        return hasattr(shell(), "kernel")


def shell() -> Any:
    """IPython's shell, if it is running. A script is spared the import."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _request() -> dict[str, Any]:
    return getattr(shell(), "parent_header", {})


current = Kernel()
