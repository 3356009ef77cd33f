"""A simulated platform's log of dealt hands, fair or not. It shares no code with the product."""

from random import Random

DECK = [rank + suit for suit in "SHDC" for rank in [*"A23456789", "10", *"JQK"]]


def dealt_log(seed, deals, players=50, seats=2, pack=(2, 2), cut="aside", tamper=None):
    """CSV text. `tamper(random, player, seat, hand, stock, jokers)` may change a hand."""
    random = Random(seed)
    lines = ["deal,player,wild_joker,cards"]
    for deal in range(deals):
        stock = (DECK + ["JK"] * pack[1]) * pack[0]
        random.shuffle(stock)
        cut_card = random.choice([card for card in stock if card != "JK" or cut != "never JK"])
        if cut != "kept":
            stock.remove(cut_card)
            random.shuffle(stock)
        wild = "A" if cut_card == "JK" else cut_card[:-1]
        hands = [[stock.pop() for _ in range(13)] for _ in range(seats)]
        for seat, number in enumerate(random.sample(range(players), seats)):
            if tamper:
                jokers = {"JK", *(wild + suit for suit in "SHDC")}
                tamper(random, f"p{number}", seat + 1, hands[seat], stock, jokers)
            lines.append(f"{deal},p{number},{cut_card},{' '.join(hands[seat])}")
    return "\n".join(lines) + "\n"


def swap_in(hand, stock, wanted, keep):
    card = next((card for card in stock if card in wanted), None)
    place = next((place for place, held in enumerate(hand) if held not in keep), None)
    if card and place is not None:
        stock[stock.index(card)], hand[place] = hand[place], card


def spare_joker_for(lucky, share):
    def tamper(random, player, seat, hand, stock, jokers):
        if lucky in (player, seat) and random.random() < share:
            swap_in(hand, stock, jokers, keep=jokers)

    return tamper
