"""Simulated platforms, fair or not. Their dealing shares no code with the product."""

import json
from itertools import groupby
from random import Random

from rummy_referee import advise, arrange

DECK = [rank + suit for suit in "SHDC" for rank in [*"A23456789", "10", *"JQK"]]
HEADER = "deal,player,wild_joker,cards,is_bot"


class Platform:
    """Fair as it stands. A rigged one overrides a step. Every fifth player is a bot."""

    def __init__(self, seed, players=50, seats=2, pack=(2, 2), cut="aside", order=None):
        self.random, self.players, self.seats = Random(seed), players, seats
        self.pack, self.cut, self.order = (DECK + ["JK"] * pack[1]) * pack[0], cut, order

    def shuffled(self):
        return self.random.sample(self.pack, len(self.pack))

    def cut_card(self, stock):
        return self.random.choice(self.pack) if self.cut == "kept" else stock.pop()

    def tamper(self, player, seat, hand, stock, cut_card):
        pass

    def deal(self):
        stock = self.shuffled()
        hands = [[stock.pop(0) for _ in range(13)] for _ in range(self.seats)]
        return hands, self.cut_card(stock), stock

    def table(self):
        hands, cut_card, stock = self.deal()
        players = self.random.sample(range(self.players), self.seats)
        for seat, (player, hand) in enumerate(zip(players, hands, strict=True), start=1):
            self.tamper(player, seat, hand, stock, cut_card)
        return dict(zip(players, hands, strict=True)), cut_card, stock

    def log(self, deals):
        """CSV text."""
        lines = [HEADER]
        for deal in range(deals):
            hands, cut_card, _ = self.table()
            for player, hand in hands.items():
                cards = " ".join(sorted(hand, key=self.order) if self.order else hand)
                lines.append(f"{deal},p{player},{cut_card},{cards},{int(is_bot(player))}")
        return "\n".join(lines) + "\n"

    def replays(self, deals, turns=12):
        """JSON Lines. Even-numbered players follow advice, and the others play at random."""
        return "".join(json.dumps(self.replay(turns)) + "\n" for _ in range(deals))

    def replay(self, turns):
        hands, cut_card, stock = self.table()
        players = [{"id": f"p{player}", "cards": hand.copy()} for player, hand in hands.items()]
        pile, moves = [stock.pop()], []
        request = {"wild_joker": cut_card, "players": players, "open_card": pile[0], "moves": moves}
        for turn in range(turns):
            player = list(hands)[turn % self.seats]
            hand, who = hands[player], {"player": f"p{player}"}
            advice = advise(hand, wild_joker=cut_card, rules=ANY_PACK)
            source = self.choose_pile(player, {each.card for each in advice.helpful}, pile, stock)
            hand.append(pile.pop() if source == "open" else stock.pop(0))
            moves.append({"move": "draw", "from": source, "card": hand[-1], **who})
            spare = (
                [] if player % 2 else [c for c in advice.spare if c not in jokers_under(cut_card)]
            )
            pile.append(hand.pop(hand.index(self.random.choice(spare or hand))))
            moves.append({"move": "discard", "card": pile[-1], **who})
        return {"op": "replay", "request": request}

    def choose_pile(self, player, helpful, pile, stock):
        return "open" if player % 2 == 0 and pile[-1] in helpful else "stock"

    def roster(self):
        return "player,is_bot\n" + "".join(f"p{n},{int(is_bot(n))}\n" for n in range(self.players))


ANY_PACK = {"decks": 3}


def is_bot(player):
    return player % 5 == 0


def jokers_under(cut_card):
    rank = "A" if cut_card == "JK" else cut_card[:-1]
    return {"JK", *(rank + suit for suit in "SHDC")}


def deadwood(hand, cut_card):
    return arrange(hand, wild_joker=cut_card, rules=ANY_PACK).deadwood


def dealt_log(seed, deals, **how):
    return Platform(seed, **how).log(deals)


def with_seats(log):
    """A platform's log, with a column for the seats in which its rows were dealt."""
    header, *rows = log.splitlines()
    deals = groupby(rows, lambda row: row.partition(",")[0])
    seated = [f"{row},{seat}" for _, own in deals for seat, row in enumerate(own, start=1)]
    return "\n".join([f"{header},seat", *seated, ""])
