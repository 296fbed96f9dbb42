"""The simulator against the real Table, round for round on the same cards."""

import math
import random
from collections import defaultdict, deque
from functools import cache

import numpy as np
import pytest
from random_games import random_chart, random_rules
from sampling import more, seeds

import blackjack as bj
from blackjack.exact.hands import CARDS
from blackjack.game.cards import rank
from blackjack.simulation import shoes as shoes_module
from blackjack.simulation.shoes import EndlessShoes, Shoes
from blackjack.strategy.rows import ROWS


@pytest.fixture
def dealt(monkeypatch):
    """Watches `simulate` deal: for each batch, the cards that each shoe gave."""
    batches = defaultdict(lambda: defaultdict(list))
    for kind in Shoes, EndlessShoes:

        def watched(shoes, which, draw=kind.draw):
            cards = draw(shoes, which)
            finite = isinstance(shoes, Shoes)
            numbers = shoes.top % shoes.count if finite else np.arange(shoes.count)
            for number, card in zip(numbers[which], cards, strict=True):
                batches[shoes][number].append(CARDS[card])
            return cards

        monkeypatch.setattr(kind, "draw", watched)
    return lambda: deque(deque(cards) for batch in batches.values() for cards in batch.values())


class ScriptedTable(bj.Table):
    """Deals the cards of `script`, each of which must really be in its shoe."""

    script = None

    def _next_card(self):
        wanted, drawn = self.script.popleft(), super()._next_card()
        if rank(drawn) != wanted and not self._replacement:
            place = [rank(card) for card in self._shoe].index(wanted)
            self._shoe[place], self._in_play[-1] = drawn, self._shoe[place]
        return wanted


def replay(shoes, rounds, rules, strategy, penetration, shoe=None, tags=bj.HI_LO):
    """The rounds, first actions, true counts and emptied shoes of a Table dealing these shoes."""
    table = ScriptedTable(rules, seed=0, penetration=penetration, shoe=shoe)
    shoe = shoe or bj.Shoe.full(rules.decks)
    games, actions, counts, emptied = [], [], [], 0
    for _ in range(rounds):
        if shoe.replacement or table.script is None or table.needs_shuffle:
            assert not table.script, "the simulator dealt more of this shoe than the table"
            table.script, seen = shoes.popleft(), []
        running = sum(tags.get(card, 0) for card in seen)
        counts.append(52 * running / (len(shoe) - len(seen)))
        game, taken = table.deal(1), []
        while not game.is_over:
            hand, upcard = game.active_hand, game.dealer.cards[0]
            if isinstance(strategy, bj.Strategy):
                taken.append(strategy.action(hand, upcard, rules, hands=len(game.hands[0])))
            else:
                taken.append(strategy(hand, upcard, game.legal_actions))
            game.play(taken[-1])
        seen += [card for hand in (game.dealer, *game.hands[0]) for card in hand]
        games.append(game)
        actions.append([*taken, "none"][0])
        emptied += len(seen) > len(shoe)
    return games, actions, counts, emptied


def check(dealt, rounds, rules, strategy, penetration, seed=1, **own):
    run = bj.simulate(rounds, rules, strategy, penetration=penetration, seed=seed, **own)
    games, _, counts, emptied = replay(dealt(), rounds, rules, strategy, penetration, **own)
    assert run.net.tolist() == [float(game.net[0]) for game in games]
    assert run.true_count == pytest.approx(counts, abs=1e-10)
    return games, emptied


def whimsical(seed):
    """A function that plays each set of cards in its own way, and otherwise after a split."""

    @cache
    def choose(hand, upcard, actions):
        rng = random.Random(f"{seed} {sorted(hand)} {hand.from_split} {upcard}")
        keen = "split" if "split" in actions else "hit" if hand.total < 16 else None
        return keen if keen in actions and rng.random() < 0.7 else rng.choice(actions)

    return choose


def random_shoe(rng):
    """A small shoe of a few ranks, which no round can empty."""
    counts = {card: rng.randint(1, 12) for card in rng.sample(bj.RANKS, rng.randint(1, 5))}
    counts[rng.choice(["8", "9", "10"])] = 20
    return bj.Shoe(counts, replacement=rng.random() < 0.25)


def chart_of(cell):
    return bj.Strategy(dict.fromkeys(bj.RANKS, {row: cell(row) for row in ROWS}))


@pytest.mark.slow
@seeds(12, 24)
def test_random_rules_and_charts(dealt, seed):
    rng = random.Random(seed)
    rules = random_rules(rng, decks=rng.choice([1, 1, 2, 6, 8, math.inf]))
    penetration = [0, 0.25, 0.75, 0.95, 1, rng.random()][seed % 6]
    check(dealt, 400, rules, random_chart(rng), penetration, seed)


@pytest.mark.parametrize(
    "seed", [0, pytest.param(5, marks=pytest.mark.slow), *map(more, [1, 2, 3, 4, 6, 7])]
)
def test_a_function_sees_the_very_cards(dealt, seed):
    rng = random.Random(seed)
    rules = random_rules(rng, max_hands=4 - seed % 3, hole_card=bool(seed % 2))
    shoe = bj.Shoe({"A": 20, "2": 20, "3": 10, "6": 10, "10": 15}) if seed < 4 else None
    games, _ = check(dealt, 600, rules, whimsical(seed), 0.8, seed, shoe=shoe)
    assert any(len(hand) > 2 and hand.from_split for game in games for hand in game.hands[0])


@pytest.mark.parametrize("seed", range(12))
def test_small_shoes_and_any_tags(dealt, seed):
    rng = random.Random(seed)
    shoe, scale = random_shoe(rng), [1, 0.1, 9000][seed % 3]
    tags = {card: scale * rng.randint(-2, 3) for card in rng.sample(bj.RANKS, 8)}
    penetration = [1, 0.6, 1, 0][seed % 4]
    check(dealt, 150, random_rules(rng), random_chart(rng), penetration, shoe=shoe, tags=tags)


@pytest.mark.parametrize("card", bj.RANKS)
def test_a_shoe_of_one_rank(dealt, card):
    rules = bj.Rules(max_hands=4, resplit_aces=True, hit_split_aces=True, hole_card=False)
    greedy = chart_of(lambda row: "P" if row.startswith("pair") else "H")
    shoe = bj.Shoe({card: 150 // bj.Hand(card).hard_total + 1})
    check(dealt, 8, rules, greedy, 1, shoe=shoe)


@pytest.mark.parametrize("seed", range(6))
def test_a_record_is_what_the_table_shows(dealt, seed):
    rng = random.Random(seed)
    rules = random_rules(rng, hole_card=bool(seed % 2), late_surrender=True, max_hands=4)
    shoe = bj.Shoe({"A": 20, "3": 20, "8": 10, "10": 30}, replacement=seed > 3)
    chart = random_chart(rng)
    rows = bj.record(300, rules, chart, shoe=shoe, seed=seed).to_dict("records")
    shoes = dealt()
    starts = [list(cards)[:3] for cards in shoes]
    games, actions, _, _ = replay(shoes, 300, rules, chart, 0, shoe)
    for row, game, action, start in zip(rows, games, actions, starts[:300], strict=True):
        live = any(not (hand.is_bust or hand.is_blackjack) for hand in game.hands[0])
        assert row == {
            "first_card": start[0],
            "second_card": start[2],
            "upcard": start[1],
            "first_action": action,
            "hands": len(game.hands[0]),
            "player_total": game.hands[0][0].total,
            "dealer_total": game.dealer.total,
            "dealer_blackjack": game.dealer.is_blackjack,
            "dealer_played_out": live and action not in ("none", "surrender"),
            "stake": sum(game.stakes[0]),
            "profit": float(game.net[0]),
            "player_card_count": len(game.hands[0][0]),
            "dealer_card_count": len(game.dealer),
            "true_count": 0,
        }


@pytest.mark.parametrize("penetration", [0.75, 1])
def test_one_deck_that_empties_in_a_round(dealt, penetration):
    greedy = chart_of(lambda row: "P" if row.startswith("pair") else "H")
    _, emptied = check(dealt, 1500, bj.Rules(decks=1, max_hands=4), greedy, penetration)
    assert emptied


def test_four_hands_resplit_aces_and_doubles_after_splits(dealt):
    rules = bj.Rules(decks=math.inf, max_hands=4, resplit_aces=True, blackjack_pays="7:3")
    chart = chart_of(lambda row: "P" if row.startswith("pair") else "Ds")
    games, _ = check(dealt, 3000, rules, chart, 0)
    assert any(len(game.hands[0]) > 2 and game.hands[0][0].cards[0] == "A" for game in games)
    assert any(game.stakes == [[2, 2, 2, 2]] for game in games)


@pytest.mark.parametrize("penetration", [0, 0.5, 1])
def test_batches_join_whole_shoes_in_order(dealt, monkeypatch, penetration):
    monkeypatch.setattr(shoes_module, "MAX_SHOES", 7)
    rules = bj.Rules(decks=1)
    check(dealt, 300, rules, bj.Strategy.copy_the_dealer(), penetration)


@pytest.mark.parametrize("rounds", [1, 2, 10])
def test_a_run_shorter_than_a_shoe(dealt, rounds):
    check(dealt, rounds, bj.Rules(), bj.Strategy.never_bust(), 0.75)
