"""Exercises on the rules, relative frequencies and the size of luck."""

from fractions import Fraction

import blackjack as bj

from .. import Hand, Round, Rules, Strategy
from ..exercises.question import Kind, Question, Slip
from ..exercises.text import cards, code, decimal, frac, power, result, shoe_of, table
from ..exercises.variants import exercise
from ..i18n import N_, _
from ..numerals import money, number

TITLE = N_("Can you beat the dealer?")
TAUGHT = {
    1: {
        "both aces low": N_("Both aces counted as 1"),
        "both aces high": N_("Both aces counted as 11"),
        "bust pushes": N_("A bust taken for a push"),
        "blackjack even": N_("A blackjack paid 1 to 1"),
        "not doubled": N_("The doubled bet forgotten"),
    },
    4: {
        "count for relative frequency": N_("A count for a relative frequency"),
        "pushes left out": N_("Pushes left out"),
        "wins over losses": N_("Wins divided by losses"),
        "outcomes equally likely": N_("Outcomes taken as equally likely"),
    },
    5: {
        "best play": N_("The best play simulated instead"),
        "copies the dealer": N_("The dealer's play simulated instead"),
    },
    6: {
        "not squared": N_("The factor not squared"),
        "factor only": N_("The factor for the number of rounds"),
    },
}
SMALL = [f"{one} {two}" for one in range(2, 8) for two in range(2, 8) if one + two <= 9]


@exercise("1.1", others=["2", "3", *SMALL], first_ace=[0, 1, 2])
def two_aces(others: str = "4 2", first_ace: int = 0) -> Question:
    dealt = [*Hand(others), "A"]
    dealt.insert(first_ace, "A")
    hand, rest = Hand(dealt), Hand(others).total
    return Question(
        text=_("You hold {hand}. What is your total?").format(hand=cards(hand)),
        kind=Kind.COUNT,
        answer=Fraction(hand.total),
        units=["soft", "points"],
        slips=[
            Slip(
                "both aces low",
                Fraction(hand.hard_total),
                _("That counts both aces as 1. There is room for one of them to count 11."),
            ),
            Slip(
                "both aces high",
                Fraction(rest + 22),
                _("That counts both aces as 11. An ace counts 1 when 11 would bust the hand."),
            ),
        ],
        hint=_("Count each ace as 1. Then see whether one of them can count 11 instead."),
        solution=_(
            "Two aces at 11 would bust, but one fits: {rest} + 1 + 11 = {total}. The hand is soft."
        ).format(rest=rest, total=hand.total),
    )


@exercise("1.2", bet=range(4, 102, 2), ten=["10", "J", "Q", "K"], low=["4", "5", "6"])
def pay_the_table(bet: int = 10, ten: str = "K", low: str = "6") -> Question:
    game = Round([bet] * 3, cards=f"A 9 7 {low} {ten} 5 4 10 Q 2 8")
    game.play("hit")
    game.play("double")
    ana, ben, chloe = (cards(hand) for (hand,) in game.hands)
    answer = sum(game.net, Fraction(0))
    return Question(
        text=_(
            "Three friends bet {bet} each. Ana is dealt {ana}. Ben hits and ends with {ben}. Chloe "
            "doubles and ends with {chloe}. The dealer ends with {dealer}. What is the friends' "
            "total profit?"
        ).format(bet=money(bet), ana=ana, ben=ben, chloe=chloe, dealer=cards(game.dealer)),
        kind=Kind.MONEY,
        answer=answer,
        slips=[
            Slip(
                "bust pushes",
                answer + bet,
                _("Ben gets nothing back. A bust loses, even when the dealer busts too."),
            ),
            Slip("blackjack even", answer - Fraction(bet, 2), _("Ana's blackjack pays 3 to 2.")),
            Slip("not doubled", answer - bet, _("Chloe doubled, so she wins twice her first bet.")),
        ],
        hint=_("Find the four totals, then settle each friend's bet. A loss is a negative profit."),
        solution=_(
            "The dealer busts. Ana's blackjack wins {blackjack}. Ben busted first, and loses "
            "{bet}. Chloe wins her doubled bet, {doubled}. Together they gain {total}."
        ).format(
            blackjack=money(game.net[0]),
            bet=money(bet),
            doubled=money(game.net[2]),
            total=money(answer),
        ),
    )


@exercise("1.3", won=range(17, 26), pushed=range(3, 7), lost=range(20, 29))
def frequency_of_a_win(won: int = 21, pushed: int = 5, lost: int = 24) -> Question:
    rounds = won + pushed + lost
    answer = Fraction(won, rounds)
    return Question(
        text=_(
            "A player counts the outcomes of an evening's rounds.\n{table}\n"
            "What is the relative frequency of a win?"
        ).format(
            table=table(
                [_("Outcome"), _("win"), _("push"), _("lose")], [_("Rounds"), won, pushed, lost]
            )
        ),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            Slip(
                "count for relative frequency",
                Fraction(won),
                _(
                    "That is the count of wins, their frequency. For the relative frequency, "
                    "divide it by the number of rounds."
                ),
            ),
            Slip(
                "pushes left out",
                Fraction(won, won + lost),
                _("A push is a round too. Divide by the number of all the rounds."),
            ),
            Slip(
                "wins over losses",
                Fraction(won, lost),
                _("That compares wins with losses. Divide by the number of all the rounds."),
            ),
            Slip(
                "outcomes equally likely",
                Fraction(1, 3),
                _("There are three outcomes, but they did not come equally often."),
            ),
        ],
        hint=_("How many rounds were played in all?"),
        solution=_(
            "The relative frequency is the number of wins over the number of rounds:\n"
            "{frequency}.\nAnother evening would probably give another value."
        ).format(frequency=f"{frac(won, f'{won} + {pushed} + {lost}')} {result(answer)}"),
    )


@exercise("1.4", needs_computer=True, pays=["3:2", "6:5", "1:1", "2:1", "7:4", "5:4", "4:3"])
def never_bust(pays: str = "3:2") -> Question:
    decks = 6  # With one or two, no million rounds can tell this player from the dealer's copy.
    rules = Rules(decks, blackjack_pays=pays)
    answer = -bj.house_edge(rules, Strategy.never_bust())
    win, bet = pays.split(":")
    return Question(
        text=_(
            "{shoe} A blackjack pays {win} to {bet}. A cautious player never risks a bust, "
            "and never doubles or splits: bj.Strategy.never_bust(). Simulate a million rounds. "
            "What is this player's average profit in a round, in bets?"
        ).format(shoe=shoe_of(decks), win=win, bet=bet),
        kind=Kind.EXPECTED_VALUE,
        answer=answer,
        # Three standard errors. Any more would let in the lesson's figure for copying the dealer.
        within=Fraction(3, 1000),
        slips=[
            Slip(
                "best play",
                -bj.house_edge(rules),
                _("That is about what the best play gives. Simulate the cautious strategy."),
            ),
            Slip(
                "copies the dealer",
                -bj.house_edge(rules, Strategy.copy_the_dealer()),
                _("That is about what copying the dealer gives. Simulate the cautious strategy."),
            ),
        ],
        hint=_(
            "Call bj.simulate as in the lesson, with this strategy, and ask for the mean. To set "
            "the payout, also give it {rules}."
        ).format(rules=f'rules=bj.Rules(blackjack_pays="{pays}")'),
        solution=_(
            "{code}\nThe result is close to the exact value, {answer}. Never busting is no way to "
            "beat the dealer."
        ).format(
            code=code(
                f'rules = bj.Rules(decks={decks}, blackjack_pays="{pays}")',
                "bj.simulate(1_000_000, rules, bj.Strategy.never_bust()).mean",
            ),
            answer=decimal(answer),
        ),
    )


@exercise("1.5", margin=range(19, 29), goal=["0.1", "0.2", "0.25", "0.5"])
def rounds_needed(margin: int = 23, goal: str = "0.5") -> Question:
    narrower = margin / Fraction(goal)
    answer, target = 100 * narrower**2, number(Fraction(goal), len(goal.partition(".")[2]))
    return Question(
        text=_(
            "Challenge. After 100 rounds, a player's error band reaches {margin} percentage points "
            "to each side. Making it k times narrower takes k × k times as many rounds. After how "
            "many rounds in all does that margin fall to {goal} points?"
        ).format(margin=margin, goal=target),
        kind=Kind.COUNT,
        answer=answer,
        units=["rounds"],
        slips=[
            Slip(
                "not squared",
                100 * narrower,
                _("That is k times as many rounds. It takes k × k times as many."),
            ),
            Slip(
                "factor only",
                narrower**2,
                _("That is how many times as many rounds it takes. The player started from 100."),
            ),
        ],
        hint=_("First find k: how many times narrower must the band become?"),
        solution=_(
            "The band must be {k} times narrower, so the rounds needed are {rounds}."
        ).format(
            k=f"{frac(margin, target)} = {number(narrower)}",
            rounds=f"100 × {power(number(narrower), 2)} {result(answer)}",
        ),
    )
