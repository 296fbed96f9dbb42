"""Let a program learn: play, average, improve. Sutton and Barto call it Monte Carlo control."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from ..exercises.steps.chance import RULES, Scripted, Seeded, could_be_luck, same_tally, tally
from ..exercises.steps.step import Case, Function, Mistake, Step
from ..exercises.steps.values import kind, same
from ..game.hand import Hand
from ..game.round import Round
from ..game.rules import Rules
from ..i18n import N_, _

Situation = tuple[int, bool, int]  # The total, whether it is soft, and the upcard's value.
Decision = tuple[Situation, str]
Memory = dict[Decision, tuple[int, float]]  # How often it was tried, and its mean profit.
Choose = Callable[[Situation], str]
Games = Sequence[Round]

MOVES = "stand", "hit"
# Dealt in turn to the player, the dealer, the player and the dealer, then as they are asked for.
SCRIPTS = [
    "10 7 9 10",
    "10 K 6 7 5",
    "10 7 3 10 5",
    "10 7 3 10 2 K",
    "A 9 2 10 3 J 2",
    "9 A 8 6",
    "A 5 K 9",
    "10 A 6 Q",
    "2 6 3 10 4 5 6 9",
]


@dataclass(frozen=True, repr=False)
class Player:
    """One of the notebook's fixed ways of choosing, under its name there."""

    name: str
    stands_on: int

    def __call__(self, situation: Situation) -> str:
        return "hit" if situation[0] < self.stands_on else "stand"

    def __repr__(self) -> str:
        return self.name


class Coin:
    """Hit, stand, hit, stand: like a coin, it may give another answer when it is asked again."""

    def __init__(self) -> None:
        self._tosses = 0

    def __call__(self, situation: Situation) -> str:
        self._tosses += 1
        return MOVES[self._tosses % 2]

    def __repr__(self) -> str:
        return "hit_and_stand_in_turn"


PLAYERS = Player("like_the_dealer", 17), Player("always_stand", 0)


def situation_of(hand: Hand, upcard: str) -> Situation:
    return hand.total, hand.is_soft, Hand(upcard).total


SITUATION_OF = Step(
    "learner.1",
    """
    def situation_of(hand, upcard):
        return hand.total, hand.is_soft, bj.Hand(upcard).total
    """,
    situation_of,
    lambda: product(
        map(Hand, ["10 6", "A 6", "A 6 9", "A A", "2 3 4"]), ["7", "10", *"KQJA2345689"]
    ),
    [
        Mistake(
            "upcard as text",
            lambda hand, upcard: (hand.total, hand.is_soft, upcard),
            N_("The upcard is still a text. Use its value, so that a king and a 10 are alike."),
        ),
        Mistake(
            "ace as 1",
            lambda hand, upcard: (hand.total, hand.is_soft, Hand(upcard).hard_total),
            N_("The dealer's ace counts 11 here."),
        ),
        Mistake(
            "hard total",
            lambda hand, upcard: (hand.hard_total, hand.is_soft, Hand(upcard).total),
            N_("Use hand.total, in which a soft hand's ace counts 11."),
        ),
        Mistake(
            "any ace",
            lambda hand, upcard: (hand.total, "A" in hand.cards, Hand(upcard).total),
            N_("A hand with an ace is soft only while that ace counts 11. Use hand.is_soft."),
        ),
    ],
    [N_("The upcard alone is a hand too: bj.Hand(upcard) has a total.")],
)


def _facing(game: Round) -> Situation:
    assert game.active_hand is not None
    return situation_of(game.active_hand, game.dealer.cards[0])


def play(game: Round, choose: Choose) -> tuple[list[Decision], float]:
    decisions = []
    while not game.is_over:
        situation = _facing(game)
        decisions.append((situation, choose(situation)))
        game.play(decisions[-1][1])
    return decisions, float(game.net[0])


def _play_keeping(keep: Function, game: Round, choose: Choose) -> tuple[list[Decision], float]:
    decisions, profit = play(game, choose)
    return keep(decisions), profit


def _play_looking_once(game: Round, choose: Choose) -> tuple[list[Decision], float]:
    if game.is_over:
        return play(game, choose)
    first = _facing(game)
    decisions, profit = play(game, lambda situation: choose(first))
    return [(first, move) for _situation, move in decisions], profit


def _play_asking_twice(game: Round, choose: Choose) -> tuple[list[Decision], float]:
    decisions = []
    while not game.is_over:
        decisions.append((_facing(game), choose(_facing(game))))
        game.play(choose(_facing(game)))
    return decisions, float(game.net[0])


PLAY = Step(
    "learner.2",
    """
    def play(game, choose):
        decisions = []
        while not game.is_over:
            upcard = game.dealer.cards[0]
            situation = situation_of(game.active_hand, upcard)
            move = choose(situation)
            decisions.append((situation, move))
            game.play(move)
        return decisions, float(game.net[0])
    """,
    play,
    lambda: [(Scripted(cards), player) for cards in SCRIPTS for player in (*PLAYERS, Coin())],
    [
        Mistake(
            "profit in a list",
            lambda game, choose: (play(game, choose)[0], game.net),
            N_("game.net is a list, with a profit for each seat. Yours is game.net[0]."),
        ),
        Mistake(
            "last decision",
            partial(_play_keeping, lambda decisions: decisions[-1:]),
            N_("Only the last decision is kept. Make the list before the loop, and append in it."),
        ),
        Mistake(
            "hits only",
            partial(_play_keeping, lambda decisions: [d for d in decisions if d[1] == "hit"]),
            N_("Standing is a decision too: write it down."),
        ),
        Mistake(
            "moves only",
            partial(_play_keeping, lambda decisions: [move for _situation, move in decisions]),
            N_("A decision is a pair. Append (situation, move), in its own brackets."),
        ),
        Mistake(
            "looks once",
            _play_looking_once,
            N_("The situation changes with every card. Work it out inside the loop."),
        ),
        Mistake(
            "asks twice",
            _play_asking_twice,
            N_(
                "Call choose once for each decision: later it will toss coins, and change its mind."
            ),
        ),
    ],
    [
        N_("Loop with while not game.is_over. Look, choose, write it down, and only then play."),
        N_("Start with decisions = [], and append (situation, move) each time round the loop."),
    ],
    watch=lambda function, game, choose: function(game, choose),  # The game is meant to change.
    effort=300_000,
)


def average(count: int, mean: float, profit: float) -> tuple[int, float]:
    return count + 1, (count * mean + profit) / (count + 1)


AVERAGE = Step(
    "learner.3",
    """
    def average(count, mean, profit):
        return count + 1, (count * mean + profit) / (count + 1)
    """,
    average,
    lambda: [
        (count, mean, profit)
        for count, mean in [(1, -1), (2, 0.5), (0, 0), (4, -0.25), (99, 1 / 3)]
        for profit in (1, -1, 0)
    ],
    [
        Mistake(
            "halfway",
            lambda count, mean, profit: (count + 1, (mean + profit) / 2),
            N_("The old mean stands for count rounds, and the new profit for only one."),
        ),
        Mistake(
            "old count",
            lambda count, mean, profit: (count + 1, mean + (profit - mean) / max(count, 1)),
            N_("There are count + 1 rounds now: divide by that."),
        ),
        Mistake(
            "mean as total",
            lambda count, mean, profit: (count + 1, (mean + profit) / (count + 1)),
            N_("The old profits add up to count × mean, not to mean."),
        ),
        Mistake(
            "not counted",
            lambda count, mean, profit: (count, average(count, mean, profit)[1]),
            N_("The count goes up by 1 too."),
        ),
    ],
    [N_("What did the old profits add up to? Add the new one, and divide by the new count.")],
)


def _study(note: Function, keep: slice, memory: Memory, games: Games, choose: Choose) -> None:
    for game in games:
        decisions, profit = play(game, choose)
        for decision in decisions[keep]:
            memory[decision] = note(*memory.get(decision, (0, 0)), profit)


def study(memory: Memory, games: Games, choose: Choose) -> None:
    _study(average, slice(None), memory, games, choose)


def memory_after(function: Function, memory: Memory, *others: Any) -> Memory:
    function(memory, *others)
    return memory


def _lessons() -> Iterator[tuple[Memory, Games]]:
    """A memory, and some rounds to add to it."""
    lost, won = "10 7 3 10 5", "10 7 3 9 8 10"
    evenings = [[cards] for cards in SCRIPTS] + [[lost, lost], [won, lost, lost, lost], SCRIPTS * 2]
    for scripts, is_new in product(evenings, [True, False]):
        memory: Memory = {} if is_new else {((13, False, 7), "stand"): (2, -1)}
        yield memory, [Scripted(cards) for cards in scripts]


@dataclass(frozen=True, repr=False)
class Greedy:
    """A way of choosing that reads the memory while it is being filled."""

    memory: Memory

    def __call__(self, situation: Situation) -> str:
        return best_move(self.memory, situation)

    def __repr__(self) -> str:
        return "best_move_in_that_memory"


def _studies() -> Iterator[Case]:
    yield from ((*lesson, player) for lesson in _lessons() for player in PLAYERS)
    yield from ((memory, games, Greedy(memory)) for memory, games in _lessons() if len(games) == 2)


UNCHANGED = Mistake(
    "nothing kept",
    lambda memory, *others: None,
    N_("The memory that you were given has not changed. Write into it: do not make a new one."),
)
STUDY = Step(
    "learner.4",
    """
    def study(memory, games, choose):
        for game in games:
            decisions, profit = play(game, choose)
            for decision in decisions:
                count, mean = memory.get(decision, (0, 0))
                memory[decision] = average(count, mean, profit)
    """,
    study,
    _studies,
    [
        UNCHANGED,
        Mistake(
            "last decision",
            partial(_study, average, slice(-1, None)),
            N_("Only a round's last decision gets its profit. Every decision in it should."),
        ),
        Mistake(
            "forgets",
            partial(_study, lambda count, mean, profit: (1, profit), slice(None)),
            N_("Each round wipes out the earlier ones. Start from what the memory holds."),
        ),
        Mistake(
            "first game",
            lambda memory, games, choose: study(memory, games[:1], choose),
            N_("Only the first round is studied. Is there a return inside your loop?"),
        ),
        Mistake(
            "noted late",
            lambda memory, games, choose: study(memory, games, deepcopy(choose)),
            N_("Note each round before you play the next: choose may be reading the memory."),
        ),
    ],
    [
        N_("One loop inside another: over the games, then over the decisions of each."),
        N_("memory.get(decision, (0, 0)) gives a count and a mean, even for a new decision."),
    ],
    watch=memory_after,
)


def _best(column: int, unseen: float, ties: str, memory: Memory, situation: Situation) -> str:
    stand, hit = (memory.get((situation, move), (0, unseen))[column] for move in MOVES)
    return ties if hit == stand else "hit" if hit > stand else "stand"


def best_move(memory: Memory, situation: Situation) -> str:
    return _best(1, 0, "stand", memory, situation)


def _choices() -> Iterator[Case]:
    here = 13, False, 7
    notes = [(1, -1), (4, 0.5), (9, -0.2), None]
    for pair in product(notes, repeat=2):
        yield {(here, move): note for move, note in zip(MOVES, pair, strict=True) if note}, here
    yield {(here, "hit"): (1, 1)}, (13, True, 7)


BEST_MOVE = Step(
    "learner.5",
    """
    def best_move(memory, situation):
        stand = memory.get((situation, "stand"), (0, 0))[1]
        hit = memory.get((situation, "hit"), (0, 0))[1]
        return "hit" if hit > stand else "stand"
    """,
    best_move,
    _choices,
    [
        Mistake(
            "counts",
            partial(_best, 0, 0, "stand"),
            N_("You compare the counts, or whole pairs. Compare the means, which come second."),
        ),
        Mistake("ties", partial(_best, 1, 0, "hit"), N_("When the two means are equal, stand.")),
        Mistake(
            "untried",
            partial(_best, 1, -9, "stand"),
            N_("A move that was never tried counts as 0, which beats a negative mean."),
        ),
    ],
    [N_('memory.get((situation, "hit"), (0, 0))[1] is the mean for hitting.')],
)


def _edge(rules: Rules, strategy: Function | None = None) -> float:
    from ..exact.calculators import house_edge  # Late: it loads NumPy and pandas.

    return float(house_edge(rules, strategy=strategy))


def price(memory: Memory, rules: Rules = RULES) -> float:
    def strategy(hand: Hand, upcard: str, actions: object) -> str:
        return best_move(memory, situation_of(hand, upcard))

    return _edge(rules, strategy)


PRICE = Step(
    "learner.6",
    """
    def price(memory):
        def strategy(hand, upcard, actions):
            return best_move(memory, situation_of(hand, upcard))

        return bj.house_edge(RULES, strategy=strategy)
    """,
    price,
    lambda: [({},), ({((11, False, 10), "hit"): (1, 1)},), ({((17, True, 11), "stand"): (1, -1)},)],
    [
        Mistake(
            "six decks",
            partial(price, rules=Rules()),
            N_("That is the price with six decks. Give house_edge the learner's RULES."),
        ),
        Mistake(
            "no strategy",
            lambda memory: _edge(RULES),
            N_("That is the price of perfect play. Give house_edge your function, as strategy=."),
        ),
        Mistake(
            "memory unread",
            lambda memory: price({}),
            N_("Your strategy always stands. Ask best_move about situation_of(hand, upcard)."),
        ),
        Mistake(
            "sign",
            lambda memory: -price(memory),
            N_("Return the house's edge as it comes: it is positive when the player loses."),
        ),
    ],
    [
        N_("Define strategy(hand, upcard, actions) inside price, where it can see memory."),
        N_("Pass the function itself, with no brackets after it: strategy=strategy."),
    ],
    effort=50_000_000,
)


def learn_greedily(memory: Memory, games: Games) -> None:
    study(memory, games, partial(best_move, memory))


FROZEN = N_("The moves come from the memory as it was at the start. Read the one being filled.")
LEARN_GREEDILY = Step(
    "learner.7",
    """
    def learn_greedily(memory, games):
        def choose(situation):
            return best_move(memory, situation)

        study(memory, games, choose)
    """,
    learn_greedily,
    _lessons,
    [
        UNCHANGED,
        Mistake(
            "frozen",
            lambda memory, games: study(memory, games, partial(best_move, dict(memory))),
            FROZEN,
        ),
    ],
    [N_("study does the work. Give it a choose(situation) of your own, defined inside this one.")],
    watch=memory_after,
)


def explore(memory: Memory, situation: Situation, epsilon: float, rng: random.Random) -> str:
    return rng.choice(MOVES) if rng.random() < epsilon else best_move(memory, situation)


def _other_move(memory: Memory, situation: Situation, epsilon: float, rng: random.Random) -> str:
    return MOVES[(best_move(memory, situation) == "hit") != (rng.random() < epsilon)]


OWN_CHANCE = N_("Draw from rng, not from random, so that the same seed gives the same run.")
EXPLORE = Step(
    "learner.8",
    """
    def explore(memory, situation, epsilon, rng):
        if rng.random() < epsilon:
            return rng.choice(MOVES)
        return best_move(memory, situation)
    """,
    explore,
    lambda: [
        ({((13, False, 7), move): (1, 1)}, (13, False, 7), epsilon, Seeded())
        # Small chances too, where a draw from a few whole numbers is far out.
        for epsilon, move in [*product((0, 0.4, 1), MOVES), (0.05, "stand"), (0.01, "stand")]
    ],
    [
        Mistake(
            "backwards",
            lambda memory, situation, epsilon, rng: explore(memory, situation, 1 - epsilon, rng),
            N_("It is the wrong way round: epsilon is the chance of tossing the coin."),
        ),
        Mistake(
            "other move",
            _other_move,
            N_("To explore is to toss a coin between both moves, not to take the other one."),
        ),
        Mistake(
            "never explores",
            lambda memory, situation, epsilon, rng: best_move(memory, situation),
            N_("It never explores. Use epsilon, and the rng that you are given."),
        ),
        Mistake(
            "own chance",
            lambda memory, situation, epsilon, rng: explore(
                memory, situation, epsilon, random.SystemRandom()
            ),
            OWN_CHANCE,
        ),
    ],
    [N_("rng.random() < epsilon is true with probability epsilon.")],
    agree=same_tally,
    watch=tally,
    if_wrong=N_(
        "Luck moves these shares a little, but not so far apart. With probability epsilon exactly, "
        "toss a fair coin. Otherwise take the best move."
    ),
)

MANY = 600


def learn(memory: Memory, games: Games, epsilon: float, rng: random.Random) -> None:
    study(memory, games, lambda situation: explore(memory, situation, epsilon, rng))


def _long_evening() -> Case:
    """One round, many times. It is always lost, and hitting always looks best, five times over.

    So the counts tell how often it explored, and whether it drew afresh for each decision.
    """
    notes = {"stand": (1, -1), "hit": (1, 0)}
    memory = {((total, False, 7), move): notes[move] for total in range(4, 13, 2) for move in MOVES}
    return memory, [Scripted("2 7 2 10 2 2 2 2") for _game in range(MANY)], 0.6, Seeded()


def _if_repeatable(function: Function, memory: Memory, games: Games, *chance: Any) -> object:
    """The memory after a run, provided that its chance comes from the generator alone."""
    if len(games) == MANY:
        sample: Case = memory, games[:40], *chance
        one, other = deepcopy(sample), deepcopy(sample)
        is_alike = same(memory_after(function, *one), memory_after(function, *other))
        explored = any(one[0].get(key) != memory[key] for key in memory if key[1] == "stand")
        if not is_alike or (explored and one[-1].getstate() == Seeded().getstate()):
            return {_("its luck is not from rng"): True}
    return memory_after(function, memory, games, *chance)


def _same_but_for_luck(given: Memory, right: Memory) -> bool:
    """After the long evening, only the number of tries of each move is left to chance."""
    first = [((4, False, 7), move) for move in MOVES]
    if given.keys() != right.keys() or sum(right.get(key, (0, 0))[0] for key in first) < MANY:
        return same(given, right)
    if any(kind(note) != "a tuple" or len(note) != 2 for note in given.values()):
        return False
    return sum(given[key][0] - right[key][0] for key in first) == 0 and all(
        could_be_luck(given[key][0], count, MANY + 1)
        and math.isclose(given[key][0] * (given[key][1] + 1), count * (mean + 1), abs_tol=1e-6)
        for key, (count, mean) in right.items()
    )


LEARN = Step(
    "learner.9",
    """
    def learn(memory, games, epsilon, rng):
        def choose(situation):
            return explore(memory, situation, epsilon, rng)

        study(memory, games, choose)
    """,
    learn,
    lambda: [
        *((*lesson, 0, Seeded()) for lesson in _lessons()),
        _long_evening(),
    ],
    [
        UNCHANGED,
        Mistake(
            "never explores",
            lambda memory, games, epsilon, rng: learn_greedily(memory, games),
            N_("It never explores. Use epsilon, and the rng that you are given."),
        ),
        Mistake(
            "frozen",
            lambda memory, games, *chance: study(
                memory, games, partial(lambda old, here: explore(old, here, *chance), dict(memory))
            ),
            FROZEN,
        ),
        Mistake(
            "own chance",
            lambda memory, games, epsilon, rng: learn(memory, games, epsilon, random.Random()),
            OWN_CHANCE,
        ),
    ],
    [N_("Copy learn_greedily, and let explore choose in place of best_move.")],
    agree=_same_but_for_luck,
    watch=_if_repeatable,
    if_wrong=N_(
        "Each decision needs its own draw, which explores with probability epsilon exactly."
    ),
)

STEPS = [SITUATION_OF, PLAY, AVERAGE, STUDY, BEST_MOVE, PRICE, LEARN_GREEDILY, EXPLORE, LEARN]
