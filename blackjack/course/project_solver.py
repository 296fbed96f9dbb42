"""The steps of "Write your own solver". Cards are drawn with replacement, and an ace is 11."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, product
from typing import Any

from ..exercises.steps.step import Mistake, Step
from ..i18n import N_
from . import solver_versions as v
from .solver_versions import ACE, CARDS, EMPTY, ENDS, State

# The hands and upcards with the fewest cards to come stand first.
HARD = [(total, False) for total in range(20, 3, -1)]
SOFT = [(total, True) for total in range(20, 11, -1)]
UPCARDS = [*range(10, 1, -1), ACE]
DECISIONS = [(hand, up) for hand in HARD + SOFT for up in UPCARDS]
FINISHED = [(22, False), (17, False), (17, True), (19, False), (21, False), (21, True), (26, False)]
DRAWING = [hand for hand in HARD[:9] + SOFT + HARD[9:] if hand[0] < 17]


@dataclass(frozen=True, repr=False)
class Lambda:
    """A function of a card that shows as it is written."""

    body: str
    function: Callable[[int], Any]

    def __call__(self, card: int) -> Any:
        return self.function(card)

    def __repr__(self) -> str:
        return f"lambda card: {self.body}"


def _drop_ten_once(hand: State, card: int) -> State:
    total, soft = hand[0] + card, hand[1] or card == ACE
    return (total - 10, False) if total > 21 and soft else (total, soft)


def _never_soften(hand: State, card: int) -> State:
    return v.add((hand[0], False), card)[0], hand[1] or v.add(hand, card)[1]


ADD = Step(
    "solver.1",
    """
    def add(hand, card):
        total, soft = hand
        total += card
        elevens = soft + (card == ACE)
        while total > 21 and elevens > 0:
            total -= 10
            elevens -= 1
        return total, elevens > 0
    """,
    v.add,
    lambda: product([EMPTY, *HARD[::-1], (21, False), (11, True), *SOFT[::-1], (21, True)], CARDS),
    [
        Mistake(
            "softness lost",
            lambda hand, card: (v.add(hand, card)[0], card == ACE and hand[0] <= 10),
            N_("A soft hand stays soft for as long as its ace can count 11."),
        ),
        Mistake(
            "never soft",
            v.harden,
            N_("An ace that counts 11 makes the hand soft: the second item is then True."),
        ),
        Mistake(
            "ace always 11",
            lambda hand, card: (hand[0] + card, hand[1] or card == ACE),
            N_("An ace counts 1 when 11 would bust the hand."),
        ),
        Mistake(
            "old ace stays 11",
            _never_soften,
            N_("When a soft hand goes over 21, the ace that it already holds drops to 1."),
        ),
        Mistake(
            "still soft",
            lambda hand, card: (v.add(hand, card)[0], hand[1] or v.add(hand, card)[1]),
            N_("Once its ace has dropped to 1, the hand is hard."),
        ),
        Mistake(
            "two aces",
            _drop_ten_once,
            N_("A soft hand that draws an ace has two aces. If only one drops, it is still soft."),
        ),
    ],
    [
        N_("Start with total, soft = hand. Add the card, then see whether you are over 21."),
        N_(
            "Count the aces that are worth 11: none, one or, for a moment, two. While the total is "
            "over 21 and there is such an ace, take off 10."
        ),
    ],
)

AVERAGE = Step(
    "solver.2",
    """
    def average(value):
        return sum(CHANCE[card] * value(card) for card in CHANCE)
    """,
    v.average,
    lambda: [
        (Lambda("1", lambda card: 1),),
        (Lambda("card == 10", lambda card: card == 10),),
        (Lambda("card == 11", lambda card: card == 11),),
        (Lambda("card < 6", lambda card: card < 6),),
        (Lambda("card", lambda card: card),),
        (Lambda("(7 - card) ** 3", lambda card: (7 - card) ** 3),),
    ],
    [
        Mistake(
            "equal chances",
            lambda value: Fraction(sum(map(value, CARDS)), 10),
            N_("The ten values are not equally likely. Weigh each by CHANCE[card]."),
        ),
        Mistake(
            "no chances",
            lambda value: sum(map(value, CARDS)),
            N_("Multiply each value by the chance of its card before you add."),
        ),
        Mistake(
            "divided again",
            lambda value: v.average(value) / 10,
            N_("The chances already add up to 1, so there is nothing to divide by."),
        ),
        Mistake(
            "no ace",
            lambda value: v.average(lambda card: value(card) * (card != ACE)),
            N_("The ace, 11, is left out. A range stops before its last number."),
        ),
        Mistake(
            "first card only",
            lambda value: Fraction(value(2), 13),
            N_("Only the first card counts. Is the return inside the loop?"),
        ),
        Mistake(
            "value unused",
            lambda value: v.average(lambda card: card),
            N_("You average the card itself. Average value(card)."),
        ),
    ],
    [
        N_("value is a function, so value(card) is a number. CHANCE[card] is its weight."),
        N_("Start a sum at 0. Then, for card in CHANCE, add the weight times the number."),
    ],
)

DEALERS: list[tuple[str, Callable[..., Any], str]] = [
    (
        "draws on 17",
        partial(v.dealer, stands_on=18),
        N_("The dealer stands on 17. Should a > be a >= ?"),
    ),
    ("stands on 16", partial(v.dealer, stands_on=16), N_("The dealer must draw on 16.")),
    (
        "hits soft 17",
        partial(v.dealer, hits_soft_17=True),
        N_("In this casino the dealer stands on a soft 17 too."),
    ),
    ("21 busts", partial(v.dealer, most=20), N_("21 is not a bust. Only 22 or more is.")),
    (
        "one card",
        v.one_card,
        N_("Your dealer draws only once. From the new hand, ask the same question again."),
    ),
    (
        "without add",
        partial(v.dealer, add=v.add_plainly),
        N_("An ace is not always 11. Let add work out the new hand."),
    ),
]

BUST = Step(
    "solver.3",
    """
    def bust(hand):
        total, soft = hand
        if total >= 17:
            return 1 if total > 21 else 0
        return average(lambda card: bust(add(hand, card)))
    """,
    partial(v.dealer, end="bust"),
    lambda: [(hand,) for hand in FINISHED + DRAWING if hand[0] >= 8],
    [Mistake(name, partial(dealer, end="bust"), why) for name, dealer, why in DEALERS],
    [
        N_("First the dealer who has finished, with 17 or more: the chance is then 1 or 0."),
        N_("Otherwise average, over the next card, the chance of a bust from add(hand, card)."),
    ],
    effort=5_000_000,
    lends_memo=True,
)

DEALER = Step(
    "solver.4",
    """
    def dealer(hand, end):
        total, soft = hand
        if total >= 17:
            result = "bust" if total > 21 else total
            return 1 if result == end else 0
        if (hand, end) not in memo:
            memo[hand, end] = average(
                lambda card: dealer(add(hand, card), end)
            )
        return memo[hand, end]
    """,
    v.dealer,
    lambda: product([*FINISHED, *DRAWING, (11, True), (3, False), (2, False)], ENDS),
    [
        *(Mistake(*dealer) for dealer in DEALERS),
        Mistake(
            "always bust",
            lambda hand, end: v.dealer(hand, "bust"),
            N_("This is the chance of a bust, whatever end is."),
        ),
        Mistake(
            "never bust",
            partial(v.dealer, most=99),
            N_('A total over 21 is the ending "bust", though it is not equal to that text.'),
        ),
    ],
    [
        N_("Copy bust. A dealer who has finished gives 1 if that is the ending asked for, else 0."),
        N_(
            "Before you average, see whether (hand, end) is in memo. If it is not, work out the "
            "answer and store it as memo[hand, end]. Either way, return memo[hand, end]."
        ),
    ],
    effort=1_000_000,
    if_slow=N_(
        "The same hands are being worked out again and again. Look in memo before you average, and "
        "store each new answer there. Do not call bust, which has no memo."
    ),
)

PEEKED = Step(
    "solver.5",
    """
    def peeked(up, end):
        blackjack = average(lambda hole: up + hole == 21)
        chance = dealer(add(EMPTY, up), end)
        if end == 21:
            chance -= blackjack
        return chance / (1 - blackjack)
    """,
    v.peeked,
    lambda: product(UPCARDS, ENDS),
    [
        Mistake(
            "peek forgotten",
            v.unpeeked,
            N_("The peek is forgotten. The round goes on, so the dealer has no blackjack."),
        ),
        Mistake(
            "not rescaled",
            partial(v.given_no_blackjack, scaled=False),
            N_("What is left must add up to 1: divide by the chance of no blackjack."),
        ),
        Mistake(
            "blackjacks kept",
            partial(v.given_no_blackjack, removed=False),
            N_("The blackjacks are still among the 21s. Take them out before you divide."),
        ),
        Mistake(
            "taken from all",
            lambda up, end: (
                (v.unpeeked(up, end) - v.BLACKJACK.get(up, 0)) / (1 - v.BLACKJACK.get(up, 0))
            ),
            N_("A blackjack is a 21, so take its chance from that ending alone."),
        ),
        Mistake(
            "ace only",
            partial(v.given_no_blackjack, chances={ACE: Fraction(4, 13)}),
            N_("The dealer peeks under a ten too, where an ace would make a blackjack."),
        ),
        Mistake(
            "chances swapped",
            partial(v.given_no_blackjack, chances={10: Fraction(4, 13), ACE: Fraction(1, 13)}),
            N_(
                "A blackjack's chance is that of the hole card: an ace under a ten, or the reverse."
            ),
        ),
        Mistake(
            "hard ace",
            lambda up, end: (
                (v.dealer((up, False), end) - v.BLACKJACK.get(up, 0) * (end == 21))
                / (1 - v.BLACKJACK.get(up, 0))
            ),
            N_("An ace alone is a soft 11. The dealer starts from add(EMPTY, up)."),
        ),
    ],
    [
        N_("The dealer has a blackjack when up + hole == 21. Find that chance first: it may be 0."),
        N_(
            "Before the peek, the chance is dealer(add(EMPTY, up), end). If end is 21, take away "
            "the blackjacks. Then divide by the chance of no blackjack."
        ),
    ],
)

STAND = Step(
    "solver.6",
    """
    import functools


    @functools.cache
    def stand(hand, up):
        total, soft = hand
        if total > 21:
            return -1
        value = peeked(up, "bust")
        for end in range(17, 22):
            if total > end:
                value += peeked(up, end)
            elif total < end:
                value -= peeked(up, end)
        return value
    """,
    v.stand,
    lambda: product([(22, False), *HARD[::-1], (21, False), *SOFT, (21, True)], UPCARDS),
    [
        Mistake(
            "bust plays on",
            partial(v.stand, most=99),
            N_("A hand over 21 has lost already, whatever the dealer does."),
        ),
        Mistake(
            "chance of winning",
            partial(v.stand, loss=0),
            N_("This is the chance of winning. The expected profit also counts each loss as −1."),
        ),
        Mistake("bust is free", partial(v.stand, bust=0), N_("A bust is worth −1, not 0.")),
        Mistake("tie loses", partial(v.stand, push=-1), N_("A tie is a push, worth 0, not −1.")),
        Mistake("tie wins", partial(v.stand, push=1), N_("A tie is a push, worth 0, not +1.")),
        Mistake(
            "dealer's bust forgotten",
            partial(v.stand, dealer_bust=0),
            N_("You also win when the dealer busts."),
        ),
        Mistake(
            "peek forgotten",
            partial(v.stand, endings=v.unpeeked),
            N_("You only get to play if the dealer has no blackjack. Use peeked, not dealer."),
        ),
    ],
    [
        N_("Deal with your own bust first. Then go through the dealer's six endings."),
        N_("Add peeked(up, end) for each ending that you beat. Subtract it if it beats you."),
    ],
    effort=5_000_000,
)

REMEMBER = N_("The same hands come up again and again. Do hit and stand each have a cache?")

HIT = Step(
    "solver.7",
    """
    import functools


    def best(hand, up):
        total, soft = hand
        if total >= 21:
            return stand(hand, up)
        return max(stand(hand, up), hit(hand, up))


    @functools.cache
    def hit(hand, up):
        return average(lambda card: best(add(hand, card), up))
    """,
    v.hit,
    lambda: DECISIONS,
    [
        Mistake(
            "one card",
            v.one_more,
            N_("You always stand after one card. You may hit again, if that is worth more."),
        ),
        Mistake(
            "never stops",
            partial(v.hitting, choose=v.hit_again),
            N_(
                "You go on hitting to 21. After each card, take the better of standing and hitting."
            ),
        ),
        Mistake(
            "copies the dealer",
            partial(v.hitting, choose=v.hit_again, stop_at=17),
            N_("You follow the dealer's rule. You are free: compare standing and hitting."),
        ),
        Mistake(
            "the worse move",
            partial(v.hitting, choose=min),
            N_("You take the worse of standing and hitting. The better is the larger: use max."),
        ),
        Mistake(
            "may stand at once",
            lambda hand, up: max(v.stand(hand, up), v.hit(hand, up)),
            N_("To hit is to take at least one card. The choice comes after that card."),
        ),
        Mistake("bust is free", partial(v.hitting, bust=0), N_("A bust is worth −1, not 0.")),
        Mistake(
            "without add",
            partial(v.hitting, add=v.add_plainly),
            N_("An ace is not always 11. Let add work out the new hand."),
        ),
    ],
    [
        N_(
            "Write a helper above it, best(hand, up): the larger of stand and hit. From 21 up "
            "there is no choice, and that ends the recursion."
        ),
        N_("hit is then the average, over the next card, of best(add(hand, card), up)."),
    ],
    effort=4_000_000,
    if_slow=REMEMBER,
)

DOUBLE = Step(
    "solver.8",
    """
    def double(hand, up):
        return 2 * average(lambda card: stand(add(hand, card), up))
    """,
    v.double,
    lambda: DECISIONS,
    [
        Mistake("single stake", v.one_more, N_("Two bets are at stake, to win or to lose.")),
        Mistake(
            "twice hit",
            lambda hand, up: 2 * v.hit(hand, up),
            N_("After doubling you must stand, however poor the card. hit would let you go on."),
        ),
        Mistake(
            "no card",
            lambda hand, up: 2 * v.stand(hand, up),
            N_("You take one card before you stand."),
        ),
        Mistake(
            "bust loses one",
            lambda hand, up: v.double(hand, up) + v.average(lambda c: v.add(hand, c)[0] > 21),
            N_("A bust loses both bets."),
        ),
    ],
    [N_("Average the value of standing on the new hand. Then think of the stake.")],
    effort=5_000_000,
    if_slow=REMEMBER,
)

MOVE = Step(
    "solver.9",
    """
    def move(hand, up):
        standing, hitting = stand(hand, up), hit(hand, up)
        if double(hand, up) > max(standing, hitting):
            return "Dh" if hitting > standing else "Ds"
        return "H" if hitting > standing else "S"
    """,
    v.move,
    lambda: DECISIONS,
    [
        Mistake(
            "never doubles",
            lambda hand, up: v.move(hand, up)[-1].upper(),
            N_("Doubling is left out of the comparison."),
        ),
        Mistake(
            "beats standing",
            partial(v.move, rival=lambda standing, hitting: standing),
            N_("Doubling must beat hitting as well as standing."),
        ),
        Mistake(
            "beats hitting",
            partial(v.move, rival=lambda standing, hitting: hitting),
            N_("Doubling must beat standing as well as hitting."),
        ),
        Mistake(
            "D alone",
            lambda hand, up: v.move(hand, up)[0],
            N_('Say what to do when doubling is not allowed: "Dh" to hit, "Ds" to stand.'),
        ),
        Mistake(
            "always Dh",
            lambda hand, up: v.move(hand, up).replace("Ds", "Dh"),
            N_('Where standing is the second best, the cell is "Ds".'),
        ),
    ],
    [
        N_("Work out the three values, and give each a name."),
        N_("Two questions settle it. Does doubling beat both? Does hitting beat standing?"),
    ],
    effort=5_000_000,
    if_slow=REMEMBER,
)

SPLIT = Step(
    "solver.10",
    """
    def split(card, up):
        def one_hand(second):
            hand = add(add(EMPTY, card), second)
            if card == ACE:
                return stand(hand, up)
            return max(stand(hand, up), hit(hand, up), double(hand, up))

        return 2 * average(one_hand)
    """,
    v.split,
    lambda: product([ACE, *range(10, 1, -1)], UPCARDS),
    [
        Mistake(
            "one hand",
            lambda card, up: v.split(card, up) / 2,
            N_("There are two hands, each with its own bet."),
        ),
        Mistake(
            "aces play on",
            partial(v.splitting, aces=(v.stand, v.hit, v.double)),
            N_("A split ace takes one card, and must stand."),
        ),
        Mistake(
            "no double",
            partial(v.splitting, moves=(v.stand, v.hit)),
            N_("A split hand may double on its first two cards."),
        ),
        Mistake(
            "all stand",
            partial(v.splitting, moves=(v.stand,)),
            N_("Only split aces must stand. Other hands play on."),
        ),
    ],
    [
        N_("One hand starts as add(EMPTY, card), and takes a second card."),
        N_(
            "Write a helper that gives the value of that hand for each second card, and average it."
        ),
    ],
    effort=20_000_000,
    if_slow=REMEMBER,
)

DEAL = Step(
    "solver.11",
    """
    def deal(one, two, up):
        blackjack = average(lambda hole: up + hole == 21)
        if one + two == 21:
            return (1 - blackjack) * Fraction(3, 2)
        hand = add(add(EMPTY, one), two)
        values = [stand(hand, up), hit(hand, up), double(hand, up)]
        if one == two:
            values.append(split(one, up))
        return (1 - blackjack) * max(values) - blackjack
    """,
    v.deal,
    lambda: [
        (*cards, up)
        for cards in [
            (ACE, 10),
            *combinations_with_replacement([10, ACE, 9, 8, 6, 5, 2], 2),
            (7, ACE),  # The ace may come second.
        ]
        for up in UPCARDS
    ],
    [
        Mistake(
            "peek forgotten",
            partial(v.deal, peek={}),
            N_("Before the peek, the dealer may still have a blackjack."),
        ),
        Mistake(
            "blackjacks do not tie",
            partial(v.deal, tie=-1),
            N_("When you both have a blackjack, it is a push."),
        ),
        Mistake("even money", partial(v.deal, pays=1), N_("A blackjack pays 3 to 2.")),
        Mistake("never splits", v.deal_unsplit, N_("A pair may also be split.")),
    ],
    [
        N_("Fork on the dealer's blackjack, whose chance you found in step 5."),
        N_(
            "With a blackjack of your own, you get 0 or 3/2. Without one, you get −1 or the "
            "largest value among the moves that are allowed."
        ),
    ],
    effort=20_000_000,
    if_slow=REMEMBER,
)

STEPS = (ADD, AVERAGE, BUST, DEALER, PEEKED, STAND, HIT, DOUBLE, MOVE, SPLIT, DEAL)
