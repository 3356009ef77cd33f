"""Every way of writing a card. Text becomes a card here and nowhere else."""

import re
from collections.abc import Iterator
from itertools import islice, product

from rummy_referee.hands.cards import (
    CARDS,
    DECK,
    NO_WILD_JOKER,
    PRINTED_JOKER,
    RANKS,
    Card,
    WildJoker,
    wild_joker_of,
)
from rummy_referee.refusals import quote

_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_RANK_NAMES = {
    name: rank for names in (RANKS, _RANK_WORDS.split()) for rank, name in enumerate(names, start=1)
} | {"T": 10}
_SUIT_NAMES = {
    "S": ("S", "SPADE", "SPADES", "♠", "♤"),
    "H": ("H", "HEART", "HEARTS", "♥", "♡", "❤"),
    "D": ("D", "DIAMOND", "DIAMONDS", "♦", "♢"),
    "C": ("C", "CLUB", "CLUBS", "♣", "♧"),
}
_JOKER_NAMES = ("JK", "JOKER", "PJ", "JKR", "🃏")
_GROUP = re.compile(r"[^|\s,][^|\r\n]*")
_SHORT_TEXT = 1000
_NUMBERED = re.compile(r"[^\d]{0,9}(0?1|11|12|13|14)[^\d]{0,9}")


class Unreadable(ValueError):
    """A text that is no card. The message says what to write."""


def _spellings(card: Card) -> Iterator[str]:
    ranks = [name for name, rank in _RANK_NAMES.items() if rank == card.rank]
    for rank, between, suit in product(ranks, ("", "-", "_"), _SUIT_NAMES[card.suit]):
        yield rank + between + suit
        yield suit + between + rank


def _cut_cards_of(rank: int) -> list[Card]:
    return [card for card in CARDS.values() if (card.rank or 1) == rank]


_CARDS = {name: card for card in DECK for name in _spellings(card)}
_CARDS |= dict.fromkeys(_JOKER_NAMES, PRINTED_JOKER)
_CUT = {card: wild_joker_of(card) for card in CARDS.values()}
_WILD_JOKERS = {name: _CUT[card] for name, card in _CARDS.items()}
_WILD_JOKERS |= {name: wild_joker_of(*_cut_cards_of(rank)) for name, rank in _RANK_NAMES.items()}
_WILD_JOKERS["NONE"] = NO_WILD_JOKER


def read_card(text: str) -> Card:
    card = _CARDS.get(text) or _CARDS.get(_plain(text))
    if card is None:
        raise Unreadable(f"{quote(text)} is not a card. {_advice(_plain(text))}")
    return card


def read_wild_joker(text: str) -> WildJoker:
    wild_joker = _WILD_JOKERS.get(text) or _WILD_JOKERS.get(_plain(text))
    if wild_joker is None:
        raise Unreadable(
            f"{quote(text)} is not a wild joker. "
            "Write the cut card ('7H', 'JK'), its rank ('7', 'A'), or 'none'."
        )
    return wild_joker


def jokers_of(wild_rank: str | None) -> frozenset[Card]:
    """The jokers under an answer's `wild_rank`."""
    return read_wild_joker(wild_rank or "none").jokers


def split_groups(text: str, most: int) -> list[str]:
    """The groups of a text. One past `most` is enough to show that there are too many."""
    if len(text) < _SHORT_TEXT:
        return _GROUP.findall(text)
    return [found[0] for found in islice(_GROUP.finditer(text), most + 1)]


def split_cards(text: str, most: int) -> list[str]:
    return text.replace(",", " ").split(None, most)


def _plain(text: str) -> str:
    return text.replace("\ufe0f", "").replace("\ufe0e", "").strip().upper()


def _advice(text: str) -> str:
    if text == "J":
        return "Write 'JK' for the printed joker, or a jack with its suit, such as 'JS'."
    if text in _RANK_NAMES:
        return f"Add its suit, such as '{RANKS[_RANK_NAMES[text] - 1]}S'."
    if _NUMBERED.fullmatch(text):
        return "Write A, J, Q or K for an ace, jack, queen or king, and 10 for a ten."
    return "Write a rank (A, 2-10, J, Q, K) and a suit (S, H, D, C), such as '10H', or 'JK'."
