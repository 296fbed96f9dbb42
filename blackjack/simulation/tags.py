"""A card counter's tags: what each card adds to the running count."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import numpy as np

from ..errors import RulesError, quoted
from ..exact.hands import CARDS
from ..game.cards import RANKS, rank, read_card
from ..game.settings import is_number, must_be
from ..i18n import _
from ..numerals import number
from .lookup import Floats

HI_LO: Mapping[str, int] = MappingProxyType(
    dict(zip(RANKS, (1, 1, 1, 1, 1, 0, 0, 0, -1, -1), strict=True))
)
MAX_TAG = 1_000_000

Tags = Mapping[Any, float]


def read_tags(tags: Tags | None) -> Floats:
    """The tag of each card, aces first: Hi-Lo for None, and 0 for a card that is left out."""
    tags = HI_LO if tags is None else tags
    if not hasattr(tags, "items"):
        raise RulesError(must_be("tags", _('numbers by card, as in {"5": 1, "A": -1}'), tags))
    by_rank: dict[str, float] = {}
    for card, tag in tags.items():
        if not is_number(tag) or not abs(tag) <= MAX_TAG:
            wanted = _("a number from −{most} to {most}").format(most=number(MAX_TAG))
            raise RulesError(must_be(f"tags[{quoted(card)}]", wanted, tag))
        label = rank(read_card(card))
        if by_rank.setdefault(label, float(tag)) != float(tag):
            message = _("tags gives two different numbers to the cards of value {card}.")
            raise RulesError(message.format(card=label))
    return np.array([by_rank.get(card, 0.0) for card in CARDS])
