"""A plain, slow calculator: it plays every order of a small shoe through the real Round.

It shares no code with blackjack.exact. A world is one way the cards can have come so far, and
the player chooses among actions without knowing which world it is, since the hole card is hidden.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import blackjack as bj


class RanOut(Exception):
    pass


@dataclass(frozen=True, eq=False)
class World:
    cards: tuple
    actions: tuple
    chance: Fraction
    game: bj.Round


class Enumerator:
    def __init__(self, shoe, rules):
        self.shoe, self.rules = shoe, rules
        # No round is changed once it is made, so each is played only once.
        self.holding, self.step, self.values = map(cache, (self.holding, self.step, self.values))
        self.left = cache(shoe.without)

    def worlds(self, cards, actions=(), chance=Fraction(1)):
        """Replay the actions, trying each card left whenever the round asks for one more."""
        try:
            game = bj.Round([1], self.rules, cards=cards)
            for action in actions:
                game.play(action)
        except bj.ShoeError:
            left = self.left(tuple(sorted(cards)))
            if not len(left):
                raise RanOut from None
            for card, count in left.counts.items():
                if count:
                    yield from self.worlds((*cards, card), actions, chance * count / len(left))
        else:
            yield World(cards, actions, chance, game)

    def step(self, world, action):
        return list(self.worlds(world.cards, (*world.actions, action), world.chance))

    def after(self, worlds, action):
        return [new for old in worlds for new in self.step(old, action)]

    def total(self, worlds, choices, score=lambda net: net):
        """The sum of chance times score. At each turn the best of `choices(game)` is taken."""
        result, by_view = Fraction(0), defaultdict(list)
        for world in worlds:
            if world.game.is_over:
                result += world.chance * score(world.game.net[0])
            else:
                by_view[repr(world.game), str(world.game.stakes)].append(world)
        for alike in by_view.values():
            options = choices(alike[0].game)
            result += max(self.total(self.after(alike, a), choices, score) for a in options)
        return result

    def holding(self, hand, upcard):
        """The worlds that no peek has ended, in which the player holds this unsplit hand."""
        if not self.rules.hole_card:
            return list(self.worlds((hand[0], upcard, *hand[1:]), ("hit",) * (len(hand) - 2)))
        found = []
        for hole in bj.RANKS:
            cards = (hand[0], upcard, hand[1], hole, *hand[2:])
            count = self.shoe.without([*hand, upcard])[hole]
            if count and not bj.Hand([upcard, hole]).is_blackjack:
                found += self.worlds(cards, ("hit",) * (len(hand) - 2), Fraction(count))
        return found

    def values(self, hand, upcard, actions):
        """The expected value of each of the actions that is legal."""
        worlds = self.holding(tuple(hand), upcard)
        if not worlds:
            return {}
        whole = sum(world.chance for world in worlds)
        if worlds[0].game.is_over:
            return {"stand": self.total(worlds, None) / whole}
        legal = [action for action in worlds[0].game.legal_actions if action in actions]
        return {action: self.action_total(worlds, action) / whole for action in legal}

    def action_total(self, worlds, action):
        after = self.after(worlds, action)
        if action != "split":
            return self.total(after, lambda game: game.legal_actions)
        limits = range(2, self.rules.max_hands + 1)
        return max(self.total(after, self.split_policy(limit)) for limit in limits)

    def split_policy(self, limit):
        def choices(game):
            if "split" in game.legal_actions and len(game.hands[0]) < limit:
                return ["split"]
            return self.as_if_unsplit(game)

        return choices

    def as_if_unsplit(self, game):
        actions = tuple(a for a in ("stand", "hit", "double") if a in game.legal_actions)
        if game.active_hand.total == 21 or len(actions) == 1:
            return ["stand"]
        values = self.values(game.active_hand.cards, str(game.dealer), actions)
        return [max(actions, key=values.get)]

    def expected_values(self, hand, upcard):
        return self.values(tuple(hand), upcard, tuple(bj.Action))

    def outcomes(self, hand, upcard, action):
        worlds = self.holding(tuple(hand), upcard)
        whole, after = sum(world.chance for world in worlds), self.after(worlds, action)
        scores = (lambda net: net > 0), (lambda net: net == 0), (lambda net: net < 0)
        return [self.total(after, self.as_if_unsplit, score) / whole for score in scores]

    def house_edge(self, chart=None):
        worlds = list(self.worlds(()))
        if chart is not None:

            def choices(game):
                hands = len(game.hands[0])
                return [chart.action(game.active_hand, game.dealer, self.rules, hands=hands)]

            return -self.total(worlds, choices)
        profit = Fraction(0)
        for world in worlds:
            if world.game.is_over:
                profit += world.chance * world.game.net[0]
            else:
                hand = sorted(world.game.active_hand)
                profit += world.chance * max(self.expected_values(hand, world.cards[1]).values())
        return -profit

    def law(self, choose):
        """The probability of each profit, under a strategy written as a function."""
        law = defaultdict(Fraction)
        for row, chance in self.rounds(choose):
            law[row["profit"]] += chance
        return law

    def rounds(self, choose):
        """Each way that a round can go, as a row of `record`, with its probability."""
        worlds = list(self.worlds(()))
        while worlds:
            game = (world := worlds.pop()).game
            if game.is_over:
                yield self.row(world), world.chance
            else:
                action = choose(game.active_hand, str(game.dealer), game.legal_actions)
                worlds += self.worlds(world.cards, (*world.actions, action), world.chance)

    def row(self, world):
        game, dealer, hands = world.game, world.game.dealer, world.game.hands[0]
        peeked = self.rules.hole_card and dealer.is_blackjack
        live = [not (s.hand.is_bust or s.hand.is_blackjack or s.surrendered) for s in game.spots]
        return {
            "first_card": world.cards[0],
            "second_card": world.cards[2],
            "upcard": world.cards[1],
            "first_action": str(world.actions[0]) if world.actions else "none",
            "hands": len(hands),
            "player_total": hands[0].total,
            "player_card_count": len(hands[0]),
            "dealer_total": dealer.total,
            "dealer_card_count": len(dealer),
            "dealer_blackjack": dealer.is_blackjack,
            "dealer_played_out": any(live) and not peeked,
            "stake": int(sum(game.stakes[0])),
            "profit": game.net[0],
        }

    def can_run_out(self, hand, upcard):
        def explore(world):
            for action in world.game.legal_actions:
                for later in self.after([world], action):
                    explore(later)

        try:
            for world in self.holding(tuple(hand), upcard):
                explore(world)
        except RanOut:
            return True
        return not len(self.shoe.without([*hand, upcard]))
