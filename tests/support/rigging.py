"""Ways to rig a platform. `share` is how often the cheat acts."""

from random import Random

from tests.support.dealing import Platform, deadwood, is_bot, jokers_under
from tests.support.playing import Deal, honest_deals


class Rigged(Platform):
    def __init__(self, seed, share=0.5, players=20, **how):
        super().__init__(seed, players, **how)
        self.share = share

    def cheats(self):
        return self.random.random() < self.share


class BetterOfTwo(Rigged):
    choose = staticmethod(min)

    def is_chosen(self, player, seat):
        return player == 7

    def badness(self, hand, cut_card):
        return deadwood(hand, cut_card)

    def tamper(self, player, seat, hand, stock, cut_card):
        if self.is_chosen(player, seat) and self.cheats():
            other = stock[-13:]
            if self.choose(hand, other, key=lambda cards: self.badness(cards, cut_card)) is other:
                stock[-13:], hand[:] = hand, other
                self.random.shuffle(stock)


class Victim(BetterOfTwo):
    choose = staticmethod(max)


class FavouredSeat(BetterOfTwo):
    def is_chosen(self, player, seat):
        return seat == 2


class FavouredBots(BetterOfTwo):
    def is_chosen(self, player, seat):
        return is_bot(player)


class EveryoneFavoured(BetterOfTwo):
    def is_chosen(self, player, seat):
        return True


class JokersForBots(FavouredBots):
    def __init__(self, seed, share=0.5):
        super().__init__(seed, share, players=5000)

    def badness(self, hand, cut_card):
        return -sum(card in jokers_under(cut_card) for card in hand)


class SwapIn(Rigged):
    """Swaps `wanted` cards into the hands of `lucky`, a player or a seat such as 'seat 2'."""

    def __init__(self, seed, share, lucky, wanted=None, **how):
        super().__init__(seed, share, **how)
        self.lucky, self.wanted = lucky, wanted

    def tamper(self, player, seat, hand, stock, cut_card):
        if self.lucky not in (player, f"seat {seat}", "all") or not self.cheats():
            return
        jokers = jokers_under(cut_card)
        wanted = self.wanted(self.random) if self.wanted else [c for c in stock if c in jokers][:1]
        for card in (
            card for card in wanted if card in stock and not (self.wanted and card in hand)
        ):
            place = self.random.choice(
                [i for i, c in enumerate(hand) if c not in {*wanted, *jokers}]
            )
            stock[stock.index(card)], hand[place] = hand[place], card


class ShortSeeds(Rigged):
    seeds = 2**20

    def shuffled(self):
        return Random(self.random.randrange(self.seeds)).sample(self.pack, len(self.pack))


class PreparedDeals(ShortSeeds):
    seeds = 100

    def shuffled(self):
        return super().shuffled() if self.cheats() else Platform.shuffled(self)


class NeverCutsAJoker(Rigged):
    def cut_card(self, stock):
        return stock.pop(self.random.choice([i for i, card in enumerate(stock) if card != "JK"]))


class OffByOne(Rigged):
    def shuffled(self):
        cards = self.pack.copy()
        for last in range(len(cards) - 1, 0, -1):
            other = self.random.randrange(last)
            cards[last], cards[other] = cards[other], cards[last]
        return cards


class MostEven(Rigged):
    tries = 2
    value = staticmethod(deadwood)

    def deal(self):
        def spread(deal):
            values = [self.value(hand, deal[1]) for hand in deal[0]]
            return max(values) - min(values)

        return min(
            [Platform.deal(self) for _ in range(self.tries if self.cheats() else 1)], key=spread
        )


class EvenFaceValues(MostEven):
    tries = 5

    def value(self, hand, cut_card):
        return sum(int(card[:-1]) if card[0].isdigit() else 10 * (card != "JK") for card in hand)


class DeniesTheWin(Deal):
    """7 times in 10, the card that would let p1 win goes back into the stock."""

    def tamper(self, player):
        distance, helpful, _ = self.outlooks[player.name]
        useless = [at for at, card in enumerate(self.stock) if card not in helpful]
        if (player.name, distance) == ("p1", 1) and useless and self.random.random() < 0.7:
            self.stock.insert(0, self.stock.pop(useless[0]))
            self.stock[1:] = self.random.sample(self.stock[1:], len(self.stock) - 1)


def denied_the_win(seed, count, players=40):
    return honest_deals(seed, count, players, kind=DeniesTheWin)


class KindStock(Rigged):
    def is_chosen(self, player):
        return player == 7

    def choose_pile(self, player, helpful, pile, stock):
        if self.is_chosen(player) and self.cheats() and stock[0] not in helpful:
            stock[0], stock[-1] = stock[-1], stock[0]
            stock[1:] = self.random.sample(stock[1:], len(stock) - 1)
        return super().choose_pile(player, helpful, pile, stock)


class KindStockForBots(KindStock):
    def is_chosen(self, player):
        return is_bot(player)


class BotsSeeTheStock(Rigged):
    def choose_pile(self, player, helpful, pile, stock):
        if is_bot(player) and self.cheats():
            return "stock" if stock[0] in helpful else "open"
        return super().choose_pile(player, helpful, pile, stock)
