"""Cards, and how to read them as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice

from ..errors import CardError, quoted
from ..i18n import _, get_language, pgettext, speaking
from .settings import as_whole

Card = str | int
Cards = Card | Iterable[Card]

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
VALUES = {rank: int(rank) for rank in RANKS[:-1]} | {"J": 10, "Q": 10, "K": 10, "A": 1}

MAX_TEXT = 2_000
MAX_CARDS = 100_000

_NAMES = "A 1 ace as", "10 t ten dix", "J jack v valet", "Q queen d dame", "K king r roi", *VALUES
_SPELLINGS = {name.lower(): names.split()[0] for names in _NAMES for name in names.split()}
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_SUIT = re.compile("[♠-♧]")
# A dash separates two cards. At the start of the text it would be a minus sign.
_SEPARATOR = re.compile(r"[\s,;+/&]+|(?<=.)[-‐–—−]|\b(?:and|et)\b")
# Cards typed with no gap. A D after a card could be diamonds, and 11 to 21 could be a total.
_RUN = re.compile(r"(?!21$)d?(?:10|[2-9atjqkvr]|(?<!\d)1(?!\d))+")


def read_cards(cards: Cards) -> tuple[str, ...]:
    """The cards in a text, a list or an integer, each as "2" to "10", "J", "Q", "K" or "A"."""
    if type(cards) is tuple and all(type(card) is str and card in VALUES for card in cards):
        found = cards  # As a hand keeps them.
    elif isinstance(cards, Iterable) and not isinstance(cards, str | bytes | Mapping):
        items = islice(cards, MAX_CARDS + 1)
        found = tuple(islice((card for item in items for card in _read(item)), MAX_CARDS + 1))
    else:
        found = tuple(_read(cards))
    if len(found) > MAX_CARDS:
        raise CardError(_("Too many cards: the limit is {limit}.").format(limit=MAX_CARDS))
    return found


def read_card(card: Cards) -> str:
    """Exactly one card."""
    if isinstance(card, str) and card in VALUES:
        return str(card)
    cards = read_cards(card)
    if len(cards) != 1:
        message = _("One card is wanted here, such as 6, K or A, not {text}.")
        raise CardError(message.format(text=quoted(card)))
    return cards[0]


def rank(card: str) -> str:
    """The label that a card shares with those of its value: "10" for a face."""
    return "10" if VALUES[card] == 10 else card


def spell(cards: Cards) -> str:
    """Cards in the reader's language: "K 6" is "R 6" in French."""
    faces = _faces()
    return " ".join(faces.get(card, card) for card in read_cards(cards))


def _faces() -> dict[str, str]:
    return {"J": pgettext("card", "J"), "Q": pgettext("card", "Q"), "K": pgettext("card", "K")}


@cache
def _spellings(language: str) -> dict[str, str]:
    """The English and French names of the cards, and this language's own letters."""
    with speaking(language):
        return _SPELLINGS | {letter.lower(): card for card, letter in _faces().items()}


def _read(item: object) -> list[str]:
    if isinstance(item, str) and item in VALUES:
        return [str(item)]
    if (whole := as_whole(item)) and 1 <= whole <= 10:
        return [_SPELLINGS[str(whole)]]
    if not isinstance(item, str):
        raise _unknown(item)
    if len(item) > MAX_TEXT:
        message = _("That text is too long for cards: the limit is {limit} characters.")
        raise CardError(message.format(limit=MAX_TEXT))
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", item)).lower()
    words = _SEPARATOR.split(_SUIT.sub(" ", text).strip())
    return [card for word in words if word for card in _read_word(word)]


def _read_word(word: str) -> list[str]:
    if card := _spellings(get_language()).get(word):
        return [card]
    if _RUN.fullmatch(word):
        return [_SPELLINGS[card] for card in re.findall("10|.", word)]
    if re.fullmatch("1[1-9]|2[01]|(soft|hard|facile|difficile|souple).*", word):
        message = _(
            "{text} looks like a total. Give the cards themselves, such as 10 6 for a hard 16 "
            "or A 6 for a soft 17. An ace is A."
        )
        raise CardError(message.format(text=quoted(word)))
    typed = word.upper()
    if word.endswith("d") and _RUN.fullmatch(word[:-1]):
        message = _(
            "In {text}, D could be diamonds or a queen (dame). Write {card} for one card, or "
            "{card} {queen} for two."
        )
        raise CardError(message.format(text=quoted(typed), card=typed[:-1], queen=spell("Q")))
    raise _unknown(typed)


def _unknown(thing: object) -> CardError:
    message = _("{text} is not a card. Write 2 to 10, J, Q, K or A, as in A 10.")
    return CardError(message.format(text=quoted(thing)))
