"""The shuffle, written from its description in docs/deals.md and nothing else."""

import hashlib

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def shuffled(label, seed, decks, jokers):
    pack = ([rank + suit for suit in "SHDC" for rank in RANKS] + ["JK"] * jokers) * decks
    stream = list(hashlib.shake_256(f"{label}:{seed}".encode()).digest(4096))
    for i in reversed(range(1, len(pack))):
        while (byte := stream.pop(0)) >= 256 - 256 % (i + 1):
            pass
        j = byte % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def deal(players, seed, toss=True, decks=2, jokers=2):
    drawn = [card for card in shuffled("toss", seed, decks, jokers) if card != "JK"]
    tossed = dict(zip(players, drawn, strict=False)) if toss else {}
    best_first = [rank + suit for rank in ["A", *reversed(RANKS[1:])] for suit in "SHDC"]
    order = sorted(players, key=lambda p: best_first.index(tossed[p])) if toss else players
    pack = shuffled("deal", seed, decks, jokers)
    hands = {player: [] for player in order}
    for _ in range(13):
        for player in order:
            hands[player].append(pack.pop(0))
    return {
        "seed": seed,
        "toss": tossed,
        "players": [{"id": player, "cards": cards} for player, cards in hands.items()],
        "open_card": pack.pop(0),
        "stock": pack,
        "wild_joker": pack[-1],
    }
