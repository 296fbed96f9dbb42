"""Times questions of the kind that players ask, for six decks, on one thread.

Run it with `python benchmarks/questions.py`. Basic strategy is worked out beforehand. Each question
gets a new process, so the peak memory is its own. Where there are no processes, call `measure`.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", TQDM_DISABLE="1")

import sys
from time import process_time

import blackjack as bj
from blackjack import distribution, probability

QUESTIONS = {
    "the dealer busts, given a double": lambda: probability(
        lambda dealer_total: dealer_total > 21, given=lambda first_action: first_action == "double"
    ),
    "the dealer's cards, given a 6": lambda: distribution(
        "dealer_card_count", given=lambda upcard: upcard == "6"
    ),
    "the first action, by upcard": lambda: distribution(["first_action", "upcard"]),
    "a win, by the first two cards, with no split": lambda: distribution(
        ["first_card", "second_card", lambda profit: profit > 0], given=lambda hands: hands == 1
    ),
    "a five-card 21": lambda: probability(
        lambda player_total, player_card_count: (player_total, player_card_count) == (21, 5)
    ),
    "the stake": lambda: distribution("stake"),
    "the dealer busts": lambda: probability(lambda dealer_total: dealer_total > 21),
    "a loss, given 20": lambda: probability(
        lambda profit: profit < 0, given=lambda player_total: player_total == 20
    ),
    "the profit, given eights against a ten": lambda: distribution(
        "profit",
        given=lambda first_card, second_card, upcard: (
            (first_card, second_card, upcard) == ("8", "8", "10")
        ),
    ),
    "the upcard, given a loss of five bets": lambda: distribution(
        "upcard", given=lambda profit: profit == -5
    ),
    "both totals and the profit": lambda: distribution(["player_total", "dealer_total", "profit"]),
    "the profit, given three hands": lambda: distribution("profit", given=lambda hands: hands == 3),
    "the dealer's total and cards, and the profit": lambda: distribution(
        ["dealer_total", "dealer_card_count", "profit"]
    ),
    "the dealer's cards and profit, given three hands": lambda: distribution(
        ["dealer_card_count", "profit"], given=lambda hands: hands == 3
    ),
    "the dealer's cards, given three hands, profit 0": lambda: distribution(
        "dealer_card_count", given=lambda hands, profit: (hands, profit) == (3, 0)
    ),
}


def measure(label):
    bj.basic_strategy()
    start = process_time()
    QUESTIONS[label]()
    return f"{label:48}{process_time() - start:6.2f} s"


def with_peak(label):
    import resource

    line, unit = measure(label), 1 if sys.platform == "darwin" else 1024
    return f"{line}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:6.0f} MB"


if __name__ == "__main__":
    from multiprocessing import get_context

    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for line in pool.imap(with_peak, QUESTIONS):
            print(line, flush=True)
