"""A second cheat of each kind, who does it another way.

They were written after the tests of `conduct`, and no test is tuned to them. So their rates say
how the tests fare against cheats that nobody foresaw.
"""

from collections import Counter

from rummy_referee.hands.cards import CARDS
from tests.support.cheating import Cheat, Dumper, Feeder
from tests.support.dealing import jokers_under
from tests.support.plots import KeepsHighCards, Plot, Throwaway, Withholds


def distance_of(name, deal):
    return deal.outlooks[name][0]


def nearest_opponent(deal):
    return min(distance_of(player.name, deal) for player in deal.playing[1:])


class BreaksItsMelds(KeepsHighCards):
    def discard(self, deal, costless):
        needed = [card for card in deal.hands[self.name] if card not in costless]
        return deal.random.choice(needed or costless)


class ShowsTooSoon(Throwaway):
    """Plays well for two turns, and then declares whatever it has."""

    def drops(self, deal):
        return False

    def declares(self, deal, distance):
        return deal.turns[self.name] > 2


class WithholdsWhenItMatters(Withholds):
    def discard(self, deal, costless):
        if distance_of(deal.playing[1].name, deal) <= 2:
            return super().discard(deal, costless)
        return Cheat.discard(self, deal, costless)


class FleesAReadyHand(Cheat):
    """Sees the hands but not the stock, and drops when it is far behind one that is ready."""

    def drops(self, deal):
        if not deal.turns[self.name]:
            return super().drops(deal)
        return nearest_opponent(deal) <= 1 and distance_of(self.name, deal) >= 3


class CountsJokers(Cheat):
    """Drops at once if the partner, or with none any opponent, holds three jokers."""

    def drops(self, deal):
        if deal.turns[self.name] or not self.acts(deal):
            return super().drops(deal)
        rivals = [self.partner] if self.partner else [each.name for each in deal.playing[1:]]
        jokers = jokers_under(deal.cut_card)
        return any(sum(card in jokers for card in deal.hands[name]) >= 3 for name in rivals)


class PeeksLate(Cheat):
    """Looks at the stock only within two cards of a win."""

    def takes_the_open_card(self, deal):
        distance, wanted, _ = deal.outlooks[self.name]
        if distance <= 2 and deal.stock[0] in wanted:
            return False
        return super().takes_the_open_card(deal)


class FeedsTheLastCards(Feeder):
    def choices(self, deal, costless):
        return deal.hands[self.name] if distance_of(deal.playing[1].name, deal) <= 2 else []


class FeedsASuit(Cheat):
    """Is told only the partner's longest suit, and throws that when it costs nothing."""

    def discard(self, deal, costless):
        if deal.playing[1].name == self.partner:
            suits = Counter(CARDS[card].suit for card in deal.hands[self.partner])
            ((longest, _),) = suits.most_common(1)
            costless = [card for card in costless if CARDS[card].suit == longest] or costless
        return super().discard(deal, costless)


class SpoilsANearWin(Cheat):
    def declares(self, deal, distance):
        return not self.acts(deal) and super().declares(deal, distance)

    def discard(self, deal, costless):
        if distance_of(self.name, deal) <= 1 and self.acts(deal):
            costless = [card for card in deal.hands[self.name] if card not in costless] or costless
        return super().discard(deal, costless)


class ShowsWronglyLate(Cheat):
    """Waits until the partner is within a card of a win."""

    def declares(self, deal, distance):
        is_time = self.acts(deal) and distance_of(self.partner, deal) <= 1
        return is_time or super().declares(deal, distance)


OTHER_PLOTS = {
    "other throwaways and seers": {
        "breaks its melds": Plot(BreaksItsMelds, 14, "taker", apart=0, seats=2),
        "shows too soon": Plot(ShowsTooSoon, 12, "other taker", apart=0, seats=2),
        "withholds when it matters": Plot(WithholdsWhenItMatters, 100, apart=0),
        "flees a ready hand": Plot(FleesAReadyHand, 300, apart=0),
        "counts jokers": Plot(CountsJokers, 200, apart=0),
        "peeks late": Plot(PeeksLate, 300, apart=0),
    },
    "other partners": {
        "feeds the last cards": Plot(FeedsTheLastCards, 150, "fed"),
        "feeds a suit": Plot(FeedsASuit, 400, "fed a suit"),
        "spoils a near win": Plot(SpoilsANearWin, 300, "spared", apart=300, share=0.5),
        "shows wrongly late": Plot(ShowsWronglyLate, 40, "partner"),
        "signals jokers": Plot(CountsJokers, 150, "signaller"),
        "ring of dumpers": Plot(Dumper, 25, "collector", cheats=6),
    },
}
