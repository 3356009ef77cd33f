"""A slow, literal judge and solver. It shares no code with the product: cards are plain text."""

from collections import Counter
from functools import cache
from itertools import product

LADDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
MELDS = ("pure_sequence", "impure_sequence", "set")
NO_LIVES = 0, 0, False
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
    "hand_size": 13,
    "pure_sequences": 1,
    "second_sequence": True,
    "four_card_sequence": False,
    "max_jokers_in_sequence": 13,
    "joker_tunnela": False,
    "neighbour_jokers": False,
    "special_wins": False,
}


@cache
def runs(size, suit, round_the_corner=False):
    ladder = LADDER[:13] * 2 if round_the_corner else LADDER
    if not 3 <= size <= 13:
        return []
    return [{r + suit for r in ladder[low : low + size]} for low in range(len(ladder) - size + 1)]


class Naive:
    def __init__(self, cut_card, options=None):
        self.rules = POINTS | (options or {})
        cut = "AS" if cut_card == "JK" else cut_card
        self.jokers = {"JK", *(cut[:-1] + suit for suit in "SHDC" if cut)}
        if cut and self.rules["neighbour_jokers"]:
            place = LADDER.index(cut[:-1])
            self.jokers |= {LADDER[(place + step) % 13] + cut[-1] for step in (-1, 1)}

    def naturals(self, cards):
        return [card for card in cards if card not in self.jokers]

    def value(self, cards):
        return sum(int(c[:-1]) if c[:-1].isdigit() else 10 for c in self.naturals(cards))

    def is_tunnela(self, cards):
        allowed = self.rules["joker_tunnela" if "JK" in cards else "tunnela"]
        return allowed and len(cards) == 3 and len(set(cards)) == 1

    def stand_ins(self, cards):
        """The fewest in any reading as a sequence; None if there is no such reading."""
        naturals = self.naturals(cards)
        if len(set(naturals)) < len(naturals) or not (
            naturals or self.rules["joker_only_group"] == "sequence"
        ):
            return None
        suits = naturals[0][-1] if naturals else "SHDC"
        fitting = [
            run for suit in suits for run in runs(len(cards), suit) if run.issuperset(naturals)
        ]
        return min((len(run.difference(cards)) for run in fitting), default=None)

    def kind(self, cards):
        rules, size, naturals = self.rules, len(cards), self.naturals(cards)
        if (size and set(cards) in runs(size, cards[0][-1])) or self.is_tunnela(cards):
            return "pure_sequence"
        if (self.stand_ins(cards) or 99) <= rules["max_jokers_in_sequence"]:
            return "impure_sequence"
        alike = len(set(naturals)) == len(naturals) and len({c[:-1] for c in naturals}) < 2
        if (
            3 <= size <= rules["max_set_size"]
            and alike
            and (naturals or rules["joker_only_group"] != "invalid")
        ):
            return "set"
        return "ignored" if not cards or (rules["loose_jokers"] and not naturals) else "invalid"

    def faults(self, cards):
        naturals = self.naturals(cards)
        repeats = len(set(naturals)) < len(naturals)
        if len(cards) < 3:
            return ["too_few_cards"]
        if not naturals and self.rules["joker_only_group"] == "invalid":
            return ["only_jokers"]
        if self.stand_ins(cards):
            return ["too_many_jokers"]
        if len({card[:-1] for card in naturals}) < 2:
            too_large = len(cards) > self.rules["max_set_size"]
            return ["duplicate_in_set"] * repeats + ["set_too_large"] * too_large
        if len({card[-1] for card in naturals}) > 1:
            return ["not_a_meld"]
        if repeats:
            return ["duplicate_in_sequence"]
        wraps = any(set(naturals) <= run for run in runs(len(cards), naturals[0][-1], True))
        return ["sequence_wraps" if wraps else "sequence_gap"]

    def with_group(self, lives, kind, size):
        """Lives are (pure sequences, sequences, whether one is long), counted as far as matters."""
        if not kind.endswith("sequence"):
            return lives
        pure, sequences, long = lives
        needed = self.rules["pure_sequences"]
        long = long or (size > 3 and self.rules["four_card_sequence"])
        return min(pure + (kind == "pure_sequence"), needed), min(sequences + 1, needed + 1), long

    def missing(self, lives):
        pure, sequences, long = lives
        lacks = {
            "missing_pure_sequence": pure < self.rules["pure_sequences"],
            "missing_second_sequence": self.rules["second_sequence"] and sequences == pure,
            "missing_long_sequence": self.rules["four_card_sequence"] and not long,
        }
        return [reason for reason, applies in lacks.items() if applies]

    def excused(self, kind, missing):
        excuses = {
            "life_by_life": kind == "pure_sequence" or not missing,
            "both_lives": not missing,
            "first_life": "missing_pure_sequence" not in missing,
            "unmatched": True,
        }
        return kind in MELDS and excuses[self.rules["deadwood"]]

    def points(self, deadwood, missing, had_turn=True):
        cap, full_count = self.rules["max_points"], self.rules["full_count"]
        if full_count == "no_pure_sequence" and "missing_pure_sequence" in missing:
            deadwood = cap
        if full_count == "missing_life" and missing:
            deadwood = cap
        points = min(deadwood, cap)
        if self.rules["deal_show_half"] and not had_turn:
            points //= 2
        return max(points, min(self.rules["min_loser_points"], cap))

    def special_win(self, groups):
        wins = {
            "three_tunnelas": sum(map(self.is_tunnela, groups)) >= 3,
            "eight_dublees": sum(len(g) == 2 and len(set(g)) == 1 for g in groups) >= 8,
            "eight_jokers": any(len(g) >= 8 and not self.naturals(g) for g in groups),
        }
        return next((win for win in wins if wins[win] and self.rules["special_wins"]), None)

    def judge(self, groups, had_turn=True):
        cards = [card for group in groups for card in group]
        kinds = [self.kind(group) for group in groups]
        reasons = ["wrong_card_count"] * (len(cards) != self.rules["hand_size"])
        for card, count in Counter(cards).items():
            each_deck = self.rules["printed_jokers_per_deck"] if card == "JK" else 1
            reasons += ["too_many_copies"] * (count > self.rules["decks"] * each_deck)
        special = None if reasons else self.special_win(groups)
        lives = NO_LIVES
        for group, kind in zip(groups, kinds, strict=True):
            lives = self.with_group(lives, kind, len(group))
        missing = [] if special else self.missing(lives)
        reasons += missing
        deadwood = outside = 0
        for group, kind in [] if special else zip(groups, kinds, strict=True):
            reasons += self.faults(group) if kind == "invalid" else []
            deadwood += 0 if self.excused(kind, missing) else self.value(group)
            outside += 0 if kind in MELDS else self.value(group)
        points = self.points(deadwood, missing, had_turn)
        rank = points, bool(reasons), deadwood, outside
        return {
            "kinds": kinds,
            "reasons": reasons,
            "deadwood": deadwood,
            "points": points,
            "special_win": special,
            "rank": rank,
        }

    def jokers_last(self, cards):
        return tuple(sorted(cards, key=lambda card: (not self.naturals([card]), card)))

    def best(self, cards):
        """The least (points, invalid, deadwood, value outside melds) of all groupings."""
        cards = self.jokers_last(cards)
        extra = len(cards) > self.rules["hand_size"]
        hands = {cards[:i] + cards[i + 1 :] for i in range(len(cards))} if extra else [cards]
        if any(map(self._can_win_specially, hands)):
            return self.points(0, []), False, 0, 0
        groupings = cache(lambda hand: self._groupings(hand, groupings, kind))
        kind = cache(self.kind)
        return min(
            self._rank(self.value(hand), *outcome) for hand in hands for outcome in groupings(hand)
        )

    def _can_win_specially(self, hand):
        def alike(size):
            return [[card] * size for card in set(hand) for _ in range(hand.count(card) // size)]

        return self.special_win(
            [
                *alike(3),
                *alike(2),
                [c for c in hand if c in self.jokers] * (sum(c in self.jokers for c in hand) > 7),
            ]
        )

    def _groupings(self, hand, groupings, kind):
        """What every partition comes to. A card outside melds is a group of its own."""
        if not hand:
            return {(NO_LIVES, 0, 0, False)}
        outcomes = set()
        for group in self.groups_with_first(hand):
            this = kind(group)
            if this == "invalid" and len(group) > 1:
                continue
            value = self.value(group)
            outcomes |= {
                (
                    self.with_group(lives, this, len(group)),
                    in_pure + value * (this == "pure_sequence"),
                    in_melds + value * (this in MELDS),
                    spoilt or this == "invalid",
                )
                for lives, in_pure, in_melds, spoilt in groupings(without(hand, group))
            }
        return outcomes

    def groups_with_first(self, hand):
        """Jokers sort last, so the first card's suit or rank is that of its whole group."""
        first, *others = hand
        naturals = self.naturals(others)
        for part in (slice(-1, None), slice(-1)):
            counts = Counter(c for c in others if c[part] == first[part] or c not in naturals)
            for taken in product(*(range(count + 1) for count in counts.values())):
                yield first, *(c for c, n in zip(counts, taken, strict=True) for _ in range(n))

    def _rank(self, total, lives, in_pure, in_melds, spoilt):
        missing = self.missing(lives)
        deadwood = total - in_pure * self.excused("pure_sequence", missing)
        deadwood -= (in_melds - in_pure) * self.excused("set", missing)
        return self.points(deadwood, missing), bool(missing or spoilt), deadwood, total - in_melds


def without(hand, group):
    rest = list(hand)
    for card in group:
        rest.remove(card)
    return tuple(rest)
