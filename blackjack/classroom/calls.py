"""What a notebook's code calls in `exercises`, under any alias.

Outputs say what they are, but a cell can hold an answer and show nothing.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_BOXES = {
    "ask",
    "predict",
    "define",
    "reveal",
    "own_words",
    "my_answers",
    "my_homework",
    "my_progress",
    "my_steps",
}
_PRIVATE = {*_BOXES, "exercise", "check"}
_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[%!].*", re.MULTILINE)


@dataclass(frozen=True)
class Calls:
    """What one cell's code tells."""

    is_private: bool  # It may hold an answer: the teacher's, or a student's.
    ends_in_box: bool


def calls_in(sources: Iterable[str]) -> Iterator[Calls]:
    """For each cell in turn, since a name given in one holds in the next."""
    names = {name: name for name in ("exercises", "define", "exercise")}
    for source in sources:
        if not (tree := _parsed(source) or _parsed(_MAGIC.sub(r"\1pass", source))):
            yield Calls(any(word in names for word in re.findall(r"\w+", source)), False)
            continue
        for node in ast.walk(tree):
            names |= _aliases(node, names)
        last = tree.body[-1] if tree.body else None
        shown = last.value if isinstance(last, ast.Expr) else None
        ends_in_box = isinstance(shown, ast.Call) and _meaning(shown.func, names) in _BOXES
        yield Calls(_is_private(tree, names), ends_in_box)


def _parsed(source: str) -> ast.Module | None:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return None


def _aliases(node: ast.AST, names: dict[str, str]) -> dict[str, str]:
    match node:
        case ast.ImportFrom(module="blackjack.exercises", names=[ast.alias(name="*")]):
            return {name: name for name in _PRIVATE}
        case ast.ImportFrom(module="blackjack" | "blackjack.exercises"):
            return {alias.asname or alias.name: alias.name for alias in node.names}
        case ast.alias(name="blackjack.exercises", asname=str(alias)):
            return {alias: "exercises"}
        case ast.Assign(targets=[ast.Name(id=alias)]) if meaning := _meaning(node.value, names):
            return {alias: meaning}
        case ast.FunctionDef() if _is_private(node, names):  # A teacher's short cut to `define`.
            return {node.name: "exercise"}
    return {}


def _meaning(node: ast.expr, names: dict[str, str]) -> str:
    """The package's own name for this, or ""."""
    if isinstance(node, ast.Attribute):
        is_ours = node.attr in ("exercises", "define") or _meaning(node.value, names) == "exercises"
        return node.attr if is_ours else ""
    return names.get(node.id, "") if isinstance(node, ast.Name) else ""


def _is_private(tree: ast.AST, names: dict[str, str]) -> bool:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return any(_meaning(call.func, names) in _PRIVATE for call in calls)
