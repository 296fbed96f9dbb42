"""Comparing and showing what a student's function returns."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from ...i18n import N_

KINDS: dict[str, Any] = {
    N_("a number"): (Real, Decimal),
    N_("a text"): str,
    N_("a tuple"): tuple,
    N_("a list"): list,
    N_("a dictionary"): Mapping,
}
WIDTH = 200


def plain(value: Any) -> Any:
    """A value of pandas or NumPy as Python's own, with no need to import either."""
    methods = (name for name in ("to_dict", "tolist") if hasattr(type(value), name))
    return getattr(value, method)() if (method := next(methods, "")) else value


def kind(value: object) -> str:
    """What sort of thing a value is, in words to translate, or else the name of its type."""
    value = plain(value)
    names = (name for name, types in KINDS.items() if isinstance(value, types))
    return next(names, type(value).__name__)


def parts(value: Any) -> dict[Any, Any] | None:
    """What a collection holds, by key or by position."""
    if isinstance(value := plain(value), Mapping):
        return dict(value)
    return dict(enumerate(value)) if isinstance(value, tuple | list) else None


def fits(given: object, right: object) -> bool:
    """Whether a value is of the right kind. A list is no tuple: it cannot be a memo's key."""
    return kind(given) == kind(right) or (kind(given), kind(right)) == ("a tuple", "a list")


def same(given: Any, right: Any) -> bool:
    """Whether two values are equal, but for the rounding of floats."""
    if type(given) is type(right) and type(right) in (int, float, bool, str) and given == right:
        return True
    if not fits(given := plain(given), right):
        return False
    if kind(right) == "a number":
        return (
            given == given
            and abs(given) < 1e300
            and math.isclose(given, right, rel_tol=1e-9, abs_tol=1e-12)
        )
    ours, theirs = parts(right), parts(given)
    if ours is None or theirs is None:
        return bool(given == right)
    return ours.keys() == theirs.keys() and all(same(theirs[key], ours[key]) for key in ours)


def narrowed(given: Any, right: Any) -> tuple[str, Any, Any]:
    """In collections too long to show, the first part that differs: its index, and both values."""
    ours, theirs = parts(right), parts(given)
    if ours and theirs and len(shown(right)) > 60:
        for key in ours:
            if key in theirs and not same(theirs[key], ours[key]):
                index, *values = narrowed(theirs[key], ours[key])
                return f"[{shown(key)}]{index}", values[0], values[1]
    return "", given, right


def shown(value: Any, room: int = WIDTH) -> str:
    """A value as Python would take it, short enough to read, even if it holds itself."""
    value = plain(value)
    if room < 0 or (isinstance(value, int | Fraction) and not -(10**300) < value < 10**300):
        return "…"
    if isinstance(value, Fraction) and value.denominator < 10**5:
        return str(value)
    if isinstance(value, Fraction | float):
        return f"{float(value):.10g}"
    if (held := parts(value)) is None:
        text = repr(value)
    else:
        text = ""
        for key, part in held.items():
            if len(text) > room:
                break
            text += ", " * bool(text) + (f"{shown(key)}: " if isinstance(value, Mapping) else "")
            text += shown(part, room - len(text) - 1)
        if isinstance(value, tuple):
            text = f"({text}{',' * (len(held) == 1)})"
        else:
            text = f"[{text}]" if isinstance(value, list) else f"{{{text}}}"
    return text if len(text) <= room else text[:room] + "…"
