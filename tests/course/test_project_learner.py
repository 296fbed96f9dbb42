"""The learner's steps: the mathematics by another road, the usual mistakes, and chance."""

import random
from functools import cache

import pytest
from sampling import more
from solving import attempt

import blackjack as bj
from blackjack.course import project_learner as learner
from blackjack.exercises.steps.chance import RULES, Scripted
from blackjack.exercises.steps.step import find_step

VALUES = [*range(2, 12), 10, 10, 10]
HERE = 13, False, 7


def plus(total, soft, card):
    total, aces = total + card, soft + (card == 11)
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, bool(aces)


def plain_edge(pick):
    """The house edge by recursion on totals. `pick(situation, stand, hit)` gives a hand's worth."""

    @cache
    def against(mine, total, soft):
        if total >= 17:
            return 1 if total > 21 else (mine > total) - (mine < total)
        return sum(against(mine, *plus(total, soft, card)) for card in VALUES) / 13

    @cache
    def worth(total, soft, up):
        if total > 21:
            return -1
        dealt = [plus(up, up == 11, hole) for hole in VALUES if up + hole != 21]
        stand = sum(against(total, *dealer) for dealer in dealt) / len(dealt)
        if total == 21:
            return stand
        hit = sum(worth(*plus(total, soft, card), up) for card in VALUES) / 13
        return pick((total, soft, up), stand, hit)

    def deal(first, second, up):
        blackjack = VALUES.count(21 - up) / 13
        if first + second == 21:
            return 1.5 * (1 - blackjack)
        return (1 - blackjack) * worth(*plus(first, first == 11, second), up) - blackjack

    return -sum(deal(a, b, up) for a in VALUES for b in VALUES for up in VALUES) / 13**3


def plain_price(memory):
    return plain_edge(lambda s, stand, hit: hit if learner.best_move(memory, s) == "hit" else stand)


def trained(epsilon, rounds, seed):
    rng, memory = random.Random(seed), {}
    cards = [*bj.RANKS, "J", "Q", "K"]
    games = (bj.Round(1, RULES, cards=lambda: rng.choice(cards)) for _round in range(rounds))
    learner.learn(memory, games, epsilon, rng)
    return memory


def plainly_trained(epsilon, rounds, seed):
    """The same learner on bare totals, which is many times quicker than with a Round."""
    rng, memory = random.Random(seed), {}
    for _round in range(rounds):
        first, second, up, hole = rng.choices(VALUES, k=4)
        if 21 in (first + second, up + hole):
            continue
        mine, dealer = plus(first, first == 11, second), plus(up, up == 11, hole)
        decisions, move = [], "hit"
        while move == "hit" and mine[0] < 21:
            move = learner.explore(memory, (*mine, up), epsilon, rng)
            decisions.append(((*mine, up), move))
            mine = plus(*mine, rng.choice(VALUES)) if move == "hit" else mine
        while dealer[0] < 17:
            dealer = plus(*dealer, rng.choice(VALUES))
        lead = -1 if mine[0] > 21 else 1 if dealer[0] > 21 else mine[0] - dealer[0]
        for decision in decisions:
            memory[decision] = learner.average(
                *memory.get(decision, (0, 0)), (lead > 0) - (lead < 0)
            )
    return memory


def test_a_price_agrees_with_a_plain_recursion():
    memory = trained(0.5, 1000, seed=1)
    assert learner.price(memory) == pytest.approx(plain_price(memory), abs=1e-12)


def test_the_perfect_memory_is_the_best_hitting_and_standing():
    hands = {(h.total, h.is_soft): h for a in bj.RANKS for h in map(bj.Hand(a).plus, bj.RANKS)}
    perfect = {
        (learner.situation_of(hand, up), move): (1, value)
        for hand in hands.values()
        for up in bj.RANKS
        if hand.total < 21
        for move, value in bj.expected_values(hand, up, RULES)[["stand", "hit"]].items()
    }
    assert len(perfect) == 2 * 260
    assert learner.best_move(perfect, HERE) == "hit"
    assert learner.price(perfect) == pytest.approx(plain_edge(lambda s, *both: max(both)))
    assert 0.055 < bj.house_edge(RULES, strategy=bj.Strategy.copy_the_dealer()) < 0.06


def test_the_coin_makes_hitting_look_worse_than_it_is():
    def moves(epsilon):
        chosen = {}

        def pick(situation, stand, hit):
            chosen[situation] = "hit" if hit > stand else "stand"
            return (1 - epsilon) * max(stand, hit) + epsilon * (stand + hit) / 2

        plain_edge(pick)
        return chosen

    assert {move for _situation, move in moves(0.3).items() - moves(0).items()} == {"stand"}


def test_the_rounds_worked_by_hand():
    memory, games = {}, [Scripted("10 7 3 10 5"), Scripted("10 7 3 10 K")]
    learner.study(memory, games, learner.PLAYERS[0])
    assert memory == {(HERE, "hit"): (2, 0), ((18, False, 7), "stand"): (1, 1)}


def test_a_greedy_learner_never_hits_again_after_one_lucky_stand():
    lost, won = "10 7 3 10 K", "10 7 3 9 K"
    memory = {}
    learner.learn_greedily(memory, [Scripted(cards) for cards in [lost, lost, won, *[lost] * 200]])
    assert memory == {(HERE, "stand"): (202, pytest.approx(-200 / 202)), (HERE, "hit"): (1, -1)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("epsilon", "rounds", "low", "high"),
    [
        (0, 30_000, 0.1, 0.15),
        (0.05, 30_000, 0.06, 0.09),
        (0.3, 30_000, 0.04, 0.06),
        (1, 30_000, 0.06, 0.09),
        more(0.3, 300_000, 0.025, 0.035),
        more(0, 300_000, 0.1, 0.15),
    ],
)
def test_where_the_notebook_says_that_runs_end(epsilon, rounds, low, high):
    assert low < plain_price(plainly_trained(epsilon, rounds, seed=1)) < high


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "verdict", "old", "new"),
    [
        (1, "upcard as text", "bj.Hand(upcard).total", "upcard"),
        (1, "ace as 1", "(upcard).total", "(upcard).hard_total"),
        (1, "hard total", "hand.total", "hand.hard_total"),
        (1, "any ace", "hand.is_soft", '"A" in hand'),
        (1, "error", "bj.Hand(upcard).total", 'int({"A": 11, "K": 10}.get(upcard, upcard))'),
        (2, "profit in a list", "float(game.net[0])", "game.net"),
        (
            2,
            "last decision",
            "decisions.append((situation, move))",
            "decisions = [(situation, move)]",
        ),
        (2, "hits only", "decisions.append", 'if move == "hit": decisions.append'),
        (2, "moves only", "(situation, move)", "move"),
        (2, "looks once", "situation = ", "situation = decisions[0][0] if decisions else "),
        (2, "asks twice", "play(move)", "play(choose(situation))"),
        (2, "too slow", "game.play(move)", ""),
        (3, "halfway", "(count * mean + profit) / (count + 1)", "(mean + profit) / 2"),
        (3, "old count", "(count * mean + profit) / (count + 1)", "mean + (profit - mean) / count"),
        (3, "mean as total", "count * ", ""),
        (3, "not counted", "count + 1,", "count,"),
        (4, "nothing kept", "    for game", "    memory = {}\n    for game"),
        (4, "last decision", "in decisions", "in decisions[-1:]"),
        (4, "forgets", "memory.get(decision, (0, 0))", "0, 0"),
        (4, "first game", "mean, profit)", "mean, profit)\n        return"),
        (
            4,
            "noted late",
            "game in games:\n        decisions, profit = play(game, choose)",
            "decisions, profit in [play(game, choose) for game in games]:",
        ),
        (5, "counts", "[1]", "[0]"),
        (5, "counts", "[1]", ""),
        (5, "ties", ">", ">="),
        (5, "untried", "(0, 0)", "(0, -math.inf)"),
        (6, "six decks", "RULES, ", ""),
        (6, "no strategy", ", strategy=strategy", ""),
        (6, "memory unread", "situation_of(hand, upcard)", "(hand, upcard)"),
        (6, "sign", "bj.house", "-bj.house"),
        (7, "nothing kept", "study(memory", "study({}"),
        (7, "frozen", "choose(situation)", "choose(situation, memory=dict(memory))"),
        (8, "backwards", "<", ">"),
        (8, "other move", "rng.choice(MOVES)", 'MOVES[best_move(memory, situation) == "stand"]'),
        (8, "never explores", "return rng", "rng"),
        (8, "own chance", "rng.choice", "random.choice"),
        (8, "own chance", "rng.", "random."),
        (8, "type", "rng.choice(MOVES)", "rng.choices(MOVES)"),
        (8, "wrong", "rng.random() < epsilon", "rng.randint(0, 10) < 10 * epsilon"),
        (8, "never explores", "rng.random() < epsilon", "rng.randint(1, 10) <= 10 * epsilon"),
        (9, "wrong", "situation, epsilon", "situation, epsilon / 2"),
        (9, "own chance", "situation, epsilon, rng", "situation, epsilon, random"),
        (9, "nothing kept", "study(memory", "study({}"),
        (9, "never explores", "situation, epsilon", "situation, 0"),
        (9, "frozen", "choose(situation)", "choose(situation, memory=dict(memory))"),
    ],
)
def test_a_usual_mistake_is_named(step, verdict, old, new):
    number = f"learner.{step}"
    assert attempt(number, find_step(number).code.replace(old, new)).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize("batches", ["[games]", "[[game] for game in games]"])
def test_one_toss_for_many_decisions_fails(batches):
    code = f"""def learn(memory, games, epsilon, rng):
    for batch in {batches}:
        toss = rng.random() < epsilon
        study(memory, batch, lambda situation: explore(memory, situation, toss, rng))"""
    assert attempt("learner.9", code).verdict in ("wrong", "never explores")


WAYS_TO_EXPLORE = [
    "best if rng.random() >= epsilon else rng.choice(MOVES)",
    "best if rng.random() < 1 - epsilon else MOVES[rng.randint(0, 1)]",
    "rng.choices([best, 'hit', 'stand'], [1 - epsilon, epsilon / 2, epsilon / 2])[0]",
    "MOVES[best == 'stand'] if rng.uniform(0, 2) < epsilon else best",
    "bj.Action([best, rng.choice(MOVES)][rng.random() < epsilon])",
]


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS_TO_EXPLORE)
def test_any_right_way_to_explore_passes(way):
    explore = "def explore(memory, situation, epsilon, rng):\n"
    explore += f"    best = best_move(memory, situation)\n    return {way}"
    assert attempt("learner.8", explore).verdict == "right"
    if way in WAYS_TO_EXPLORE[-2:]:
        assert attempt("learner.9", f"{explore}\n{learner.LEARN.code}").verdict == "right"


@pytest.mark.parametrize("upcard", [*bj.RANKS, "J", "Q", "K"])
def test_a_table_of_upcards_with_one_wrong_entry_does_not_pass(upcard):
    code = f"""def situation_of(hand, upcard):
        return hand.total, hand.is_soft, bj.Hand(upcard).total + (upcard == {upcard!r})"""
    assert not attempt("learner.1", code)
