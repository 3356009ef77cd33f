"""A platform of honest players, friends among them, and the cheats who may join it."""

from dataclasses import dataclass
from random import Random

from tests.support.playing import Deal, Player


@dataclass
class Cheat(Player):
    partner: str = ""
    share: float = 0.5

    def acts(self, deal):
        """With the partner in the deal, in some deals."""
        is_there = not self.partner or self.partner in [player.name for player in deal.playing]
        return is_there and Random(f"{deal.id} {self.name}").random() < self.share


class Feeder(Cheat):
    def choices(self, deal, costless):
        return deal.hands[self.name]

    def discard(self, deal, costless):
        wanted = deal.outlooks[self.partner][1] if deal.playing[1].name == self.partner else ()
        gifts = [card for card in self.choices(deal, costless) if card in wanted]
        is_giving = gifts and deal.random.random() < self.share
        return deal.random.choice(gifts) if is_giving else super().discard(deal, costless)


class CarefulFeeder(Feeder):
    def choices(self, deal, costless):
        return costless


class Dumper(Cheat):
    def drops(self, deal):
        return (deal.outlooks[self.name][0] <= 1 and self.acts(deal)) or super().drops(deal)


class CardSharer(Cheat):
    """On the first turn, leaves the deal to a partner who is nearer a win, and else stays."""

    def rivals(self, deal):
        return [self.partner]

    def drops(self, deal):
        if deal.turns[self.name] or not self.acts(deal):
            return super().drops(deal)
        return (
            min(deal.outlooks[name][0] for name in self.rivals(deal)) < deal.outlooks[self.name][0]
        )


class HandSeer(CardSharer):
    def rivals(self, deal):
        return [player.name for player in deal.playing[1:]]


class StockSeer(Cheat):
    def takes_the_open_card(self, deal):
        return deal.stock[0] not in deal.outlooks[self.name][1] and super().takes_the_open_card(
            deal
        )


CHEATS = {
    "a feeder": (Feeder, "p1", 0.5, "feeding"),
    "a feeder who gives only what costs nothing": (CarefulFeeder, "p1", 0.5, "feeding"),
    "a dumper": (Dumper, "p1", 0.5, "dumping"),
    "shared cards": (CardSharer, "p1", 1, "shared_cards"),
    "one who sees all hands": (HandSeer, "", 1, "sees_hands"),
    "one who sees the stock": (StockSeer, "", 1, "sees_stock"),
}


def platform(seed, deals, accounts=40, cheat=None, kind=Deal, friends=0.2):
    """p0 and p1, p2 and p3, and p4 and p5 are friends of unequal skill. A cheat is p0."""
    random = Random(seed)
    skills = [0.9, 0.6, 0.2, 1, 0.95, 0.4, *(random.uniform(0.2, 1) for _ in range(accounts - 6))]
    people = [Player(f"p{n}", skill, is_wary=n % 3 == 1) for n, skill in enumerate(skills)]
    if cheat:
        cheater, partner, share, _ = CHEATS[cheat]
        people[0] = cheater("p0", skills[0], partner=partner, share=share)
    for number in range(deals):
        pair = people[2 * random.randrange(3) :][:2] if random.random() < friends else []
        others = random.sample(
            [p for p in people if p not in pair], random.randint(2, 6) - len(pair)
        )
        yield kind(f"d{number}", random.sample(pair + others, len(pair + others)), random).play()


def named(conduct):
    return {(test.name, test.subject, test.partner) for test in conduct.tests if test.flagged}


def culprit(cheat):
    _, partner, _, test = CHEATS[cheat]
    return {(test, "p0", partner or None)}
