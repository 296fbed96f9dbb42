"""What a teacher calls each slip, under the lesson and the section that teach it."""

from dataclasses import dataclass

from ..i18n import N_


@dataclass(frozen=True)
class Topic:
    """A slip's short title. `section` is None for one that no section is about, such as a unit."""

    title: str
    section: tuple[int, int] | None


def topic_of(slip: str, lesson: int) -> Topic | None:
    """A name means what it last meant, up to this lesson: "one round" is not always one slip."""
    places = [place for place, titles in TAUGHT.items() if slip in titles]
    if not places:
        return None
    place = max((p for p in places if p and p[0] <= lesson), default=places[0])
    return Topic(TAUGHT[place][slip], place)


TAUGHT: dict[tuple[int, int] | None, dict[str, str]] = {
    (1, 1): {
        "both aces low": N_("Both aces counted as 1"),
        "both aces high": N_("Both aces counted as 11"),
        "bust pushes": N_("A bust taken for a push"),
        "blackjack even": N_("A blackjack paid 1 to 1"),
        "not doubled": N_("The doubled bet forgotten"),
    },
    (1, 4): {
        "count for relative frequency": N_("A count for a relative frequency"),
        "pushes left out": N_("Pushes left out"),
        "wins over losses": N_("Wins divided by losses"),
        "outcomes equally likely": N_("Outcomes taken as equally likely"),
    },
    (1, 5): {
        "best play": N_("The best play simulated instead"),
        "copies the dealer": N_("The dealer's play simulated instead"),
    },
    (1, 6): {
        "not squared": N_("The factor not squared"),
        "factor only": N_("The factor for the number of rounds"),
    },
    (2, 2): {
        "one order": N_("Only one order counted"),
        "not removed": N_("Cards seen left in the shoe"),
        "pair counted twice": N_("A pair counted twice"),
    },
    (2, 3): {
        "equal totals": N_("Totals taken as equally likely"),
        "soft hand forgotten": N_("Soft hands forgotten"),
        "ace as one": N_("An ace counted as 1"),
        "two cards": N_("The wrong sample space"),
        "orders mixed": N_("Ordered and unordered counts mixed"),
    },
    (2, 4): {
        "counted twice": N_("The overlap counted twice"),
        "exactly one": N_("“Exactly one” for “at least one”"),
        "and for or": N_("“And” for “or”"),
    },
    (2, 6): {
        "rounded down": N_("Rounded down instead of up"),
        "cards for decks": N_("Cards for decks"),
    },
    (2, 7): {
        "complement": N_("The complement of the event"),
    },
    (3, 2): {
        "removed twice": N_("A card removed twice"),
        "21 busts": N_("21 taken for a bust"),
        "shoe not shrunk": N_("The shoe's size unchanged"),
    },
    (3, 3): {
        "independent": N_("Independence assumed"),
        "hole card removed": N_("The unseen hole card removed"),
        "both, not given": N_("“Both” for “given that”"),
        "condition ignored": N_("The condition ignored"),
        "first card known": N_("Too much taken as known"),
    },
    (3, 5): {
        "not compared": N_("Independence not checked"),
    },
    (4, 2): {
        "one draw only": N_("The tree stopped after one draw"),
        "ten assumed": N_("A ten in the hole assumed"),
        "first step only": N_("Only the first step of a path"),
    },
    (4, 3): {
        "busts only": N_("Only the dealer's busts counted as wins"),
        "push counted": N_("A push counted as a win"),
    },
    (4, 5): {
        "equal weights": N_("An average with no weights"),
        "no weights": N_("Chances added with no weights"),
        "whole shoe": N_("Weights that do not add up to 1"),
    },
    (5, 2): {
        "reversed": N_("The condition reversed"),
    },
    (5, 3): {
        "peek forgotten": N_("The peek forgotten"),
        "prior": N_("The evidence ignored"),
        "prior ignored": N_("The prior ignored"),
        "hole card assumed safe": N_("The hole card assumed harmless"),
        "hole card for next card": N_("The hole card for the next card"),
    },
    (5, 4): {
        "profit for prize": N_("The profit for the prize"),
        "probability alone": N_("A probability for a price"),
    },
    (6, 2): {
        "push as a loss": N_("A push counted as a loss"),
        "push as a win": N_("A push counted as a win"),
        "wins only": N_("The losses left out"),
        "bust left out": N_("The dealer's busts left out"),
        "busts left out": N_("The player's busts left out"),
    },
    (6, 3): {
        "always stands": N_("Later choices ignored"),
        "stops now": N_("Stopping at once"),
        "one roll only": N_("Only one more roll"),
        "one step back": N_("Only one step backwards"),
    },
    (6, 4): {
        "total only": N_("The total for the cards"),
    },
    (7, 2): {
        "wins doubled only": N_("Only the wins doubled"),
        "factor not squared": N_("The factor not squared"),
        "mean left in": N_("The squared mean not subtracted"),
        "standard deviation": N_("The standard deviation for the variance"),
        "variance": N_("The variance for the standard deviation"),
    },
    (7, 4): {
        "one hand": N_("One hand of the two"),
        "one player": N_("One player for the whole table"),
        "one gift at most": N_("One gift at most"),
    },
    (7, 7): {
        "independent": N_("The covariance ignored"),
        "means left in": N_("The product of the means not subtracted"),
        "same result": N_("Hands assumed to end alike"),
        "small bets left out": N_("A part left out of the variance"),
        "deviations added": N_("Standard deviations added"),
        "covariance once": N_("The covariance counted once"),
        "one pair only": N_("One pair of players only"),
    },
    (8, 2): {
        "cells": N_("Cells counted, not charts"),
        "choices added": N_("Choices added, not multiplied"),
        "one column": N_("One column only"),
    },
    (8, 3): {
        "even": N_("The game taken as even"),
        "own bust only": N_("All the player's busts counted"),
        "counted twice": N_("A double bust charged twice"),
    },
    (8, 4): {
        "one draw": N_("No second draw"),
        "one draw short": N_("One draw too few"),
        "hindsight": N_("A policy that sees the future"),
    },
    (8, 5): {
        "one time": N_("A cost not weighted by its frequency"),
        "every round": N_("A rare event put in every round"),
        "two orders": N_("Two orders for a pair"),
        "chart unchanged": N_("The new chart not kept"),
        "chart not given": N_("The new chart not used"),
        "last cell only": N_("Only the last cell changed"),
        "change only": N_("The change for the new value"),
    },
    (9, 2): {
        "independent": N_("Independence assumed"),
        "share of the budget": N_("The edge charged on the budget"),
        "one round": N_("One round for the evening"),
        "one hour": N_("One hour for the evening"),
        "dealer forgotten": N_("The dealer's blackjack forgotten"),
        "negligible": N_("A rare prize neglected"),
        "added": N_("A gift added to the edge"),
    },
    (9, 5): {
        "usual payout": N_("The usual payout kept"),
        "any double": N_("The limit on doubling forgotten"),
    },
    (10, 2): {
        "equal bets": N_("Bets taken as equal"),
        "bets not squared": N_("The bet not squared"),
    },
    (10, 3): {
        "no root": N_("The square root forgotten"),
        "mean": N_("The mean for the total"),
    },
    (10, 5): {
        "evens out": N_("Luck expected to even out"),
        "past forgotten": N_("Past losses forgotten"),
        "no edge": N_("The edge forgotten"),
        "edge reversed": N_("The edge given to the player"),
        "gap not squared": N_("The distance not squared"),
        "variance squared": N_("The variance squared"),
        "one error": N_("One standard error for two"),
        "bound as chance": N_("A bound taken for the probability"),
        "bound reversed": N_("The inequality reversed"),
        "bound unused": N_("A bound that applies not used"),
    },
    (10, 6): {
        "not squared": N_("The root of n for n"),
        "two not squared": N_("The 2 not squared"),
    },
    (11, 2): {
        "first bet missed": N_("The first bet not counted"),
        "one bet too many": N_("One bet too many"),
        "wins for losses": N_("A run of wins for a run of losses"),
        "ruin ignored": N_("The losing branch left out"),
        "last bet only": N_("Only the last bet counted"),
        "next bet": N_("The next bet for the sum of the bets"),
        "one bet short": N_("One bet too few"),
        "number of bets": N_("The number of bets for their sum"),
    },
    (11, 4): {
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
    (11, 5): {
        "money brought": N_("The edge charged on the budget"),
        "one visit": N_("One visit for the year"),
    },
    (11, 6): {
        "fair game": N_("The game taken as even"),
        "ratio upside down": N_("The ratio upside down"),
        "straight down": N_("Only the shortest path to ruin"),
        "unit bets": N_("Bets taken as equal"),
    },
    (12, 2): {
        "slope": N_("The slope given instead"),
        "middle point": N_("The line misses the mean point"),
        "cause": N_("A correlation taken for a cause"),
        "strength misread": N_("A correlation's strength misread"),
        "correlation as slope": N_("The correlation for the slope"),
        "no link": N_("A link ruled out by a correlation"),
    },
    (12, 3): {
        "value counted once": N_("A repeated card counted once"),
        "effects subtracted": N_("Effects subtracted"),
    },
    (12, 4): {
        "running count": N_("The running count for the true count"),
        "tags reversed": N_("The tags reversed"),
        "one ten": N_("The tens counted once"),
        "squared": N_("The correlation squared"),
        "covariance": N_("The covariance for the correlation"),
        "variances": N_("Divided by the variances"),
    },
    (12, 6): {
        "flat": N_("The larger bets forgotten"),
        "same edge": N_("One edge for every count"),
        "good rounds only": N_("Only the good rounds"),
        "one round": N_("One round for a hundred"),
    },
    (13, 2): {
        "other rounds ignored": N_("The failures left out"),
        "orders equally likely": N_("Paths taken as equally likely"),
    },
    (13, 3): {
        "order counted": N_("Arrangements for combinations"),
        "rounds repeated": N_("A round chosen twice"),
        "no factorial": N_("The factorial forgotten"),
        "every path": N_("Every path counted"),
    },
    (13, 4): {
        "expected number": N_("The mean for the spread"),
        "failures forgotten": N_("The factor 1 − p forgotten"),
        "one blackjack too many": N_("One success too many"),
        "one round short": N_("One round too few"),
        "chances added": N_("Overlapping chances added"),
    },
    (13, 5): {
        "due": N_("A blackjack thought to be due"),
        "one failure too many": N_("One failure too many"),
        "any round": N_("A success in any round"),
        "not the first": N_("The earlier failures left out"),
        "no success": N_("The final success left out"),
        "mean wait": N_("The mean wait given instead"),
    },
    (13, 6): {
        "conditions not checked": N_("Dependent draws taken for Bernoulli trials"),
        "count or wait": N_("A count and a wait confused"),
        "values equally likely": N_("Values taken as equally likely"),
        "model missed": N_("A model that fits not recognised"),
    },
    (14, 2): {
        "loss forgotten": N_("A loss that is made up forgotten"),
        "pairs equally likely": N_("Pairs taken as equally likely"),
        "one round": N_("One round for several"),
    },
    (14, 3): {
        "level counted": N_("Level counted as ahead"),
        "three to two": N_("The usual payout kept"),
    },
    (14, 4): {
        "measured from zero": N_("Measured from zero, not the mean"),
        "sign of the mean": N_("The sign of the mean"),
        "lower tail kept": N_("The lower tail kept"),
        "upper tail kept": N_("The upper tail kept"),
        "sign of z": N_("The sign of z"),
        "one deviation": N_("One standard deviation only"),
        "whole width": N_("The width for the margin"),
        "upper end": N_("The upper end given instead"),
    },
    (14, 5): {
        "normal curve": N_("The normal curve where it fails"),
    },
    (14, 6): {
        "data make a bell": N_("Many data thought to make a bell"),
        "bell needs a bell": N_("A bell thought to need a bell-shaped round"),
        "thirty is enough": N_("Thirty rounds thought always enough"),
        "wins not counted": N_("The expected successes not checked"),
    },
    (15, 3): {
        "margin": N_("The margin for the end"),
        "lower end": N_("The lower end given instead"),
        "quick margin": N_("The quick margin used"),
        "a half": N_("The guess for p not used"),
        "rounded down": N_("Rounded down instead of up"),
        "factor not squared": N_("The factor not squared"),
    },
    (15, 5): {
        "divided by n": N_("Divided by n, not n − 1"),
        "standard error": N_("The standard error for the deviation"),
        "one round": N_("One round for the mean"),
    },
    (15, 6): {
        "individuals": N_("The interval taken to hold individuals"),
        "second sample": N_("The interval taken to hold new samples"),
        "share sampled": N_("A large share of the population thought necessary"),
        "bias ignored": N_("A biased sample trusted"),
        "lot distrusted": N_("A random sample taken as biased"),
    },
    (15, 7): {
        "as promised": N_("The promised coverage trusted"),
        "95% recipe": N_("The wrong level of confidence"),
        "true p": N_("The unknown p used"),
    },
    (16, 2): {
        "no tail": N_("One count for the whole tail"),
        "count left out": N_("The count seen left out of the tail"),
        "other tail": N_("The wrong tail"),
    },
    (16, 4): {
        "not compared": N_("The p-value not compared with the level"),
        "null proved": N_("The null hypothesis taken as proved"),
        "honest shoe": N_("The level for the power"),
        "cutoff too high": N_("The cutoff too high"),
    },
    (16, 5): {
        "condition reversed": N_("The condition reversed"),
        "prior forgotten": N_("The prior ignored"),
        "every cheat caught": N_("Every cheat assumed caught"),
        "one test": N_("One test for many"),
        "level": N_("One test's level for two"),
        "last test only": N_("Only the last test"),
        "taken as independent": N_("Tests taken as independent"),
    },
    (16, 8): {
        "overall rate": N_("One rate for every upcard"),
        "upcards pooled": N_("The upcards pooled"),
    },
    (17, 2): {
        "real split left out": N_("The real split left out of the tail"),
        "both sides": N_("Two tails for one"),
    },
    (17, 3): {
        "range": N_("The range for the interquartile range"),
        "not sorted": N_("The figures not sorted"),
        "sign dropped": N_("A quartile's sign dropped"),
        "median": N_("The median given instead"),
    },
    (17, 6): {
        "link for cause": N_("A link taken for a cause"),
        "lot overlooked": N_("The drawing of lots overlooked"),
    },
    (17, 8): {
        "one group's error": N_("One group's standard error only"),
        "sizes forgotten": N_("The groups' sizes forgotten"),
        "one sample": N_("Two groups taken as one sample"),
        "not pooled": N_("The groups not pooled for a test"),
    },
    (17, 9): {
        "pairs ignored": N_("Pairs taken as independent groups"),
        "students for pairs": N_("Students counted, not pairs"),
    },
    (18, 3): {
        "put back": N_("Drawn as if with replacement"),
        "aces not chosen": N_("The choice of the aces forgotten"),
        "rest from all": N_("More aces allowed in the rest"),
    },
    (18, 5): {
        "k! left out": N_("Not divided by k!"),
        "exponential left out": N_("The exponential factor forgotten"),
        "one night": N_("One night for many"),
    },
    (18, 7): {
        "mean not scaled": N_("The mean of another period"),
        "no tail": N_("“Exactly” for “at least”"),
        "count left out": N_("“More than” for “at least”"),
        "hypergeometric chosen": N_("The hypergeometric where it fails"),
        "binomial chosen": N_("The binomial where it fails"),
        "Poisson chosen": N_("The Poisson where it fails"),
        "none chosen": N_("A fitting model not recognised"),
    },
    (19, 2): {
        "one step": N_("One step for two"),
        "one path": N_("Only one path between two states"),
        "wrong row": N_("The wrong starting state"),
        "one stretch": N_("A streak only at the start"),
        "stretches added": N_("Overlapping streaks added"),
        "stretches independent": N_("Overlapping streaks taken as independent"),
        "step missing": N_("One step too few"),
    },
    (19, 3): {
        "wrong state": N_("The wrong state read"),
        "push ends streak": N_("A push taken to end the streak"),
    },
    (19, 4): {
        "both sides added": N_("Excess and shortfall both added"),
        "largest gap": N_("Only the largest gap"),
        "uniform not subtracted": N_("The uniform chance not subtracted"),
        "must move": N_("Every card expected to move"),
    },
    (19, 6): {
        "orders not counted": N_("The orders' chances not worked out"),
        "card for deck": N_("One card for the whole deck"),
    },
    (19, 7): {
        "long run uniform": N_("The long run taken as uniform"),
    },
    (20, 2): {
        "factors added": N_("Factors added, not multiplied"),
        "loss undoes win": N_("A loss taken to cancel a win"),
        "profit for bankroll": N_("The profit for the bankroll"),
    },
    (20, 3): {
        "typical for mean": N_("The typical value for the mean"),
        "mean for typical": N_("The mean for the typical value"),
        "whole bankroll bet": N_("The share bet forgotten"),
        "logarithm of the mean": N_("The logarithm of the mean"),
        "base ten": N_("Base 10 for base e"),
        "sign of growth": N_("The sign of the growth rate"),
        "ruin in any game": N_("Ruin taken as sure in any game"),
    },
    (20, 4): {
        "one bet at most": N_("The loss of two bets forgotten"),
        "edge for share": N_("The edge for the best share"),
        "largest share": N_("The largest share for the best"),
    },
    None: {
        "six decks": N_("The default six decks kept"),
        "stands on soft 17": N_("The rule on soft 17 forgotten"),
        "one split": N_("The rule on splits changed"),
        "in bets": N_("Bets for money"),
        "percentage": N_("Percentage and decimal confused"),
        "sign": N_("The wrong sign"),
        "close": N_("Close, but not equal"),
        "too few digits": N_("Too few digits"),
        "round up": N_("Not rounded up"),
        "unit": N_("The wrong unit"),
        "sides differ": N_("An equals sign between unequal sides"),
    },
}
