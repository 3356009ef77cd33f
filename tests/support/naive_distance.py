"""The distance to a win, by trying every way to share out the cards. It builds on `Naive` alone."""

from functools import cache

from tests.support.naive import LADDER, NO_LIVES, Naive, runs, without


class NaiveDistance(Naive):
    def __init__(self, cut_card, options=None):
        super().__init__(cut_card, options)
        self.completions = cache(self.completions)
        self.most_kept = cache(self.most_kept)

    def distance(self, cards):
        size = self.rules["hand_size"]
        return size - self.most_kept(self.jokers_last(cards), size, NO_LIVES)

    def completions(self, group):
        """For each kind and size that cards can be added to make, one such group."""
        found = {}
        for size in range(max(len(group), 1), self.rules["hand_size"] + 1):
            for added in self._additions(group, size):
                whole = (*group, *added[: size - len(group)])
                if len(whole) == size and (kind := self.kind(whole)) != "invalid":
                    found.setdefault((kind, size), whole)
        return found

    def _additions(self, group, size):
        naturals = self.naturals(group)
        yield ["JK"] * size
        yield group[:1] * size
        for rank in [naturals[0][:-1]] if naturals else LADDER:
            yield [rank + suit for suit in "SHDC" if rank + suit not in group][: not naturals] + [
                "JK"
            ] * size
        for suit in naturals[0][-1] if naturals else "SHDC":
            for run in runs(size, suit):
                if run.issuperset(naturals):
                    yield self.jokers_last(run.difference(group))

    def most_kept(self, hand, places, lives):
        if not places:
            return -99 if self.missing(lives) else 0
        best = self.most_kept(hand[1:], places, lives) if hand else -99
        for group in set(self.groups_with_first(hand)) if hand else [()]:
            for kind, size in self.completions(group):
                if size <= places:
                    after = self.with_group(lives, kind, size)
                    best = max(
                        best,
                        len(group) + self.most_kept(without(hand, group), places - size, after),
                    )
        return best
