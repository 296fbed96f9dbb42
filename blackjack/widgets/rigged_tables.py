"""Tables whose shoe may be short of tens, and the test on the number of tens among the upcards."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from .. import Shoe, record
from ..binomial import binomial
from ..simulation.lookup import Floats

TENS_TAKEN = 32
HONEST = Shoe.full(6)
RIGGED = HONEST.without(["10"] * TENS_TAKEN)


def upcards(shoe: Shoe, rounds: int, random: np.random.Generator) -> NDArray[np.object_]:
    """The dealer's upcards in so many rounds, with a shuffle before each."""
    return record(rounds, shoe=shoe, seed=int(random.integers(2**32))).upcard.to_numpy(object)


@cache
def law_of_tens(shoe: Shoe, rounds: int) -> Floats:
    """The binomial chances of 0, 1, 2... tens among the upcards."""
    p = float(shoe.probability("10"))
    return np.array([binomial(k, rounds, p) for k in range(rounds + 1)])


def p_value(tens: int, rounds: int) -> float:
    """The chance that an honest dealer shows so few tens, or fewer."""
    return float(law_of_tens(HONEST, rounds)[: tens + 1].sum())


def cutoff(rounds: int, level: float) -> int:
    """The most tens whose p-value is at most the level, or −1 if even none is not few enough."""
    return int((law_of_tens(HONEST, rounds).cumsum() <= level).sum()) - 1


def chance_accused(shoe: Shoe, rounds: int, level: float, step: int) -> float:
    """The chance that some test accuses, if one is made after every `step` rounds."""
    unaccused = np.ones(1)  # By the number of tens so far.
    for watched in range(step, rounds + 1, step):
        unaccused = np.convolve(unaccused, law_of_tens(shoe, step))
        unaccused[: cutoff(watched, level) + 1] = 0
    return float(1 - unaccused.sum())
