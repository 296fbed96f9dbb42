"""The ways that students spell an answer, in either language, brought to one spelling."""

import re
import unicodedata
from difflib import get_close_matches

from ..errors import AnswerError, quoted
from ..i18n import N_, _

TWO_NUMBERS = N_("That is more than one number, like a whole interval. Give the one asked for.")
_UNSEEN = "\\\u200b\u200e\u200f\u2060\ufeff"  # The backslash is LaTeX's.
_SYMBOLS = str.maketrans("−‐‑‒–—×·⋅∙∗÷⁄∕≈≃≅~€£[{]}", "------*****///====$$(())", _UNSEEN)
_TWO_WHOLES = r" ?\( ?(-?\d+) ?(?:[,;]|\)\() ?(\d+) ?\)"
_BRACKET = r"\((?:[^()]|\([^()]*\))*\)"
_DIGITS = r"s\.?f|d\.?p|sig[a-z.]* ?(?:fig|digit)\w*|d[eé]cimal\w*(?: places?)?|chiffres? sig\w*"
_REJECT = r"(?:(?:so|donc|(?<=[,;]) )\D*|not |non |(?=reje))(?:reje[ct]|significa)(?:\D|h0|{0})*$"
_VERDICT = rf"[<>] ?(?:{{0}}|α).*|(?:so|donc)(?:\D|h0)*$|{_REJECT}".format(r"0?[.,]0[15]\b|[15] ?%")
_NEXT_STEP = r"=[^=]*(?:, |;|\bthen|\bpuis\b)(?=[^=]*\d[^=]*=)"  # 4/8 = 0.5, 0.4/0.5 = 0.8
_IS = "about|approx[a-z.]*|roughly|environ|à peu près|soit|is|est"
_TERM = rf"(\d[\d., ]*|{_BRACKET})"


def _word(words: str) -> str:
    """A pattern for words that may touch a digit, but not a letter."""
    return rf"(?<![^\W\d])(?:{words})(?![^\W\d])"


# Each table is applied in order. In the result, 5©3 is "5 choose 3".
_SPELLINGS = {
    r"\*\*": "^",
    r"(?<=\d)\$(?=\d\d(?!\d))": ".",  # 12€50
    r"(?<!\d)\$| ?\$(?!\d)|" + _word("np|numpy|math|sympy|sp|fractions") + r"\.": "",
    r"\.{3,}": "…",
    r"(?<=\d)(?<!\b\d/\d) ?(?:k|thousands?|mille)\b": "e3",  # Not 1/2 thousand.
    r"(?<=\d)(?<!\b\d/\d) ?millions?\b": "e6",
    r"(?<=\d)(?<!\b\d/\d) ?(?:billion|milliards?)\b": "e9",
    rf"(?<=[\d%])[ ,;]*(?:{_VERDICT}|(?:for|with|using|pour|avec) \w+ ?=[^=]+$)": "",
    rf"(?<=\S)[ ,(]+(?:rounded |arrondie? )?(?:to |à |avec )?\d ?(?:{_DIGITS})[.)]*$": "",
    r",? (?:rounded (?:up )?to|(?:qu[’']on )?arrondi[et]? à)(?= -?\d)": "=",
    r" ?/ ?(?=(?:year|round|hand|deck|an|année|partie|manche|main|paquet)\b)": " per ",
    r"(?<=[^\d.])\.$|(?<=[.,]\d)\.$|(?<=\d\d)\.$": "",  # A full stop.
    _word(r"float\d*|int\d*|decimal|array") + r"\('?([^']*?)'?\)": r"(\1)",
    _word("fraction|rational") + _TWO_WHOLES: r"(\1/\2)",
    _word("d?frac") + f"({_BRACKET})({_BRACKET})": r"(\1/\2)",
    _word("c|comb|binom|binomial|ncr") + _TWO_WHOLES: r"(\1©\2)",
    r"(\d+) ?(?:c|ncr|choose) ?(\d+)": r"(\1©\2)",
    r"(\d+) parmi (\d+)": r"(\2©\1)",
    _word("factorial") + f"({_BRACKET})": r"(\1!)",
    _word("sqrt|square root(?: of)?|racine(?: carrée)?(?: de)?"): "√",
    r"(?<![^\W\d])e ?\^": "e^",
    r"(?<=[/*(]) ?e(?= ?(?:[)=]|$))": "exp(1)",  # Elsewhere, E is an expectation.
    _word("per ?cent(?:age(?: points?)?)?|pct|pour[ -]?cents?|(?:points? de )?pourcentage"): "%",
    r"\+/-|^\+-|plus (?:or minus|ou moins)": "±",
    r"(?<![\d)])!=": "≠",
    rf"^.*(?:{_word('so|hence|donc')}|[-=]>|[→⇒]|{_NEXT_STEP})(?=.*\d)": "",  # Only the conclusion.
    r"^[^\W\d]\D* \d+ ?[,;] (?=[^\W\d]\D* \d+[.,]\d)": "",  # cutoff 28, power 0.15
    r"^[-\d.,% ]+[<≤].*[<≤]=?": "0;",  # Both ends, as in 2 < x < 5.
    rf"[<>]=|[≥≤⩾⩽]|,? ?\b(?<!of )(?<!de )(?:{_IS})(?![a-z-])(?=.*\d)": "=",
    rf"^((?:\d+ [^\W\d]+ )?[^\W\d][^\d=:]*(?:(?<! )\d+|{_BRACKET})? ?):": r"\1=",
    _word(r"minus|negative(?= \d)|(?<!au )moins"): "-",
    _word("(?<![ao]u )plus"): "+",
    _word("divided by|divisé par"): "/",
    r"([\d)!%…]) ?(?:x|times|fois|cdot)(?= ?(?:[-+]?[\d(.√]|e\^|exp|ln))": r"\1*",
    r"(?<=[\w%)]) \((?!o[ru] |not |times|fois|exp)(?=.*\d)[^()]*[a-z]{3}[^()]*\)$": "",  # An aside.
}
_OUT_OF = "(?:chances? |times? |fois )?(?:out of|in|over|sur)"
_ENDS = r"(?=$| ?\(?[^\W\d])"  # In "1 - 7 out of 9", nobody can tell what is divided.
_RATIOS = {
    rf"^{_TERM} ?(?:to|contre|pour) ?(?!1$|1 ){_TERM}{_ENDS}": r"(\1)/(\2) to 1 ",
    rf"^(-?) ?{_TERM} ?{_OUT_OF} ?{_TERM}{_ENDS}": r"\1(\2)/(\3) ",
    r"^(-?[\d., ]*\d) ?cent(?:ime)?s?\b": r"\1e-2 dollars",
}
_ARITHMETIC = rf"(?:e\^|{_word('exp|ln')}|(?<=[\d.,])e(?=[-+]?\d)|[\W\d])*"
_BETWEEN = r"\d[ %)]*(?:[±;à]|, |and|et|to(?= ?-))|(?:-[\d., ]+|% ?)to|\.\d+,(?=-?\d+\.)"

# A question says which of these its answer may carry.
UNITS = {
    "a round": "(?:a|per|each) (?:round|hand)|p[ae]r (?:partie|manche|main|coup)",
    "a deck": "per deck|p[ae]r (?:paquet|jeu)",
    "100 rounds": "(?:per|every|par|pour|sur) 100 (?:rounds|hands|parties|manches|mains)",
    "a year": "(?:a|per|each) year|p[ae]r an(?:née)?",
    "profit": "(?:of |de )?(?:profit|gain|bénéfice)",
    "loss": r"(?:of |de )?(?:loss|perte)|los[et]s?|perd\w*|down|behind|n[eé]gati\w+|below the mean",
    "squared": "(?:square|squared) bets?|(?:bets?|mises?) ?(?:\\^2|squared|au carré)",
    "bets": "of (?:the|a|my|your) bet|de (?:la )?mise|bets?|units?|mises?|unités?",
    "dollars": "(?:de )?dollars?|euros?|usd|cad|eur",
    "chips": "chips?|jetons?",
    "rounds": "(?:rounds?|hands?|games?|parties?|manches?|mains?|coups?)(?: in all| en tout)?",
    "decks": "decks?|paquets?|jeux?",
    "cards": "(?:more )?(?:cards?|draws?)|(?:cartes?|tirages?)(?: de plus)?",
    "charts": "(?:different )?(?:charts?|policies|strategies)|tableaux?|stratégies?",
    "points": "points?",
    "soft": "soft|souples?|faciles?",
    "hard": "hard|dure?s?|difficiles?",
    "or more": "or more|ou plus",
    "odds": "(?:to|contre|pour) ?1",
}
# Words before a number count as if they came after it, unless they join it to something else.
_JOINS = r"(?:in|out of|sur|times|fois|à) (?=\d)|e(?=\^)|exp|ln|sin|cos|tan|than|above|odds|inverse"
_WORDS_FIRST = rf"^(?=[^\W\d])((?:(?!{_word(_JOINS)})[^\d(√])+?) ?([-+]?\.?\d.*|(?<= )[(√].*)"
# After one of these, "hands" is no longer the number's unit: 43% of the hands.
_ASIDE = _word("of|in|for|to|that|with|de?|des|du|dans|pour|sur|avec|que?")
# Words that could make it another number are not worked out, and never skipped.
_CHANGES = r"^[^\W\dσ]|[^\w '’.,()-]|[\d_]|\B-|-\B|(?<![\w'’.-])[^\Waàiσ](?![\w'’.-])|" + _word(
    r"two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+(?:en|[rfx]|gh|ne)ty"
    r"|deux|trois|quatre|cinq|sept|huit|neuf|dix|\w+ze|vingts?|trente|\w+(?:ar|qu|ix)ante"
    r"|hundreds?|thousands?|grand|dozens?|cent\w*|mil|\w*mill\w+|\w+illions?|\w+zaines?|[bm]n|mio"
    r"|half|halves|thirds?|quarters?|\w*(?:ur|f|x|[ei]n|gh|tie|[en]d)ths?|demie?s?|tiers|quarts?"
    r"|\w+i[èe]mes?|squared?|cubed?|carrée?|second power|factori\w+|roots?|log|ln|exp|pi|np|pq"
    r"|twice|doubled|halved|over|basis|base|bps?|ppm|pc|recurring|repeating|périodique|dessus"
    r"|or|ou|not?|non|pas|less|fewer|below|under|sous|dessous|against|contre|compl[eé]ment\w*"
)
# These are long enough to be known when misspelt.
_SCALES = ["hundred", "thousand", "million", "milliard", "percent", "pourcent", "negative"]


def sides(text: str) -> list[str]:
    """What stands between the equals signs, with one spelling for each symbol."""
    # Before normalising, which would turn 2² into 22 and 1½ into 11/2.
    text = re.sub("⁻?[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = re.sub(r"(?<=\d)\s*([¼-¾⅐-⅞])|([¼-¾⅐-⅞])", lambda m: f" {m[1] or f'({m[2]})'}", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS)
    text = respell(" ".join(text.split()), _SPELLINGS)
    if re.search(rf"(?:{_BETWEEN}) ?-?\d[^=]*$", text):
        raise AnswerError(_(TWO_NUMBERS))
    text = re.sub(f"({_BRACKET})|=[= ]*", lambda found: found[1] or "\n", text.lstrip("= "))
    return [side.strip() for side in text.split("\n")]


def split_words(side: str) -> tuple[str, dict[str, str], str]:
    """A side's arithmetic, its known units with the words that named them, and its other words."""
    side, units = respell(re.sub(_WORDS_FIRST, r"\2 \1", side), _RATIOS), {}
    words = re.sub(_ARITHMETIC, "", side, count=1)
    arithmetic = side.removesuffix(words).rstrip(" ,(" * bool(words))
    words = side.removeprefix(arithmetic)
    for unit, names in UNITS.items() if words else ():
        if found := re.match(f"((?:(?!{_ASIDE}).)*?)({_word(names)})(.*)", words):
            units[unit], words = found[2], f"{found[1]} {found[3]}"
    return arithmetic, units, words.rstrip(" ,()")


def changes_value(words: str) -> bool:
    """Whether the words after a number could make it another, as in "3 dozen" or "2 x"."""
    misspelt = (get_close_matches(word, _SCALES, cutoff=0.8) for word in re.findall(r"\w+", words))
    return bool(re.search(_CHANGES, words)) or any(misspelt)


def unreadable(typed: str) -> AnswerError:
    message = _(
        "{text} cannot be read as one number. Write only the result: a fraction such as 3/8, a "
        "decimal such as 0.375, a percentage such as 37.5%, or arithmetic such as 3*(1/2)^3."
    )
    return AnswerError(message.format(text=quoted(typed)))


def respell(text: str, spellings: dict[str, str]) -> str:
    """The text with each pattern replaced in turn, in any case."""
    for pattern, spelling in spellings.items():
        text = re.sub(pattern, spelling, text, flags=re.IGNORECASE)
    return text
