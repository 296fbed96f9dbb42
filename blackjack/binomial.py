"""The law of a number of successes, with replacement and without."""

import math
from fractions import Fraction
from typing import TypeVar

Chance = TypeVar("Chance", Fraction, float)


def binomial(k: int, n: int, p: Chance) -> Chance:
    """The chance of exactly k successes in n independent trials. A fraction gives a fraction."""
    if isinstance(p, float) and 0 < p < 1 and n > 1000:  # The coefficient would overflow a float.
        return math.exp(math.log(math.comb(n, k)) + k * math.log(p) + (n - k) * math.log(1 - p))
    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def hypergeometric(k: int, n: int, successes: int, whole: int) -> Fraction:
    """The chance of exactly k successes among n things drawn from a whole, none put back."""
    ways = math.comb(successes, k) * math.comb(whole - successes, n - k)
    return Fraction(ways, math.comb(whole, n))
