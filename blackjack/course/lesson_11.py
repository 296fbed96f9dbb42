"""Exercises on betting systems and the gambler's ruin."""

from fractions import Fraction
from itertools import count

from ..exercises.question import Kind, Question, Slip
from ..exercises.rounding import Rounding
from ..exercises.text import frac, power, result
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import money, number, percent
from . import slips

TITLE = N_("Can doubling up work?")
TAUGHT = {
    2: {
        "first bet missed": N_("The first bet not counted"),
        "one bet too many": N_("One bet too many"),
        "wins for losses": N_("A run of wins for a run of losses"),
        "ruin ignored": N_("The losing branch left out"),
        "last bet only": N_("Only the last bet counted"),
        "next bet": N_("The next bet for the sum of the bets"),
        "one bet short": N_("One bet too few"),
        "number of bets": N_("The number of bets for their sum"),
    },
    4: {
        "flat": N_("The larger bets forgotten"),
        "first round": N_("The first bet taken as random"),
        "first round left out": N_("The first round left out"),
        "bets equally likely": N_("Bets taken as equally likely"),
        "half the edge": N_("Half the edge"),
        "often ahead": N_("Winning often taken for winning on average"),
        "same edge, same cost": N_("The same edge taken for the same cost"),
        "system moves the edge": N_("A system thought to change the edge"),
        "sums not compared": N_("The sums of the bets not compared"),
    },
    5: {
        "money brought": N_("The edge charged on the budget"),
        "one visit": N_("One visit for the year"),
    },
    6: {
        "fair game": N_("The game taken as even"),
        "ratio upside down": N_("The ratio upside down"),
        "straight down": N_("Only the shortest path to ruin"),
        "unit bets": N_("Bets taken as equal"),
    },
}
CHANCES = ["1/3", "2/5", "3/7", "4/9", "9/20"]


def coin_game(p: Fraction) -> str:
    """The sentence that states the model."""
    return _(
        "In a coin game you win your bet with probability {chance}, and otherwise lose it. "
        "Rounds are independent."
    ).format(chance=frac(p))


def reaches(goal: int, start: int, p: Fraction) -> Fraction:
    """The chance that unit bets reach the goal before 0, in a game that is not fair."""
    ratio = (1 - p) / p
    return (ratio**start - 1) / (ratio**goal - 1)


@exercise(
    "11.1", chance=[*CHANCES, "3/8", "3/10", "5/11", "5/12"], minimum=[5, 10, 25], bets=[3, 4, 5, 6]
)
def hitting_the_limit(chance: str = "2/5", minimum: int = 10, bets: int = 5) -> Question:
    p = Fraction(chance)
    limit, stakes = minimum * 5 * 2 ** (bets - 3), [minimum * 2**k for k in range(bets)]
    return Question(
        text=_(
            "{game} You bet {minimum}, and double after each loss until you win. The table limit "
            "is {limit}. What is the probability that the limit forbids your next bet before you "
            "have won once?"
        ).format(game=coin_game(p), minimum=money(minimum), limit=money(limit)),
        kind=Kind.PROBABILITY,
        answer=(1 - p) ** bets,
        working=lambda r: r(1 - p) ** bets,
        slips=[
            Slip("first bet missed", (1 - p) ** (bets - 1), _("Count the first bet too.")),
            Slip("one bet too many", (1 - p) ** (bets + 1), _("That last bet is over the limit.")),
            Slip("wins for losses", p**bets, _("That is a run of wins. You double after a loss.")),
        ],
        hint=_("List the bets that the table allows. You must lose them all."),
        solution=_("The table allows {stakes}. You lose all {bets} with probability {all}.").format(
            stakes=" → ".join(map(money, stakes)),
            bets=bets,
            all=f"{power(frac(1 - p), bets)} {result((1 - p) ** bets)}",
        ),
    )


@exercise("11.2", chance=CHANCES, minimum=[1, 5, 10], bets=[3, 4, 5])
def value_of_doubling(chance: str = "2/5", minimum: int = 5, bets: int = 4) -> Question:
    p = Fraction(chance)
    fail, bankroll = (1 - p) ** bets, minimum * (2**bets - 1)
    answer = minimum * (1 - fail) - bankroll * fail
    return Question(
        text=_(
            "{game} You have {bankroll}. You bet {minimum}, double after each loss, and stop at "
            "your first win or when the money is gone. What is your expected profit?"
        ).format(game=coin_game(p), bankroll=money(bankroll), minimum=money(minimum)),
        kind=Kind.MONEY,
        answer=answer,
        working=lambda r: minimum * r(1 - r(r(1 - p) ** bets)) - bankroll * r(r(1 - p) ** bets),
        slips=[
            Slip(
                "ruin ignored",
                minimum * (1 - fail),
                _("That leaves out the branch on which every bet is lost."),
            ),
            Slip(
                "last bet only",
                minimum * (1 - fail) - minimum * 2 ** (bets - 1) * fail,
                _("When the system fails, you lose all the bets, not only the last."),
            ),
        ],
        hint=_("There are only two possible profits. Find each, and its probability."),
        solution=_(
            "You can afford {bets} bets, and lose them all with probability {fail}. Otherwise you "
            "gain {minimum}. The expected profit is {sum}."
        ).format(
            bets=bets,
            fail=frac(fail),
            minimum=money(minimum),
            sum=f"{minimum} × {frac(1 - fail)} − {bankroll} × {frac(fail)} ≈ {money(answer)}",
        ),
    )


@exercise("11.3", bet=[10, 15, 20, 25], pace=[60, 70, 80], hours=[2, 3, 4], tenths=[5, 15, 20])
def cost_of_a_year(bet: int = 15, pace: int = 70, hours: int = 3, tenths: int = 20) -> Question:
    edge, visits = Fraction(tenths, 1000), 50
    staked, brought = bet * pace * hours * visits, 20 * bet
    return Question(
        text=_(
            "A player visits a casino {visits} times a year, with {brought} in hand and a bank "
            "card in case that runs out. Each visit lasts {hours} hours, at {pace} rounds an hour "
            "and {bet} a round. With this player's mistakes, the house edge is {edge}. What is the "
            "expected cost of a year?"
        ).format(
            visits=visits,
            brought=money(brought),
            hours=hours,
            pace=pace,
            bet=money(bet),
            edge=percent(edge, 1),
        ),
        kind=Kind.MONEY,
        answer=edge * staked,
        units=["a year", "loss"],
        slips=[
            Slip(
                "money brought",
                edge * brought * visits,
                _("The edge is charged on every bet, not on the money brought to the table."),
            ),
            Slip("one visit", edge * staked / visits, _("That is the cost of one visit.")),
            slips.percent_as_number(100 * edge * staked),
        ],
        hint=_("How much is bet in a year? The same money can be bet many times."),
        solution=_("The year's bets add up to {staked}, and {edge} of that is {cost}.").format(
            staked=f"{visits} × {hours} × {pace} × {money(bet)} = {money(staked)}",
            edge=percent(edge, 1),
            cost=money(edge * staked),
        ),
    )


@exercise("11.4", chance=CHANCES, start=[2, 3, 4], goal=[5, 6, 7])
def ruin(chance: str = "2/5", start: int = 3, goal: int = 5) -> Question:
    p, bet = Fraction(chance), 10
    ratio, success = (1 - p) / p, reaches(goal, start, p)
    formula = frac(f"{power(frac(ratio), start)} − 1", f"{power(frac(ratio), goal)} − 1")

    def working(r: Rounding) -> float:
        written = r(ratio)
        return 1 - r((r(written**start) - 1) / (r(written**goal) - 1))

    return Question(
        text=_(
            "{game} You have {start}, and bet {bet} a round until you have {goal} or nothing. What "
            "is the probability that you end with nothing?"
        ).format(
            game=coin_game(p), start=money(bet * start), bet=money(bet), goal=money(bet * goal)
        ),
        kind=Kind.PROBABILITY,
        answer=1 - success,
        working=working,
        slips=[
            Slip("fair game", 1 - Fraction(start, goal), _("That is for a fair game.")),
            Slip(
                "ratio upside down",
                1 - reaches(goal, start, 1 - p),
                _("The ratio is upside down: r is the chance of losing over that of winning."),
            ),
            Slip(
                "straight down",
                (1 - p) ** start,
                _("That is the shortest path to ruin. Longer ones get there too."),
            ),
        ],
        hint=_("Count the money in bets. The ruin formula gives the chance of reaching the goal."),
        solution=_(
            "In bets, you start at {start} and aim at {goal}, with r = q/p = {ratio}. Ruin is the "
            "complement of reaching the goal:\n{formula}."
        ).format(
            start=start,
            goal=goal,
            ratio=frac(ratio),
            formula=f"1 − {formula} {result(1 - success)}",
        ),
    )


@exercise("11.5", chance=CHANCES, start=range(1, 16))
def bold_play(chance: str = "2/5", start: int = 6) -> Question:
    p, goal = Fraction(chance), 16
    if start % 4 == 0:
        raise UnsuitableError("The tree is too short for a challenge.")
    steps = []

    def bold(held: int) -> Fraction:
        if held in (0, goal):
            return Fraction(held, goal)
        bet = min(held, goal - held)
        value = p * bold(held + bet) + (1 - p) * bold(held - bet)
        fork = f"{frac(p)} × w({held + bet}) + {frac(1 - p)} × w({held - bet})"
        steps.append(f"w({held}) = {fork} {result(value)}")
        return value

    answer, timid = bold(start), reaches(goal, start, p)

    def working(r: Rounding, held: int = start) -> float:
        if held in (0, goal):
            return held / goal
        bet = min(held, goal - held)
        return r(r(p) * working(r, held + bet) + r(1 - p) * working(r, held - bet))

    return Question(
        text=_(
            "Challenge. {game} You have {start} and need {goal}. Each round you bet all you have, "
            "or just enough to reach the goal if that is less. What is the probability that you "
            "reach it?"
        ).format(game=coin_game(p), start=money(start), goal=money(goal)),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=working,
        slips=[
            Slip("unit bets", timid, _("The ruin formula is for equal bets. Draw the tree.")),
            Slip("fair game", Fraction(start, goal), _("That is for a fair game.")),
        ],
        hint=_(
            "Let w(k) be the chance from k dollars. Follow the tree to its ends, and work back."
        ),
        solution=_(
            "Let w(k) be the chance from k dollars, so that w(0) = 0 and w({goal}) = 1.\n{steps}\n"
            "Bets of one dollar give only {timid}, since they stake the same money many times "
            "over. Both fall short of the {fair} of a fair game."
        ).format(
            goal=goal,
            steps="\n".join(steps),
            timid=number(timid, 5),
            fair=frac(Fraction(start, goal)),
        ),
    )


@exercise("11.6", chance=CHANCES, low=[2, 5, 10], high=[20, 25, 30, 40], rounds=[11, 16, 21, 31])
def value_of_a_system(
    chance: str = "2/5", low: int = 5, high: int = 20, rounds: int = 21
) -> Question:
    p = Fraction(chance)
    edge, later = 1 - 2 * p, p * high + (1 - p) * low
    staked = low + (rounds - 1) * later
    return Question(
        text=_(
            "{game} You play {rounds} rounds, with money to spare. You bet {low} in the first "
            "round and after every loss, and {high} after every win. What is your expected profit?"
        ).format(game=coin_game(p), rounds=rounds, low=money(low), high=money(high)),
        kind=Kind.MONEY,
        answer=-edge * staked,
        working=lambda r: (
            -r(r(1 - p) - r(p)) * (low + (rounds - 1) * r(r(p) * high + r(1 - p) * low))
        ),
        slips=[
            Slip("flat", -edge * low * rounds, _("The edge is charged on the larger bets too.")),
            Slip(
                "first round",
                -edge * later * rounds,
                _("The first round follows no win, so its bet is known."),
            ),
            Slip("first round left out", -edge * (staked - low), _("The first round counts too.")),
            Slip(
                "bets equally likely",
                -edge * (low + (rounds - 1) * Fraction(low + high, 2)),
                _("The two bets are not equally likely: you lose more often than you win."),
            ),
            Slip(
                "half the edge",
                -edge * staked / 2,
                _("The edge is the chance of losing minus that of winning."),
            ),
        ],
        hint=_("You need no tree. Find each round's expected bet, and add them up."),
        solution=_(
            "After the first round, the expected bet is {later}. So the expected sum of the bets "
            "is {staked}. The edge is {edge}, and the expected profit is minus their product: "
            "{answer}."
        ).format(
            later=f"{frac(p)} × {high} + {frac(1 - p)} × {low} = {frac(later)}",
            staked=f"{low} + {rounds - 1} × {frac(later)} = {frac(staked)}",
            edge=f"{frac(1 - p)} − {frac(p)} = {frac(edge)}",
            answer=money(-edge * staked),
        ),
    )


@exercise(
    "11.7", chance=CHANCES, minimum=[2, 3, 5, 10, 15, 20, 25], one_in=[20, 50, 100, 200, 1000]
)
def price_of_safety(chance: str = "2/5", minimum: int = 5, one_in: int = 100) -> Question:
    p = Fraction(chance)
    bets = next(bets for bets in count(1) if (1 - p) ** bets < Fraction(1, one_in))
    bankroll = Fraction(minimum * (2**bets - 1))
    return Question(
        text=_(
            "{game} You bet {minimum}, and double after each loss until you win. There is no table "
            "limit, but the system fails if you cannot afford the next bet. What is the least "
            "bankroll that keeps the chance of failure under {risk}?"
        ).format(game=coin_game(p), minimum=money(minimum), risk=percent(Fraction(1, one_in), 1)),
        kind=Kind.MONEY,
        answer=bankroll,
        slips=[
            Slip(
                "last bet only",
                Fraction(minimum * 2 ** (bets - 1)),
                _("That is the last bet. You must pay for the earlier ones too."),
            ),
            Slip(
                "next bet",
                bankroll + minimum,
                _("That is the bet that would come next. Add up the bets before it."),
            ),
            Slip(
                "one bet short",
                Fraction(minimum * (2 ** (bets - 1) - 1)),
                _("With that, the risk is still a little too high. You need one more bet."),
            ),
            Slip(
                "number of bets", Fraction(bets), _("That is the number of bets. Now add them up.")
            ),
        ],
        hint=_("How many losses in a row are rare enough? You must afford that many bets."),
        solution=_(
            "The shortest run of losses that is rare enough has probability {fail}. Those {bets} "
            "bets add up to {bankroll}, all risked to win {minimum}."
        ).format(
            fail=f"{power(frac(1 - p), bets)} {result(float(1 - p) ** bets)}",
            bets=bets,
            bankroll=f"{money(minimum)} × ({power(2, bets)} − 1) = {money(bankroll)}",
            minimum=money(minimum),
        ),
    )


@exercise("11.8", rounds=[40, 60, 80], staked=[300, 500, 700, 900], ahead=[75, 80, 85, 90])
def better_plan(rounds: int = 60, staked: int = 900, ahead: int = 85) -> Question:
    bet, edge = 10, Fraction("0.005")
    choices = {
        "often": _("Ben, because he ends ahead far more often"),
        "ana": _("Ana, because on average she bets less in all"),
        "same": _("Neither, because the edge is the same for both"),
        "ben": _("Ben, because on average he bets less in all"),
        "steady": _("Ana, because raising a bet raises the edge"),
    }
    answer, other = ("ana", "ben") if bet * rounds < staked else ("ben", "ana")
    return Question(
        text=_(
            "Ana and Ben play the same chart, on a fresh shoe every round, with a house edge of "
            "{edge}. Ana bets {bet} in each of {rounds} rounds, and ends ahead on about half of "
            "her evenings. Ben raises his bet after a loss, within the table's limit, and ends "
            "ahead on {ahead} of his. His first bets add up to {staked} an evening, on average. "
            "Who has the smaller expected loss, and why?"
        ).format(
            edge=percent(edge, 1),
            bet=money(bet),
            rounds=rounds,
            ahead=percent(Fraction(ahead, 100), 0),
            staked=money(staked),
        ),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            Slip(
                "often ahead",
                "often",
                _("How often is not how much. A few large losses can outweigh many small wins."),
            ),
            Slip(
                "same edge, same cost",
                "same",
                _("The edge is a cost for each dollar bet. Do they bet as many dollars?"),
            ),
            Slip(
                "system moves the edge",
                "steady",
                _("On a fresh shoe every dollar meets the same edge, in a large bet or a small."),
            ),
            Slip("sums not compared", other, _("Add up Ana's bets, and compare them with Ben's.")),
        ],
        hint=_("Which figures does the theorem of section 4 need?"),
        solution=_(
            "The expected loss is the edge times the expected sum of the first bets. That is "
            "{ana} for Ana, and {ben} for Ben.\n{answer}."
        ).format(
            ana=f"{percent(edge, 1)} × {rounds} × {money(bet)} = {money(edge * rounds * bet)}",
            ben=f"{percent(edge, 1)} × {money(staked)} = {money(edge * staked)}",
            answer=choices[answer],
        ),
    )
