"""Our own ways of writing a card. `dialect.py` adds a platform's."""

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
RANK_NAMES = {
    name: rank for names in (RANKS, _RANK_WORDS.split()) for rank, name in enumerate(names, start=1)
} | {"T": 10}
_SUIT_NAMES = {
    "S": ("S", "SPADE", "SPADES", "♠", "♤"),
    "H": ("H", "HEART", "HEARTS", "♥", "♡", "❤"),
    "D": ("D", "DIAMOND", "DIAMONDS", "DIAMS", "♦", "♢"),
    "C": ("C", "CLUB", "CLUBS", "♣", "♧"),
}
SUIT_NAMES = {name: suit for suit, names in _SUIT_NAMES.items() for name in names}
_JOKER_NAMES = ("JK", "JOKER", "PJ", "JKR", "🃏")
_JOKER = re.compile(
    r"((RED|BLACK|PRINTED|★)[\s_-]?)?(JK|JOKER|PJ|JKR|🃏)([\s_-]?(RED|BLACK))?[0-9]*"
)
_RANK_OF_SUIT = re.compile(r"(\w+?)[\s_-]*OF[\s_-]*(\S+)")
_COPY = re.compile(r"(.+)[_#-][0-9]+")
_SPACED_NAME = re.compile(r"(?i)\S+ +of +\S+|(★\ufe0f?|red|black|printed) +joker\S*|\S+")
LONGEST_NAME = 100
MAP_ADVICE = "A map can translate a platform's own cards."
_GROUP = re.compile(r"[^|\s,][^|\r\n]*")
_SHORT_TEXT = 1000
_NUMBERED = re.compile(r"[^\d]{0,9}(0?1|11|12|13|14)[^\d]{0,9}")


class Unreadable(ValueError):
    """A text that is no card. The message says what to write."""


def _spellings(card: Card) -> Iterator[str]:
    ranks = [name for name, rank in RANK_NAMES.items() if rank == card.rank]
    for rank, between, suit in product(ranks, ("", "-", "_"), _SUIT_NAMES[card.suit]):
        yield rank + between + suit
        yield suit + between + rank


def _cut_cards_of(rank: int) -> list[Card]:
    return [card for card in CARDS.values() if (card.rank or 1) == rank]


_CARDS = {name: card for card in DECK for name in _spellings(card)}
_CARDS |= dict.fromkeys(_JOKER_NAMES, PRINTED_JOKER)
_CUT: dict[str, WildJoker] = {card: wild_joker_of(card) for card in CARDS.values()}
WILD_JOKERS = {name: _CUT[card] for name, card in _CARDS.items()}
WILD_JOKERS |= {name: wild_joker_of(*_cut_cards_of(rank)) for name, rank in RANK_NAMES.items()}
WILD_JOKERS["NONE"] = NO_WILD_JOKER


def read_card(text: str) -> Card:
    card = _CARDS.get(text) or _find(text)[0]
    if card is None:
        raise Unreadable(f"{quote(text)} is not a card. {_advice(plain(text))} {MAP_ADVICE}")
    return card


def has_copy_number(text: str) -> bool:
    return text not in _CARDS and _find(text)[1]


def _find(text: str) -> tuple[Card | None, bool]:
    """The card, and whether a copy's number follows it."""
    name = plain(text).removesuffix("*")
    if len(name) > LONGEST_NAME:
        return None, False
    if card := _whole_card(name):
        return card, card is PRINTED_JOKER and name[-1].isdigit()
    copy = _COPY.fullmatch(name)
    return (_whole_card(copy[1]), True) if copy else (None, False)


def _whole_card(name: str) -> Card | None:
    if name in _CARDS:
        return _CARDS[name]
    if (found := _RANK_OF_SUIT.fullmatch(name)) and found[1] in RANK_NAMES:
        return _CARDS.get(found[1] + found[2]) if found[2] in SUIT_NAMES else None
    return PRINTED_JOKER if _JOKER.fullmatch(name) else None


def read_wild_joker(text: str) -> WildJoker:
    wild_joker = WILD_JOKERS.get(text) or WILD_JOKERS.get(plain(text))
    if wild_joker is None and (card := _find(text)[0]):
        return _CUT[card]
    if wild_joker is None:
        raise Unreadable(
            f"{quote(text)} is not a wild joker. "
            f"Write the cut card ('7H', 'JK'), its rank ('7', 'A'), or 'none'. {MAP_ADVICE}"
        )
    return wild_joker


def split_groups(text: str, most: int) -> list[str]:
    """The groups of a text. One past `most` is enough to show that there are too many."""
    if len(text) < _SHORT_TEXT:
        return _GROUP.findall(text)
    return [found[0] for found in islice(_GROUP.finditer(text), most + 1)]


def split_cards(text: str, most: int) -> list[str]:
    """The words of a text. One past `most` is enough to show that there are too many."""
    return text.replace(",", " ").replace(";", " ").split(None, most)


def split_names(text: str) -> list[str]:
    """The cards of a text that has no comma, where a name may be several words: `7 of H`."""
    return [found[0] for found in _SPACED_NAME.finditer(" ".join(text.split()))]


def plain(text: str) -> str:
    return text.replace("\ufe0f", "").replace("\ufe0e", "").strip().upper()


def _advice(text: str) -> str:
    if text == "J":
        return "Write 'JK' for the printed joker, or a jack with its suit, such as 'JS'."
    if text in RANK_NAMES:
        return f"Add its suit, such as '{RANKS[RANK_NAMES[text] - 1]}S'."
    if _NUMBERED.fullmatch(text):
        return "Write A, J, Q or K for an ace, jack, queen or king, and 10 for a ten."
    return "Write a rank (A, 2-10, J, Q, K) and a suit (S, H, D, C), such as '10H', or 'JK'."
