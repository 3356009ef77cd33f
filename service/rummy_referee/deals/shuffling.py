"""Dealing from a seed, by a method that anyone can repeat."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from typing import Annotated

from rummy_referee.hands.cards import (
    ACE,
    HIGH_ACE,
    PRINTED_JOKER,
    SUITS,
    Card,
    Cards,
    WildJoker,
    in_deck_order,
    wild_joker_of,
)
from rummy_referee.hands.pack import new_pack
from rummy_referee.hands.rules import Rules, RulesStated
from rummy_referee.refusals import NotAllowed, Path, pointer_to, quote


@dataclass(frozen=True)
class DealtHand:
    """A player and the cards they were dealt."""

    id: Annotated[str, "The player's id."]
    cards: Annotated[Cards, "The cards, in the order dealt."]


@dataclass(frozen=True)
class Shuffle:
    """The answer of `shuffle`."""

    seed: Annotated[str, "The seed that gives this deal."]
    toss: Annotated[dict[str, Card], "The toss; empty when there is none."]
    players: Annotated[tuple[DealtHand, ...], "The hands, in turn order."]
    wild_joker: Annotated[Card | None, "The cut card, or null where the rules cut none."]
    open_card: Annotated[Card, "The first card of the open pile."]
    stock: Annotated[Cards, "The stock, top first. Its last card is the cut card."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesStated


def shuffle(
    players: Sequence[str], rules: Rules, seed: str | None = None, toss: bool = True
) -> Shuffle:
    seed = seed or secrets.token_hex(32)
    pack = pack_for(len(players), rules)
    tossed = _toss(players, _shuffled(pack, "toss", seed)) if toss else {}
    order = sorted(players, key=lambda player: _toss_order(tossed[player])) if toss else players
    cards = _shuffled(pack, "deal", seed)
    dealt = rules.hand_size * len(order)
    if rules.cut_again and rules.cut_wild_joker:
        cards = cards[: dealt + 1] + _cut_again(cards[dealt + 1 :], seed)
    cut_card = cards[-1] if rules.cut_wild_joker else None
    return Shuffle(
        seed=seed,
        toss=tossed,
        players=tuple(
            DealtHand(player, cards[seat : dealt : len(order)]) for seat, player in enumerate(order)
        ),
        wild_joker=cut_card,
        open_card=cards[dealt],
        stock=cards[dealt + 1 :],
        wild_rank=wild_joker_of(cut_card).rank if cut_card else None,
        rules=rules.stated,
    )


def stock_of_seed(
    seed: str,
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    stock: Cards | None,
    rules: Rules,
) -> Cards:
    """The stock to check draws against, once the deal is known to be that seed's."""
    due = shuffle([player.id for player in players], rules, seed, toss=False)
    listings = (due.stock, due.stock[:-1]) if due.wild_joker else (due.stock,)
    matches: dict[Path, bool] = {
        ("players", seat, "cards"): sorted(player.cards) == sorted(due.players[seat].cards)
        for seat, player in enumerate(players)
    }
    matches["open_card",] = open_card is due.open_card
    matches["wild_joker",] = due.wild_joker in (wild_joker.cut_cards or [None])
    matches["stock",] = stock is None or stock in listings
    for path, is_the_seeds in matches.items():
        if not is_the_seeds:
            raise NotAllowed(
                f"The seed does not give this deal: {pointer_to(path)[1:]} differs.", path
            )
    return due.stock if stock is None else stock


def require_toss_of_seed(
    seed: str, toss: Mapping[str, Card], players: Sequence[str], rules: Rules
) -> None:
    """The players are in turn order. Who took which card went by a seating that is not known."""
    due = _toss(players, _shuffled(pack_for(len(players), rules), "toss", seed))
    if toss.keys() != due.keys() or sorted(toss.values()) != sorted(due.values()):
        raise NotAllowed("The seed does not give this toss.", ("toss",))
    for seat, (player, following) in enumerate(pairwise(players)):
        if _toss_order(toss[following]) < _toss_order(toss[player]):
            why = (
                f"By the toss, {quote(following)} with {toss[following]} plays before "
                f"{quote(player)} with {toss[player]}."
            )
            raise NotAllowed(why, ("players", seat, "id"))


def _cut_again(stock: Cards, seed: str) -> Cards:
    """The whole stock is shuffled again, so that no place in it is likelier to hold a joker."""
    attempt = 0
    while stock[-1] is PRINTED_JOKER and set(stock) != {PRINTED_JOKER}:
        attempt += 1
        stock = _shuffled(list(stock), f"cut-{attempt}", seed)
    return stock


def reshuffle(cards: Sequence[Card], number: int, seed: str) -> Cards:
    """The new stock, top first, of a deal's `number`th reshuffle, counted from 1."""
    return _shuffled(list(in_deck_order(cards)), f"reshuffle-{number}", seed)


def pack_for(players: int, rules: Rules) -> list[Card]:
    pack = new_pack(rules.at_table(players))
    if len(pack) <= rules.hand_size * players + 1:
        raise NotAllowed(
            f"A pack of {len(pack)} cards leaves no stock for {players} players.", ("players",)
        )
    return pack


def _shuffled(pack: list[Card], label: str, seed: str) -> Cards:
    cards, choices = pack.copy(), len(pack)
    for byte in _bytes(f"{label}:{seed}"):
        if choices < 2:
            break
        if byte < 256 - 256 % choices:  # A higher one would favour the low positions.
            other, choices = byte % choices, choices - 1
            cards[choices], cards[other] = cards[other], cards[choices]
    return tuple(cards)


def _bytes(text: str) -> Iterator[int]:
    shake = hashlib.shake_256(text.encode())
    return chain.from_iterable(shake.digest(read + 256)[read:] for read in count(0, 256))


def _toss(players: Sequence[str], cards: Cards) -> dict[str, Card]:
    return dict(zip(players, (card for card in cards if card is not PRINTED_JOKER), strict=False))


def _toss_order(card: Card) -> tuple[int, int]:
    return -(HIGH_ACE if card.rank == ACE else card.rank), SUITS.index(card.suit)
