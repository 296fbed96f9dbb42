"""Working out a little arithmetic, exactly. Python parses it, and nothing typed is ever run."""

import ast
import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from operator import add, mul, neg, pos, sub, truediv

from ..errors import AnswerError
from ..i18n import N_, _
from ..numerals import decimal_mark
from .spellings import respell, unreadable

MAX_BITS = 10_000  # Of a numerator or denominator: room for 1000! or (36/37)^1000, not for 9^9^9.
MAX_SIZE, MAX_EXPONENT, MAX_BRACKETS = 10**100, 400, 30

_GROUP = r" \d{3}(?!\d)[\d.,]*|(?<=[., ]\d{3}) \d\d?(?! ?[\d.,/:%^!])"  # 10 000 and 0,068 5
_NUMBER = rf"([\d.,]+(?:{_GROUP})*)(?:e([-+]?\d+))?(?=( ?[%…])?)(?: ?…)?"
_MIXED = r"(?<![/:^√\d.,])(?<![/:^√\d] )((?>\d+(?: \d{3}\b)*)) (\d+) ?/ ?(\d+)(?! ?[\d.,^!])"
_GROUPED = r"[1-9]\d{0,2}([ ,.])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?|[\d ]*[.,](?:\d{3} )+\d{1,3}"
# Each number becomes k. The signs that Python lacks borrow others that bind as tightly.
_PYTHON = {r"(exp|ln)(k[!%]?)": r"\1(\2)", r"(?<=[k)!%])(?=[(√el])|(?<=[)!])(?=k)": "*", ":": "/"}
_PYTHON |= {r"\^": "**", "√": "~", "©": "@", "!": ".factorial", "%": ".percent"}
# What can be read in two ways. A number such as 1,154 also depends on the decimal mark.
_READINGS = {
    "^±": N_("The ± was left out."),
    ":": N_("The colon was read as a division, not as odds."),
    r"\d+ [1-9]\d\d(?= ?/)": N_("The space in {number} was read as separating the thousands."),
    r"(?:[/:] ?(?:\d+|\([^()]*\))!?|[.,]\d+…?|%) ?(?:[(√]|e[x^]|ln|(?<=[!)])\d)": N_(
        "What stands side by side was multiplied, from the left: 1/2(3) is (1/2) × 3."
    ),
}
_MARKS = {
    (",", "."): N_("The comma in {number} was read as separating the thousands."),
    (",", ","): N_("The comma in {number} was read as a decimal comma."),
    (".", ","): N_("The point in {number} was read as a decimal point."),
}


def work_out(text: str, typed: str) -> tuple[Fraction, bool, Fraction | None, list[str]]:
    """The value, whether it is exact, the last place of a lone number, and the readings chosen."""
    notes = [_(n).format(number=m[0]) for p, n in _READINGS.items() if (m := re.search(p, text))]
    text = re.sub(_MIXED, _bracketed, text.removeprefix("±"))
    shape = re.sub(_NUMBER, "k", text).replace(" ", "")
    if shape.count("(") > MAX_BRACKETS or re.search(r"[^-+*/:^√©!%()kexpln]|\*\*|[!%][!%]", shape):
        raise unreadable(typed)
    try:
        numbers = [_number(notes, *parts) for parts in re.findall(_NUMBER, text)]
        tree = ast.parse(respell(shape, _PYTHON), mode="eval").body
        value = _value(tree, (digits * step for digits, step in numbers))
        _limit(abs(value), MAX_SIZE)
    except (SyntaxError, KeyError):
        raise unreadable(typed) from None
    except ZeroDivisionError:
        raise AnswerError(_("That divides by zero.")) from None
    except OverflowError:
        raise AnswerError(_("That number has too many digits to be the answer.")) from None
    step = min(step for _digits, step in numbers) / 100 ** shape.count("%")
    exact = step >= 1 and not re.search(r"[%√el]|\^-?\([^)]*[/:]", shape)
    return value, exact, step if shape.strip("+-%()") == "k" else None, notes


def _bracketed(mixed: re.Match[str]) -> str:
    return "({}+{}/{})".format(*mixed.groups()) if 0 < int(mixed[2]) < int(mixed[3]) else mixed[0]


def _number(notes: list[str], digits: str, exponent: str, after: str) -> tuple[int, Fraction]:
    """A number's digits, and what the last counts. In 1,154 the language decides."""
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        if not after and (note := _MARKS.get((digits[-4], decimal_mark()))):
            notes.append(_(note).format(number=digits))
        digits = digits if after or decimal_mark() == "," else digits.replace(",", "")
    elif grouped := re.fullmatch(_GROUPED, digits):
        digits = digits.replace(grouped[1] or " ", "")
    whole, _mark, decimals = digits.replace(",", ".").partition(".")
    if not (whole + decimals).isdecimal():
        raise SyntaxError
    _limit(abs(int(exponent or 0)), MAX_EXPONENT)
    return int(whole + decimals), Fraction(10) ** (int(exponent or 0) - len(decimals))


def _value(node: ast.expr, numbers: Iterator[Fraction]) -> Fraction:
    match node:
        case ast.Name("k"):
            return next(numbers)
        case ast.BinOp(ast.Name("e"), ast.Pow(), x):
            value = _OPERATIONS["exp"](_value(x, numbers))
        case ast.BinOp(x, sign, y):
            value = _OPERATIONS[type(sign)](_value(x, numbers), _value(y, numbers))
        case ast.UnaryOp(sign, x):
            value = _OPERATIONS[type(sign)](_value(x, numbers))
        case ast.Attribute(x, name) | ast.Call(ast.Name(name), [x]):
            value = _OPERATIONS[name](_value(x, numbers))
        case _:
            raise SyntaxError
    _limit(bits(value), MAX_BITS)
    return value


def bits(value: Fraction) -> int:
    """The size of the longer of its numerator and denominator."""
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _limit(size: Fraction | int, most: int) -> None:
    """An operation that could take long checks its size here before it computes."""
    if size > most:
        raise OverflowError


def _ln(value: Fraction) -> Fraction:
    if value <= 0:
        raise AnswerError(_("A logarithm takes a number above 0."))
    return Fraction(math.log(value.numerator) - math.log(value.denominator))


def _power(base: Fraction, exponent: Fraction = Fraction(1, 2)) -> Fraction:
    _limit(abs(exponent) * max(bits(base) - 1, 1), MAX_BITS)
    if base < 0 and exponent.denominator > 1:
        raise AnswerError(_("That takes the root of a negative number."))
    return Fraction(base**exponent)


def _ways(n: Fraction, k: Fraction | None = None) -> Fraction:
    """n!, or C(n, k)."""
    if any(x < 0 or x.denominator > 1 for x in (n, k or n)):
        raise AnswerError(_("A factorial or a C(n, k) takes whole numbers, 0 or more."))
    _limit((n if k is None else min(k, n - k)) * bits(n), MAX_BITS)
    return Fraction(math.factorial(int(n)) if k is None else math.comb(int(n), int(k)))


_OPERATIONS: dict[object, Callable[..., Fraction]] = {
    **{ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv, ast.Pow: _power},
    **{ast.UAdd: pos, ast.USub: neg, ast.Invert: _power, ast.MatMult: _ways},
    **{"exp": lambda x: Fraction(math.exp(x)), "ln": _ln},
    **{"factorial": _ways, "percent": lambda x: x / 100},
}
