"""Exercises on the hypergeometric and Poisson distributions, and on choosing a model."""

import math
from fractions import Fraction

from ..binomial import binomial, hypergeometric
from ..exercises.question import Kind, Question, Slip
from ..exercises.rounding import Rounding
from ..exercises.text import code, decimal, frac, power, result
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import number

TITLE = N_("How many aces will come?")
TAUGHT = {
    3: {
        "put back": N_("Drawn as if with replacement"),
        "aces not chosen": N_("The choice of the aces forgotten"),
        "rest from all": N_("More aces allowed in the rest"),
    },
    5: {
        "k! left out": N_("Not divided by k!"),
        "exponential left out": N_("The exponential factor forgotten"),
        "one night": N_("One night for many"),
    },
    7: {
        "mean not scaled": N_("The mean of another period"),
        "no tail": N_("“Exactly” for “at least”"),
        "count left out": N_("“More than” for “at least”"),
        "hypergeometric chosen": N_("The hypergeometric where it fails"),
        "binomial chosen": N_("The binomial where it fails"),
        "Poisson chosen": N_("The Poisson where it fails"),
        "none chosen": N_("A fitting model not recognised"),
    },
}


def _poisson(k: int, mean: float) -> float:
    return math.exp(-mean) * mean**k / math.factorial(k)


def _fewer_than(k: int, mean: float) -> float:
    return sum(_poisson(i, mean) for i in range(k))


def _written(mean: float) -> str:
    """With no more decimals than it has."""
    return number(mean, next(places for places in range(3) if round(mean, places) == mean))


def _replaced(value: Fraction, answer: Fraction) -> Slip:
    if abs(value - answer) < answer / 25:  # Rounded steps could not be told from the slip.
        raise UnsuitableError
    message = _("That is the binomial's answer. Here nothing is put back between draws.")
    return Slip("put back", value, message)


@exercise("18.1", dealt=range(5, 21), aces=[1, 2, 3])
def aces_in_a_hand(dealt: int = 10, aces: int = 1) -> Question:
    answer, rest = hypergeometric(aces, dealt, 4, 52), dealt - aces
    chosen, others, hands = math.comb(4, aces), math.comb(48, rest), math.comb(52, dealt)
    formula = frac(f"C(4, {aces}) × C(48, {rest})", f"C(52, {dealt})")
    counted = frac(f"{chosen} × {number(others)}", number(hands))
    return Question(
        text=_(
            "You are dealt {dealt} cards from one shuffled deck of 52. What is the probability "
            "that the number of aces among them is exactly {aces}?"
        ).format(dealt=dealt, aces=aces),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: r(chosen * r(others)) / r(hands),
        slips=[
            _replaced(binomial(aces, dealt, Fraction(1, 13)), answer),
            Slip(
                "aces not chosen",
                answer / chosen,
                _("The deck has four aces. Count the ways to choose yours among them."),
            ),
            Slip(
                "rest from all",
                Fraction(chosen * math.comb(52 - aces, rest), hands),
                _("The rest of the hand must hold no ace. Choose it among the 48 other cards."),
            ),
            Slip(
                "one order",
                answer / math.comb(dealt, aces),
                _("That is for one order of the cards. An ace can come at any place in the deal."),
            ),
        ],
        hint=_("Choose the aces, then the other cards. Divide by the number of all hands."),
        solution=_("Count the hands with that many aces, out of all hands:\n{sum}.").format(
            sum=f"{formula} = {counted} {result(float(answer))}"
        ),
    )


@exercise("18.2", phones=[20, 24, 25, 30], faulty=[2, 3, 4], tested=range(5, 11))
def a_faulty_phone(phones: int = 20, faulty: int = 3, tested: int = 6) -> Question:
    answer, share = 1 - hypergeometric(0, tested, faulty, phones), Fraction(faulty, phones)
    sound, samples = math.comb(phones - faulty, tested), math.comb(phones, tested)
    formula = frac(f"C({phones - faulty}, {tested})", f"C({phones}, {tested})")
    return Question(
        text=_(
            "A box holds {phones} phones, and {faulty} of them are faulty. A shop tests {tested} "
            "different phones, picked at random. What is the probability that at least one of "
            "those is faulty?"
        ).format(phones=phones, faulty=faulty, tested=tested),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: 1 - r(r(sound) / r(samples)),
        slips=[
            _replaced(1 - (1 - share) ** tested, answer),
            Slip(
                "exactly one",
                hypergeometric(1, tested, faulty, phones),
                _("That is the chance of exactly one. Two or more will do as well."),
            ),
            Slip("chances added", tested * share, _("That is the expected number.")),
        ],
        hint=_("The faulty phones are the aces. First find the chance of none."),
        solution=_("Take away from 1 the chance that every phone tested is sound:\n{sum}.").format(
            sum=f"1 − {formula} = 1 − {frac(number(sound), number(samples))} {result(answer)}"
        ),
    )


@exercise("18.3", one_in=[500, 1000, 2000], tenths=range(12, 40, 2), times=[2, 3, 4])
def a_rare_hand(one_in: int = 2000, tenths: int = 24, times: int = 3) -> Question:
    rounds, mean = one_in * tenths // 10, tenths / 10
    answer, written = _poisson(times, mean), _written(mean)
    formula = f"{power('e', f'−{written}')} × {frac(power(written, times), f'{times}!')}"
    return Question(
        text=_(
            "A rare hand comes with probability {chance} in each round, independently. Use the "
            "Poisson distribution to find the probability that it comes exactly {times} times in "
            "{rounds} rounds."
        ).format(chance=frac(1, number(one_in)), times=times, rounds=number(rounds)),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: r(math.exp(-mean)) * r(r(mean**times) / math.factorial(times)),
        slips=[
            Slip(
                "mean not scaled",
                _poisson(times, 1),
                _("That is for a mean of 1. Here the mean is the number of rounds times p."),
            ),
            Slip("k! left out", answer * math.factorial(times), _("Divide by k! as well.")),
            Slip(
                "exponential left out",
                answer * math.exp(mean),
                _("Multiply by e to the power −λ as well."),
            ),
        ],
        hint=_("First find the mean, λ = np."),
        solution=_("The mean is λ = {mean}. So the probability is\n{sum}.").format(
            mean=f"{frac(number(rounds), number(one_in))} = {written}",
            sum=f"{formula} {result(answer)}",
        ),
    )


@exercise("18.4", yearly=range(3, 20), months=[3, 6], least=[2, 3, 4])
def a_run_of_fires(yearly: int = 6, months: int = 3, least: int = 3) -> Question:
    mean = yearly * months / 12
    answer = 1 - _fewer_than(least, mean)
    if not 0.1 < answer < 0.9:
        raise UnsuitableError

    def working(r: Rounding) -> float:
        none = r(math.exp(-mean))
        return 1 - r(sum(r(none * mean**k / math.factorial(k)) for k in range(least)))

    terms = " + ".join(number(_poisson(k, mean), 4) for k in range(least))
    return Question(
        text=_(
            "A town has {yearly} serious fires a year on average. Suppose that they come one at a "
            "time, independently, at the same rate all year. What is the probability of at least "
            "{least} in the next {months} months?"
        ).format(yearly=yearly, least=least, months=months),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=working,
        slips=[
            Slip(
                "mean not scaled",
                1 - _fewer_than(least, yearly),
                _("That is for a whole year. A shorter time has a smaller mean."),
            ),
            Slip(
                "no tail",
                _poisson(least, mean),
                _("That is the chance of exactly that many. More will do as well."),
            ),
            Slip(
                "count left out",
                1 - _fewer_than(least + 1, mean),
                _("That is the chance of more than that many. “At least” includes the number."),
            ),
        ],
        hint=_("Find the mean for those months. Then add up the chances of too few fires."),
        solution=_(
            "The count is Poisson, with λ = {mean}. Take away from 1 the chances of 0 to {most} "
            "fires:\n{sum}."
        ).format(
            mean=f"{yearly} × {frac(months, 12)} = {_written(mean)}",
            most=least - 1,
            sum=f"1 − ({terms}) {result(answer, 3)}",
        ),
    )


@exercise("18.5", story=["team", "quiz", "calls", "flu"], size=range(8, 15))
def which_model(story: str = "flu", size: int = 9) -> Question:
    answer, text, reason = {
        "team": (
            "hypergeometric",
            _(
                "In a class of 24, there are 6 who wear glasses. A team of {size} is drawn by lot. "
                "You count its members who wear glasses."
            ),
            _("The team is a large part of a known class, and nobody can be drawn twice."),
        ),
        "quiz": (
            "binomial",
            _(
                "A quiz has {size} questions, each with 3 answers of which one is right. You pick "
                "every answer at random, and count those that you get right."
            ),
            _("The guesses are independent trials with the same chance, which is not small."),
        ),
        "calls": (
            "Poisson",
            _(
                "A bank has a great many customers. Each seldom loses a bank card, and does so "
                "independently of the others, at a steady rate. On average {size} cards are lost "
                "a day. You count tomorrow's."
            ),
            _("There are many independent, small chances, and you know only the mean."),
        ),
        "flu": (
            "none",
            _(
                "In a large school, each pupil seldom catches flu, which passes from one to "
                "another. On average {size} pupils catch it in a winter week. You count next "
                "week's cases."
            ),
            _("One case brings others, so the counts vary more than a Poisson count does."),
        ),
    }[story]
    choices = {
        "hypergeometric": _("The hypergeometric distribution"),
        "binomial": _("The binomial distribution"),
        "Poisson": _("The Poisson distribution"),
        "none": _("None of the three"),
    }
    objections = {
        "hypergeometric": _(
            "That needs a random draw, without replacement, from a group with a known number of "
            "successes in it."
        ),
        "binomial": _("Two outcomes are not enough. You need independent trials, and n and p."),
        "Poisson": _("A mean is not enough. The successes must be rare and independent."),
        "none": _("One of the three does fit. Go through their conditions again."),
    }
    return Question(
        text=_("{story} With these figures alone, which distribution should you use?").format(
            story=text.format(size=size)
        ),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[Slip(f"{key} chosen", key, why) for key, why in objections.items() if key != answer],
        hint=_("Does one success change the chance of another? Is a success rare?"),
        solution=f"{choices[answer]}.\n{reason}",
    )


@exercise("18.6", needs_computer=True, mean=[1, 2, 3], above=[4, 5], nights=range(20, 121, 10))
def the_busiest_night(mean: int = 2, above: int = 5, nights: int = 90) -> Question:
    least = mean + above
    quiet = _fewer_than(least, mean)
    answer = 1 - quiet**nights
    if answer > 0.9:
        raise UnsuitableError
    return Question(
        text=_(
            "Challenge. The number of prizes that a casino pays in a night is Poisson with mean "
            "{mean}, independently of other nights. The manager will suspect a fraud if any night "
            "brings {least} or more. With no fraud, what is the probability that this happens at "
            "least once in {nights} nights? A power magnifies rounding, so keep at least six "
            "significant digits in each step."
        ).format(mean=mean, least=least, nights=nights),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: 1 - r(r(quiet, 6) ** nights, 6),
        slips=[
            Slip("one night", 1 - quiet, _("That is for one night. Each is another chance.")),
            Slip(
                "chances added",
                nights * (1 - quiet),
                _("That is the expected number of such nights. There may be several."),
            ),
            Slip(
                "no tail",
                1 - (1 - _poisson(least, mean)) ** nights,
                _("That counts only the nights with exactly that many. Add those with more."),
            ),
            Slip(
                "count left out",
                1 - _fewer_than(least + 1, mean) ** nights,
                _("That leaves out the nights with exactly that many. They count too."),
            ),
        ],
        hint=_("Find the chance that one night raises no suspicion, then that none does."),
        solution=_(
            "One night stays under {least} with probability {quiet}. With the lesson's function:\n"
            "{code}\nThis gives {answer}."
        ).format(
            least=least,
            quiet=decimal(quiet, 6),
            code=code(f"q = sum(poisson(k, {mean}) for k in range({least}))", f"1 - q**{nights}"),
            answer=decimal(answer),
        ),
    )
