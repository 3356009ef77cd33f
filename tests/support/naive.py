"""A slow, literal judge and solver. It shares no code with the product: cards are plain text."""

from collections import Counter
from functools import cache
from itertools import product

LADDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
MELDS = ("pure_sequence", "impure_sequence", "set")
POINTS = {
    "decks": 2,
    "printed_jokers_per_deck": 2,
    "max_set_size": 4,
    "joker_only_group": "set",
    "loose_jokers": False,
    "tunnela": False,
    "deadwood": "life_by_life",
    "full_count": "never",
    "max_points": 80,
    "min_loser_points": 0,
    "deal_show_half": False,
    "invalid_declaration": 80,
}


@cache
def runs(size, suit, round_the_corner=False):
    ladder = LADDER[:13] * 2 if round_the_corner else LADDER
    if not 3 <= size <= 13:
        return []
    return [{r + suit for r in ladder[low : low + size]} for low in range(len(ladder) - size + 1)]


class Naive:
    def __init__(self, cut_card, options=None):
        self.wild = None if cut_card is None else "A" if cut_card == "JK" else cut_card[:-1]
        self.rules = POINTS | (options or {})

    def naturals(self, cards):
        return [card for card in cards if card != "JK" and card[:-1] != self.wild]

    def value(self, cards):
        return sum(int(c[:-1]) if c[:-1].isdigit() else 10 for c in self.naturals(cards))

    def kind(self, cards):
        rules, size, naturals = self.rules, len(cards), self.naturals(cards)
        distinct = len(set(naturals)) == len(naturals)
        if size and set(cards) in runs(size, cards[0][-1]):
            return "pure_sequence"
        if rules["tunnela"] and size == 3 and len(set(cards)) == 1 and cards[0] != "JK":
            return "pure_sequence"
        if naturals and distinct and any(set(naturals) <= r for r in runs(size, naturals[0][-1])):
            return "impure_sequence"
        if not naturals and rules["joker_only_group"] == "sequence" and 3 <= size <= 13:
            return "impure_sequence"
        if 3 <= size <= rules["max_set_size"] and distinct and len({c[:-1] for c in naturals}) < 2:
            return "set"
        return "ignored" if not cards or (rules["loose_jokers"] and not naturals) else "invalid"

    def faults(self, cards):
        naturals = self.naturals(cards)
        repeats = len(set(naturals)) < len(naturals)
        if len(cards) < 3:
            return ["too_few_cards"]
        if len({card[:-1] for card in naturals}) < 2:
            too_large = len(cards) > self.rules["max_set_size"]
            return ["duplicate_in_set"] * repeats + ["set_too_large"] * too_large
        if len({card[-1] for card in naturals}) > 1:
            return ["not_a_meld"]
        if repeats:
            return ["duplicate_in_sequence"]
        wraps = any(set(naturals) <= run for run in runs(len(cards), naturals[0][-1], True))
        return ["sequence_wraps" if wraps else "sequence_gap"]

    def excused(self, kind, pure, sequences):
        both = pure > 0 and sequences > 1
        return (
            kind in MELDS
            and {
                "life_by_life": kind == "pure_sequence" or both,
                "both_lives": both,
                "first_life": pure > 0,
                "unmatched": True,
            }[self.rules["deadwood"]]
        )

    def points(self, deadwood, pure, sequences, had_turn=True):
        cap, full_count = self.rules["max_points"], self.rules["full_count"]
        if full_count == "no_pure_sequence" and not pure:
            deadwood = cap
        if full_count == "missing_life" and not (pure and sequences > 1):
            deadwood = cap
        points = min(deadwood, cap)
        if self.rules["deal_show_half"] and not had_turn:
            points //= 2
        return max(points, min(self.rules["min_loser_points"], cap))

    def judge(self, groups, had_turn=True):
        cards = [card for group in groups for card in group]
        kinds = [self.kind(group) for group in groups]
        pure = kinds.count("pure_sequence")
        sequences = pure + kinds.count("impure_sequence")
        reasons = ["wrong_card_count"] * (len(cards) != 13)
        for card, count in Counter(cards).items():
            each_deck = self.rules["printed_jokers_per_deck"] if card == "JK" else 1
            reasons += ["too_many_copies"] * (count > self.rules["decks"] * each_deck)
        reasons += ["missing_pure_sequence"] * (not pure)
        reasons += ["missing_second_sequence"] * (sequences - bool(pure) == 0)
        deadwood = outside = 0
        for group, kind in zip(groups, kinds, strict=True):
            reasons += self.faults(group) if kind == "invalid" else []
            deadwood += 0 if self.excused(kind, pure, sequences) else self.value(group)
            outside += 0 if kind in MELDS else self.value(group)
        points = self.points(deadwood, pure, sequences, had_turn)
        return {
            "kinds": kinds,
            "reasons": reasons,
            "deadwood": deadwood,
            "points": points,
            "rank": (points, bool(reasons), deadwood, outside),
        }

    def best(self, cards):
        """The least (points, invalid, deadwood, value outside melds) of all groupings."""
        cards = sorted(cards, key=lambda card: (not self.naturals([card]), card))
        hands = {tuple(cards[:i] + cards[i + 1 :]) for i in range(14)} if cards[13:] else [cards]
        groupings = cache(lambda hand: self._groupings(hand, groupings, kind))
        kind = cache(self.kind)
        return min(
            self._rank(self.value(hand), *outcome)
            for hand in hands
            for outcome in groupings(tuple(hand))
        )

    def _groupings(self, hand, groupings, kind):
        """What every partition comes to. A card outside melds is a group of its own."""
        if not hand:
            return {(0, 0, 0, 0, False)}
        outcomes = set()
        for group, rest in self._groups_with_first(hand):
            this = kind(group)
            if this == "invalid" and len(group) > 1:
                continue
            is_pure, value = this == "pure_sequence", self.value(group)
            outcomes |= {
                (
                    min(pure + is_pure, 1),
                    min(sequences + this.endswith("sequence"), 2),
                    in_pure + value * is_pure,
                    in_melds + value * (this in MELDS),
                    spoilt or this == "invalid",
                )
                for pure, sequences, in_pure, in_melds, spoilt in groupings(rest)
            }
        return outcomes

    def _groups_with_first(self, hand):
        """Jokers sort last, so the first card's suit or rank is that of its whole group."""
        first, *others = hand
        naturals = self.naturals(others)
        for part in (slice(-1, None), slice(-1)):
            counts = Counter(c for c in others if c[part] == first[part] or c not in naturals)
            for taken in product(*(range(count + 1) for count in counts.values())):
                group = [c for c, n in zip(counts, taken, strict=True) for _ in range(n)]
                rest = others.copy()
                for card in group:
                    rest.remove(card)
                yield (first, *group), tuple(rest)

    def _rank(self, total, pure, sequences, in_pure, in_melds, spoilt):
        deadwood = total
        deadwood -= in_pure * self.excused("pure_sequence", pure, sequences)
        deadwood -= (in_melds - in_pure) * self.excused("set", pure, sequences)
        valid = pure and sequences > 1 and not spoilt
        return self.points(deadwood, pure, sequences), not valid, deadwood, total - in_melds
