"""The shuffle, written from its description in docs/deals.md and nothing else."""

import hashlib

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]


def shuffled(label, seed, decks, jokers):
    return under(label, seed, (DECK + ["JK"] * jokers) * decks)


def reshuffled(cards, number, seed):
    return under(f"reshuffle-{number}", seed, sorted(cards, key=[*DECK, "JK"].index))


def under(label, seed, pack):
    stream = list(hashlib.shake_256(f"{label}:{seed}".encode()).digest(4096))
    for i in reversed(range(1, len(pack))):
        while (byte := stream.pop(0)) >= 256 - 256 % (i + 1):
            pass
        j = byte % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def deal(players, seed, toss=True, decks=2, jokers=2, cut_again=False):
    drawn = [card for card in shuffled("toss", seed, decks, jokers) if card != "JK"]
    tossed = dict(zip(players, drawn, strict=False)) if toss else {}
    best_first = [rank + suit for rank in ["A", *reversed(RANKS[1:])] for suit in "SHDC"]
    order = sorted(players, key=lambda p: best_first.index(tossed[p])) if toss else players
    pack = shuffled("deal", seed, decks, jokers)
    hands = {player: [] for player in order}
    for _ in range(13):
        for player in order:
            hands[player].append(pack.pop(0))
    open_card, attempt = pack.pop(0), 0
    while cut_again and pack[-1] == "JK":
        pack = under(f"cut-{(attempt := attempt + 1)}", seed, pack)
    return {
        "seed": seed,
        "toss": tossed,
        "players": [{"id": player, "cards": cards} for player, cards in hands.items()],
        "open_card": open_card,
        "stock": pack,
        "wild_joker": pack[-1],
    }
