"""Cheats among a whole population: what they do, how much they play, and who was named."""

from typing import NamedTuple

from rummy_referee import arrange
from rummy_referee.hands.cards import CARDS
from tests.support.cheating import (
    CardSharer,
    CarefulFeeder,
    Cheat,
    Dumper,
    Feeder,
    HandSeer,
    StockSeer,
)
from tests.support.population import Population, Regular


class Throwaway(Cheat):
    """An account that is opened only to lose to one taker."""


class Taker(Regular):
    """Knows that a throwaway account will lose to it, and so never drops against one."""

    def drops(self, deal):
        is_a_throwaway = isinstance(deal.playing[1], Throwaway)
        return not is_a_throwaway and super().drops(deal)


class KeepsHighCards(Throwaway):
    """Never drops or declares, and keeps the cards that will cost it most."""

    def drops(self, deal):
        return False

    def takes_the_open_card(self, deal):
        return False

    def declares(self, deal, distance):
        return False

    def discard(self, deal, costless):
        def points_without(card):
            kept = deal.hands[self.name].copy()
            kept.remove(card)
            return arrange(kept, wild_joker=deal.cut_card).points, -CARDS[card].value

        return max(deal.hands[self.name], key=points_without)


class DropsInTheMiddle(Throwaway):
    def drops(self, deal):
        return deal.turns[self.name] > 0


class ShowsWrongly(Cheat):
    def drops(self, deal):
        return not self.acts(deal) and super().drops(deal)

    def declares(self, deal, distance):
        return self.acts(deal) or super().declares(deal, distance)


class Withholds(Cheat):
    """Sees the next hand, and never throws what it needs."""

    def discard(self, deal, costless):
        _, wanted, _ = deal.outlooks[deal.playing[1].name]
        safe = [card for card in costless if card not in wanted]
        safe = safe or [card for card in deal.hands[self.name] if card not in wanted]
        return deal.random.choice(safe or costless)


class Escapes(Cheat):
    """Sees the hands and the stock, and drops when an opponent is about to draw the win."""

    def drops(self, deal):
        if not deal.turns[self.name]:
            return super().drops(deal)
        for opponent, card in zip(deal.playing[1:], deal.stock, strict=False):
            distance, wanted, _ = deal.outlooks[opponent.name]
            if distance == 1 and card in wanted:
                return True
        return False


class Plot(NamedTuple):
    cheat: type
    deals: int
    """How many each cheat plays: with the partner, if there is one."""
    partner: str = ""
    apart: int = 60
    """How many each cheat and the partner play with strangers besides."""
    share: float = 1
    cheats: int = 1
    seats: int | None = None


THROWAWAYS = {
    "keeps high cards": Plot(KeepsHighCards, 14, "taker", apart=0, seats=2),
    "drops in the middle": Plot(DropsInTheMiddle, 12, "taker", apart=0, seats=2),
}
PLOTS = {
    "throwaways and seers": {
        **THROWAWAYS,
        "withholds": Plot(Withholds, 100, apart=0),
        "escapes": Plot(Escapes, 300, apart=0),
        "sees hands": Plot(HandSeer, 200, apart=0),
        "sees the stock": Plot(StockSeer, 300, apart=0),
    },
    "partners": {
        "feeds": Plot(Feeder, 150, "fed", share=0.5),
        "feeds for free": Plot(CarefulFeeder, 400, "fed for free", share=0.5),
        "dumps": Plot(Dumper, 300, "dumped on", apart=300, share=0.5),
        "shows wrongly": Plot(ShowsWrongly, 40, "partner"),
        "shares cards": Plot(CardSharer, 150, "sharer"),
        "ring": Plot(Feeder, 80, "collector", share=0.5, cheats=4),
    },
}


def cheats_of(name, plot):
    return [name] if plot.cheats == 1 else [f"{name} {n}" for n in range(1, plot.cheats + 1)]


def deals_with(plots, seed, deals=6000, accounts=2700):
    """A cheat's account has the name of its plot."""
    population, sittings = Population(seed, accounts), []
    partners = {plot.partner: Taker(plot.partner) for plot in plots.values() if plot.partner}
    for partner in partners.values():
        sittings += population.sittings((partner,), Plot._field_defaults["apart"])
    for name, plot in plots.items():
        for account in cheats_of(name, plot):
            cheat = plot.cheat(account, 0.9, partner=plot.partner, share=plot.share)
            pair = (cheat, partners[plot.partner]) if plot.partner else (cheat,)
            sittings += population.sittings(pair, plot.deals, plot.seats)
            sittings += population.sittings((cheat,), plot.apart)
    return population.play(deals, sittings)


def accused(conduct):
    """Each account that is suspected, with its partner if it has one."""
    named = set()
    for case in conduct.suspicions:
        named |= {(member, case.subject) for member in case.members}
        if not case.members:
            named.add((case.subject, case.partner or ""))
    return named


def caught(plots, conduct):
    """The plots whose cheats are all named. A ring counts only if it is reported as one."""
    named, rings = accused(conduct), [set(case.members) for case in conduct.suspicions]
    names = set()
    for name, plot in plots.items():
        cheats = set(cheats_of(name, plot))
        is_named = (name, plot.partner) in named or (name, "") in named
        if cheats in rings if plot.cheats > 1 else is_named:
            names.add(name)
    return names


def innocents(plots, conduct):
    guilty = set()
    for name, plot in plots.items():
        guilty |= {
            (cheat, other) for cheat in cheats_of(name, plot) for other in (plot.partner, "")
        }
    return accused(conduct) - guilty
